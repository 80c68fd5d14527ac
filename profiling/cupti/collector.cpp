#include "profiling/cupti/collector.h"

#include <array>
#include <memory>
#include <mutex>
#include <unistd.h>
#include <utility>

#include "profiling/cupti/decoder.h"
#include "profiling/cupti/library.h"
#include "support/clock.h"

namespace warpglass::cupti {
namespace {

constexpr std::array activities{CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                                CUPTI_ACTIVITY_KIND_MEMCPY2,           CUPTI_ACTIVITY_KIND_MEMSET,
                                CUPTI_ACTIVITY_KIND_RUNTIME,           CUPTI_ACTIVITY_KIND_DRIVER};

struct alignas(8) Buffer {
    std::array<std::uint8_t, std::size_t{1} << 20> bytes;
};

struct Filled {
    std::unique_ptr<Buffer> buffer;
    std::size_t usedBytes;
};

/// Global, because CUPTI's callbacks take no context. They run on CUPTI's threads, and inside a flush, so nothing may
/// call CUPTI while it holds the lock.
struct {
    std::mutex lock;
    std::vector<Filled> buffers;
} inbox;

void CUPTIAPI giveBuffer(std::uint8_t** bytes, std::size_t* size, std::size_t* mostRecords) noexcept {
    *bytes = std::make_unique_for_overwrite<Buffer>().release()->bytes.data();
    *size = sizeof(Buffer);
    *mostRecords = 0;  // as many as fit
}

void CUPTIAPI takeBuffer(CUcontext, std::uint32_t, std::uint8_t* bytes, std::size_t, std::size_t usedBytes) noexcept {
    const std::lock_guard guard(inbox.lock);
    inbox.buffers.push_back({std::unique_ptr<Buffer>(reinterpret_cast<Buffer*>(bytes)), usedBytes});
}

std::vector<Filled> takeInbox() {
    const std::lock_guard guard(inbox.lock);
    return std::exchange(inbox.buffers, {});
}

/// Not every system can: WSL2 and some virtual GPUs refuse.
bool followMigrations(const Library& cupti) {
    const auto counter = [](CUpti_ActivityUnifiedMemoryCounterKind kind) {
        return CUpti_ActivityUnifiedMemoryCounterConfig{CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_SCOPE_PROCESS_ALL_DEVICES,
                                                        kind, 0, 1};
    };
    std::array counters{counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD),
                        counter(CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH)};
    return cupti.cuptiActivityConfigureUnifiedMemoryCounter(counters.data(), counters.size()) == CUPTI_SUCCESS &&
           cupti.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER) == CUPTI_SUCCESS;
}

}  // namespace

std::uint32_t version() {
    const Library& cupti = Library::get();
    std::uint32_t number = 0;
    cupti.check(cupti.cuptiGetVersion(&number));
    return number;
}

Collector::Collector(bool withMigrations) {
    const Library& cupti = Library::get();
    // CUPTI's own clock is the wall clock, which jumps. Ours also puts the harness's ranges on the same axis.
    cupti.check(cupti.cuptiActivityRegisterTimestampCallback([] { return static_cast<std::uint64_t>(nowNs()); }));
    cupti.check(cupti.cuptiSetThreadIdType(CUPTI_ACTIVITY_THREAD_ID_TYPE_SYSTEM));
    cupti.check(cupti.cuptiActivityRegisterCallbacks(giveBuffer, takeBuffer));
    followsMigrations_ = withMigrations && followMigrations(cupti);
    for (const CUpti_ActivityKind kind : activities) {
        const CUptiResult result = cupti.cuptiActivityEnable(kind);
        if (result != CUPTI_SUCCESS) cupti.cuptiFinalize();
        cupti.check(result);
    }
}

Collector::~Collector() {
    const Library& cupti = Library::get();
    cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    cupti.cuptiFinalize();
    takeInbox();
}

void Collector::fetchMigrations() const {
    const Library& cupti = Library::get();
    if (followsMigrations_) cupti.check(cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
}

void Collector::finish(BatchBuilder& batch) {
    const Library& cupti = Library::get();
    for (const CUpti_ActivityKind kind : activities) cupti.cuptiActivityDisable(kind);
    if (followsMigrations_) cupti.cuptiActivityDisable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER);
    cupti.check(cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));

    // Kernels' names belong to CUPTI, so this must come before it is detached.
    Decoder decoder(batch, getpid(), [&](CUpti_CallbackDomain domain, CUpti_CallbackId function) {
        const char* name = nullptr;
        cupti.cuptiGetCallbackName(domain, function, &name);
        return name != nullptr ? name : "(unknown call)";
    });
    for (const auto& [buffer, usedBytes] : takeInbox()) {
        CUpti_Activity* record = nullptr;
        while (cupti.cuptiActivityGetNextRecord(buffer->bytes.data(), usedBytes, &record) == CUPTI_SUCCESS)
            decoder.add(*record);
    }

    std::size_t dropped = 0;
    batch.losses().countUnknown = cupti.cuptiActivityGetNumDroppedRecords(nullptr, 0, &dropped) != CUPTI_SUCCESS;
    batch.losses().dropped += dropped;
}

}  // namespace warpglass::cupti
