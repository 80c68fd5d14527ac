#include "app/views/window/sidebar.h"

#include <set>

#include <QScrollArea>
#include <QStyle>

#include "app/qt_strings.h"
#include "app/views/common/theme.h"
#include "app/views/form/experiment_list.h"
#include "app/views/form/options_form.h"
#include "app/views/form/parameter_form.h"
#include "app/views/form/variant_list.h"
#include "app/views/help/glossary.h"
#include "app/views/lessons/course_browser.h"
#include "app/views/program/imported_file_widgets.h"
#include "app/views/program/program_widgets.h"
#include "app/views/window/run_list.h"
#include "profiling/table/units.h"

namespace warpglass::views {
namespace {

/// A scroll area asks for the height at its full width, and its scroll bar then makes text wrap into more lines.
class ScrolledColumn final : public QWidget {
public:
    int heightForWidth(int width) const override {
        return QWidget::heightForWidth(width - style()->pixelMetric(QStyle::PM_ScrollBarExtent));
    }
};

}  // namespace

Sidebar::Sidebar(models::Session& session)
    : session_(session), experiments_(new ExperimentList(session.own, session.navigator, session.form)) {
    setObjectName("sidebar");
    setMinimumWidth(200);
    QWidget* const form = makeForm();
    auto* const programFields = new ProgramFields(session.program);
    QWidget* const fileFacts = makeFileFacts(session.navigator);
    QLabel* const runsHeading = makeLabel({}, "section");
    auto* const runs = new RunList(session.history, session.navigator, session.runs);

    // The runs take the room that is left. Only when that is too little for them does the whole of it scroll.
    auto* const scrolled = new ScrolledColumn;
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
    QToolButton* const search = makeLinkButton("findExperiment", "Search…");
    search->setToolTip("All experiments and lessons, by topic (Ctrl+Shift+O)");
    connect(search, &QToolButton::clicked, this, [this] { showCourseBrowser(*window(), session_); });
    auto* const heading = spaced(new QHBoxLayout, {0, 0, paneButtonsWidth, 0}, 4);
    heading->addWidget(makeLabel("EXPERIMENTS", "section"));
    heading->addWidget(search, 0, Qt::AlignBottom);
    heading->addStretch();
    layout->addLayout(heading);
    layout->addWidget(experiments_);
    layout->addWidget(area, 1);
    layout->addWidget(makeStartPanel(session));

    const auto showParts = [=, &shown = session.navigator.shown()] {
        form->setVisible(shown.kind == models::ShownRun::Kind::Experiment);
        programFields->setVisible(shown.kind == models::ShownRun::Kind::Program);
        fileFacts->setVisible(shown.kind == models::ShownRun::Kind::Import);
        runsHeading->setText(shown.isExperiment() ? "RUNS · tick to overlay" : "RUNS");
    };
    connect(&session.navigator, &models::Navigator::shownChanged, this, showParts);
    showParts();
}

void Sidebar::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int heightForListAndLongestForm = 790;
    experiments_->setFolded(height() < scaled(heightForListAndLongestForm));
}

QWidget* Sidebar::makeForm() {
    auto* const options = new OptionsForm(session_.form);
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
    summary->setToolTip(plainTooltip("Point: " + meaningOf("Point")));
    const auto showPlan = [this, summary] { summary->setText(plan()); };
    connect(&session_.runs, &models::RunController::stateChanged, this, showPlan);

    auto* const form = new QWidget;
    auto* const layout = spaced(new QVBoxLayout(form), {}, 2);
    layout->addWidget(makeLabel("PARAMETERS", "section"));
    layout->addWidget(new ParameterForm(session_.form, session_.demo));
    QLabel* const variants = makeLabel("VARIANTS", "section");
    variants->setToolTip(plainTooltip(meaningOf("Variant")));
    layout->addWidget(variants);
    layout->addWidget(new VariantList(session_.form));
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
    const models::RequestModel& requestModel = session_.form;
    if (!requestModel.problem().empty())
        return requestModel.request().variants.empty() ? "Tick at least one variant."
                                                       : "Cannot run: " + qt(requestModel.problem()) + '.';

    QString text = qt(counted(requestModel.points().size(), "point"));
    if (session_.demo.offeredRecording()) {
        std::set<Point> unrecorded(requestModel.points().begin(), requestModel.points().end());
        for (const analysis::Run& run : session_.navigator.runs()) {
            for (const auto& point : run.recording->points()) unrecorded.erase(point->point);
        }
        text += unrecorded.empty() ? ", all recorded." : QString(", %1 not recorded.").arg(unrecorded.size());
        if (unrecorded.size() == requestModel.points().size()) text += " The charts show those that are.";
    } else {
        const Work peak = requestModel.peakMemory();
        const bool onGpu = peak.deviceBytes > 0 && !session_.targets.lacksGpu();
        text += QString(", needing up to %1 of %2 memory.")
                    .arg(qt(readableAmount(onGpu ? peak.deviceBytes : peak.hostBytes, "B")), onGpu ? "GPU" : "host");
    }
    const std::size_t here = session_.runs.runnablePoints(false).size();
    if (here == requestModel.points().size()) return text;
    if (here == 0) return text + " All need a GPU to run.";
    return "With no GPU, Run tries " + qt(counted(here, "point")) +
           " on the CPU, and skips any that would pass the budget. The form has " + text;
}

}  // namespace warpglass::views
