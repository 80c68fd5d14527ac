#include "profiling/formats/stats_text.h"

#include <algorithm>

#include "profiling/formats/byte_source.h"
#include "profiling/formats/stats_text/lines.h"
#include "profiling/formats/stats_text/rows.h"
#include "profiling/table/units.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

using namespace stats_text;

constexpr std::size_t mostMebibytes = 128;
constexpr std::size_t mostTables = 200;

void checkSize(std::string_view bytes) {
    if (bytes.size() > mostMebibytes << 20)
        throw UserError("is text of more than {} MiB. Open nsys's .sqlite export in its place", mostMebibytes);
}

/// A log may hold several runs. Their summaries do not add up, so each keeps a table of its own.
void add(std::vector<Table>& tables, Table table) {
    int earlier = 0;
    for (const Table& other : tables) {
        if (other.name != table.name && !other.name.starts_with(table.name + '_')) continue;
        if (other.rows == table.rows) return;
        ++earlier;
    }
    if (earlier > 0) {
        table.name += fmt::format("_{}", earlier + 1);
        table.title += fmt::format(" ({})", earlier + 1);
    }
    tables.push_back(std::move(table));
}

[[noreturn]] void refuse(std::string_view text, const Grids& grids, std::uint64_t skipped) {
    if (skipped > 0) throw UserError("has a table of nsys stats, but none of its rows can be read");
    if (text.find("Profiling result:") != std::string_view::npos)
        throw UserError(
            "is the output of nvprof, which NVIDIA has retired. Record the program with: warpglass profile -- COMMAND");
    if (text.find("==PROF==") != std::string_view::npos)
        throw UserError(
            "is the output of Nsight Compute, which has the counters of single kernels and no summary of a run");
    if (!grids.reports.empty() || text.find("SKIPPED:") != std::string_view::npos)
        throw UserError("is the output of nsys stats, but has no rows: that run did no CUDA work, or none was traced");
    throw UserError(
        "is not a Warpglass recording, an nsys report or export, or a PyTorch trace, and holds no table of "
        "nsys stats, whose header would name a total time, a count and a name");
}

}  // namespace

bool mayBeStatsText(std::string_view head) {
    return isText(head);
}

Imported readStatsText(const std::filesystem::path& path, const ReadProgress& progress) {
    ByteSource source(path);
    std::string bytes;
    std::string piece(std::size_t{1} << 20, '\0');
    while (const std::size_t size = source.read(piece)) {
        checkSize(bytes.append(piece, 0, size));
        reportProgress(progress, 0);
    }
    Imported imported = parseStatsText(bytes, path.filename().string(), progress);
    imported.damage = source.damage();
    return imported;
}

Imported parseStatsText(std::string_view bytes, std::string_view fileName, const ReadProgress& progress) {
    checkSize(bytes);
    const std::string text = utf8Of(bytes);
    const Grids grids = gridsIn(text, progress);
    if (grids.reports.size() > mostTables) throw UserError("has more than {} tables", mostTables);
    const std::vector<DecimalMark> marks = decimalMarksOf(grids.reports);

    Imported imported{.format = std::string(statsTextFormat)};
    for (std::size_t i = 0; i < marks.size(); ++i) {
        reportProgress(progress, 1);
        const Grid& grid = grids.reports[i];
        Table table = tableOf(grid, kindOf(grid, fileName), marks[i], imported.skipped);
        if (!table.rows.empty()) add(imported.tables, std::move(table));
    }
    if (imported.tables.empty()) refuse(text, grids, imported.skipped);
    if (grids.others > 0)
        imported.notices.push_back(
            fmt::format("Left out {} of a kind that Warpglass does not read", counted(grids.others, "table")));
    return imported;
}

}  // namespace warpglass
