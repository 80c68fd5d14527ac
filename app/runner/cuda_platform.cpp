#include <algorithm>
#include <fstream>
#include <optional>
#include <regex>
#include <sstream>
#include <unistd.h>

#include <fmt/format.h>
#include <nvtx3/nvToolsExt.h>

#include "app/runner/platform.h"
#include "gpu/cuda/blas.h"
#include "gpu/cuda/gpu.h"
#include "gpu/cuda/peaks.h"
#include "gpu/cuda/probe.h"
#include "profiling/cupti/collector.h"
#include "profiling/cupti/counters/counters.h"
#include "profiling/cupti/counters/line_profiler.h"
#include "profiling/trace/counter_names.h"

namespace warpglass::runner::platform {
namespace {

std::string cudaVersion(int number) {
    return fmt::format("{}.{}", number / 1000, number % 1000 / 10);
}

/// The first group of the pattern, in one of the driver's files.
std::string driverSays(const std::string& file, const char* pattern) {
    const std::string text = (std::ostringstream() << std::ifstream("/proc/driver/nvidia/" + file).rdbuf()).str();
    std::smatch match;
    return std::regex_search(text, match, std::regex(pattern)) ? match.str(1) : "";
}

std::string whyNoGpu(cudaError_t status, int driverCuda) {
    if (driverCuda == 0)
        return "No NVIDIA driver is installed, so only CPU variants run. If this machine has an NVIDIA card, install "
               "its driver";
    if (status == cudaErrorInsufficientDriver) {
        return fmt::format(
            "The NVIDIA driver supports CUDA {}, and Warpglass was built with {}. Update the driver, or build with an "
            "older toolkit",
            cudaVersion(driverCuda), cudaVersion(CUDART_VERSION));
    }
    if (access("/dev/nvidiactl", F_OK) == 0 && access("/dev/nvidiactl", R_OK | W_OK) != 0) {
        return "This user may not open /dev/nvidiactl. Join the group that owns it, and log in again";
    }
    return fmt::format("CUDA found no GPU ({}). Check nvidia-smi and CUDA_VISIBLE_DEVICES", cudaGetErrorString(status));
}

void launchOnEach(std::vector<GpuModel>& gpus) {
    for (int index = 0; index < std::ssize(gpus); ++index) {
        try {
            CUDA_CHECK(cudaSetDevice(index));
            cuda::launchProbe();
            gpus[index].ranKernel = true;
        } catch (const std::runtime_error& error) {
            gpus[index].launchProblem = error.what();
        }
    }
}

/// A CUPTI that is older than the card may attach, and then record nothing.
void traceProbe(const std::vector<GpuModel>& gpus) {
    cupti::Collector collector;
    const auto working = std::ranges::find_if(gpus, &GpuModel::ranKernel);
    if (working == gpus.end()) return;
    CUDA_CHECK(cudaSetDevice(static_cast<int>(working - gpus.begin())));
    cuda::launchProbe();
    BatchBuilder activity;
    collector.finish(activity);
    const Batch batch = activity.take();
    if (std::ranges::count(batch.operations, EventKind::Kernel, &Operation::kind) == 0) {
        throw cupti::Unavailable(
            "CUPTI attaches, but did not record a test kernel. It may be older than the card: "
            "build with a newer CUDA Toolkit");
    }
}

void describeCupti(const Describe& question, Machine& machine) {
    try {
        machine.versions["CUPTI"] = std::to_string(cupti::version());
        if (question.attachCupti && !machine.gpus.empty()) traceProbe(machine.gpus);
    } catch (const cupti::Unavailable& error) {
        machine.cuptiProblem = error.what();
    }
}

double peakOf(cuda::Peaks& peaks, Arithmetic kind) {
    switch (kind) {
    case Arithmetic::Fp32: return peaks.multiplyAddRate<float>();
    case Arithmetic::Fp64: return peaks.multiplyAddRate<double>();
    case Arithmetic::Tf32Tensor: return peaks.tensorRate(CUDA_R_32F);
    case Arithmetic::Fp16Tensor: return peaks.tensorRate(CUDA_R_16F);
    case Arithmetic::Bf16Tensor: return peaks.tensorRate(CUDA_R_16BF);
    // Most GPUs have no tensor cores for doubles.
    default: return std::max(peaks.tensorRate(CUDA_R_64F), peaks.multiplyAddRate<double>());
    }
}

PointCounters toMessage(cupti::RegionCounts&& counts) {
    PointCounters message{.launches = std::move(counts.launches), .partial = counts.partial};
    if (counts.inGraph) message.problem = "CUPTI's Range Profiler cannot count the kernels of a CUDA graph one by one";
    return message;
}

}  // namespace

void describeGpus(const Describe& question, Machine& machine) {
    machine.versions["CUDA"] = cudaVersion(CUDART_VERSION);
    const auto blasPart = [](libraryPropertyType part) {
        int value = 0;
        CUDA_CHECK(cublasGetProperty(part, &value));
        return value;
    };
    try {
        machine.versions["cuBLAS"] =
            fmt::format("{}.{}.{}", blasPart(MAJOR_VERSION), blasPart(MINOR_VERSION), blasPart(PATCH_LEVEL));
    } catch (const Skip&) {
        machine.versions["cuBLAS"] = "not installed";
    }

    int driverCuda = 0;
    if (cudaDriverGetVersion(&driverCuda) == cudaSuccess && driverCuda > 0) {
        const std::string release = driverSays("version", R"( (\d+\.\d+(\.\d+)?) )");
        machine.versions["driver"] =
            fmt::format("{}{}for CUDA {}", release, release.empty() ? "" : ", ", cudaVersion(driverCuda));
    }

    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
        machine.gpuProblem = whyNoGpu(status, driverCuda);
        count = 0;
    }
    for (int index = 0; index < count; ++index) {
        cudaDeviceProp gpu{};
        CUDA_CHECK(cudaGetDeviceProperties(&gpu, index));
        machine.gpus.push_back(
            {gpu.name,
             static_cast<double>(gpu.totalGlobalMem),
             fmt::format("{}.{}", gpu.major, gpu.minor),
             gpu.multiProcessorCount,
             static_cast<double>(gpu.l2CacheSize),
             {gpu.maxThreadsPerMultiProcessor, gpu.maxBlocksPerMultiProcessor, gpu.regsPerMultiprocessor,
              static_cast<int>(gpu.sharedMemPerMultiprocessor), static_cast<int>(gpu.reservedSharedMemPerBlock)}});
    }

