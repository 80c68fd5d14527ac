#pragma once

#include <vector>

#include <QFrame>
#include <QLabel>

#include "app/models/session.h"
#include "app/views/theme.h"

namespace warpglass {

/// For a label, or for a web page. The phrases' own text stays text.
QString answerHtml(const std::vector<Phrase>& answer, const Theme& theme);

/// An answer in its variants' colours.
class AnswerLabel final : public QLabel {
public:
    explicit AnswerLabel(const char* name);

    void setAnswer(std::vector<Phrase> answer);

protected:
    void changeEvent(QEvent* event) override;

private:
    std::vector<Phrase> answer_;
};

/// A message that the user should not miss, until it is dismissed.
class Banner final : public QFrame {
public:
    Banner();

    /// An empty text takes the message away.
    void tell(const QString& text, Tone tone);

private:
    QLabel* message_;
};

/// The question with its lesson, its answer, any message, and how far a file has been read.
class Headline final : public QWidget {
public:
    Headline(Session& session, QAction* lesson);

private:
    void refresh();

    Session& session_;
    QLabel* question_;
    AnswerLabel* answer_ = new AnswerLabel("answer");
};

}  // namespace warpglass
