#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "gpu/cuda/memory.h"
#include "gpu/cuda/owners.h"

namespace warpglass::cuda {

enum class Memory : std::uint8_t { Device, Pinned, Unified };

/// Owns an array that CUDA allocated.
template <class T, Memory memory = Memory::Device>
class Buffer {
public:
    Buffer() = default;

    explicit Buffer(std::size_t size) : size_(size) {
        void* address = nullptr;
        if constexpr (memory == Memory::Device) address = allocateOnDevice(bytes(), sizeof(T));
        if constexpr (memory == Memory::Pinned) CUDA_CHECK(cudaMallocHost(&address, bytes()));
        if constexpr (memory == Memory::Unified) CUDA_CHECK(cudaMallocManaged(&address, bytes()));
        data_.reset(static_cast<T*>(address));
    }

    T* data() const { return data_.get(); }
    std::size_t size() const { return size_; }
    std::size_t bytes() const { return size_ * sizeof(T); }

    void upload(std::span<const T> host) {
        // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): T may itself be a pointer
        CUDA_CHECK(cudaMemcpy(data(), host.data(), host.size_bytes(), cudaMemcpyDefault));
        noteUpload(static_cast<const void*>(data()), std::as_bytes(host));
    }

    void download(std::span<T> host) const {
        CUDA_CHECK(cudaMemcpy(host.data(), data(), host.size_bytes(), cudaMemcpyDefault));
    }
    void zero() { CUDA_CHECK(cudaMemsetAsync(data(), 0, bytes())); }

    /// All bits set is a NaN, in every kind of float.
    void poison() { CUDA_CHECK(cudaMemset(data(), 0xFF, bytes())); }

private:
    std::conditional_t<memory == Memory::Pinned, Owner<T*, cudaFreeHost>, Owner<T*, freeOnDevice>> data_;
    std::size_t size_ = 0;
};

}  // namespace warpglass::cuda
