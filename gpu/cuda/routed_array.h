#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <type_traits>

#include "gpu/cuda/buffer.h"

namespace warpglass::cuda {

/// How data gets from the host to the GPU and back.
enum class Route : std::uint8_t {
    Explicit,         ///< cudaMemcpy, from ordinary pageable memory
    Pinned,           ///< cudaMemcpy, from page-locked memory
    Unified,          ///< one address for both; a page moves when the other side touches it
    UnifiedPrefetch,  ///< the same, with all pages sent ahead in bulk
};

constexpr bool isUnified(Route route) {
    return route == Route::Unified || route == Route::UnifiedPrefetch;
}

/// Takes `explicit`, `pinned`, `unified` or `unified-prefetch`.
Route routeNamed(std::string_view name);

/// Queues the move on the default stream. Throws Skip where the driver cannot prefetch, as under WSL2.
void prefetchToGpu(std::span<const std::byte> unified);

/// These wait for the GPU, and return when every page is on the host. The second moves them by one fault after another.
void prefetchToHost(std::span<const std::byte> unified);
void touchOnHost(std::span<const std::byte> unified);

/// An array that both the host and the GPU use, by any route. Each step does nothing on a route that has no need of it.
template <class T>
class RoutedArray {
public:
    RoutedArray() = default;

    /// The explicit route works on `pageable` itself, which must outlive this. The others have host memory of their
    /// own, which starts as a copy of it if T is const, as it is for an input.
    RoutedArray(Route route, std::span<T> pageable) : route_(route), host_(pageable) {
        const auto moveInto = [&](auto& buffer) {
            buffer = std::remove_reference_t<decltype(buffer)>(pageable.size());
            if constexpr (std::is_const_v<T>) std::ranges::copy(pageable, buffer.data());
            host_ = {buffer.data(), buffer.size()};
        };
        if (route == Route::Pinned) moveInto(pinned_);
        if (isUnified()) {
            moveInto(unified_);
        } else {
            device_ = Buffer<Element>(pageable.size());
        }
    }

    std::span<T> host() const { return host_; }
    T* device() const { return isUnified() ? unified_.data() : device_.data(); }

    void upload() {
        if (!isUnified()) device_.upload(host_);
    }

    void prefetch() {
        if (route_ == Route::UnifiedPrefetch) prefetchToGpu(std::as_bytes(host_));
    }

    /// Returns when the host has all of the GPU's values in its own memory.
    void download() {
        if (!isUnified()) device_.download(host_);
        if (route_ == Route::Unified) touchOnHost(std::as_bytes(host_));
        if (route_ == Route::UnifiedPrefetch) prefetchToHost(std::as_bytes(host_));
    }

    /// Takes unified memory away from the GPU, so that its next use pays for the move again.
    void rewind() {
        if (isUnified()) prefetchToHost(std::as_bytes(host_));
    }

    /// Fills what the GPU sees with NaN.
    void poison() { isUnified() ? unified_.poison() : device_.poison(); }

private:
    using Element = std::remove_const_t<T>;

    bool isUnified() const { return cuda::isUnified(route_); }

    Route route_ = Route::Explicit;
    std::span<T> host_;
    Buffer<Element> device_;
    Buffer<Element, Memory::Pinned> pinned_;
    Buffer<Element, Memory::Unified> unified_;
};

}  // namespace warpglass::cuda
