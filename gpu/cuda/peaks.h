#pragma once

#include <cstddef>
#include <functional>

#include "gpu/cuda/blas.h"
#include "gpu/cuda/gpu.h"

namespace warpglass::cuda {

/// Measures the most that a GPU can do, in a few milliseconds each.
class Peaks {
public:
    /// Holds two buffers of up to 1 GiB, which is far more than any cache.
    explicit Peaks(int index);

    /// Bytes per second, read plus written.
    double copyBandwidth();

    /// FLOP/s of a kernel that does nothing but multiply and add, in registers.
    template <class T>
    double multiplyAddRate();

    /// FLOP/s of cuBLAS's matrix product. Only the library reaches the fastest tensor instructions of every GPU.
    /// Floats are multiplied as TF32.
    double tensorRate(cudaDataType type);

private:
    double bestRate(double amount, const std::function<void()>& enqueue);

    Gpu gpu_;
    Blas blas_;
    Buffer<std::byte> source_;
    Buffer<std::byte> target_;
};

/// Launches the kernel of multiplyAddRate(), and gives its count of FLOP.
template <class T>
double launchMultiplyAdds(T* never, int blocks, int rounds);

}  // namespace warpglass::cuda
