// Say where the array is needed next, with cudaMemPrefetchAsync.
//
// The driver moves all its pages in large copies, and nothing faults afterwards.

#include "gpu/experiments/transfers/move.h"

namespace warpglass::transfers {
namespace {

class Prefetched final : public Migration {
public:
    using Migration::Migration;

private:
    void toGpu() override { cuda::prefetchToGpu(pages()); }
    void toHost() override { cuda::prefetchToHost(pages()); }
};

}  // namespace

std::unique_ptr<Trial> makeUnifiedPrefetch(const Setup& setup) {
    return std::make_unique<Prefetched>(setup);
}

}  // namespace warpglass::transfers
