#pragma once

#include <QFrame>
#include <QLabel>

#include "app/models/session.h"

namespace warpglass {

/// The question, its answer, and any message that the user should not miss.
class Headline final : public QWidget {
public:
    explicit Headline(Session& session);

    /// An empty text takes the message away.
    void showMessage(const QString& text, Tone tone);

private:
    void refresh();
    void showAnswer(const std::vector<Phrase>& answer);

    Session& session_;
    QLabel* question_;
    QLabel* answer_;
    QFrame* banner_ = new QFrame;
    QLabel* message_;
};

}  // namespace warpglass
