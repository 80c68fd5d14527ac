// A loop with one fault or none: planted_faults FAULT [both]. It prints the mean time of a steady step, in nanoseconds.
// With `both` it then does so again with the fault fixed.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

#include <nvtx3/nvToolsExt.h>

namespace {

constexpr int elements = 1 << 24;
constexpr std::size_t bytes = elements * sizeof(float);
constexpr int threads = 256;

void check(cudaError_t status) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    std::exit(1);
}

__global__ void iterate(float* data, int count, int rounds) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        float value = data[i];
        for (int round = 0; round < rounds; ++round) value = value * 0.5F + 1;
        data[i] = value;
    }
}

__global__ void scale(float* data, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) data[i] *= 0.5F;
}

void within(const char* range, auto work) {
    nvtxRangePushA(range);
    work();
    nvtxRangePop();
}

void loop(const std::string& fault, bool fixed) {
    constexpr int warmUp = 5;
    constexpr int steps = 60;
    constexpr int pieces = 500;
    const auto has = [&](const char* name) { return fault == name && !fixed; };

    float* data = nullptr;
    float* pinned = nullptr;
    check(cudaMalloc(&data, bytes));
    check(cudaMallocHost(&pinned, bytes));
    check(cudaMemset(data, 0, bytes));
    std::vector<float> pageable(elements);

    std::chrono::steady_clock::time_point start;
    for (int step = 0; step < warmUp + steps; ++step) {
        if (step == warmUp) {
            check(cudaDeviceSynchronize());
            start = std::chrono::steady_clock::now();
        }
        if (fault == "wait") within("prepare", [] { std::this_thread::sleep_for(std::chrono::microseconds(700)); });
        if (fault == "pageable") {
            const float* const from = fixed ? pinned : pageable.data();
            within("upload", [&] { check(cudaMemcpyAsync(data, from, bytes, cudaMemcpyHostToDevice)); });
        }
        if (fault == "small-copies") {
            within("gather", [&] {
                for (int piece = 0; piece < (fixed ? 1 : pieces); ++piece)
                    check(cudaMemcpy(data + piece * 64, pinned, 256 * (fixed ? pieces : 1), cudaMemcpyHostToDevice));
            });
        }
        float* scratch = nullptr;
        if (has("allocation")) check(cudaMalloc(&scratch, 16 * bytes));
        iterate<<<has("small-grid") ? 33 : elements / threads, 4 * threads>>>(data, elements, 2000);
        scale<<<elements / threads, threads>>>(data, elements);
        if (has("allocation")) check(cudaFree(scratch));
        if (has("wait")) check(cudaDeviceSynchronize());
    }
    check(cudaDeviceSynchronize());
    std::printf("%.0f\n",
                std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / steps);
}

}  // namespace

int main(int argc, char** argv) {
    const std::string fault = argc > 1 ? argv[1] : "none";
    loop(fault, false);
    if (argc > 2) loop(fault, true);
}
