#include "profiling/cupti/activity.h"

#include <array>
#include <unistd.h>

#include "profiling/cupti/library.h"
#include "support/clock.h"

namespace warpglass::cupti {

void prepareActivities() {
    const Library& cupti = Library::get();
    // CUPTI's own clock is the wall clock, which jumps. Ours also puts ranges on the same axis.
    cupti.check(cupti.cuptiActivityRegisterTimestampCallback([] { return static_cast<std::uint64_t>(nowNs()); }));
    cupti.check(cupti.cuptiSetThreadIdType(CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM));
    cupti.check(cupti.cuptiActivityRegisterCallbacks(giveBuffer, takeBuffer));
}

CUptiResult enableActivities(std::span<const CUpti_ActivityKind> kinds) {
    for (const CUpti_ActivityKind kind : kinds) {
        if (const CUptiResult result = Library::get().cuptiActivityEnable(kind); result != CUPTI_SUCCESS) return result;
    }
    return CUPTI_SUCCESS;
}

void disableActivities(std::span<const CUpti_ActivityKind> kinds) {
    for (const CUpti_ActivityKind kind : kinds) Library::get().cuptiActivityDisable(kind);
}

bool followMigrations() {
    const Library& cupti = Library::get();
    const auto counter = [](CUpti_ActivityUnifiedMemoryCounterKind kind) {
        return CUpti_ActivityUnifiedMemoryCounterConfig{CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_SCOPE_PROCESS_ALL_DEVICES,
                                                        kind, 0, 1};
    };
    std::array counters{counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD),
                        counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH)};
    return cupti.cuptiActivityConfigureUnifiedMemoryCounter(counters.data(), counters.size()) == CUPTI_SUCCESS &&
           cupti.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER) == CUPTI_SUCCESS;
}

Decoder makeDecoder(BatchBuilder& batch, LocalBytes localBytes) {
    const auto nameCall = [](CUpti_CallbackDomain domain, CUpti_CallbackId function) {
        return std::string(Library::get().callName(domain, function));
    };
    return {batch, static_cast<std::uint32_t>(getpid()), nameCall, std::move(localBytes)};
}

void forEachRecord(const Buffer& buffer, const std::function<void(const CUpti_Activity&)>& visit) {
    const Library& cupti = Library::get();
    CUpti_Activity* record = nullptr;
    while (cupti.cuptiActivityGetNextRecord(buffer.bytes.get(), buffer.usedBytes, &record) == CUPTI_SUCCESS)
        visit(*record);
}

void countDropped(Losses& losses) {
    std::size_t dropped = 0;
    losses.countUnknown |= Library::get().cuptiActivityGetNumDroppedRecords(nullptr, 0, &dropped) != CUPTI_SUCCESS;
    losses.dropped += dropped;
}

}  // namespace warpglass::cupti
