#include "app/views/sidebar.h"

#include <algorithm>
#include <set>

#include <QScrollArea>

#include "app/models/qt_text.h"
#include "app/views/imported_parts.h"
#include "app/views/options_form.h"
#include "app/views/parameter_form.h"
#include "app/views/program_parts.h"
#include "app/views/run_list.h"
#include "app/views/theme.h"
#include "app/views/variant_list.h"
#include "gpu/experiments/catalogue.h"
#include "profiling/table/units.h"

namespace warpglass {
namespace {

constexpr int experimentHeight = 23;

}  // namespace

Sidebar::Sidebar(Session& session) : session_(session), plan_(makeWrappingLabel("note")) {
    setObjectName("sidebar");
    setFixedWidth(264);
    experiments_->setObjectName("list");
    experiments_->setAccessibleName("Experiments");
    for (const auto& [descriptor, work] : catalogue()) {
        auto* const item = new QListWidgetItem(qt(descriptor.title), experiments_);
        item->setSizeHint({0, experimentHeight});
        item->setToolTip(plainTooltip(qt(descriptor.question)));
    }
    (new QListWidgetItem("Your own program…", experiments_))->setSizeHint({0, experimentHeight});
    experiments_->setFixedHeight(experimentHeight * std::min(experiments_->count(), 9));
    connect(experiments_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            session_.chooseExperiment(row < std::ssize(catalogue()) ? catalogue()[row].descriptor.name
                                                                    : History::programs);
    });
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(experiments_, chosen, this, [this](const QListWidgetItem* item) {
            if (session_.program().showsImport() && experiments_->row(item) == std::ssize(catalogue()))
                session_.chooseExperiment(History::programs);
        });
    }

    auto* const form = new QScrollArea;
    form->setWidget(makeForm());
    form->setWidgetResizable(true);
    form->setFocusPolicy(Qt::NoFocus);
    form->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    plan_->setObjectName("plan");
    plan_->setContentsMargins(4, 4, 0, 0);

    runs_ = new RunList(session);
    connect(runs_->model(), &QAbstractItemModel::modelReset, this, &Sidebar::fitRuns);
    QLabel* const runsHeading = makeLabel("RUNS · tick to overlay", "section");

    auto* const programFields = new ProgramFields(session.program());
    programFields->hide();
    QWidget* const fileFacts = makeFileFacts(session.program());
    fileFacts->hide();
    connect(&session.program(), &ProgramSession::changed, this, [=, this] {
        const bool ofProgram = session_.program().active();
        for (QWidget* part : std::initializer_list<QWidget*>{form, plan_}) part->setVisible(!ofProgram);
        programFields->setVisible(ofProgram && !session_.program().showsImport());
        fileFacts->setVisible(session_.program().showsImport());
        runsHeading->setText(ofProgram ? "RUNS" : "RUNS · tick to overlay");
    });

    auto* const layout = spaced(new QVBoxLayout(this), {12, 6, 10, 8}, 2);
    layout->addWidget(makeLabel("EXPERIMENTS", "section"));
    layout->addWidget(experiments_);
    layout->addWidget(form, 1);
    layout->addWidget(programFields, 1);
    layout->addWidget(fileFacts, 1);
    layout->addWidget(plan_);
    layout->addWidget(runsHeading);
    layout->addWidget(runs_);

    connect(&session.draft(), &Draft::changed, this, &Sidebar::refresh);
    connect(&session, &Session::stateChanged, this, &Sidebar::refresh);
    refresh();
}

void Sidebar::resizeEvent(QResizeEvent* /*event*/) {
    fitRuns();
}

/// The runs take what they need, up to five rows or two in a short window, and the form scrolls in the rest.
void Sidebar::fitRuns() {
    constexpr int shortWindow = 720;
    runs_->setFixedHeight(RunList::rowHeight *
                          std::clamp(runs_->model()->rowCount(), 1, height() < shortWindow ? 2 : 5));
}

QWidget* Sidebar::makeForm() {
    auto* const options = new OptionsForm(session_.draft());
    auto* const fold = new QToolButton;
    fold->setObjectName("measuring");
    fold->setProperty("role", "link");
    fold->setCheckable(true);
    const auto unfold = [=](bool open) {
        fold->setText(open ? "▾ How to measure" : "▸ How to measure");
        options->setVisible(open);
    };
    connect(fold, &QToolButton::toggled, this, unfold);

    auto* const form = new QWidget;
    form->setObjectName("form");
    auto* const layout = spaced(new QVBoxLayout(form), {0, 0, 2, 0}, 3);
    layout->addWidget(makeLabel("PARAMETERS", "section"));
    layout->addWidget(new ParameterForm(session_));
    layout->addWidget(makeLabel("VARIANTS", "section"));
    layout->addWidget(new VariantList(session_.draft()));
    layout->addSpacing(4);
    layout->addWidget(fold);
    layout->addWidget(options);
    layout->addStretch();
    unfold(false);
    return form;
}

void Sidebar::refresh() {
    const QSignalBlocker quiet(experiments_);
    const auto current =
        static_cast<int>(session_.program().showsImport() ? -1
                         : session_.program().active()    ? std::ssize(catalogue())
                                                          : &session_.draft().experiment() - catalogue().data());
    // A list with no current row would make its first one current when it gets the focus.
    experiments_->setCurrentRow(current < 0 ? experiments_->count() - 1 : current);
    if (current < 0) experiments_->clearSelection();
    for (int row = 0; row < experiments_->count(); ++row)
        experiments_->item(row)->setFont(interfaceFont(13, row == current ? QFont::DemiBold : QFont::Normal));
    plan_->setText(plan());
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
