// Never copy: just use the array, from either side.
//
// Touching a page that lives on the other side is a page fault. The thread waits while the driver fetches that page and
// some of its neighbours, so the time goes on many round trips and not on the bytes.

#include "gpu/experiments/transfers/move.h"

namespace warpglass::transfers {
namespace {

class OnDemand final : public Migration {
public:
    using Migration::Migration;

    void allocate() override { Migration::allocate(), reader_.emplace(); }
    void release() override { Migration::release(), reader_.reset(); }

private:
    void toGpu() override { reader_->enqueue(gpuSide()); }
    void toHost() override { cuda::touchOnHost(pages()); }

    std::optional<GpuChecksum> reader_;
};

}  // namespace

std::unique_ptr<Trial> makeUnified(const Setup& setup) {
    return std::make_unique<OnDemand>(setup);
}

}  // namespace warpglass::transfers
