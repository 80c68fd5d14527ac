// A CUDA program whose counters, memory and parts the tests know. Its arguments are steps, which it takes in order. It
// exits with 1 if a result is wrong.

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <thread>
#include <unistd.h>

#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>

constexpr int count = 1 << 25;
constexpr int threads = 256;

extern "C" __global__ void addTwice(const float* x, float* y) {
    const int i = blockIdx.x * threads + threadIdx.x;
    y[i] = fmaf(2, x[i], y[i]);
}

extern "C" __global__ void scatter(float* y, unsigned count);

extern "C" __global__ void fill(float* y, float value) {
    y[blockIdx.x * threads + threadIdx.x] = value;
}

extern "C" __global__ void awaitHost(const volatile int* flag) {
    while (*flag == 0) {
    }
}

extern "C" __global__ void tick() {}

namespace {

void check(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    std::exit(1);
}

void expect(const float* value, float wanted) {
    float found = 0;
    check(cudaMemcpy(&found, value, sizeof found, cudaMemcpyDefault));
    if (found == wanted) return;
    std::fprintf(stderr, "Found %g, and not %g\n", found, wanted);
    std::exit(1);
}

float* allocate(std::size_t bytes = count * sizeof(float)) {
    float* values = nullptr;
    check(cudaMalloc(&values, bytes));
    return values;
}

/// addTwice changes its own input, so a replay that is not undone shows. So does one that undoes the other thread's
/// copies.
void replayed() {
    float* const x = allocate();
    float* const y = allocate();
    std::atomic<bool> done = false;
    std::thread other([&, own = allocate(sizeof(float))] {
        for (float value = 0; !done; ++value) {
            check(cudaMemcpy(own, &value, sizeof value, cudaMemcpyDefault));
            usleep(1000);
            expect(own, value);
        }
    });
    fill<<<count / threads, threads>>>(x, 1);
    check(cudaMemset(y, 0, count * sizeof(float)));
    for (int i = 0; i < 5; ++i) addTwice<<<count / threads, threads>>>(x, y);
    scatter<<<count / threads, threads>>>(x, count);
    expect(y + count - 1, 10);
    done = true;
    other.join();
}

void unreplayable() {
    int* flag = nullptr;
    cudaStream_t stream = nullptr;
    check(cudaMallocHost(&flag, sizeof *flag));
    check(cudaStreamCreate(&stream));
    float* const y = allocate();
    tick<<<1, 1>>>();
    *flag = 0;
    awaitHost<<<1, 1, 0, stream>>>(flag);
    tick<<<1, 1, 0, stream>>>();
    *static_cast<volatile int*>(flag) = 1;

    cudaGraph_t graph = nullptr;
    cudaGraphExec_t ready = nullptr;
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    fill<<<count / threads, threads, 0, stream>>>(y, 3);
    check(cudaStreamEndCapture(stream, &graph));
    check(cudaGraphInstantiate(&ready, graph, 0));
    check(cudaGraphLaunch(ready, stream));
    expect(y, 3);
}

/// The GPU's peak is 700 MB, of which 100 are never freed. 10 MB are pinned.
void memory() {
    constexpr std::size_t megabyte = 1'000'000;
    allocate(100 * megabyte);
    nvtxRangePushA("scratch");
    float* const first = allocate(200 * megabyte);
    void* pooled = nullptr;
    check(cudaMallocAsync(&pooled, 400 * megabyte, nullptr));
    check(cudaFreeAsync(pooled, nullptr));
    check(cudaFree(first));
    nvtxRangePop();
    check(cudaFree(allocate(300 * megabyte)));
    void* pinned = nullptr;
    check(cudaMallocHost(&pinned, 10 * megabyte));
    check(cudaFreeHost(pinned));
}

void ticks(int launches) {
    for (int i = 0; i < launches; ++i) tick<<<1, 1>>>();
    check(cudaDeviceSynchronize());
}

void inRanges() {
    for (int step = 0; step < 5; ++step) {
        ticks(100);
        nvtxRangePushA("wanted");
        for (int i = 0; i < 7; ++i) tick<<<1, 1>>>();
        nvtxRangePop();
    }
    ticks(100);
}

void betweenProfilerCalls() {
    ticks(100);
    check(cudaProfilerStart());
    ticks(7);
    check(cudaProfilerStop());
    ticks(1000);
}

/// 512 MiB go to the GPU, and then kernels move 100 times 384 MiB in DRAM.
void busy() {
    float* const x = allocate();
    float* const y = allocate();
    void* pinned = nullptr;
    check(cudaMallocHost(&pinned, count * sizeof(float)));
    for (int i = 0; i < 4; ++i) check(cudaMemcpy(x, pinned, count * sizeof(float), cudaMemcpyDefault));
    for (int i = 0; i < 100; ++i) addTwice<<<count / threads, threads>>>(x, y);
    check(cudaDeviceSynchronize());
}

}  // namespace

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        const std::string_view step = argv[i];
        if (step == "replayed") replayed();
        if (step == "unreplayable") unreplayable();
        if (step == "memory") memory();
        if (step == "reset") check(cudaDeviceReset());
        if (step == "ranges") inRanges();
        if (step == "profiler") betweenProfilerCalls();
        if (step == "busy") busy();
    }
}
