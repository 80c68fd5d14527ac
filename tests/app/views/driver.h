#pragma once

#include <functional>
#include <memory>

#include <QDir>
#include <QMainWindow>
#include <QTemporaryDir>
#include <gtest/gtest.h>

#include "app/models/session/session.h"
#include "app/views/tables/table_view.h"
#include "tests/catalogue.h"

namespace warpglass::testing {

/// Starts Qt offscreen, with settings and a history that are this test's own.
class NeedsQt : public ::testing::Test {
protected:
    NeedsQt();

    QString pathOf(const QString& name) const { return folder_.filePath(name); }

    /// Handles events until the condition holds. False if it never does.
    [[nodiscard]] static bool eventually(const std::function<bool()>& condition);

private:
    QTemporaryDir folder_{QDir::temp().filePath("wärp glass é-XXXXXX")};  // as people name theirs
};

/// Uses the real window as a person would: by the mouse, the keyboard, and what is shown.
class WindowDriver : public NeedsQt {
protected:
    void SetUp() override { start(); }
    void TearDown() override { quit(); }

    /// Waits for the first screen, and for the worker's word on the machine.
    void start();
    void quit();

    /// Waits until all that was asked for is on the screen.
    void settle();

    template <class Widget = QWidget>
    Widget& find(const QString& name) const {
        auto* const widget = window->findChild<Widget*>(name);
        if (widget == nullptr) throw std::runtime_error("The window has nothing called " + name.toStdString());
        return *widget;
    }

    void click(const QString& button);
    void type(const QString& field, const QString& text);
    void choosePreset(const QString& name);
    void tickOnly(const std::vector<std::string>& variants);
    void clickTab(const QString& bar, const QString& title);

    /// Chooses a tab of the details card by its name: with its button if it has one, and otherwise from its menu.
    void openTab(const QString& name);

    /// Also lets the layouts settle, each level of which takes a turn of the event loop.
    void resizeWindow(QSize size);

    views::TableView& table(const QString& name) const;
    void clickHeader(const QString& tableName, const QString& label);
    void clickRow(const QString& tableName, int row, Qt::KeyboardModifiers modifiers = {});

    /// The cells under a heading, as they are shown from top to bottom.
    std::vector<std::string> column(const QString& tableName, const QString& label) const;
    std::string text(const QString& label) const;

    /// Triggers a menu's action, and types a path into the dialog that it opens.
    void saveThrough(const QString& action, const QString& path);

    /// Fills the form with the regression's CPU variant at these sizes.
    void askForCpuPoints(const QString& points);

    /// Waits until the run has ended and is on the screen.
    void awaitEnd();

    /// Clicks Run, and waits for the end.
    void runToEnd();

    /// Of the main window or another, into the folder that WARPGLASS_SCREENSHOTS names.
    void screenshot(const QString& name, QWidget* other = nullptr) const;

    const analysis::ViewState& viewState() const { return *session->results.viewState(); }

    std::unique_ptr<models::Session> session;
    std::unique_ptr<QMainWindow> window;
};

std::string contentsOf(const QString& path);

}  // namespace warpglass::testing
