#include "app/views/compare/compare_window.h"

#include <algorithm>
#include <span>

#include <QScreen>
#include <QSplitter>

#include "app/qt_strings.h"
#include "app/views/common/open_files.h"

namespace warpglass::views {
namespace {

constexpr std::array sides{models::CompareSession::Before, models::CompareSession::After};
constexpr std::array sideNames{"Before", "After"};

/// Long names are read better in the bar, which has them too.
QString questionOf(const analysis::Comparison& comparison) {
    constexpr std::size_t longestTitle = 64;
    return comparison.title.size() <= longestTitle ? qt(comparison.title) : "Is After faster than Before?";
}

}  // namespace

CompareWindow::CompareWindow(const models::RunHistoryModel& history, const models::ShownRun& shown, QWidget& parent)
    : QWidget(&parent, Qt::Window),
      history_(history),
      saveDialog_(
          *this, [] { return QString("comparison"); },
          [this](const QString& text, Severity severity) { banner_->tell(text, severity); }) {
    setObjectName("page");
    setWindowTitle("Compare Two Runs");
    setAttribute(Qt::WA_DeleteOnClose);
    resize(QSize(1180, 820).boundedTo(screen()->availableSize()));

    QSplitter* const cards = makeSplitter(Qt::Vertical, makeChartCard(), 45, makeTableCard(), 55);
    auto* const page = spaced(new QVBoxLayout, {16, 10, 16, 12}, 4);
    for (QWidget* part : std::initializer_list<QWidget*>{question_, answer_, banner_}) page->addWidget(part);
    for (const auto side : sides) page->addWidget(makeLoadingBar(compared_.loader(side)));
    page->addSpacing(4);
    page->addWidget(cards, 1);
    auto* const whole = spaced(new QVBoxLayout(this), {}, 0);
    whole->addWidget(makeBar());
    whole->addLayout(page, 1);

    addAction("Close", QKeySequence::Close, this, &QWidget::close);
    addAction("Filter", QKeySequence::Find, filter_, qOverload<>(&QWidget::setFocus));
    takeDrops(*this, [this](const QMimeData& dropped, QPointF place) {
        const auto side = sides[place.x() < width() / 2.0 ? 0 : 1];
        compared_.open(side, compared_.loader(side).filesIn(dropped));
    });
    connect(&compared_, &models::CompareSession::message, banner_, &Banner::tell);
    connect(&compared_, &models::CompareSession::changed, this, &CompareWindow::refresh);
    refresh();
    beginWith(shown);
}

QWidget* CompareWindow::makeBar() {
    auto* const bar = new QFrame;
    bar->setObjectName("runBar");
    auto* const swap = new QAction("⇄ Swap", this);
    swap->setObjectName("swap");
    connect(swap, &QAction::triggered, &compared_, &models::CompareSession::swap);
    auto* const layout = spaced(new QHBoxLayout(bar), {16, 8, 16, 8}, 8);
    for (const auto side : sides) {
        QToolButton* const picker = pickers_[side] = makeMenuButton({});
        picker->setObjectName(sideNames[side]);
        connect(picker->menu(), &QMenu::aboutToShow, this,
                [this, side] { fillChoices(*pickers_[side]->menu(), side); });
        layout->addWidget(makeLabel(sideNames[side], "title"));
        layout->addWidget(picker);
        layout->addSpacing(8);
    }
    layout->addWidget(makeButton(swap));
    layout->addStretch();
    layout->addWidget(exporting_);
    addExports(*exporting_->menu());
    return bar;
}

QWidget* CompareWindow::makeChartCard() {
    auto* const card = new QFrame;
    card->setObjectName("card");
    chart_->setObjectName("changes");
    auto* const heading = spaced(new QHBoxLayout, {}, 5);
    heading->addWidget(makeLabel("What changed", "title"));
    heading->addWidget(subtitle_, 1);
    auto* const layout = spaced(new QVBoxLayout(card), {14, 10, 12, 8}, 4);
    layout->addLayout(heading);
    layout->addWidget(chart_, 1);
    return card;
}

QWidget* CompareWindow::makeTableCard() {
    auto* const card = new QFrame;
    card->setObjectName("card");
    table_->setObjectName("comparison");
    auto* const heading = spaced(new QHBoxLayout, {}, 12);
    heading->addWidget(tabs_);
    heading->addStretch();
    heading->addWidget(filter_);
    auto* const layout = spaced(new QVBoxLayout(card), {14, 6, 12, 6}, 0);
    layout->addLayout(heading);
    layout->addWidget(table_, 1);
    layout->addWidget(note_);
    connect(tabs_, &QTabBar::currentChanged, this, &CompareWindow::showReport);
    connect(filter_, &QLineEdit::textChanged, &table_->proxy(), &models::TableProxy::setFilter);
    return card;
}

void CompareWindow::addExports(QMenu& menu) {
    const auto add = [&](const char* name, const QString& text, const std::function<void()>& perform) {
        addCommand(menu, name, text, {}, perform);
    };
    add("exportComparisonChart", "&Chart as PNG or PDF…",
        [this] { saveDialog_.saveChart(chart_->chart(), report().table.name); });
    add("exportComparisonTable", "&Table as CSV, JSON or Markdown…",
        [this] { saveDialog_.saveTable(table_->proxy().shownTable()); });
    add("exportComparisonReport", "&Report as One Web Page…", [this] {
        saveDialog_.saveReport([comparison = compared_.comparison()] { return analysis::documentOf(*comparison); });
    });
    menu.addSeparator();
    add("copyComparisonChart", "Cop&y Chart", [this] { saveDialog_.copyChart(chart_->chart()); });
    add("copyComparisonTable", "Copy Ta&ble or Selected Rows", [this] { table_->copy(); });
    add("copyComparisonMarkdown", "Copy as &Markdown", [this] { table_->copyAsMarkdown(); });
}

void CompareWindow::fillChoices(QMenu& menu, models::CompareSession::Side side) {
    menu.clear();
    menu.addAction("&Open Files…", this, [this, side] { compared_.open(side, askForFiles(*this, sideNames[side])); });
    menu.addAction("&Paste a Table", this, [this, side] { compared_.open(side, pastedFiles(compared_.loader(side))); });
    delete menu.findChild<QMenu*>();
    fillWithRecent(*menu.addMenu("&Recent"), [this, side](const models::Paths& files) { compared_.open(side, files); });
    menu.addSeparator();
    constexpr int maxRuns = 25;
    for (int row = 0; row < std::min(history_.rowCount(), maxRuns); ++row) {
        const QString name = history_.index(row).data().toString();
        menu.addAction(withoutMnemonic(name), this, [this, side, name, files = history_.at(row).files] {
            compared_.open(side, files, name.toStdString());
        });
    }
}

void CompareWindow::beginWith(const models::ShownRun& run) {
    const QModelIndex shown = history_.indexOf(run.path);
    if (!shown.isValid() || !run.hasStarted()) return;
    compared_.take(models::CompareSession::After, {history_.at(shown.row()).files, run.recording},
                   shown.data().toString().toStdString());

    models::Paths overlaid = history_.overlaid();
    std::erase(overlaid, run.path);
    // Replayed times cannot be compared with a normal run's.
    int next = shown.row() + 1;
    while (next < history_.rowCount() &&
           history_.at(next).hasReplayedTimes != history_.at(shown.row()).hasReplayedTimes)
        ++next;
    const QModelIndex earlier = overlaid.empty() ? history_.index(next) : history_.indexOf(overlaid.front());
    // The shipped recordings of one experiment are of different points.
    if (!earlier.isValid() || (overlaid.empty() && shown.data(models::RunHistoryModel::DemoRole).toBool())) return;
    compared_.open(models::CompareSession::Before, history_.at(earlier.row()).files,
                   earlier.data().toString().toStdString());
}

const analysis::ComparedReport& CompareWindow::report() const {
    return compared_.comparison()->reports.at(tabs_->currentIndex());
}

void CompareWindow::refresh() {
    constexpr int widestName = 300;
    for (const auto side : sides) {
        const QString name = compared_.name(side).empty() ? "Choose a run" : qt(compared_.name(side));
        setMenuButtonText(*pickers_[side], fontMetrics().elidedText(name, Qt::ElideMiddle, widestName));
    }
    const analysis::Comparison* const comparison = compared_.comparison().get();
    exporting_->setEnabled(comparison != nullptr);
    question_->setText(comparison != nullptr ? questionOf(*comparison) : "Which of two runs is faster?");
    const analysis::TextSpan invitation{
        "Any two will do: recordings, nsys's exports and tables, or PyTorch's traces. Several runs a side count as "
        "repeats."};
    answer_->setAnswer(comparison != nullptr ? analysis::answer(*comparison) : std::vector{invitation});
    QStringList titles;
    for (const analysis::ComparedReport& one :
         comparison != nullptr ? std::span(comparison->reports) : std::span<const analysis::ComparedReport>())
        titles << qt(one.table.title);
    setTabs(*tabs_, titles, comparison != nullptr ? static_cast<int>(analysis::mostChangedReport(*comparison)) : 0);
    showReport();
}

void CompareWindow::showReport() {
    constexpr std::size_t maxBars = 10;
    const analysis::Comparison* const comparison = compared_.comparison().get();
    if (comparison == nullptr) {
        chart_->setChart(
            {.body = analysis::Chart::Empty{"Choose both runs above, or drop the earlier one's files on the left "
                                            "half of this window and the later one's on the right."}},
            {});
        table_->setTable({.note = "Nothing is compared yet."}, {});
    } else {
        chart_->setChart(analysis::changeChart(*comparison, report(), maxBars), {});
        const Recording& after = *comparison->firstAfter;
        table_->setTable(report().table, after.isProgram() ? VariantColours() : variantColours(after.descriptor()));
    }
    subtitle_->setText(comparison != nullptr ? "· " + qt(chart_->chart().subtitle) : "");
    note_->setText(comparison != nullptr ? qt(report().table.note) : "");
    note_->setVisible(!note_->text().isEmpty());
}

}  // namespace warpglass::views
