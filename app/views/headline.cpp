#include "app/views/headline.h"

#include "app/analysis/program_report.h"
#include "app/models/qt_text.h"
#include "app/views/opening.h"
#include "app/views/widgets.h"

namespace warpglass {

QString answerHtml(const std::vector<Phrase>& answer, const Theme& theme) {
    QString html;
    for (const Phrase& phrase : answer) {
        const QColor colour = phrase.ink ? theme.textColour(*phrase.ink) : theme.text;
        html += QString("<span style='white-space:pre-wrap; color:%1; font-weight:%2'>%3</span>")
                    .arg(colour.name(), phrase.strong ? "700" : "400", qt(phrase.text).toHtmlEscaped());
    }
    return html;
}

Banner::Banner() : message_(makeWrappingLabel("")) {
    setObjectName("banner");
    message_->setObjectName("message");
    auto* const dismiss = new QAction("✕", this);
    dismiss->setToolTip("Dismiss");
    connect(dismiss, &QAction::triggered, this, [this] { tell({}, Tone::Plain); });
    auto* const layout = spaced(new QHBoxLayout(this), {10, 5, 6, 5}, 8);
    layout->addWidget(message_, 1);
    layout->addWidget(makeButton(dismiss, "link"), 0, Qt::AlignTop);
    hide();
}

void Banner::tell(const QString& text, Tone tone) {
    const QColor colour = Theme::current().colour(tone);
    setStyleSheet(QString("#banner { border: 1px solid %1; border-radius: 6px; background: #18%2; }")
                      .arg(colour.name(), colour.name().mid(1)));
    message_->setText(text);
    setVisible(!text.isEmpty());
}

Headline::Headline(Session& session)
    : session_(session), question_(new ElidedLabel("question")), answer_(makeWrappingLabel("")) {
    answer_->setObjectName("answer");
    answer_->setTextFormat(Qt::RichText);
    auto* const banner = new Banner;
    auto* const layout = spaced(new QVBoxLayout(this), {}, 3);
    layout->addWidget(question_);
    layout->addWidget(answer_);
    layout->addWidget(banner);
    layout->addWidget(makeLoadingBar(session.loader()));

    connect(&session, &Session::message, banner, &Banner::tell);
    connect(&session.workspace(), &Workspace::sceneChanged, this, &Headline::refresh);
    connect(&session.workspace().trace(), &TraceModel::tablesChanged, this, &Headline::refresh);
    connect(&session.draft(), &Draft::replaced, this, &Headline::refresh);
    refresh();
}

void Headline::refresh() {
    if (const TraceModel& trace = session_.workspace().trace(); trace.ofProgram()) {
        question_->setText(qt(programQuestion(trace.source())).simplified());
        return answer_->setText(answerHtml(programAnswer(trace.source(), trace.activity()), Theme::current()));
    }
    const auto& scene = session_.workspace().scene();
    question_->setText(qt((scene ? scene->study->descriptor() : session_.draft().experiment().descriptor).question));
    answer_->setText(scene ? answerHtml(scene->answer, Theme::current()) : "Press Run to find out.");
}

}  // namespace warpglass
