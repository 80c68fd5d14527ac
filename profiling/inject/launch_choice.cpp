#include "profiling/inject/launch_choice.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "profiling/symbols/symbol.h"
#include "profiling/wire/launch_coding.h"
#include "support/sentence_text.h"

namespace warpglass::inject {
namespace {

using cupti::Obstacle;

/// "a, b and 7 more"
std::string someOf(const std::set<std::string>& kernels) {
    constexpr std::size_t maxNamed = 6;
    std::vector<std::string> names(kernels.begin(), kernels.end());
    if (names.size() > maxNamed) {
        names.resize(maxNamed);
        names.back() = fmt::format("{} more", kernels.size() - maxNamed + 1);
    }
    return listed(names);
}

std::string_view reasonFor(Obstacle obstacle) {
    // In the order of Obstacle.
    constexpr std::array reasons{
        "launched only while a CUDA graph was being captured",
        "using host memory, through which a kernel may talk to the host", "talking to another GPU",
        "launched only beside other work that a replay could have blocked", "the launch or its replay failed"};
    return reasons[static_cast<std::size_t>(obstacle)];
}

}  // namespace

LaunchChoice::LaunchChoice(Capture& capture, Sender& sender)
    : capture_(capture), sender_(sender), pattern_(capture.options().kernel) {}

bool LaunchChoice::wants(const std::string& kernel) {
    if (capture_.part() == 0) return false;
    const std::lock_guard guard(lock_);
    const auto [entry, isNew] = kernels_.try_emplace(kernel);
    Kernel& seen = entry->second;
    if (isNew) seen.matches = pattern_.isFoundIn(kernel) || pattern_.isFoundIn(symbols::bareSymbol(kernel));
    const CaptureOptions& options = capture_.options();
    return ++seen.launches > options.skip && seen.matches && seen.counted + seen.failures < options.count;
}

void LaunchChoice::counted(const CountedLaunch& launch) {
    sender_.send(Signal::Counters, wire::encodeLaunch(launch));
    const std::lock_guard guard(lock_);
    ++kernels_[launch.kernel].counted;
}

void LaunchChoice::leftAlone(const std::string& kernel, Obstacle obstacle) {
    const std::lock_guard guard(lock_);
    kernels_[kernel].obstacle = obstacle;
    kernels_[kernel].failures += obstacle == Obstacle::Failed ? 1 : 0;
}

void LaunchChoice::profiledLines(const std::vector<lines::InstructionProfile>& instructions) {
    sender_.send(Signal::Instructions, wire::encodeInstructions(instructions));
}

void LaunchChoice::launchedGraph() {
    const std::lock_guard guard(lock_);
    launchedGraph_ |= capture_.part() != 0;
}

std::vector<std::string> LaunchChoice::shortcomings() {
    const std::lock_guard guard(lock_);
    std::map<std::optional<Obstacle>, std::set<std::string>> uncounted;
    std::set<std::string> others;
    for (const auto& [name, kernel] : kernels_) {
        if (kernel.counted == 0)
            (kernel.matches ? uncounted[kernel.obstacle] : others).insert(symbols::bareSymbol(name));
    }
    std::vector<std::string> sentences;
    sentences.reserve(uncounted.size() + 1);
    for (const auto& [obstacle, names] : uncounted) {
        sentences.push_back(obstacle ? fmt::format("No counters of {}: {}", someOf(names), reasonFor(*obstacle))
                                     : fmt::format("No counters of {}: every launch was skipped", someOf(names)));
    }
    if (!others.empty() && std::ranges::none_of(kernels_, [](const auto& entry) { return entry.second.matches; }))
        sentences.push_back(fmt::format("No kernel's name matches '{:.200}'. The program launched {}",
                                        capture_.options().kernel, someOf(others)));
    if (launchedGraph_) {
        sentences.emplace_back(
            "CUDA graphs ran as they are, since CUPTI cannot replay their kernels one by one. A kernel gets "
            "counters if it is also launched outside a graph, as in a warm-up");
    }
    return sentences;
}

}  // namespace warpglass::inject
