#include "profiling/cupti/collector.h"

#include "profiling/cupti/activity.h"
#include "profiling/cupti/calls/launch_watch.h"
#include "profiling/cupti/library.h"

namespace warpglass::cupti {
namespace {

void detach() {
    if (detaches()) {
        Library::get().cuptiFinalize();
    } else {
        disableActivities(gpuActivities);
        disableActivities(callActivities);
    }
}

}  // namespace

std::uint32_t version() {
    const Library& cupti = Library::get();
    std::uint32_t number = 0;
    cupti.check(cupti.cuptiGetVersion(&number));
    return number;
}

bool detaches() {
    constexpr std::uint32_t ofCuda126 = 24;
    try {
        return version() >= ofCuda126;
    } catch (const Unavailable&) {
        return true;
    }
}

Collector::Collector(bool withMigrations) {
    const Library& cupti = Library::get();
    prepareActivities();
    followsMigrations_ = withMigrations && followMigrations();
    try {
        cupti.check(enableActivities(gpuActivities));
        cupti.check(enableActivities(callActivities));
        launches_ = std::make_unique<LaunchWatch>();
    } catch (const Unavailable&) {
        detach();
        throw;
    }
}

Collector::~Collector() {
    const Library& cupti = Library::get();
    cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    launches_.reset();
    detach();
    takeBuffers();
}

void Collector::fetchMigrations() const {
    const Library& cupti = Library::get();
    if (followsMigrations_) cupti.check(cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
}

void Collector::finish(BatchBuilder& batch) {
    const Library& cupti = Library::get();
    disableActivities(gpuActivities);
    disableActivities(callActivities);
    if (followsMigrations_) cupti.cuptiActivityDisable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER);
    cupti.check(cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    const Buffers buffers = takeBuffers();
    Decoder decoder = makeDecoder(batch, launches_->localBytes());
    for (const Buffer& buffer : buffers.filled)
        forEachRecord(buffer, [&](const CUpti_Activity& record) { decoder.add(record); });
    countDropped(batch.losses());
}

}  // namespace warpglass::cupti
