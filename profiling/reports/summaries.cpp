#include "profiling/reports/summaries.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "profiling/reports/tally.h"

namespace warpglass {
namespace {

constexpr std::array<std::string_view, 14> copyKindNames{
    "Unknown",        "Host-to-Device",         "Device-to-Host",         "Host-to-Array",           "Array-to-Host",
    "Array-to-Array", "Array-to-Device",        "Device-to-Array",        "Device-to-Device",        "Host-to-Host",
    "Peer-to-Peer",   "Unified Host-to-Device", "Unified Device-to-Host", "Unified Device-to-Device"};

bool movesMemory(EventKind kind) {
    return kind == EventKind::Copy || kind == EventKind::Memset;
}

constexpr std::array<Summary, 4> allSummaries{{
    {"cuda_api_sum", "CUDA API", "Num Calls", "Name", "Call", "No CUDA call was made.", Unit::Nanoseconds,
     [](EventKind kind) { return kind == EventKind::ApiCall; }},
    {"cuda_gpu_kern_sum", "Kernels", "Instances", "Name", "Kernel", "No kernel ran.", Unit::Nanoseconds,
     [](EventKind kind) { return kind == EventKind::Kernel; }},
    {"cuda_gpu_mem_time_sum", "Memory time", "Count", "Operation", "Operation", "Nothing was copied or set.",
     Unit::Nanoseconds, movesMemory},
    {"cuda_gpu_mem_size_sum", "Memory size", "Count", "Operation", "Operation", "Nothing was copied or set.",
     Unit::Megabytes, movesMemory},
}};

/// "_v3020" goes, and "_v2" and "_v10000" stay.
std::string_view withoutVersion(std::string_view call) {
    const std::size_t mark = call.rfind("_v");
    const bool fourDigits = mark != std::string_view::npos && call.size() - mark == 6 &&
                            call.find_first_not_of("0123456789", mark + 2) == std::string_view::npos;
    return fourDigits ? call.substr(0, mark) : call;
}

using Tallies = std::map<std::string, Tally>;

/// For each summary, by name. Reading the events is most of the work, so they are read once for all.
std::vector<Tallies> talliesOf(const Trace& trace, std::span<const Summary> wanted) {
    struct Sink {
        Tally* tally;
        std::optional<std::int64_t> bytes;  ///< none takes the duration
    };
    std::vector<Tallies> tallies(wanted.size());
    const auto sinksOf = [&](const Batch& batch, const Operation& operation) {
        std::vector<Sink> sinks;
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            if (!wanted[i].takes(operation.kind)) continue;
            Sink& sink = sinks.emplace_back(Sink{&tallies[i][operationName(batch, operation)]});
            if (wanted[i].unit == Unit::Megabytes) sink.bytes = static_cast<std::int64_t>(operation.bytes);
        }
        return sinks;
    };
    for (const auto& batch : trace.batches) {
        std::vector<std::optional<std::vector<Sink>>> sinksOfOperation(batch->operations.size());
        for (const Event& event : batch->events) {
            auto& sinks = sinksOfOperation[static_cast<std::size_t>(event.operation)];
            if (!sinks) sinks = sinksOf(*batch, (*batch)[event.operation]);
            for (const Sink& sink : *sinks) sink.tally->add(sink.bytes.value_or(event.durationNs()));
        }
    }
    return tallies;
}

std::vector<Column> columnsOf(const Summary& summary) {
    const bool sizes = summary.unit == Unit::Megabytes;
    const auto measure = [&](const std::string& label, std::string_view name, bool additive) {
        return Column{.name = fmt::format("{} ({})", name, sizes ? "MB" : "ns"),
                      .label = label,
                      .unit = summary.unit,
                      .decimals = sizes ? 3 : 1,
                      .additive = additive};
    };
    std::vector<Column> columns;
    if (!sizes)
        columns.push_back(
            {.name = "Time (%)", .label = "Time", .unit = Unit::Percent, .decimals = 1, .additive = true});
    columns.push_back(measure("Total", sizes ? "Total" : "Total Time", true));
    columns.push_back({.name = std::string(summary.countColumn),
                       .label = std::string(summary.countColumn),
                       .unit = Unit::Count,
                       .additive = true});
    for (const std::string name : {"Avg", "Med", "Min", "Max", "StdDev"}) columns.push_back(measure(name, name, false));
    columns.push_back({std::string(summary.nameColumn), std::string(summary.nameLabel), Unit::Symbol});
    return columns;
}

Table tableOf(const Summary& summary, Tallies& tallies) {
    std::vector<std::pair<std::string, Statistics>> groups;
    double grandTotal = 0;
    for (auto& [groupName, tally] : tallies) {
        grandTotal += static_cast<double>(groups.emplace_back(groupName, tally.statistics()).second.total);
    }
    std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.second.total; });

    const bool sizes = summary.unit == Unit::Megabytes;
    const auto inUnit = [&](auto value) { return sizes ? Cell(static_cast<double>(value) / 1e6) : Cell(value); };
    Table table{std::string(summary.name), std::string(summary.title), columnsOf(summary)};
    for (const auto& [groupName, of] : groups) {
        Row& row = table.rows.emplace_back(Row{inUnit(of.total), of.count, inUnit(of.mean), inUnit(of.median),
                                               inUnit(of.min), inUnit(of.max), inUnit(of.deviation), groupName});
        if (!sizes) row.emplace(row.begin(), grandTotal > 0 ? static_cast<double>(of.total) * 100 / grandTotal : 0.0);
    }
    if (table.rows.empty()) table.note = summary.whenEmpty;
    return table;
}

}  // namespace

Table Summary::of(const Trace& trace) const {
    return summarise(trace, {this, 1}).front();
}

std::vector<Table> summarise(const Trace& trace, std::span<const Summary> wanted) {
    std::vector<Table> tables;
    tables.reserve(wanted.size());
    for (Tallies& tallies : talliesOf(trace, wanted)) tables.push_back(tableOf(wanted[tables.size()], tallies));
    return tables;
}

std::span<const Summary> summaries() {
    return allSummaries;
}

const Summary* findSummary(std::string_view name) {
    const auto* const found = std::ranges::find(allSummaries, name, &Summary::name);
    return found == allSummaries.end() ? nullptr : found;
}

std::string operationName(const Batch& batch, const Operation& operation) {
    const auto copyKind = static_cast<std::size_t>(operation.copyKind);
    switch (operation.kind) {
    case EventKind::ApiCall: return std::string(withoutVersion(batch[operation.name]));
    case EventKind::Copy:
        return fmt::format("[CUDA memcpy {}]", copyKindNames[copyKind < copyKindNames.size() ? copyKind : 0]);
    case EventKind::Memset: return "[CUDA memset]";
    default: return batch[operation.name];
    }
}

}  // namespace warpglass
