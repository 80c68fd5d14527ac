#include <map>

#include <QAction>
#include <QScrollBar>
#include <QTextBrowser>
#include <gmock/gmock.h>

#include "app/qt_strings.h"
#include "app/views/help/glossary.h"
#include "tests/app/views/driver.h"

namespace warpglass {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

using Help = testing::WindowDriver;

TEST_F(Help, EveryColumnOfEveryExperimentsTabsIsExplained) {
    for (const Experiment& experiment : catalogue().all()) {
        session->navigator.chooseExperiment(experiment.descriptor.name);
        settle();
        for (const Table& shown : viewState().tables) {
            if (shown.name == "listing") continue;  // its headings are the experiment's own words
            EXPECT_NE(views::meaningOf(qt(shown.title)), "") << shown.title;
            const QAbstractItemModel& model = *table(qt(shown.name)).model();
            for (int i = 0; i < model.columnCount(); ++i) {
                EXPECT_THAT(model.headerData(i, Qt::Horizontal, Qt::ToolTipRole).toString().toStdString(),
                            HasSubstr("\nIn files: "))
                    << experiment.descriptor.name << ' ' << shown.name;
            }
        }
    }
}

TEST_F(Help, TheKeysOpenInTheManualWhoseLinksLeadToOtherPages) {
    find<QAction>("keys").trigger();
    auto& text = find<QTextBrowser>("manualText");
    EXPECT_THAT(text.toPlainText().toStdString(), HasSubstr("Ctrl+Shift+R"));
    EXPECT_GT(text.verticalScrollBar()->value(), 0);
    screenshot("manual", &find("manualWindow"));
    emit text.anchorClicked(QUrl("glossary.md#the-gpu"));
    EXPECT_THAT(text.toPlainText().toStdString(), HasSubstr("32 threads that execute"));
}

TEST_F(Help, NoKeyHasTwoCommands) {
    std::map<QKeySequence, const QAction*> owners;
    for (const QAction* action : window->findChildren<QAction*>()) {
        if (action->shortcutContext() != Qt::WindowShortcut) continue;
        for (const QKeySequence& key : action->shortcuts())
            EXPECT_TRUE(owners.emplace(key, action).second) << key.toString().toStdString();
    }
    EXPECT_GT(owners.size(), 20);
}

TEST_F(Help, AFilterTakesNumbersAsTheyAreTypedAndAColumnsName) {
    session->navigator.chooseExperiment("matmul");
    settle();
    for (const char* const typed : {"8192", "8,192", "2^13", "n=8192", "size = 8192"}) {
        type("filter", typed);
        EXPECT_THAT(column("results", "Size n"), ::testing::AllOf(Not(IsEmpty()), Each("8,192"))) << typed;
    }
    type("filter", "n=16 variant=naive");
    EXPECT_THAT(column("results", "Variant"), ::testing::ElementsAre("Naive kernel", "Naive kernel"));
    type("filter", "n=1");
    EXPECT_THAT(column("results", "Size n"), IsEmpty());
}

}  // namespace

}  // namespace warpglass
