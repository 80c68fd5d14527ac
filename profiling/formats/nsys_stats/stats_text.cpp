#include "profiling/formats/nsys_stats/stats_text.h"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "profiling/formats/common/byte_source.h"
#include "profiling/formats/ncu/ncu_output.h"
#include "profiling/formats/nsys_stats/grids.h"
#include "profiling/formats/nsys_stats/lines.h"
#include "profiling/formats/nsys_stats/refusals.h"
#include "profiling/formats/nsys_stats/rows.h"
#include "profiling/formats/nvprof/nvprof_tables.h"
#include "profiling/table/units.h"
#include "support/sentence_text.h"
#include "support/user_error.h"

namespace warpglass::formats {
namespace {

using namespace stats_text;

constexpr std::size_t maxMebibytes = 128;

void checkSize(std::string_view bytes) {
    if (bytes.size() > maxMebibytes << 20)
        throw UserError("is text of more than {} MiB. Open nsys's .sqlite export in its place", maxMebibytes);
}

/// A log may hold several runs or processes. Their summaries do not add up, so each keeps a table of its own, and says
/// which it is wherever its title or its note is shown.
void addTables(Imported& imported, std::vector<FoundTable> found) {
    if (found.size() > maxTables) throw UserError("has more than {} tables", maxTables);
    std::map<std::string, std::vector<FoundTable*>> byName;
    for (FoundTable& one : found) {
        std::vector<FoundTable*>& same = byName[one.table.name];
        const auto repeats = [&](const FoundTable* other) {
            return other->process == one.process && other->table.rows == one.table.rows;
        };
        if (std::ranges::none_of(same, repeats)) {
            same.push_back(&one);
        } else {
            one.table.rows.clear();
        }
    }
    std::vector<std::string> repeated;
    for (const auto& [name, same] : byName) {
        if (same.size() > 1) repeated.push_back(fmt::format("{} is the first of {}", name, same.size()));
        for (std::size_t i = 0; i < same.size() && same.size() > 1; ++i) {
            auto& [table, line, process] = *same[i];
            if (i > 0) table.name += fmt::format("_{}", i + 1);
            table.title +=
                fmt::format(" ({} of {}{})", i + 1, same.size(), process.empty() ? "" : ", process " + process);
            addSentence(table.note, fmt::format("This is the file's table {} of {} of this kind, from line {}.", i + 1,
                                                same.size(), line));
        }
    }
    if (!repeated.empty()) {
        imported.notices.push_back(
            fmt::format("Tables repeat, as from several runs: {}. The others are numbered, as in {}_2",
                        fmt::join(repeated, ", "), repeated.front().substr(0, repeated.front().find(' '))));
    }
    for (FoundTable& one : found) {
        if (!one.table.rows.empty()) imported.tables.push_back(std::move(one.table));
    }
}

/// What a text holds. It does not refer to the text, which can then be freed before the tables are made.
struct Contents {
    NvprofOutput nvprof;
    Grids nsys;
    std::string otherwise;  ///< what the text is, should it turn out to have no rows
};

Contents contentsOf(const std::string& text, const ReadProgress& progress) {
    std::vector<std::string_view> lines = linesOf(text);
    Contents contents{takeNvprofOutput(lines), gridsIn(lines, progress)};
    if (std::ranges::none_of(contents.nsys.reports, &Grid::rowCount))
        contents.otherwise = describeOtherText(text, contents.nvprof);
    return contents;
}

[[noreturn]] void refuse(const Contents& contents, std::span<const std::string> unclear, std::uint64_t skipped) {
    if (!contents.nsys.lost.empty()) throw UserError("{}", contents.nsys.lost.front());
    if (!unclear.empty()) throw UserError("has {}", unclear.front());
    if (skipped > 0)
        throw UserError("has a table with no row that can be read: cells are missing, or do not fit the header");
    if (!contents.otherwise.empty()) throw UserError("{}", contents.otherwise);
    if (!contents.nsys.reports.empty()) throw UserError("has the header of a table, and no rows");
    throw UserError(
        "is not a Warpglass recording, an nsys report or export, or a PyTorch trace, and holds no table of "
        "nsys stats or nvprof whose header names a total time, a count and a name");
}

}  // namespace

Imported readStatsText(const std::filesystem::path& path, const ReadProgress& progress) {
    ByteSource source(path);
    std::string bytes;
    std::string piece(std::size_t{1} << 20, '\0');
    while (const std::size_t size = source.read(piece)) {
        checkSize(bytes.append(piece, 0, size));
        reportProgress(progress, 0);
    }
    Imported imported = parseStatsText(std::move(bytes), path.filename().string(), progress);
    if (!source.damage().empty()) imported.damage = source.damage();
    return imported;
}

Imported parseStatsText(std::string bytes, std::string_view fileName, const ReadProgress& progress) {
    checkSize(bytes);
    std::string text = utf8Of(std::move(bytes));
    // In a job's log that has both, the times of a normal run count for more than replayed ones.
    const bool hasCounters = ncu::hasPage(text);
    if (hasCounters && text.find("Total Time (") == std::string::npos) return ncu::parseOutput(text, progress);
    const Contents contents = contentsOf(std::exchange(text, {}), progress);
    const auto& [nvprof, nsys, otherwise] = contents;
    Imported imported;
    std::vector<FoundTable> found = tablesOf(nvprof, imported.skipped);
    imported.format = found.empty() ? statsTextFormat : "nvprof output";

    const std::vector<DecimalMark> marks = decimalMarksOf(nsys.reports);
    std::vector<std::string> unclear;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        reportProgress(progress, 1);
        const Grid& grid = nsys.reports[i];
        try {
            Table table = tableOf(grid, kindOf(grid, fileName), marks[i], imported.skipped);
            if (!table.rows.empty()) found.push_back({std::move(table), grid.line});
        } catch (const UserError& error) {
            unclear.push_back(fmt::format("a table at line {} that {}", grid.line, error.what()));
        }
    }
    if (found.empty()) refuse(contents, unclear, imported.skipped);
    addTables(imported, std::move(found));

    if (!nsys.lost.empty()) imported.damage = nsys.lost.front();
    if (nsys.lost.size() > 1)
        imported.damage += fmt::format(". It has {} that cannot be read", counted(nsys.lost.size() - 1, "more table"));
    std::vector<std::string>& notices = imported.notices;
    for (const std::string& table : unclear) notices.push_back("Left out " + table);
    if (hasCounters) notices.emplace_back("Left out Nsight Compute's output, which opens from a file of its own");
    if (nsys.others > 0)
        notices.push_back(
            fmt::format("Left out {} of a kind that Warpglass does not read", counted(nsys.others, "table")));
    if (!nvprof.unread.empty())
        notices.push_back(fmt::format("Left out nvprof's {}", fmt::join(nvprof.unread, " and ")));
    for (const std::string& message : nvprof.messages) notices.push_back("nvprof said: " + message);
    return imported;
}

}  // namespace warpglass::formats
