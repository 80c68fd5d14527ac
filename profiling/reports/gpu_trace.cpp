#include "profiling/reports/gpu_trace.h"

#include <utility>

#include <fmt/format.h>

#include "profiling/reports/summaries.h"
#include "profiling/table/csv.h"
#include "profiling/table/units.h"
#include "profiling/trace/joining.h"
#include "profiling/trace/kind_names.h"
#include "profiling/trace/start_order.h"

namespace warpglass::reports {
namespace {

std::vector<Column> traceColumns() {
    const auto megabytes = [](const char* name, const char* label, bool fileOnly) {
        return Column{.name = name, .label = label, .unit = Unit::Megabytes, .decimals = 3, .fileOnly = fileOnly};
    };
    const auto inFiles = [](const char* name, Unit unit) {
        return Column{.name = name, .label = name, .unit = unit, .fileOnly = true};
    };
    return {{"Start (ns)", "Start", Unit::Instant},
            {"Duration (ns)", "Duration", Unit::Nanoseconds},
            inFiles("CorrId", Unit::Identifier),
            {"GrdX", "Grid x", Unit::Count},
            {"GrdY", "y", Unit::Count},
            {"GrdZ", "z", Unit::Count},
            {"BlkX", "Block x", Unit::Count},
            {"BlkY", "y", Unit::Count},
            {"BlkZ", "z", Unit::Count},
            inFiles("Reg/Trd", Unit::Count),
            megabytes("StcSMem (MB)", "Static shared", true),
            megabytes("DymSMem (MB)", "Dynamic shared", true),
            megabytes("Bytes (MB)", "Size", false),
            {"Throughput (MB/s)", "Throughput", Unit::MegabytesPerSecond, 3},
            inFiles("SrcMemKd", Unit::Text),
            inFiles("DstMemKd", Unit::Text),
            inFiles("Device", Unit::Text),
            inFiles("Ctx", Unit::Identifier),
            inFiles("GreenCtx", Unit::Identifier),
            {"Strm", "Stream", Unit::Identifier},
            {"Name", "Operation", Unit::Symbol}};
}

Cell when(bool known, Cell cell) {
    return known ? std::move(cell) : Cell();
}

Cell unlessZero(std::int64_t number) {
    return when(number != 0, number);
}

Cell memoryCell(MemoryKind kind) {
    return when(kind != MemoryKind::Unknown, std::string(nameAmong(memoryKindNames, kind)));
}

Table emptyGpuTrace() {
    return {std::string(gpuTraceReport.name), std::string(gpuTraceReport.title), traceColumns()};
}

/// Of a trace, or of a batch's summary.
std::size_t rowsIn(const auto& events) {
    return events.countOf(EventKind::Kernel) + events.countOf(EventKind::Copy) + events.countOf(EventKind::Memset);
}

}  // namespace

struct GpuTrace::Entry : Event {
    std::uint32_t batchNumber;
    std::shared_ptr<const Batch> batch;  ///< without its events

    bool operator<(const Entry& other) const {
        return std::pair(startNs, batchNumber) < std::pair(other.startNs, other.batchNumber);
    }
};

GpuTrace::GpuTrace(Trace trace, std::vector<std::string> deviceNames)
    : trace_(std::move(trace)),
      deviceNames_(std::move(deviceNames)),
      originNs_(originOf(trace_)),
      count_(rowsIn(trace_)) {}

Row GpuTrace::rowOf(const Entry& entry) const {
    const Event& event = entry;
    const Operation& operation = (*entry.batch)[event.operation];
    const Lane& lane = (*entry.batch)[event.lane];
    Row row{event.startNs - originNs_, event.durationNs(), unlessZero(event.correlation)};
    for (const std::uint32_t size : operation.grid) row.push_back(unlessZero(size));
    for (const std::uint32_t size : operation.block) row.push_back(unlessZero(size));

    const bool split = knowsSharedSplit(operation);
    const bool sized = operation.movesMemory() && !operation.sizeUnknown;
    const double megabytes = static_cast<double>(operation.bytes) / 1e6;
    const double seconds = static_cast<double>(event.durationNs()) / 1e9;
    const bool sets = operation.kind == EventKind::Memset;  // nsys has a memset's memory in the source's column
    const std::string_view device =
        lane.device < deviceNames_.size() ? std::string_view(deviceNames_[lane.device]) : "";
    row.insert(
        row.end(),
        {when(operation.grid[0] > 0, std::int64_t{operation.registersPerThread}),
         when(split, operation.staticSharedBytes / 1e6), when(split, operation.dynamicSharedBytes / 1e6),
         when(sized, megabytes), sized && seconds > 0 ? Cell(megabytes / seconds) : Cell(),
         memoryCell(sets ? operation.destination : operation.source), when(!sets, memoryCell(operation.destination)),
         fmt::format("{} ({})", device, lane.device), unlessZero(operation.context), unlessZero(operation.greenContext),
         std::int64_t{lane.stream}, operationName(*entry.batch, operation)});
    return row;
}

void GpuTrace::forEachRow(std::size_t count, const std::function<void(Row)>& visit) const {
    StartQueue<Entry> waiting;
    const auto take = [&](std::uint32_t number, const Batch& batch) {
        const auto lists = std::make_shared<const Batch>(Batch{batch.names, batch.operations, batch.lanes});
        for (const Event& event : batch.events) {
            const Operation& operation = batch[event.operation];
            if (operation.kind == EventKind::Kernel || operation.movesMemory()) waiting.push({event, number, lists});
        }
    };
    std::size_t seen = 0;
    readByStart(trace_, batchesWhere(trace_, [](const BatchSummary& batch) { return rowsIn(batch) > 0; }), take,
                [&](std::int64_t untilNs) {
                    waiting.release(untilNs, [&](const Entry& entry) {
                        if (seen++ < count) visit(rowOf(entry));
                    });
                    return seen < count;
                });
}

Table GpuTrace::table() const {
    Table table = emptyGpuTrace();
    forEachRow(maxRows, [&](Row row) { table.rows.push_back(std::move(row)); });
    table.note = wholeGraphsNote(trace_);
    if (!isWhole()) {
        table.note = fmt::format("These are the first {} of {}. For all: warpglass stats FILE --report {} --format csv",
                                 readableCount(maxRows), counted(count_, "event"), gpuTraceReport.name);
    }
    if (count_ == 0 && table.note.empty()) table.note = "The GPU did nothing.";
    return table;
}

void GpuTrace::writeCsv(const std::function<void(std::string_view)>& write) const {
    constexpr std::size_t rowsAtOnce = 4096;
    Table page = emptyGpuTrace();
    const std::string header = toCsv(page);
    write(header);
    std::size_t left = count_;
    forEachRow(count_, [&](Row row) {
        page.rows.push_back(std::move(row));
        if (--left > 0 && page.rows.size() < rowsAtOnce) return;
        write(std::string_view(toCsv(page)).substr(header.size()));
        page.rows.clear();
    });
}

}  // namespace warpglass::reports