    if (question.launchKernel) launchOnEach(machine.gpus);
    if (question.loadCupti) describeCupti(question, machine);
    if (geteuid() != 0 && driverSays("params", R"(RmProfilingAdminOnly: (\d))") == "1") {
        machine.permissionProblem =
            "Tracing needs no privileges, but only administrators may read hardware counters. To allow them, load the "
            "nvidia module with NVreg_RestrictProfilingToAdminUsers=0";
    }
}

std::unique_ptr<Device> openGpu(int index) {
    return std::make_unique<cuda::Gpu>(index);
}

HardwarePeaks measureCeilings(const MeasurePeaks& wanted) {
    try {
        cuda::Peaks peaks(wanted.device);
        HardwarePeaks ceilings;
        for (const Arithmetic kind : wanted.kinds) ceilings.peaks.push_back({kind, peakOf(peaks, kind)});
        ceilings.bytesPerSecond = peaks.copyBandwidth();
        return ceilings;
    } catch (const std::runtime_error& error) {
        return {.problem = error.what()};
    }
}

CounterReader counterReader() {
    return [counters = std::shared_ptr<cupti::Counters>(),
            worked = false](std::span<const ReplayableRegion> lent) mutable {
        std::vector<cupti::Region> regions;
        for (const auto& [rewind, prepareCache, run] : lent) regions.push_back({rewind, prepareCache, run});
        std::vector<PointCounters> messages;
        try {
            if (!counters) counters = std::make_shared<cupti::Counters>(metric::all());
            for (cupti::RegionCounts& counts : counters->count(regions, metric::maxLaunches)) {
                worked |= !counts.launches.empty();
                messages.push_back(toMessage(std::move(counts)));
            }
        } catch (const cupti::Unavailable& error) {
            if (worked) throw;  // so the fault is of these kernels, and a fresh runner may count the next
            messages = {{.problem = error.what(), .refused = true}};
        }
        return messages;
    };
}

LineReader lineReader(Task task) {
    std::shared_ptr<cupti::LineProfiler> profiler;
    try {
        profiler = std::make_shared<cupti::LineProfiler>();
    } catch (const cupti::Unavailable& error) {
        return [refusal = PointLines{.problem = error.what(), .refused = true}](auto&&...) { return refusal; };
    }
    return [profiler, task, worked = false](const ReplayableRegion& lent, std::span<const std::string> files) mutable {
        const cupti::Region region{lent.rewind, lent.prepareCache, lent.run};
        try {
            const auto instructions = task == Task::SampleLines ? profiler->sample(region) : profiler->count(region);
            worked = true;
            return PointLines{.kernels = lines::sumByLine(instructions, files)};
        } catch (const cupti::Unavailable& error) {
            if (worked) throw;  // so the fault is of these kernels, and a fresh runner may profile the next
            return PointLines{.problem = error.what(), .refused = true};
        }
    };
}

TraceReport traced(const TracedWork& work, bool withMigrations, BatchBuilder& batch) {
    // This starts the driver, which the collector needs, and leaves the context for the first traced call to make.
    int count = 0;
    CUDA_CHECK(cudaGetDeviceCount(&count));

    std::optional<cupti::Collector> collector;
    try {
        collector.emplace(withMigrations);
    } catch (const cupti::Unavailable& error) {
        work({});
        return {.problem = error.what(), .leftAttached = !cupti::detaches()};
    }
    work(collector->followsMigrations() ? [&] { collector->fetchMigrations(); } : std::function<void()>());
    collector->finish(batch);
    return {.missedMigrations = withMigrations && !collector->followsMigrations(), .leftAttached = !cupti::detaches()};
}

void pushRange(const std::string& name) {
    nvtxRangePushA(name.c_str());
}

void popRange() {
    nvtxRangePop();
}

}  // namespace warpglass::runner::platform
