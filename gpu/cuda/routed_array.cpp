#include "gpu/cuda/routed_array.h"

#include "gpu/cuda/gpu.h"
#include "gpu/harness/trial.h"
#include "support/user_error.h"

namespace warpglass::cuda {
namespace {

bool canPrefetch() {
    return deviceAttribute(cudaDevAttrConcurrentManagedAccess) != 0;
}

void prefetch(std::span<const std::byte> unified, int device) {
#if CUDART_VERSION >= 13000
    const cudaMemLocation place{device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
                                device};
    CUDA_CHECK(cudaMemPrefetchAsync(unified.data(), unified.size(), place, 0));
#else
    CUDA_CHECK(cudaMemPrefetchAsync(unified.data(), unified.size(), device));
#endif
}

}  // namespace

Route routeNamed(std::string_view name) {
    if (name == "explicit") return Route::Explicit;
    if (name == "pinned") return Route::Pinned;
    if (name == "unified") return Route::Unified;
    if (name == "unified-prefetch") return Route::UnifiedPrefetch;
    throw UserError("There is no kind of memory '{}'. There are: explicit, pinned, unified, unified-prefetch", name);
}

void prefetchToGpu(std::span<const std::byte> unified) {
    if (!canPrefetch()) throw Skip("This GPU's driver cannot prefetch unified memory");
    int device = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    prefetch(unified, device);
}

void prefetchToHost(std::span<const std::byte> unified) {
    if (canPrefetch()) {
        prefetch(unified, cudaCpuDeviceId);
        CUDA_CHECK(cudaDeviceSynchronize());
    } else {
        touchOnHost(unified);
    }
}

void touchOnHost(std::span<const std::byte> unified) {
    CUDA_CHECK(cudaDeviceSynchronize());
    constexpr std::size_t pageBytes = 4096;
    const volatile std::byte* const bytes = unified.data();
    for (std::size_t i = 0; i < unified.size(); i += pageBytes) {
        [[maybe_unused]] const std::byte touched = bytes[i];
    }
}

}  // namespace warpglass::cuda
