#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/window/window_commands.h"
#include "app/models/runs/history_cleanup.h"
#include "app/recording/storage_paths.h"
#include "profiling/table/fitted_text.h"
#include "support/posix/process.h"

namespace warpglass::cli {
namespace {

Table tableOf(const std::string& title, const std::vector<models::StoredRun>& runs, bool withReasons) {
    Table table{"history", title + " " + historyFolder().string()};
    table.columns = {{"file", "File"},
                     {"changed", "Last changed"},
                     {"size", "Size", Unit::Megabytes},
                     {.name = "kept", .label = "A clean-up keeps it", .fileOnly = !withReasons}};
    for (const models::StoredRun& run : runs) {
        table.rows.push_back({run.path.filename().string(), run.changedAt.toString("yyyy-MM-dd HH:mm").toStdString(),
                              run.bytes / 1e6, run.keptBecause});
    }
    return table;
}

}  // namespace

ExitStatus manageHistory(const HistoryArguments& arguments) {
    const int days = arguments.olderThanDays;
    const std::vector<models::StoredRun> runs =
        arguments.clean ? models::deletableRuns(days) : models::storedRuns(days);
    if (runs.empty()) {
        print(!arguments.clean ? fmt::format("There is no run in {}\n", historyFolder().string())
                               : "There is nothing to delete. 'warpglass history' says why each run is kept.\n");
    } else if (!arguments.clean) {
        print(toFittedText(tableOf("Runs in", runs, true), terminalWidth()));
        print(models::describeRuns(runs) + ". To see what a clean-up would delete: warpglass history --clean\n");
    } else if (!arguments.confirmed) {
        print(toFittedText(tableOf("A clean-up would delete from", runs, false), terminalWidth()));
        print(models::describeRuns(runs) + ". Nothing was deleted. To delete these, add --yes.\n");
    } else {
        print(toFittedText(tableOf("Deleting from", runs, false), terminalWidth()));
        for (const models::StoredRun& run : runs) models::deleteRun(run.path);
        print("Deleted " + models::describeRuns(runs) + ".\n");
    }
    return ExitStatus::Success;
}

}  // namespace warpglass::cli
