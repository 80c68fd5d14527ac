#include "app/views/main_window.h"

#include <algorithm>

#include <QDragEnterEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>

#include "app/models/qt_text.h"
#include "app/models/target_choice.h"
#include "app/views/headline.h"
#include "app/views/program_parts.h"
#include "app/views/run_bar.h"
#include "app/views/sidebar.h"
#include "app/views/trust_bar.h"

namespace warpglass {
namespace {

void fill(QSplitter& splitter, QWidget* first, int firstShare, QWidget* second, int secondShare) {
    splitter.setHandleWidth(10);
    splitter.setChildrenCollapsible(false);
    splitter.addWidget(first);
    splitter.addWidget(second);
    splitter.setSizes({100 * firstShare, 100 * secondShare});
}

void rememberRecent(const QString& path) {
    constexpr int mostRecent = 10;
    QSettings settings;
    QStringList paths = settings.value("files/recent").toStringList();
    paths.removeAll(path);
    paths.prepend(path);
    settings.setValue("files/recent", paths.mid(0, mostRecent));
}

}  // namespace

MainWindow::MainWindow(Session& session) : session_(session) {
    setWindowTitle("Warpglass");
    setAcceptDrops(true);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
    auto* const chart = new MainChartCard(session.workspace());
    auto* const breakdown = new BreakdownCard(session.workspace());
    auto* const details = new DetailsCard(session.workspace());
    auto* const beside = new QStackedWidget;
    beside->addWidget(breakdown);
    beside->addWidget(new OutputCard(session));
    fill(*charts_, chart, 66, beside, 34);
    fill(*rows_, charts_, 47, details, 53);
    connect(&session.program(), &ProgramSession::changed, this, [this, beside] {
        const int page = session_.program().active() ? 1 : 0;
        if (page == beside->currentIndex()) return;
        beside->setCurrentIndex(page);
        rows_->setSizes(std::exchange(otherRowSizes_, rows_->sizes()));
    });

    auto* const page = spaced(new QVBoxLayout, {16, 10, 12, 10}, 8);
    page->addWidget(new Headline(session));
    page->addWidget(rows_, 1);
    auto* const body = spaced(new QHBoxLayout, {}, 0);
    body->addWidget(new Sidebar(session));
    body->addLayout(page, 1);

    setCentralWidget(new QWidget);
    auto* const whole = spaced(new QVBoxLayout(centralWidget()), {}, 0);
    whole->addWidget(new RunBar(session, *new Actions(*this, session, *chart, *breakdown, *details)));
    whole->addLayout(body, 1);
    setStatusBar(new TrustBar(session));
    chart->view().setFocus();
}

void MainWindow::resume(const std::vector<std::filesystem::path>& files) {
    connect(&session_, &Session::opened, this, rememberRecent);
    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    charts_->restoreState(settings.value("window/charts").toByteArray());
    rows_->restoreState(settings.value("window/rows").toByteArray());
    resumeTarget(session_);
    session_.begin(settings.value("window/experiment").toString().toStdString(), files);
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
    session_.stop();
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/charts", charts_->saveState());
    if (session_.program().active()) rows_->setSizes(otherRowSizes_);
    settings.setValue("window/rows", rows_->saveState());
    settings.setValue("window/experiment",
                      session_.program().active() ? History::programs : qt(session_.draft().request().experiment));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    std::vector<std::filesystem::path> paths;
    for (const QUrl& url : event->mimeData()->urls()) paths.push_back(stdPath(url.toLocalFile()));
    session_.open(paths);
}

}  // namespace warpglass
