#include "profiling/reports/summaries.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "profiling/reports/tally.h"
#include "profiling/table/units.h"
#include "profiling/trace/kind_names.h"
#include "support/sentence_text.h"

namespace warpglass::reports {
namespace {

bool movesMemory(EventKind kind) {
    return kind == EventKind::Copy || kind == EventKind::Memset;
}

bool isKernel(EventKind kind) {
    return kind == EventKind::Kernel;
}

bool isKernelOrMemory(EventKind kind) {
    return isKernel(kind) || movesMemory(kind);
}

/// Empty where the trace does not give them.
std::string dimensions(const std::array<std::uint32_t, 3>& sizes) {
    return sizes[0] == 0 ? "" : fmt::format("{:4} {:4} {:4}", sizes[0], sizes[1], sizes[2]);
}

std::string categoryOf(const Operation& operation) {
    return operation.kind == EventKind::ApiCall ? "CUDA_API" : isKernel(operation.kind) ? "CUDA_KERNEL" : "MEMORY_OPER";
}

std::string styleOf(const Operation& range) {
    return range.style == RangeStyle::PushPop ? "PushPop" : "StartEnd";
}

constexpr std::array byCategory{Qualifier{"Category", "Category", categoryOf}};
constexpr std::array byStyle{Qualifier{"Style", "Style", styleOf}};
constexpr std::array byShape{
    Qualifier{"GridXYZ", "Grid", [](const Operation& kernel) { return dimensions(kernel.grid); }},
    Qualifier{"BlockXYZ", "Block", [](const Operation& kernel) { return dimensions(kernel.block); }}};

constexpr std::size_t mainCount = 4;
constexpr std::array<Summary, 8> allSummaries{{
    {"cuda_api_sum", "CUDA API", "Num Calls", "Name", "Call", "No CUDA call was made.", Unit::Nanoseconds,
     [](EventKind kind) { return kind == EventKind::ApiCall; }},
    {"cuda_gpu_kern_sum", "Kernels", "Instances", "Name", "Kernel", "No kernel was traced.", Unit::Nanoseconds,
     isKernel},
    {"cuda_gpu_mem_time_sum", "Memory time", "Count", "Operation", "Operation", "No copy or memset was traced.",
     Unit::Nanoseconds, movesMemory},
    {"cuda_gpu_mem_size_sum", "Memory size", "Count", "Operation", "Operation", "No copy or memset was traced.",
     Unit::Megabytes, movesMemory},
    {"cuda_gpu_sum", "All GPU work", "Instances", "Operation", "Operation", "The GPU did nothing.", Unit::Nanoseconds,
     isKernelOrMemory, byCategory},
    {"cuda_api_gpu_sum", "API and GPU", "Instances", "Operation", "Operation", "No CUDA call was made.",
     Unit::Nanoseconds, [](EventKind kind) { return kind == EventKind::ApiCall || isKernelOrMemory(kind); },
     byCategory},
    {"cuda_gpu_kern_gb_sum", "Kernels by grid", "Instances", "Name", "Kernel", "No kernel was traced.",
     Unit::Nanoseconds, isKernel, byShape},
    {"nvtx_sum", "Ranges", "Instances", "Range", "Range", "No range was marked.", Unit::Nanoseconds,
     [](EventKind kind) { return kind == EventKind::Range; }, byStyle},
}};

/// "_v3020" goes, and "_v2" and "_v10000" stay.
std::string_view withoutVersion(std::string_view call) {
    const std::size_t mark = call.rfind("_v");
    const bool fourDigits = mark != std::string_view::npos && call.size() - mark == 6 &&
                            call.find_first_not_of("0123456789", mark + 2) == std::string_view::npos;
    return fourDigits ? call.substr(0, mark) : call;
}

std::string graphsNote(std::size_t graphs) {
    if (graphs == 0) return "";
    return fmt::format(
        "Left out: the kernels of {}, which nsys traced whole. To see them, profile with --cuda-graph-trace=node.",
        counted(graphs, "graph run"));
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
    for (const Qualifier& qualifier : summary.qualifiers)
        columns.push_back({std::string(qualifier.column), std::string(qualifier.label)});
    // A range's text is no C++ name, and must not be shortened as one.
    columns.push_back({std::string(summary.nameColumn), std::string(summary.nameLabel),
                       summary.takes(EventKind::Range) ? Unit::Text : Unit::Symbol});
    return columns;
}

Table tableOf(const Summary& summary, Summariser::Tallies& tallies, std::string omissions) {
    std::vector<std::pair<std::vector<std::string>, Statistics>> groups;
    double grandTotal = 0;
    for (auto& [key, tally] : tallies) {
        grandTotal += static_cast<double>(groups.emplace_back(key, tally.statistics()).second.total);
    }
    std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.second.total; });

    const bool sizes = summary.unit == Unit::Megabytes;
    const auto inUnit = [&](auto value) { return sizes ? Cell(static_cast<double>(value) / 1e6) : Cell(value); };
    Table table{std::string(summary.name), std::string(summary.title), columnsOf(summary)};
    for (const auto& [key, of] : groups) {
        Row& row = table.rows.emplace_back(Row{inUnit(of.total), of.count, inUnit(of.mean), inUnit(of.median),
                                               inUnit(of.min), inUnit(of.max), inUnit(of.deviation)});
        row.insert(row.end(), key.begin(), key.end());
        if (!sizes) row.emplace(row.begin(), grandTotal > 0 ? static_cast<double>(of.total) * 100 / grandTotal : 0.0);
    }
    table.note = table.rows.empty() && omissions.empty() ? std::string(summary.whenEmpty) : std::move(omissions);
    if (std::ranges::any_of(tallies, [](const auto& entry) { return !entry.second.isExact(); }))
        addSentence(table.note, fmt::format("Medians are within {:.1f} %.", 100 * Tally::boundedError));
    return table;
}

}  // namespace

