#include "app/worker/profile/profiled_run.h"

#include <csignal>
#include <cstdlib>
#include <dlfcn.h>
#include <sys/wait.h>

#include <fmt/ranges.h>

#include "app/protocol/child_link.h"
#include "app/recording/storage_paths.h"
#include "profiling/formats/ncu/derived_counters.h"
#include "profiling/inject/capture_variables.h"
#include "profiling/inject/kernel_pattern.h"
#include "profiling/inject/protocol.h"
#include "support/clock.h"
#include "support/posix/spawn.h"
#include "support/shell.h"
#include "support/timestamp.h"
#include "support/user_error.h"

namespace warpglass::worker {
namespace {

constexpr const char* cudaVariable = "CUDA_INJECTION64_PATH";

std::filesystem::path injectedLibrary() {
    return programFolder().parent_path() / "lib/libwarpglass-inject.so";
}

std::int64_t clockOriginNs() {
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count() - nowNs();
}

void checkCapture(const CaptureOptions& options) {
    constexpr double maxSeconds = 1e7;
    constexpr int maxCount = 1000;
    for (const auto& [name, seconds] :
         {std::pair("delay", options.delaySeconds), {"duration", options.durationSeconds}}) {
        if (!(seconds == 0 || (seconds >= 1e-3 && seconds <= maxSeconds)))
            throw UserError("The {} must be between 0.001 and {:.0f} seconds", name, maxSeconds);
    }
    if (options.counters && options.gpuMetrics)
        throw UserError("Counters and GPU metrics need the same hardware. Run the program once for each");
    if (options.skip < 0) throw UserError("The number of launches to skip cannot be negative");
    if (options.count < 1 || options.count > maxCount)
        throw UserError("Between 1 and {} launches of each kernel can be counted", maxCount);
    const inject::KernelPattern valid(options.kernel);
}

}  // namespace

std::optional<Machine> describeForProfile(const std::function<bool()>& shouldContinue) {
    try {
        protocol::ChildLink runner("The runner", {programFolder() / "warpglass-runner"});
        runner.send(Describe());
        while (shouldContinue()) {
            std::optional<protocol::Received> received = runner.receive(Options().effectiveTimeoutSeconds());
            if (auto* machine = received ? std::get_if<Machine>(&received->message) : nullptr) return *machine;
        }
        return std::nullopt;
    } catch (const std::runtime_error& error) {
        return Machine{.gpuProblem = error.what()};
    }
}

ProfiledRun::ProfiledRun(const ProfileRequest& request, Streams streams, Machine machine, MessageSink sink)
    : sink_(std::move(sink)), machine_(std::move(machine)), socket_(sink_), program_(prepared(request), streams) {
    const std::optional<int> rank = jobRank();
    passTo(sink_, ProgramHeader{timestamp(), quotedForShell(request.command), machine_, rank,
                                rank ? std::optional(clockOriginNs()) : std::nullopt, "", request.capture.counters});
    if (std::getenv(cudaVariable) != nullptr || request.environment.contains(cudaVariable)) {
        passTo(sink_,
               Notice{fmt::format("Another profiler had set {}. A process takes only one, so Warpglass took its place",
                                  cudaVariable)});
    }
}

ProfileRequest ProfiledRun::prepared(ProfileRequest request) const {
    checkCapture(request.capture);
    socket_.setPaused(request.capture.paused);
    for (const auto& [name, value] : inject::variablesFor(request.capture)) request.environment[name] = value;
    if (request.capture.counters)
        request.environment[inject::metricsVariable] =
            fmt::format("{} ", fmt::join(formats::ncu::metricsToCount(), " "));
    request.environment[inject::socketVariable] = socket_.path();
    if (std::filesystem::exists(injectedLibrary())) {
        for (const char* name : {cudaVariable, "NVTX_INJECTION64_PATH"}) request.environment[name] = injectedLibrary();
    }
    return request;
}

bool ProfiledRun::advance(bool takeActivity) {
    constexpr int momentMs = 10;
    // Asked before reading, so that all that an ended program sent is read.
    const bool ended = programEnded();
    std::vector<pollfd> streams;
    program_.watch(streams);
    if (takeActivity) socket_.watch(streams);
    poll(streams.data(), streams.size(), ended && socket_.idle() && takeActivity ? 0 : momentMs);

    for (ProgramOutput& output : program_.takeOutput()) passTo(sink_, std::move(output));
    if (takeActivity) socket_.read();
    return !(ended && takeActivity && socket_.idle());
}

void ProfiledRun::stop() {
    constexpr std::int64_t graceNs = 1'000'000'000;
    for (const int number : {SIGTERM, SIGKILL}) {
        program_.signal(number);
        socket_.signalAll(number);
        const std::int64_t deadlineNs = nowNs() + graceNs;
        while (advance() && nowNs() < deadlineNs) {
        }
    }
}

std::string ProfiledRun::whyNoCuda() const {
    if (!std::filesystem::exists(injectedLibrary())) {
        return fmt::format("CUDA was not traced: there is no {}, which only a build with the CUDA Toolkit has",
                           injectedLibrary().string());
    }
    // The driver says nothing when it cannot load the library. That needs only libc, so it fails here as it did there.
    if (dlopen(injectedLibrary().c_str(), RTLD_NOW) == nullptr)
        return fmt::format("CUDA was not traced: the tracer cannot be loaded ({})", dlerror());
    if (machine_.gpus.empty())
        return "No CUDA call reached a driver: this machine has no usable GPU. See 'warpglass doctor'";
    return fmt::format(
        "No CUDA call was made. If the program does use CUDA, then it runs under another profiler, in a container or "
        "on another machine, or something cleared {}",
        cudaVariable);
}

RunEnd ProfiledRun::finish(Outcome outcome) {
    if (!socket_.cudaStarted()) passTo(sink_, Notice{whyNoCuda()});
    for (const std::string& sentence : socket_.shortcomings()) passTo(sink_, Notice{sentence});

    RunEnd ending{outcome};
    if (const std::optional<int> status = program_.status()) {
        ending.signal = WIFSIGNALED(*status) ? WTERMSIG(*status) : 0;
        ending.exitStatus = ending.signal != 0 ? 128 + ending.signal : WEXITSTATUS(*status);
        if (ending.exitStatus != 0) ending.reason = "The program " + describeEnd(*status);
    }
    // Many programs check no error, and exit with 0 although their results are wrong.
    if (socket_.gpuFaulted()) {
        if (outcome == Outcome::Finished) ending.outcome = Outcome::Failed;
        const std::optional<int> status = program_.status();
        ending.reason = "The program had a GPU fault" + (status ? ", and " + describeEnd(*status) : "");
    }
    return ending;
}

}  // namespace warpglass::worker
