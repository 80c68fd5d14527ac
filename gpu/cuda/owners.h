#pragma once

#include <memory>
#include <type_traits>

#include "gpu/cuda/check.h"

namespace warpglass::cuda {

/// A failure to destroy is left unchecked: it follows an earlier fault, which has been reported.
template <auto destroy>
struct Destroyer {
    // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): an array of pointers is freed like any other
    void operator()(auto* handle) const { destroy(handle); }
};

template <class Handle, auto destroy>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<destroy>>;

using Stream = Owner<cudaStream_t, cudaStreamDestroy>;
using Event = Owner<cudaEvent_t, cudaEventDestroy>;
using Graph = Owner<cudaGraph_t, cudaGraphDestroy>;
using GraphExec = Owner<cudaGraphExec_t, cudaGraphExecDestroy>;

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

inline Graph makeGraph() {
    cudaGraph_t graph = nullptr;
    CUDA_CHECK(cudaGraphCreate(&graph, 0));
    return Graph(graph);
}

/// Records what `enqueue` sends to the stream, and to those that it forks, as a graph. None of it runs.
inline Graph capture(cudaStream_t stream, const auto& enqueue) {
    cudaGraph_t graph = nullptr;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    try {
        enqueue();
    } catch (...) {
        // A thread that is left capturing may neither allocate nor free.
        if (cudaStreamEndCapture(stream, &graph) == cudaSuccess) cudaGraphDestroy(graph);
        cudaGetLastError();
        throw;
    }
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    return Graph(graph);
}

/// The result does not need the graph to stay alive.
inline GraphExec instantiate(const Graph& graph) {
    cudaGraphExec_t executable = nullptr;
    CUDA_CHECK(cudaGraphInstantiate(&executable, graph.get(), 0));
    return GraphExec(executable);
}

}  // namespace warpglass::cuda
