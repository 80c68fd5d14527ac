#include <algorithm>

#include "app/analysis/comparison.h"
#include "app/cli/commands.h"
#include "app/cli/programs.h"
#include "app/cli/selection.h"
#include "profiling/table/markdown.h"
#include "profiling/table/text.h"
#include "profiling/table/writers.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

using Paths = std::vector<std::filesystem::path>;

struct OpenedSide {
    Run run;
    std::optional<Filter> filter;  ///< of an experiment
    ExitStatus status;
};

OpenedSide openSide(SelectionArguments selection, const Paths& files, const std::string& label) {
    selection.files.assign(files.begin(), files.end());
    if (namesPrograms(selection)) {
        OpenedPrograms opened = openPrograms({selection.files});
        return {{std::make_shared<Recording>(std::move(opened.recording)), label}, std::nullopt, opened.status};
    }
    if (files.size() > 1)
        throw UserError("{} is a run of an experiment, and is compared by itself", selection.files.front());
    const Selection opened = openSelection(selection);
    return {{opened.study.runs().front().recording, label}, opened.filter, opened.status};
}

/// A script wants one table, so those with the same columns are stacked. Each row names its report.
std::vector<Table> tablesOf(const Comparison& comparison, const TableWriter& writer) {
    std::vector<Table> tables;
    for (const ComparedReport& report : comparison.reports) {
        const auto& columns = report.table.columns;
        if (writer.forPeople || tables.empty() ||
            !std::ranges::equal(columns, tables.back().columns, {}, &Column::name, &Column::name)) {
            tables.push_back(report.table);
        } else {
            std::ranges::copy(report.table.rows, std::back_inserter(tables.back().rows));
        }
    }
    return tables;
}

}  // namespace

ExitStatus execute(const DiffArguments& arguments) {
    const std::vector<std::string>& files = arguments.selection.files;
    if (arguments.after.empty() && files.size() != 2)
        throw UserError(
            "diff takes two files, BEFORE and AFTER. Where a run has several, put --after between the runs");
    if (!(arguments.failAbovePercent.value_or(0) >= 0)) throw UserError("--fail-above takes a percentage of 0 or more");
    Paths earlier(files.begin(), files.end());
    Paths later(arguments.after.begin(), arguments.after.end());
    if (later.empty()) {
        later = {earlier.back()};
        earlier.pop_back();
    }
    const auto [labelBefore, labelAfter] = labelsOf(earlier, later);
    const OpenedSide before = openSide(arguments.selection, earlier, labelBefore);
    const OpenedSide after = openSide(arguments.selection, later, labelAfter);
    const bool narrowed = !arguments.selection.variants.empty() || !arguments.selection.settings.empty();
    if (narrowed && !before.filter && !after.filter)
        throw UserError("Neither run is of an experiment, so there are no variants or parameters");

    const Comparison comparison =
        compare(before.run, after.run, before.filter.value_or(after.filter.value_or(Filter())), arguments.reports);
    const TableWriter& writer = *findTableWriter(arguments.format);
    if (writer.forPeople) {
        for (const std::string& line : {comparison.title, plainText(answer(comparison))})
            print(writer.name == "markdown" ? markdownText(line) + "\n\n" : printable(line) + '\n');
    }
    print((writer.name == "table" ? "\n" : "") + writer.writeAll(tablesOf(comparison, writer)));
    std::ranges::for_each(comparison.cautions, warn);

    const std::vector<std::string> failures =
        arguments.failAbovePercent ? regressions(comparison, *arguments.failAbovePercent) : std::vector<std::string>();
    std::ranges::for_each(failures, warn);
    return std::max({before.status, after.status, failures.empty() ? ExitStatus::Success : ExitStatus::BadResult});
}

}  // namespace warpglass
