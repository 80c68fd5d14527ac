#pragma once

#include "gpu/cuda/buffer.h"

namespace warpglass::transfers {

/// Has the GPU read every byte of an array.
class GpuChecksum {
public:
    void enqueue(std::span<const std::uint8_t> bytes);

    /// Of the latest array. It waits for the GPU.
    std::uint64_t result() const;

private:
    cuda::Buffer<unsigned long long> sum_{1};
};

}  // namespace warpglass::transfers
