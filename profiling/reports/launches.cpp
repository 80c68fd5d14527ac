#include "profiling/reports/launches.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "profiling/reports/summaries.h"
#include "profiling/reports/tally.h"
#include "profiling/table/units.h"
#include "support/sentence_text.h"

namespace warpglass::reports {
namespace {

/// A call or a kernel, with all that its row needs.
struct End {
    std::uint32_t process;
    std::uint32_t correlation;
    std::uint32_t place;  ///< the call's thread, or the kernel's device
    std::uint32_t name;
    std::int64_t startNs;
    std::int64_t endNs;

    std::int64_t durationNs() const { return endNs - startNs; }
    std::uint64_t launch() const { return std::uint64_t{process} << 32 | correlation; }
};

class Names {
public:
    std::uint32_t idOf(std::string name) {
        const auto [known, isNew] = ids_.try_emplace(std::move(name), ids_.size());
        if (isNew) names_.push_back(&known->first);
        return known->second;
    }

    const std::string& operator[](std::uint32_t id) const { return *names_[id]; }

private:
    std::map<std::string, std::uint32_t> ids_;
    std::vector<const std::string*> names_;
};

/// The lowest and the highest correlation id of each process.
using IdRanges = std::map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>>;

bool overlap(const IdRanges& some, const IdRanges& others) {
    return std::ranges::any_of(some, [&](const auto& one) {
        const auto other = others.find(one.first);
        return other != others.end() && one.second.first <= other->second.second &&
               other->second.first <= one.second.second;
    });
}

/// Neighbouring batches. Ids grow with time, so the kernels of one part were launched in few others, and only the calls
/// of those are in memory at once.
struct Part {
    Trace trace;
    IdRanges callIds;
    IdRanges kernelIds;
    std::optional<std::vector<End>> calls;
};

std::vector<Part> partsOf(const Trace& trace) {
    constexpr std::size_t eventsPerPart = 200'000;
    std::vector<Part> parts;
    std::size_t events = eventsPerPart;
    for (const StoredBatch& stored : trace.batches) {
        if (!stored.summary().has(EventKind::ApiCall) && !stored.summary().has(EventKind::Kernel)) continue;
        if (events >= eventsPerPart) {
            parts.emplace_back();
            events = 0;
        }
        events += stored.summary().eventCount;
        Part& part = parts.back();
        part.trace.batches.push_back(stored);
        const std::shared_ptr<const Batch> batch = stored.load();
        for (const Event& event : batch->events) {
            const EventKind kind = (*batch)[event.operation].kind;
            const std::uint32_t id = event.correlation;
            if (id == 0 || (kind != EventKind::ApiCall && kind != EventKind::Kernel)) continue;
            IdRanges& ranges = kind == EventKind::Kernel ? part.kernelIds : part.callIds;
            auto& [lowest, highest] = ranges.try_emplace((*batch)[event.lane].process, id, id).first->second;
            lowest = std::min(lowest, id);
            highest = std::max(highest, id);
        }
    }
    return parts;
}

std::vector<End> endsOf(const Trace& trace, EventKind kind, Names& names) {
    std::vector<End> ends;
    for (const StoredBatch& stored : trace.batches) {
        if (!stored.summary().has(kind)) continue;
        const std::shared_ptr<const Batch> batch = stored.load();
        std::vector<std::optional<std::uint32_t>> nameOfOperation(batch->operations.size());
        for (const Event& event : batch->events) {
            const Operation& operation = (*batch)[event.operation];
            if (operation.kind != kind) continue;
            auto& name = nameOfOperation[static_cast<std::size_t>(event.operation)];
            if (!name) name = names.idOf(operationName(*batch, operation));
            const Lane& lane = (*batch)[event.lane];
            ends.push_back({lane.process, event.correlation, lane.onGpu ? lane.device : lane.thread, *name,
                            event.startNs, event.endNs});
        }
    }
    return ends;
}

/// Passes each kernel to `visit` with the call that launched it, or null.
void forEachLaunch(const Trace& trace, Names& names, const auto& visit) {
    // A driver call may lie within the runtime call that made it, and share its number. The outer one is the launch.
    const auto order = [](const End& call) { return std::pair(call.launch(), call.startNs); };
    std::vector<Part> parts = partsOf(trace);
    for (const Part& part : parts) {
        std::vector<const std::vector<End>*> lists;
        for (Part& other : parts) {
            if (!overlap(part.kernelIds, other.callIds)) {
                other.calls.reset();
                continue;
            }
            if (!other.calls) {
                other.calls = endsOf(other.trace, EventKind::ApiCall, names);
                if (!std::ranges::is_sorted(*other.calls, {}, order)) std::ranges::sort(*other.calls, {}, order);
            }
            lists.push_back(&*other.calls);
        }
        for (const End& kernel : endsOf(part.trace, EventKind::Kernel, names)) {
            const End* launcher = nullptr;
            for (const std::vector<End>* calls : lists) {
                const auto call = std::ranges::lower_bound(*calls, kernel.launch(), {}, &End::launch);
                if (kernel.correlation == 0 || call == calls->end() || call->launch() != kernel.launch()) continue;
                if (launcher == nullptr || call->startNs < launcher->startNs) launcher = &*call;
            }
            visit(launcher, kernel);
        }
    }
}

struct Times {
    Tally whole, call, queue, kernel;
    std::int64_t count = 0;
    std::int64_t queued = 0;

