// What the four routes share: the payload starts on one side, is moved, and is read on the other.

#pragma once

#include <algorithm>
#include <optional>

#include "gpu/cuda/routed_array.h"
#include "gpu/experiments/transfers/checksum.h"
#include "gpu/experiments/transfers/variants.h"
#include "gpu/harness/pass_names.h"

namespace warpglass::transfers {

class Move : public Trial {
public:
    explicit Move(const Setup& setup) : setup_(setup) {}

    bool onGpu() const override { return true; }
    bool transfers() const override { return false; }  // the timed region is the transfer

    std::vector<Phase> phases() override {
        if (goesToGpu()) return {{copyInPhase, [this] { toGpu(); }}};
        return {{copyOutPhase, [this] { toHost(); }}};
    }

    /// Puts the payload where it starts.
    void upload() override {
        std::ranges::copy(setup_.payload, hostSide().begin());
        if (goesToGpu()) return;
        toGpu();
        CUDA_CHECK(cudaDeviceSynchronize());
    }

    Verdict check() override {
        if (!goesToGpu()) return judge(setup_.payload, checksumOf(hostSide()));
        GpuChecksum checksum;
        checksum.enqueue(gpuSide());
        return judge(setup_.payload, checksum.result());
    }

protected:
    std::size_t size() const { return setup_.payload.size(); }
    bool goesToGpu() const { return setup_.direction == Direction::ToGpu; }

    virtual std::span<std::uint8_t> hostSide() = 0;
    virtual std::span<std::uint8_t> gpuSide() = 0;
    virtual void toGpu() = 0;
    virtual void toHost() = 0;

private:
    Setup setup_;
};

/// An array on each side, and cudaMemcpy between them. `HostArray` is all that a variant chooses.
template <class HostArray>
class Copy final : public Move {
public:
    using Move::Move;

    void allocate() override { host_ = HostArray(size()), device_ = cuda::Buffer<std::uint8_t>(size()); }
    void release() override { host_ = HostArray(), device_ = {}; }

    void poison() override {
        if (goesToGpu()) return device_.poison();
        std::ranges::fill(hostSide(), 0xFF);
    }

private:
    std::span<std::uint8_t> hostSide() override { return {host_.data(), size()}; }
    std::span<std::uint8_t> gpuSide() override { return {device_.data(), size()}; }
    void toGpu() override { CUDA_CHECK(cudaMemcpy(device_.data(), host_.data(), size(), cudaMemcpyHostToDevice)); }
    void toHost() override { CUDA_CHECK(cudaMemcpy(host_.data(), device_.data(), size(), cudaMemcpyDeviceToHost)); }

    HostArray host_;
    cuda::Buffer<std::uint8_t> device_;
};

/// One array with the same address on both sides, whose pages live on one side at a time.
class Migration : public Move {
public:
    using Move::Move;

    bool usesUnifiedMemory() const override { return true; }
    void allocate() override { array_ = Unified(size()); }
    void release() override { array_ = {}; }

    /// There is no second array that could be left unwritten.
    void poison() override {}

    void rewind() override { goesToGpu() ? cuda::prefetchToHost(pages()) : cuda::prefetchToGpu(pages()); }

protected:
    std::span<std::uint8_t> hostSide() override { return {array_.data(), size()}; }
    std::span<std::uint8_t> gpuSide() override { return hostSide(); }
    std::span<const std::byte> pages() { return std::as_bytes(hostSide()); }

private:
    using Unified = cuda::Buffer<std::uint8_t, cuda::Memory::Unified>;

    Unified array_;
};

}  // namespace warpglass::transfers
