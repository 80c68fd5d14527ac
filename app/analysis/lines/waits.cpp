#include "app/analysis/lines/waits.h"

#include <algorithm>
#include <array>

namespace warpglass::analysis {
namespace {

struct StallReason {
    std::string_view name;
    Wait wait;
    std::string_view meaning;
};

constexpr std::array<StallReason, 21> stallReasons{{
    {"long_scoreboard", Wait::GlobalMemory, "a value from global or local memory had not arrived"},
    {"lg_throttle", Wait::GlobalMemory, "the queue to global memory was full"},
    {"tex_throttle", Wait::Other, "the queue of the texture unit, which some cards also use for doubles, was full"},
    {"drain", Wait::GlobalMemory, "the warp had ended, and its stores had not"},
    {"membar", Wait::GlobalMemory, "a fence waited for earlier accesses"},
    {"mio_throttle", Wait::SharedMemory, "the queue for memory instructions, shuffles and special functions was full"},
    {"short_scoreboard", Wait::SharedMemory,
     "a value from shared or constant memory, a shuffle, a special function or a thread's index had not arrived"},
    {"barrier", Wait::Barrier, "other warps had not reached the barrier"},
    {"warpgroup_arrive", Wait::Barrier, "other warps of the warpgroup had not arrived"},
    {"math_pipe_throttle", Wait::Arithmetic, "the arithmetic unit was busy"},
    {"wait", Wait::Arithmetic, "an instruction just before had not finished"},
    {"gmma", Wait::Arithmetic, "the tensor cores had not finished"},
    {"selected", Wait::Turn, "the warp issued an instruction"},
    {"not_selected", Wait::Turn, "the warp was ready, and another had its turn"},
    {"dispatch_stall", Wait::Turn, "the scheduler held the instruction back"},
    {"imc_miss", Wait::Other, "a constant or an argument was not in its cache"},
    {"no_instructions", Wait::Other, "the next instruction had not been fetched"},
    {"no_instruction", Wait::Other, "the next instruction had not been fetched"},
    {"branch_resolving", Wait::Other, "a branch's target was not known yet"},
    {"sleeping", Wait::Other, "the warp slept, or yielded"},
    {"misc", Wait::Other, "the hardware gives no cause"},
}};

const StallReason* findStall(std::string_view name) {
    const auto* const found = std::ranges::find(stallReasons, name, &StallReason::name);
    return found != stallReasons.end() ? found : nullptr;
}

}  // namespace

Wait waitOf(std::string_view stall, bool usesSharedMemory, const lines::Execution& ofLine) {
    if (stall == "mio_throttle" && ofLine.warpInstructions > 0 && ofLine.shared.requests == 0)
        return ofLine.global.requests > 0 ? Wait::GlobalMemory : Wait::Other;
    const StallReason* const known = findStall(stall);
    return known == nullptr || (known->wait == Wait::SharedMemory && !usesSharedMemory) ? Wait::Other : known->wait;
}

std::string_view meaningOfStall(std::string_view stall) {
    const StallReason* const known = findStall(stall);
    return known != nullptr ? known->meaning : "";
}

std::string_view nameOf(Wait wait) {
    switch (wait) {
    case Wait::GlobalMemory: return "global memory";
    case Wait::SharedMemory: return "shared memory";
    case Wait::Barrier: return "a barrier";
    case Wait::Arithmetic: return "arithmetic";
    case Wait::Turn: return "their turn";
    default: return "something else";
    }
}

std::string_view cureFor(Wait wait) {
    switch (wait) {
    case Wait::GlobalMemory:
        return "The wait for a load shows at the line that first uses its value. Unless the kernel is at the memory "
               "limit, read each value once, keep more loads in flight, or use wider ones.";
    case Wait::SharedMemory:
        return "Remove any bank conflicts, keep values that are used again in registers, or read 16 bytes at once.";
    case Wait::Barrier:
        return "The wait shows just after the barrier. Give the warps equal work before it, or use smaller blocks, so "
               "that others can run meanwhile.";
    case Wait::Arithmetic: return "Do fewer or cheaper operations, or interleave independent ones.";
    case Wait::Turn: return "Nothing holds these warps up. The line gets faster only with fewer instructions.";
    default: return "";
    }
}

}  // namespace warpglass::analysis
