#pragma once

#include <cupti_checkpoint.h>

namespace warpglass::cupti {

/// A copy of all the GPU memory of the calling thread's context. Any method may throw Unavailable. Internal to this
/// folder.
class Checkpoint {
public:
    Checkpoint();
    Checkpoint(const Checkpoint&) = delete;
    Checkpoint& operator=(const Checkpoint&) = delete;
    ~Checkpoint();

    void restore();

private:
    using Handle = NV::Cupti::Checkpoint::CUpti_Checkpoint;
    using Function = CUptiResult (*)(Handle*);

    Function restore_;
    Function free_;
    Handle handle_{};
};

}  // namespace warpglass::cupti