Table Summary::of(const Trace& trace) const {
    return summarise(trace, {this, 1}).front();
}

struct Summariser::Sink {
    Tally* tally;
    std::optional<std::int64_t> bytes;  ///< none takes the duration
};

bool Summariser::needs(const BatchSummary& batch) const {
    for (std::size_t number = 0; number < eventKindCount; ++number) {
        const auto kind = static_cast<EventKind>(number);
        const auto takes = [&](const Summary& summary) {
            return summary.takes(kind == EventKind::Graph ? EventKind::Kernel : kind);
        };
        if (batch.has(kind) && std::ranges::any_of(wanted_, takes)) return true;
    }
    return false;
}

std::vector<Summariser::Sink> Summariser::sinksOf(const Batch& batch, const Operation& operation) {
    std::vector<Sink> sinks;
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
        if (!wanted_[i].takes(operation.kind)) continue;
        if (wanted_[i].unit == Unit::Megabytes && operation.sizeUnknown) continue;
        std::vector<std::string> key;
        key.reserve(wanted_[i].qualifiers.size() + 1);
        for (const Qualifier& qualifier : wanted_[i].qualifiers) key.push_back(qualifier.of(operation));
        key.push_back(rowName(batch, operation));
        Sink& sink = sinks.emplace_back(Sink{&tallies_[i][std::move(key)]});
        if (medians_ == Medians::InBoundedMemory) sink.tally->bound();
        if (wanted_[i].unit == Unit::Megabytes) sink.bytes = static_cast<std::int64_t>(operation.bytes);
    }
    return sinks;
}

void Summariser::add(const Batch& batch) {
    struct Use {
        std::size_t count = 0;
        std::vector<Sink> sinks;
    };
    std::vector<Use> uses(batch.operations.size());
    for (const Event& event : batch.events) {
        Use& use = uses[static_cast<std::size_t>(event.operation)];
        if (use.count++ == 0) use.sinks = sinksOf(batch, batch[event.operation]);
        for (const Sink& sink : use.sinks) sink.tally->add(sink.bytes.value_or(event.durationNs()));
    }
    for (std::size_t i = 0; i < uses.size(); ++i) {
        if (batch.operations[i].kind == EventKind::Graph) wholeGraphs_ += uses[i].count;
        if (batch.operations[i].sizeUnknown) unsized_ += uses[i].count;
    }
}

std::vector<Table> Summariser::tables() {
    std::vector<Table> tables;
    tables.reserve(wanted_.size());
    for (const Summary& summary : wanted_) {
        std::string omissions = summary.takes(EventKind::Kernel) ? graphsNote(wholeGraphs_) : "";
        if (summary.unit == Unit::Megabytes && unsized_ > 0)
            omissions = fmt::format("Left out: {} whose size is not in the trace.", counted(unsized_, "operation"));
        tables.push_back(tableOf(summary, tallies_[tables.size()], std::move(omissions)));
    }
    return tables;
}

std::vector<Table> summarise(const Trace& trace, std::span<const Summary> wanted) {
    Summariser summariser(wanted);
    for (const StoredBatch& batch : trace.batches) {
        if (summariser.needs(batch.summary())) summariser.add(*batch.load());
    }
    return summariser.tables();
}

std::span<const Summary> summaries() {
    return std::span(allSummaries).first(mainCount);
}

std::span<const Summary> qualifiedSummaries() {
    return std::span(allSummaries).subspan(mainCount);
}

const Summary* findSummary(std::string_view name) {
    const Summary* const found = findAnySummary(name);
    return found != nullptr && found->qualifiers.empty() ? found : nullptr;
}

const Summary* findAnySummary(std::string_view name) {
    const auto* const found = std::ranges::find(allSummaries, name, &Summary::name);
    return found == allSummaries.end() ? nullptr : found;
}

std::string operationName(const Batch& batch, const Operation& operation) {
    switch (operation.kind) {
    case EventKind::ApiCall: return std::string(withoutVersion(batch[operation.name]));
    case EventKind::Copy: return fmt::format("[CUDA memcpy {}]", nameAmong(copyKindNames, operation.copyKind));
    case EventKind::Memset: return "[CUDA memset]";
    default: return batch[operation.name];
    }
}

std::string rowName(const Batch& batch, const Operation& operation) {
    const bool inUnnamedDomain = operation.kind == EventKind::Range && operation.domainLength == 0;
    return (inUnnamedDomain ? ":" : "") + operationName(batch, operation);
}

bool isCommunication(const Batch& batch, const Operation& operation) {
    if (operation.kind != EventKind::Kernel) return false;
    std::string_view name = batch[operation.name];
    // Some tools keep the return type, or leave the name mangled.
    if (name.starts_with("void ")) name.remove_prefix(name.find(' ') + 1);
    if (name.starts_with("_Z")) name.remove_prefix(std::min(name.find_first_not_of("_ZN0123456789"), name.size()));
    return name.starts_with("nccl") || name.starts_with("rccl");
}

std::string wholeGraphsNote(const Trace& trace) {
    return graphsNote(trace.countOf(EventKind::Graph));
}

}  // namespace warpglass::reports
