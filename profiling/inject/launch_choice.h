#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "profiling/cupti/counters/launch_profiler.h"
#include "profiling/inject/capture.h"
#include "profiling/inject/kernel_pattern.h"
#include "profiling/inject/sender.h"

namespace warpglass::inject {

/// Chooses the launches that a capture's options ask for, and sends their counters to the worker.
class LaunchChoice final : public cupti::LaunchClient {
public:
    /// Throws UserError.
    LaunchChoice(Capture& capture, Sender& sender);

    bool wants(const std::string& kernel) override;
    void counted(const CountedLaunch& launch) override;
    void leftAlone(const std::string& kernel, cupti::Obstacle obstacle) override;
    void profiledLines(const std::vector<lines::InstructionProfile>& instructions) override;
    void launchedGraph() override;
    void calledProfiler(bool start) override { capture_.setPaused(!start); }
    void problem(const std::string& sentence) override { sender_.send(Signal::Problem, sentence); }

    /// Returns sentences on the kernels that have no counters, and why. Any thread may call it.
    std::vector<std::string> shortcomings();

private:
    struct Kernel {
        bool matches = false;
        long launches = 0;
        int counted = 0;
        int failures = 0;
        std::optional<cupti::Obstacle> obstacle;  ///< the latest
    };

    Capture& capture_;
    Sender& sender_;
    KernelPattern pattern_;
    std::mutex lock_;
    std::map<std::string, Kernel> kernels_;
    bool launchedGraph_ = false;
};

}  // namespace warpglass::inject
