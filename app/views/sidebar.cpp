#include "app/views/sidebar.h"

#include <set>

#include <QScrollArea>

#include "app/models/qt_text.h"
#include "app/views/experiment_list.h"
#include "app/views/imported_parts.h"
#include "app/views/options_form.h"
#include "app/views/parameter_form.h"
#include "app/views/program_parts.h"
#include "app/views/run_list.h"
#include "app/views/variant_list.h"
#include "profiling/table/units.h"

namespace warpglass {

Sidebar::Sidebar(Session& session) : session_(session), experiments_(new ExperimentList(session)) {
    setObjectName("sidebar");
    setFixedWidth(264);
    QWidget* const form = makeForm();
    auto* const programFields = new ProgramFields(session.program());
    QWidget* const fileFacts = makeFileFacts(session.program());
    QLabel* const runsHeading = makeLabel({}, "section");
    auto* const runs = new RunList(session);

    // The runs take the room that is left. Only when that is too little for them does the whole of it scroll.
    auto* const scrolled = new QWidget;
    scrolled->setObjectName("form");
    auto* const column = spaced(new QVBoxLayout(scrolled), {0, 0, 2, 0}, 2);
    for (QWidget* part : std::initializer_list<QWidget*>{form, programFields, fileFacts, runsHeading})
        column->addWidget(part);
    column->addWidget(runs, 1);
    auto* const area = new QScrollArea;
    area->setObjectName("formArea");
    area->setWidget(scrolled);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* const layout = spaced(new QVBoxLayout(this), {12, 4, 10, 4}, 2);
    layout->addWidget(makeLabel("EXPERIMENTS", "section"));
    layout->addWidget(experiments_);
    layout->addWidget(area, 1);

    const auto showParts = [=, &program = session.program()] {
        form->setVisible(!program.active());
        programFields->setVisible(program.active() && !program.showsImport());
        fileFacts->setVisible(program.showsImport());
        runsHeading->setText(program.active() ? "RUNS" : "RUNS · tick to overlay");
    };
    connect(&session.program(), &ProgramSession::changed, this, showParts);
    showParts();
}

void Sidebar::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int heightForListAndLongestForm = 790;
    experiments_->setFolded(height() < heightForListAndLongestForm);
}

QWidget* Sidebar::makeForm() {
    auto* const options = new OptionsForm(session_.draft());
    QToolButton* const fold = makeLinkButton("measuring", {});
    fold->setCheckable(true);
    const auto unfold = [=](bool open) {
        fold->setText(open ? "▾ How to measure" : "▸ How to measure");
        options->setVisible(open);
    };
    connect(fold, &QToolButton::toggled, this, unfold);

    QLabel* const summary = makeWrappingLabel("note");
    summary->setObjectName("plan");
    summary->setIndent(4);
    const auto showPlan = [this, summary] { summary->setText(plan()); };
    connect(&session_.draft(), &Draft::changed, this, showPlan);
    connect(&session_, &Session::stateChanged, this, showPlan);

    auto* const form = new QWidget;
    auto* const layout = spaced(new QVBoxLayout(form), {}, 2);
    layout->addWidget(makeLabel("PARAMETERS", "section"));
    layout->addWidget(new ParameterForm(session_));
    layout->addWidget(makeLabel("VARIANTS", "section"));
    layout->addWidget(new VariantList(session_.draft()));
    layout->addSpacing(2);
    layout->addWidget(fold);
    layout->addWidget(options);
    layout->addWidget(summary);
    unfold(false);
    showPlan();
    return form;
}

/// How many points the form asks for, and what they need.
QString Sidebar::plan() const {
    const Draft& draft = session_.draft();
    if (!draft.problem().empty())
        return draft.request().variants.empty() ? "Tick at least one variant."
                                                : "Cannot run: " + qt(draft.problem()) + '.';

    QString text = qt(counted(draft.points().size(), "point"));
    if (session_.formPicksRecordedValues() && session_.shown()) {
        std::set<Point> unrecorded(draft.points().begin(), draft.points().end());
        for (const Run& run : session_.runs()) {
            for (const auto& point : run.recording->points()) unrecorded.erase(point->point);
        }
        text += unrecorded.empty() ? ", all recorded." : QString(", %1 not recorded.").arg(unrecorded.size());
    } else {
        const Work peak = draft.peakMemory();
        const bool onGpu = peak.deviceBytes > 0 && (session_.hasGpu() || !session_.machine());
        text += QString(", needing up to %1 of %2 memory.")
                    .arg(qt(readableAmount(onGpu ? peak.deviceBytes : peak.hostBytes, "B")), onGpu ? "GPU" : "host");
    }
    if (const std::size_t here = session_.runnablePoints(false).size(); here < draft.points().size()) {
        text += here == 0 ? " All need a GPU to run." : QString(" With no GPU, Run measures %1 of them.").arg(here);
    }
    return text;
}

}  // namespace warpglass
