#pragma once

#include <memory>
#include <type_traits>

#include "gpu/cuda/check.h"

namespace warpglass::cuda {

/// A failure to destroy is left unchecked: it follows an earlier fault, which has been reported.
template <auto destroy>
struct Destroyer {
    void operator()(auto* handle) const { destroy(handle); }
};

template <class Handle, auto destroy>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<destroy>>;

using Stream = Owner<cudaStream_t, cudaStreamDestroy>;
using Event = Owner<cudaEvent_t, cudaEventDestroy>;

inline Stream makeStream() {
    cudaStream_t stream = nullptr;
    CUDA_CHECK(cudaStreamCreate(&stream));
    return Stream(stream);
}

inline Event makeEvent(unsigned flags = cudaEventDefault) {
    cudaEvent_t event = nullptr;
    CUDA_CHECK(cudaEventCreateWithFlags(&event, flags));
    return Event(event);
}

}  // namespace warpglass::cuda