    void add(const End& ofCall, const End& ofKernel) {
        ++count;
        whole.add(std::max(ofCall.endNs, ofKernel.endNs) - ofCall.startNs);
        call.add(ofCall.durationNs());
        kernel.add(ofKernel.durationNs());
        if (ofKernel.startNs < ofCall.endNs) return;
        ++queued;
        queue.add(ofKernel.startNs - ofCall.endNs);
    }
};

std::vector<Column> launchColumns() {
    std::vector<Column> columns{{"PID", "Process", Unit::Identifier},
                                {"TID", "Thread", Unit::Identifier},
                                {"DevId", "GPU", Unit::Identifier},
                                {"Count", "Launches", Unit::Count},
                                {"QCount", "Queued", Unit::Count}};
    for (const auto& [letter, part] : {std::pair('T', "Whole"), {'A', "Call"}, {'Q', "Queue"}, {'K', "Kernel"}}) {
        for (const std::string_view measure : {"Avg", "Med", "Min", "Max", "StdDev"}) {
            // Twenty columns of times would push the names out of sight.
            columns.push_back({.name = fmt::format("{}{} (ns)", letter, measure),
                               .label = fmt::format("{} {}", part, measure),
                               .unit = Unit::Nanoseconds,
                               .decimals = 1,
                               .fileOnly = measure != "Avg" && measure != "Med"});
        }
    }
    columns.push_back({"API Name", "Call"});
    columns.push_back({"Kernel Name", "Kernel", Unit::Symbol});
    return columns;
}

void append(Row& row, Tally& tally, std::int64_t count) {
    if (count == 0) {
        row.insert(row.end(), {{}, {}, {}, {}, 0.0});  // as nsys has it
        return;
    }
    const Statistics of = tally.statistics();
    row.insert(row.end(), {of.mean, of.median, of.min, of.max, of.deviation});
}

}  // namespace

Table launchesTable(const Trace& trace) {
    Names names;
    std::map<std::array<std::uint32_t, 5>, Times> groups;
    std::size_t unlaunched = 0;
    forEachLaunch(trace, names, [&](const End* call, const End& kernel) {
        if (call == nullptr) {
            ++unlaunched;
        } else {
            groups[{call->process, call->place, kernel.place, call->name, kernel.name}].add(*call, kernel);
        }
    });

    Table table{std::string(launchesReport.name), std::string(launchesReport.title), launchColumns()};
    for (auto& [key, times] : groups) {
        const auto& [process, thread, device, call, kernel] = key;
        Row& row = table.rows.emplace_back(
            Row{std::int64_t{process}, std::int64_t{thread}, std::int64_t{device}, times.count, times.queued});
        append(row, times.whole, times.count);
        append(row, times.call, times.count);
        append(row, times.queue, times.queued);
        append(row, times.kernel, times.count);
        row.insert(row.end(), {names[call], names[kernel]});
    }
    constexpr std::size_t wholeAverage = 5;
    std::ranges::stable_sort(table.rows, std::greater(), [](const Row& row) { return numberIn(row[wholeAverage]); });

    table.note = wholeGraphsNote(trace);
    if (unlaunched > 0) {
        addSentence(table.note,
                    fmt::format("Left out: {} whose launch is not in the trace.", counted(unlaunched, "kernel")));
    }
    if (table.rows.empty() && table.note.empty()) table.note = "No kernel was traced.";
    return table;
}

}  // namespace warpglass::reports
