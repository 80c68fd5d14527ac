#include "profiling/cupti/running_work.h"

#include <algorithm>
#include <set>
#include <utility>

#include "profiling/trace/batch_builder.h"
#include "support/demangle.h"

namespace warpglass::cupti {

void RunningWork::update(std::vector<UntimedWork> unfinished, std::span<const Batch> arrived, std::int64_t nowNs) {
    unfinished_ = std::move(unfinished);
    nowNs_ = nowNs;
    const std::map<std::uint32_t, Launch> before = std::exchange(launches_, {});
    for (const UntimedWork& work : unfinished_) {
        const auto known = before.find(work.correlation);
        launches_[work.correlation] = known != before.end() ? known->second : Launch{nowNs};
    }

    for (const Batch& batch : arrived) {
        for (const Event& event : batch.events) {
            if (const Lane& lane = batch[event.lane]; lane.onGpu) {
                std::int64_t& endNs = streamEndNs_[lane];
                endNs = std::max(endNs, event.endNs);
            } else if (const auto launch = launches_.find(event.correlation); launch != launches_.end()) {
                launch->second.returnedNs = event.endNs;
            }
        }
    }
}

RunningWork::Report RunningWork::report(bool ending) const {
    BatchBuilder batch;
    std::string note;
    std::set<std::uint32_t> devices;
    for (const UntimedWork& work : unfinished_) {
        const Launch& launch = launches_.at(work.correlation);
        if (!devices.insert(work.lane.device).second || work.operation.kind != EventKind::Kernel) continue;
        if (!ending && launch.firstSeenNs == nowNs_) continue;

        std::int64_t startNs = launch.returnedNs != 0 ? launch.returnedNs : launch.firstSeenNs;
        if (const auto previous = streamEndNs_.find(work.lane); previous != streamEndNs_.end())
            startNs = std::max(startNs, previous->second);
        // A name of its own keeps it out of the statistics of the launches that finished.
        Operation operation = work.operation;
        operation.name = batch.intern("[still running] " + demangled(work.mangledName));
        batch.add(operation, work.lane, std::min(startNs, nowNs_), nowNs_, work.correlation);
        note += (note.empty() ? "Still running when the trace of its process ended: " : "; ") + describeLaunch(work);
    }
    return {batch.take(), note};
}

}  // namespace warpglass::cupti
