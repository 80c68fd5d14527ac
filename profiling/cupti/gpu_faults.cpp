#include "profiling/cupti/gpu_faults.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "support/demangle.h"

namespace warpglass::cupti {
namespace {

struct FaultKind {
    std::uint32_t error;
    std::string_view name;
    std::string_view meaning;
};

constexpr std::array faultKinds{
    FaultKind{214, "cudaErrorECCUncorrectable", "an error in its memory that ECC could not correct"},
    FaultKind{220, "cudaErrorNvlinkUncorrectable", "an NVLink error that could not be corrected"},
    FaultKind{226, "cudaErrorContained", "a bad access to another GPU's memory, or a hardware error"},
    FaultKind{700, "cudaErrorIllegalAddress", "an illegal memory access"},
    FaultKind{702, "cudaErrorLaunchTimeout", "a kernel that outlasted the driver's time limit"},
    FaultKind{710, "cudaErrorAssert", "a failed assert in a kernel"},
    FaultKind{714, "cudaErrorHardwareStackError", "a call stack that overflowed or was corrupted"},
    FaultKind{715, "cudaErrorIllegalInstruction", "an illegal instruction"},
    FaultKind{716, "cudaErrorMisalignedAddress", "a misaligned address"},
    FaultKind{717, "cudaErrorInvalidAddressSpace", "an address in the wrong memory space"},
    FaultKind{718, "cudaErrorInvalidPc", "an invalid program counter"},
    FaultKind{719, "cudaErrorLaunchFailure", "an exception in a kernel"},
    FaultKind{721, "cudaErrorTensorMemoryLeak", "a kernel that left tensor memory allocated"},
};

/// The first kernel of each stream, in the order given. Those behind it have not started.
std::vector<UntimedWork> firstKernels(std::span<const UntimedWork> work) {
    std::vector<UntimedWork> first;
    std::set<Lane> streams;
    for (const UntimedWork& item : work) {
        if (item.operation.kind == EventKind::Kernel && streams.insert(item.lane).second) first.push_back(item);
    }
    return first;
}

}  // namespace

bool isGpuFault(std::uint32_t error) {
    return error != 0 && std::ranges::find(faultKinds, error, &FaultKind::error) != faultKinds.end();
}

std::string describeLaunch(const UntimedWork& kernel) {
    constexpr std::size_t longestName = 200;  // a template's can fill a screen
    std::string name = demangled(kernel.mangledName);
    if (name.size() > longestName) name = fmt::format("{:.{}}…", name, longestName);
    const auto& [grid, block] = std::pair(kernel.operation.grid, kernel.operation.block);
    return fmt::format("{} with grid {}×{}×{} and block {}×{}×{} on stream {}", name, grid[0], grid[1], grid[2],
                       block[0], block[1], block[2], kernel.lane.stream);
}

std::string describeFault(const GpuFault& fault, std::span<const UntimedWork> unfinished) {
    const FaultKind& kind = *std::ranges::find(faultKinds, fault.error, &FaultKind::error);
    std::string text = fmt::format("GPU fault: {} ({})", kind.meaning, kind.name);
    // The version goes, and the underscores that begin __cudaLaunchKernel stay.
    if (!fault.call.empty()) text += ", first returned by " + fault.call.substr(0, fault.call.find('_', 2));

    constexpr std::size_t maxNamed = 3;
    const std::vector<UntimedWork> suspects = firstKernels(unfinished);
    if (suspects.empty()) return text + ". No traced kernel was unfinished at the time";
    text += suspects.size() == 1 ? ". The probable cause is the first kernel that did not finish: "
                                 : ". The probable cause is one of the kernels that were first on their streams: ";
    for (std::size_t i = 0; i < std::min(suspects.size(), maxNamed); ++i)
        text += (i > 0 ? "; " : "") + describeLaunch(suspects[i]);
    if (suspects.size() > maxNamed) text += fmt::format("; and {} more", suspects.size() - maxNamed);
    return text;
}

}  // namespace warpglass::cupti
