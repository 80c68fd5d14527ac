#include "profiling/cupti/collector.h"

#include <thread>

#include "profiling/cupti/activity.h"
#include "profiling/cupti/library.h"

namespace warpglass::cupti {

std::uint32_t version() {
    const Library& cupti = Library::get();
    std::uint32_t number = 0;
    cupti.check(cupti.cuptiGetVersion(&number));
    return number;
}

Collector::Collector(bool withMigrations) {
    const Library& cupti = Library::get();
    prepareActivities();
    followsMigrations_ = withMigrations && followMigrations();
    const CUptiResult result = enableActivities();
    if (result != CUPTI_SUCCESS) cupti.cuptiFinalize();
    cupti.check(result);
}

Collector::~Collector() {
    const Library& cupti = Library::get();
    cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    cupti.cuptiFinalize();
    takeFilledBuffers();
}

void Collector::finish(BatchBuilder& batch) {
    const Library& cupti = Library::get();
    // A thread of CUPTI's polls the driver for migrations. Those that it has not fetched yet would be lost without a
    // trace, and no flush hurries it.
    if (followsMigrations_) std::this_thread::sleep_for(std::chrono::milliseconds(300));
    disableActivities();
    if (followsMigrations_) cupti.cuptiActivityDisable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER);
    cupti.check(cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
    decodeBuffers(takeFilledBuffers(), batch);
    countDropped(batch.losses());
}

}  // namespace warpglass::cupti
