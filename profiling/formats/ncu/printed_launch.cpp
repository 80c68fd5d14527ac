#include "profiling/formats/ncu/printed_launch.h"

#include "profiling/formats/ncu/derived_counters.h"
#include "profiling/trace/counter_names.h"
#include "support/ascii.h"

namespace warpglass::formats::ncu {
namespace {

/// The details page's labels, with those of earlier releases.
std::string_view metricUnder(std::string_view label, std::string_view unit) {
    static const std::map<std::string_view, std::string_view> metrics{
        {"Duration", metric::durationNs},
        {"SM Frequency", metric::clockHz},
        {"Compute (SM) Throughput", metric::computeUse},
        {"Compute (SM) [%]", metric::computeUse},
        {"SM [%]", metric::computeUse},
        {"Memory [%]", metric::memoryUse},
        {"DRAM Throughput", metric::dramUse},
        {"SOL DRAM", metric::dramUse},
        {"Grid Size", metric::blocks},
        {"Block Size", metric::threadsPerBlock},
        {"Registers Per Thread", metric::registers},
        {"Static Shared Memory Per Block", part::staticShared},
        {"Dynamic Shared Memory Per Block", part::dynamicShared},
        {"# SMs", metric::multiprocessors},
        {"Block Limit Warps", metric::blocksByWarps},
        {"Block Limit SM", metric::blocksByCount},
        {"Block Limit Registers", metric::blocksByRegisters},
        {"Block Limit Shared Mem", metric::blocksByShared},
        {"Block Limit Barriers", metric::blocksByBarriers},
        {"Theoretical Active Warps per SM", metric::residentWarps},
        {"Theoretical Occupancy", metric::theoreticalOccupancy},
        {"Achieved Occupancy", metric::occupancy}};
    // Two sections have this label, each for another metric.
    if (label == "Memory Throughput") return unit == "%" ? metric::memoryUse : unit.empty() ? "" : part::dramRate;
    const auto found = metrics.find(label);
    return found == metrics.end() ? "" : found->second;
}

}  // namespace

bool PrintedLaunch::take(std::string_view nameOrLabel, std::string_view unit, std::string_view number) {
    std::string_view name = nameOrLabel;
    if (name.find("__") != std::string_view::npos && name.ends_with(')')) {
        name.remove_prefix(name.rfind('(') + 1);
        name.remove_suffix(1);
    }
    if (!isUseful(name)) name = metricUnder(name, unit);
    if (name.empty()) return false;
    values.emplace(name, PrintedValue{std::string(number), std::string(unit)});
    return true;
}

void PrintedLaunch::enter(std::string_view section) {
    if (!section.empty() && (sections.empty() || sections.back() != section)) sections.emplace_back(section);
}

void PrintedLaunch::advise(std::string_view words) {
    for (const char letter : trimmed(words)) {
        if (letter != ' ' || !advice.ends_with(' ')) advice += letter;
    }
    advice += ' ';
}

}  // namespace warpglass::formats::ncu
