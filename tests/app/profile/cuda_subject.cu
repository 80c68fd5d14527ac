// A CUDA program to profile, whose counts the tests know. Its argument names what it does.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace {

void check(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    std::exit(1);
}

__global__ void increment(int* value) {
    ++*value;
}

int* allocate() {
    int* value = nullptr;
    check(cudaMalloc(&value, sizeof *value));
    return value;
}

/// A memset, 100 kernels and a copy.
void work() {
    int* const value = allocate();
    check(cudaMemset(value, 0, sizeof *value));
    for (int i = 0; i < 100; ++i) increment<<<1, 1>>>(value);
    int result = 0;
    check(cudaMemcpy(&result, value, sizeof result, cudaMemcpyDeviceToHost));
    check(cudaDeviceSynchronize());
}

void inChildren() {
    for (int child = 0; child < 3; ++child) {
        if (fork() != 0) continue;
        work();
        _exit(0);
    }
    while (wait(nullptr) > 0) {
    }
}

void inThreads() {
    std::thread other(work);
    work();
    other.join();
}

void aroundReset() {
    work();
    check(cudaDeviceReset());
    work();
}

/// Three kernels, launched five times.
void inGraph() {
    int* const value = allocate();
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t ready = nullptr;
    check(cudaStreamCreate(&stream));
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < 3; ++i) increment<<<1, 1, 0, stream>>>(value);
    check(cudaStreamEndCapture(stream, &graph));
    check(cudaGraphInstantiate(&ready, graph, 0));
    for (int i = 0; i < 5; ++i) check(cudaGraphLaunch(ready, stream));
    check(cudaStreamSynchronize(stream));
}

/// One page goes to the GPU, and comes back.
void migrate() {
    int* value = nullptr;
    check(cudaMallocManaged(&value, sizeof *value));
    *value = 1;
    increment<<<1, 1>>>(value);
    check(cudaDeviceSynchronize());
    std::printf("%d\n", *value);
}

/// Four megabytes go to the GPU, and are freed at once.
void prefetch() {
    constexpr std::size_t bytes = 4 << 20;
    void* memory = nullptr;
    check(cudaMallocManaged(&memory, bytes));
    std::memset(memory, 1, bytes);
#if CUDART_VERSION >= 13000
    check(cudaMemPrefetchAsync(memory, bytes, {cudaMemLocationTypeDevice, 0}, 0));
#else
    check(cudaMemPrefetchAsync(memory, bytes, 0));
#endif
    check(cudaDeviceSynchronize());
    check(cudaFree(memory));
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view task = argc > 1 ? argv[1] : "";
    if (task == "children") inChildren();
    if (task == "threads") inThreads();
    if (task == "reset") aroundReset();
    if (task == "graph") inGraph();
    if (task == "migrate") migrate();
    if (task == "prefetch") prefetch();
}
