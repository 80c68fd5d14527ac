#include "tests/profiling/timeline/made_up_program.h"

#include <algorithm>

namespace warpglass::testing {
namespace {

constexpr std::array<std::string_view, 6> kernelNames{"void gemm<float, 128>(float const*, float const*, float*)",
                                                      "void relu<float>(float*)",
                                                      "softmax(float*, int)",
                                                      "void reduce<float, 256>(float const*, float*)",
                                                      "dropout(float*, float)",
                                                      "adam(float*, float*)"};

}  // namespace

std::int64_t MadeUpProgram::around(std::int64_t ns) {
    return ns * 3 / 4 + static_cast<std::int64_t>(random_() % (ns / 4) + random_() % (ns / 4));
}

void MadeUpProgram::addCall(std::string_view name, std::uint32_t thread, std::int64_t endNs) {
    builder_.add({.kind = EventKind::ApiCall, .name = builder_.intern(name)}, {.process = 1, .thread = thread}, hostNs_,
                 endNs, ++correlation_);
    hostNs_ = endNs + around(600);
}

void MadeUpProgram::addRange(std::string_view name, std::uint32_t thread, std::int64_t startNs) {
    builder_.add({.kind = EventKind::Range, .name = builder_.intern(name)}, {.process = 1, .thread = thread}, startNs,
                 hostNs_);
}

void MadeUpProgram::launch(std::string_view call, const Operation& work, std::uint32_t thread, std::uint32_t stream,
                           std::int64_t usualNs) {
    addCall(call, thread, hostNs_ + around(2800));
    const std::int64_t startNs = std::max(streamsNs_[stream], hostNs_) + 700;
    streamsNs_[stream] = startNs + around(usualNs);
    builder_.add(work, {.process = 1, .onGpu = true, .stream = 7 + stream}, startNs, streamsNs_[stream], correlation_);
}

void MadeUpProgram::addHalf(std::string_view name, std::uint32_t thread) {
    const std::int64_t startNs = hostNs_;
    for (std::uint32_t i = 0; i < kernelsPerStep / 2; ++i) {
        const std::size_t kernel = i % kernelNames.size();
        launch("cudaLaunchKernel_v7000",
               {.kind = EventKind::Kernel,
                .name = builder_.intern(kernelNames[kernel]),
                .grid = {1024, 1, 1},
                .block = {256, 1, 1},
                .registersPerThread = 32},
               thread, i % 4, kernel == 0 ? 9000 : 1500);
    }
    addRange(name, thread, startNs);
}

Batch MadeUpProgram::nextSteps(std::size_t count) {
    const auto copy = [&](CopyKind kind, MemoryKind source, MemoryKind destination) {
        launch("cudaMemcpyAsync_v3020",
               {.kind = EventKind::Copy,
                .name = builder_.intern(""),
                .bytes = 500'000,
                .copyKind = kind,
                .source = source,
                .destination = destination},
               100, 0, 25'000);
    };
    for (std::size_t step = 0; step < count; ++step) {
        const std::int64_t startNs = hostNs_;
        copy(CopyKind::HostToDevice, MemoryKind::Pageable, MemoryKind::Device);
        addHalf("forward", 100);
        addHalf("backward", 101);
        copy(CopyKind::DeviceToHost, MemoryKind::Device, MemoryKind::Pageable);
        addCall("cudaDeviceSynchronize_v3020", 100, std::ranges::max(streamsNs_) + 2000);
        addRange("step", 100, startNs);
    }
    Batch batch = builder_.take();
    batch.events.shrink_to_fit();
    return batch;
}

}  // namespace warpglass::testing
