#include "profiling/readings/reading_tables.h"

#include "profiling/readings/gpu_load.h"
#include "profiling/readings/memory_use.h"
#include "profiling/table/rate_column.h"
#include "profiling/trace/joining.h"

namespace warpglass::readings {
namespace {

Column bytesColumn(const char* name, const char* label) {
    return rateColumn(name, label, "B");
}

Cell whole(std::uint64_t value) {
    return static_cast<std::int64_t>(value);
}

Table memoryTableNamed(const reports::ReportName& name, const std::vector<MemoryUse>& uses, std::vector<Column> own,
                       const char* note) {
    const bool oneProcess = uses.empty() || uses.front().process == uses.back().process;
    own.insert(own.begin(), {{.name = "process", .label = "Process", .unit = Unit::Identifier, .fileOnly = oneProcess},
                             {"memory", "Memory"},
                             {"gpu", "GPU", Unit::Identifier}});
    return {std::string(name.name),
            std::string(name.title),
            std::move(own),
            {},
            uses.empty() ? "This trace has no allocations. Only 'warpglass profile' records them." : note};
}

Row rowAbout(const MemoryUse& use, std::initializer_list<Cell> own) {
    const bool onGpu = use.kind == MemoryKind::Device;
    Row row{whole(use.process),
            onGpu                            ? "device"
            : use.kind == MemoryKind::Pinned ? "pinned"
                                             : "unified",
            onGpu ? whole(use.device) : Cell()};
    row.insert(row.end(), own);
    return row;
}

Table memoryTable(const Trace& trace) {
    const std::vector<MemoryUse> uses = memoryUseOf(trace);
    Table table = memoryTableNamed(memoryReport, uses,
                                   {bytesColumn("peak_bytes", "Peak"),
                                    {"peak_ns", "Reached at", Unit::Instant},
                                    {"allocations", "Allocations", Unit::Count},
                                    {"never_freed", "Never freed", Unit::Count},
                                    bytesColumn("never_freed_bytes", "Their size")},
                                   "What the program asked CUDA for. PyTorch's cache counts as in use.");
    const std::int64_t originNs = originOf(trace);
    for (const MemoryUse& use : uses) {
        table.rows.push_back(rowAbout(use, {whole(use.peakBytes), use.peakNs - originNs, whole(use.allocations),
                                            whole(use.neverFreed.size()), whole(bytesOf(use.neverFreed))}));
    }
    return table;
}

Table sitesTable(const reports::ReportName& name, const Trace& trace, std::vector<MemoryChange> MemoryUse::* list,
                 const char* note) {
    const std::vector<MemoryUse> uses = memoryUseOf(trace);
    Table table = memoryTableNamed(name, uses,
                                   {bytesColumn("bytes", "Total"),
                                    {"allocations", "Allocations", Unit::Count},
                                    bytesColumn("bytes_each", "Each"),
                                    {"call", "Call"},
                                    {"range", "Range"},
                                    {"first_ns", "First at", Unit::Instant}},
                                   note);
    const std::int64_t originNs = originOf(trace);
    for (const MemoryUse& use : uses) {
        for (const AllocationSite& site : sitesOf(trace, use.*list)) {
            table.rows.push_back(rowAbout(use, {whole(site.bytes()), whole(site.count), whole(site.bytesEach),
                                                site.call, site.range, site.firstNs - originNs}));
        }
    }
    if (!uses.empty() && table.rows.empty()) table.note = "Every allocation was freed.";
    return table;
}

Table gpuMetricsTable(const Trace& trace, const steps::Span& span) {
    Table table{std::string(gpuMetricsReport.name),
                std::string(gpuMetricsReport.title),
                {{"process", "Process", Unit::Identifier},
                 {"gpu", "GPU", Unit::Identifier},
                 {"figure", "Figure"},
                 {"multiprocessors_active_percent", "SMs active", Unit::Percent, 1},
                 {"dram_percent", "DRAM, of its peak", Unit::Percent, 1},
                 rateColumn("dram_bytes_per_second", "DRAM", "B/s"),
                 rateColumn("pcie_in_bytes_per_second", "PCIe in", "B/s"),
                 rateColumn("pcie_out_bytes_per_second", "PCIe out", "B/s"),
                 {"sampled_ns", "Sampled", Unit::Nanoseconds, 0}}};
    for (const auto& [place, load] : gpuLoadsIn(trace, span)) {
        for (const auto& [name, figure] :
             {std::pair("mean", &GpuLoad::Figure::mean), {"peak", &GpuLoad::Figure::peak}}) {
            table.rows.push_back({whole(place.first), whole(place.second), name, 100 * (load.activeShare.*figure),
                                  100 * (load.dramShare.*figure), load.dramBytesPerSecond.*figure,
                                  load.pcieInBytesPerSecond.*figure, load.pcieOutBytesPerSecond.*figure,
                                  load.sampledNs});
        }
    }
    table.note = table.rows.empty() ? "The GPU was not sampled. Profile with --gpu-metrics."
                                    : "Of the whole GPU, with any other process that used it.";
    return table;
}

}  // namespace

std::optional<Table> readingTable(std::string_view name, const Trace& trace, const steps::Span& span) {
    if (name == memoryReport.name) return memoryTable(trace);
    if (name == atPeakReport.name)
        return sitesTable(atPeakReport, trace, &MemoryUse::atPeak,
                          "What was allocated when each kind of memory was at its peak.");
    if (name == neverFreedReport.name) {
        return sitesTable(neverFreedReport, trace, &MemoryUse::neverFreed,
                          "What was still allocated when the recording ended. PyTorch's cache is, by design.");
    }
    return name == gpuMetricsReport.name ? std::optional(gpuMetricsTable(trace, span)) : std::nullopt;
}

}  // namespace warpglass::readings
