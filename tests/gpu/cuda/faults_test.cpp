#include <gmock/gmock.h>

#include "gpu/cuda/gpu.h"
#include "tests/gpu/measure.h"

namespace warpglass {
namespace {

using ::testing::HasSubstr;

using MemoryOnGpu = testing::NeedsGpu;

TEST_F(MemoryOnGpu, RunningOutSkipsOnePointAndHarmsNoOther) {
    std::size_t freeBytes = 0;
    std::size_t totalBytes = 0;
    CUDA_CHECK(cudaMemGetInfo(&freeBytes, &totalBytes));
    const cuda::Buffer<std::byte> nearlyAll(freeBytes - (std::size_t{256} << 20));
    const auto points = testing::measure("regression", {"fused"}, {{"points", "50M,1k"}});
    EXPECT_THAT(points.at(0).skipped, HasSubstr("Out of GPU memory"));
    testing::expectAllOk({points.at(1)});
}

}  // namespace
}  // namespace warpglass
