#include "app/views/headline.h"

#include "app/analysis/program_report.h"
#include "app/models/qt_text.h"
#include "app/views/theme.h"
#include "app/views/widgets.h"

namespace warpglass {

Headline::Headline(Session& session)
    : session_(session),
      question_(new ElidedLabel("question")),
      answer_(makeWrappingLabel("")),
      message_(makeWrappingLabel("")) {
    answer_->setObjectName("answer");
    answer_->setTextFormat(Qt::RichText);
    message_->setObjectName("message");
    banner_->setObjectName("banner");
    auto* const dismiss = new QAction("✕", this);
    dismiss->setToolTip("Dismiss");
    connect(dismiss, &QAction::triggered, this, [this] { showMessage({}, Tone::Plain); });
    auto* const inBanner = spaced(new QHBoxLayout(banner_), {10, 5, 6, 5}, 8);
    inBanner->addWidget(message_, 1);
    inBanner->addWidget(makeButton(dismiss, "link"), 0, Qt::AlignTop);

    auto* const layout = spaced(new QVBoxLayout(this), {}, 3);
    layout->addWidget(question_);
    layout->addWidget(answer_);
    layout->addWidget(banner_);
    banner_->hide();

    connect(&session, &Session::message, this, &Headline::showMessage);
    connect(&session.workspace(), &Workspace::sceneChanged, this, &Headline::refresh);
    connect(&session.workspace().trace(), &TraceModel::tablesChanged, this, &Headline::refresh);
    connect(&session.draft(), &Draft::replaced, this, &Headline::refresh);
    refresh();
}

void Headline::showMessage(const QString& text, Tone tone) {
    const QColor colour = Theme::current().colour(tone);
    banner_->setStyleSheet(QString("#banner { border: 1px solid %1; border-radius: 6px; background: #18%2; }")
                               .arg(colour.name(), colour.name().mid(1)));
    message_->setText(text);
    banner_->setVisible(!text.isEmpty());
}

void Headline::refresh() {
    if (const TraceModel& trace = session_.workspace().trace(); trace.ofProgram()) {
        const std::string& command = trace.source().label;
        question_->setText("Where does " + (command.empty() ? "your program" : qt(shortCommand(command)).simplified()) +
                           " spend its time?");
        if (const auto* activity = std::get_if<GpuActivity>(&trace.activity().body))
            return showAnswer(programAnswer(*activity));
        return showAnswer(
            {{command.empty() && !trace.source().live ? "Type a command on the left, and press Run to find out."
                                                      : "No GPU work has been seen."}});
    }
    const auto& scene = session_.workspace().scene();
    question_->setText(qt((scene ? scene->study->descriptor() : session_.draft().experiment().descriptor).question));
    if (!scene) return answer_->setText("Press Run to find out.");
    showAnswer(scene->answer);
}

void Headline::showAnswer(const std::vector<Phrase>& answer) {
    QString html;
    for (const Phrase& phrase : answer) {
        const QColor colour = phrase.ink ? Theme::current().textColour(*phrase.ink) : Theme::current().text;
        html += QString("<span style='white-space:pre-wrap; color:%1; font-weight:%2'>%3</span>")
                    .arg(colour.name(), phrase.strong ? "700" : "400", qt(phrase.text).toHtmlEscaped());
    }
    answer_->setText(html);
}

}  // namespace warpglass
