#include "profiling/cupti/counters/line_profiler.h"

#include <utility>

#include "profiling/cupti/buffers.h"
#include "profiling/cupti/counters/instruction_profiler.h"
#include "profiling/cupti/library.h"

namespace warpglass::cupti {

class LineProfiler::Session : public InstructionProfiler {
public:
    Session() {
        const auto callback = [](void* self, CUpti_CallbackDomain, CUpti_CallbackId, const void* data) noexcept {
            static_cast<Session*>(self)->addModule(data);
        };
        const Library& cupti = Library::get();
        cupti.check(cupti.cuptiSubscribe(&subscriber_, callback, this), Use::Counters);
        cupti.cuptiEnableCallback(1, subscriber_, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_MODULE_LOADED);
    }

    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { Library::get().cuptiUnsubscribe(subscriber_); }

    bool tracesKernels = false;

private:
    CUpti_SubscriberHandle subscriber_ = nullptr;
};

LineProfiler::LineProfiler() : session_(std::make_unique<Session>()) {}

LineProfiler::~LineProfiler() = default;

std::vector<lines::InstructionProfile> LineProfiler::sample(const Region& region) {
    return session_->sample(region);
}

std::vector<lines::InstructionProfile> LineProfiler::count(const Region& region) {
    // CUPTI counts only a thread's first launch, unless it also traces kernels one at a time. The records go unread.
    const Library& cupti = Library::get();
    if (!std::exchange(session_->tracesKernels, true)) {
        cupti.check(cupti.cuptiActivityRegisterCallbacks(giveBuffer, takeBuffer), Use::Counters);
        cupti.check(cupti.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_KERNEL), Use::Counters);
    }
    std::vector<lines::InstructionProfile> counts = session_->count(region);
    cupti.cuptiActivityFlushAll(0);
    takeBuffers();
    return counts;
}

}  // namespace warpglass::cupti
