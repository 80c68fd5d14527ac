#include "tests/app/views/driver.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTabBar>
#include <QTest>
#include <QTimer>

#include "app/views/common/style_sheet.h"
#include "app/views/window/main_window.h"
#include "support/find_by_name.h"

namespace warpglass::testing {
namespace {

using namespace models;
using namespace views;

int sectionOf(const TableView& view, const QString& label) {
    for (int section = 0; section < view.model()->columnCount(); ++section) {
        if (view.model()->headerData(section, Qt::Horizontal) == label) return section;
    }
    throw std::runtime_error("The table has no column " + label.toStdString());
}

}  // namespace

NeedsQt::NeedsQt() {
    qputenv("XDG_DATA_HOME", pathOf("data").toLocal8Bit());
    qputenv("XDG_CACHE_HOME", pathOf("cache").toLocal8Bit());
    qputenv("XDG_CONFIG_HOME", pathOf("config").toLocal8Bit());
    if (qApp == nullptr) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        static int count = 1;
        static std::string name = "test";
        static std::array<char*, 2> words{name.data(), nullptr};
        new QApplication(count, words.data());
        QApplication::setOrganizationName("warpglass");
    }
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, pathOf("settings"));
    applyTheme(Theme::light());
}

bool NeedsQt::eventually(const std::function<bool()>& condition) {
    constexpr int timeoutMs = 60'000;
    return QTest::qWaitFor(condition, timeoutMs);
}

void WindowDriver::start() {
    session = std::make_unique<Session>(catalogue());
    auto made = std::make_unique<MainWindow>(*session);
    made->resume({});
    made->resize(1440, 900);
    made->show();
    window = std::move(made);
    new QAbstractItemModelTester(&session->history, QAbstractItemModelTester::FailureReportingMode::Fatal,
                                 window.get());
    ASSERT_TRUE(eventually([&] { return session->targets.machine() && session->navigator.hasBegun(); }));
    settle();
}

void WindowDriver::quit() {
    window->close();
    window.reset();
    session.reset();
}

void WindowDriver::settle() {
    EXPECT_TRUE(eventually([&] { return !session->busy(); }));
    QApplication::processEvents();
}

void WindowDriver::click(const QString& button) {
    auto& widget = find<QAbstractButton>(button);
    ASSERT_TRUE(widget.isVisible() && widget.isEnabled()) << button.toStdString();
    // A button that has just been shown may have no size yet, and each level of layouts takes a turn.
    for (int turn = 0; turn < 8; ++turn) QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    const QPoint place(8, widget.height() / 2);
    ASSERT_TRUE(widget.rect().contains(place)) << button.toStdString();
    QTest::mouseClick(&widget, Qt::LeftButton, {}, place);
    settle();
}

void WindowDriver::type(const QString& field, const QString& text) {
    QWidget& widget = find(field);
    QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&widget, Qt::Key_Delete);
    // keyClicks() knows only ASCII, and a checkout's path may have more.
    for (const QChar letter : text) QTest::sendKeyEvent(QTest::Click, &widget, Qt::Key_unknown, QString(letter), {});
    settle();
}

void WindowDriver::choosePreset(const QString& name) {
    auto& presets = find<QComboBox>("preset");
    presets.setCurrentIndex(presets.findData(name));
    emit presets.activated(presets.currentIndex());
    settle();
}

void WindowDriver::tickOnly(const std::vector<std::string>& variants) {
    for (const Variant& variant : session->form.experiment().descriptor.variants) {
        const QString name = QString::fromStdString(variant.name);
        if (find<QCheckBox>(name).isChecked() != contains(variants, variant.name)) find<QCheckBox>(name).click();
    }
    settle();
}

void WindowDriver::clickTab(const QString& bar, const QString& title) {
    auto& tabs = find<QTabBar>(bar);
    int tab = 0;
    while (tab < tabs.count() && tabs.tabText(tab) != title) ++tab;
    ASSERT_LT(tab, tabs.count()) << title.toStdString();
    QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
    settle();
}

void WindowDriver::openTab(const QString& name) {
    const auto* const button = window->findChild<QAbstractButton*>("tab_" + name);
    button != nullptr && button->isVisible() ? click("tab_" + name) : find<QAction>("open_" + name).trigger();
    settle();
}

void WindowDriver::resizeWindow(QSize size) {
    window->resize(size);
    for (int turn = 0; turn < 4; ++turn) settle();
}

TableView& WindowDriver::table(const QString& name) const {
    return dynamic_cast<TableView&>(find<QTableView>(name));
}

void WindowDriver::clickHeader(const QString& tableName, const QString& label) {
    const QHeaderView& header = *table(tableName).horizontalHeader();
    const int section = sectionOf(table(tableName), label);
    QTest::mouseClick(header.viewport(), Qt::LeftButton, {},
                      {header.sectionViewportPosition(section) + 20, header.height() - 8});
    settle();
}

void WindowDriver::clickRow(const QString& tableName, int row, Qt::KeyboardModifiers modifiers) {
    TableView& view = table(tableName);
    const QModelIndex index = view.model()->index(row, view.horizontalHeader()->logicalIndexAt(0));
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.visualRect(index).center());
    settle();
}

std::vector<std::string> WindowDriver::column(const QString& tableName, const QString& label) const {
    const QAbstractItemModel& model = *table(tableName).model();
    std::vector<std::string> cells;
    cells.reserve(model.rowCount());
    for (int row = 0; row < model.rowCount(); ++row)
        cells.push_back(model.index(row, sectionOf(table(tableName), label)).data().toString().toStdString());
    return cells;
}

std::string WindowDriver::text(const QString& label) const {
    return find<QLabel>(label).text().toStdString();
}

void WindowDriver::saveThrough(const QString& action, const QString& path) {
    QTimer::singleShot(0, window.get(), [&] {
        auto* const dialog = window->findChild<QFileDialog*>();
        ASSERT_NE(dialog, nullptr);
        dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog*>(dialog)->accept();
    });
    find<QAction>(action).trigger();
    settle();
}

void WindowDriver::askForCpuPoints(const QString& points) {
    choosePreset("quick");
    tickOnly({"cpu"});
    type("points", points);
}

void WindowDriver::awaitEnd() {
    ASSERT_TRUE(eventually([&] { return !session->runs.running(); }));
    settle();
}

void WindowDriver::runToEnd() {
    click("run");
    awaitEnd();
}

void WindowDriver::screenshot(const QString& name, QWidget* other) const {
    const QString folder = qEnvironmentVariable("WARPGLASS_SCREENSHOTS");
    if (!folder.isEmpty()) (other != nullptr ? other : window.get())->grab().save(folder + '/' + name + ".png");
}

std::string contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

}  // namespace warpglass::testing
