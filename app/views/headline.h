#pragma once

#include <QFrame>
#include <QLabel>

#include "app/models/session.h"
#include "app/views/theme.h"

namespace warpglass {

/// For a label, or for a web page. The phrases' own text stays text.
QString answerHtml(const std::vector<Phrase>& answer, const Theme& theme);

/// A message that the user should not miss, until it is dismissed.
class Banner final : public QFrame {
public:
    Banner();

    /// An empty text takes the message away.
    void tell(const QString& text, Tone tone);

private:
    QLabel* message_;
};

/// The question, its answer, any message, and how far a file has been read.
class Headline final : public QWidget {
public:
    explicit Headline(Session& session);

private:
    void refresh();

    Session& session_;
    QLabel* question_;
    QLabel* answer_;
};

}  // namespace warpglass
