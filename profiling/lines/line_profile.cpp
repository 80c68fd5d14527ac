#include "profiling/lines/line_profile.h"

#include <algorithm>
#include <filesystem>
#include <tuple>

namespace warpglass::lines {
namespace {

void addTraffic(Traffic& sum, const Traffic& more) {
    sum = {sum.requests + more.requests, sum.used + more.used, sum.ideal + more.ideal};
}

KernelLines& kernelNamed(std::vector<KernelLines>& kernels, const std::string& name, bool usesSharedMemory) {
    const auto found = std::ranges::find(kernels, name, &KernelLines::kernel);
    return found != kernels.end() ? *found : kernels.emplace_back(KernelLines{name, usesSharedMemory});
}

void addLine(KernelLines& kernel, const LineProfile& line) {
    const auto placeOf = [](const LineProfile& one) { return std::tie(one.file, one.line); };
    const auto found = std::ranges::lower_bound(kernel.lines, placeOf(line), {}, placeOf);
    if (found != kernel.lines.end() && placeOf(*found) == placeOf(line)) return found->add(line);
    kernel.lines.insert(found, line);
}

}  // namespace

std::int64_t samplesIn(const Stalls& stalls) {
    std::int64_t sum = 0;
    for (const auto& [reason, samples] : stalls) sum += samples;
    return sum;
}

void LineProfile::add(const LineProfile& other) {
    for (const auto& [reason, samples] : other.stalls) stalls[reason] += samples;
    ownSamples += other.ownSamples;
    execution.warpInstructions += other.execution.warpInstructions;
    execution.threadInstructions += other.execution.threadInstructions;
    execution.localSectors += other.execution.localSectors;
    addTraffic(execution.global, other.execution.global);
    addTraffic(execution.shared, other.execution.shared);
    if (other.worstGlobal.excess() > worstGlobal.excess()) worstGlobal = other.worstGlobal;
    if (other.worstShared.excess() > worstShared.excess()) worstShared = other.worstShared;
}

bool isLibraryHeader(const std::string& path) {
    return ('/' + std::filesystem::path(path).lexically_normal().string()).find("/include/") != std::string::npos;
}

std::string fileAmong(const std::string& path, std::span<const std::string> files) {
    const std::string normal = '/' + std::filesystem::path(path).lexically_normal().string();
    // A library's header may have the same name as one of the user's.
    if (isLibraryHeader(path)) return "";
    const auto found =
        std::ranges::find_if(files, [&](const std::string& file) { return normal.ends_with('/' + file); });
    return found != files.end() ? *found : "";
}

std::vector<KernelLines> sumByLine(std::span<const InstructionProfile> instructions,
                                   std::span<const std::string> files) {
    std::vector<KernelLines> kernels;
    std::map<std::string, std::string> fileOfPath;
    for (const InstructionProfile& instruction : instructions) {
        std::vector<SourcePlace> places;
        for (const auto& [path, line] : instruction.places) {
            const auto [known, isNew] = fileOfPath.try_emplace(path);
            if (isNew) known->second = fileAmong(path, files);
            const SourcePlace place{known->second, line};
            if (!place.file.empty() && std::ranges::find(places, place) == places.end()) places.push_back(place);
        }
        if (places.empty()) places.emplace_back();

        KernelLines& kernel = kernelNamed(kernels, instruction.kernel, instruction.kernelUsesSharedMemory);
        const Execution& execution = instruction.execution;
        const std::int64_t samples = samplesIn(instruction.stalls);
        kernel.samples += samples;
        kernel.warpInstructions += execution.warpInstructions;
        for (const SourcePlace& place : places) {
            addLine(kernel, {place.file, place.line, instruction.stalls, &place == places.data() ? samples : 0,
                             execution, execution.global, execution.shared});
        }
    }
    return kernels;
}

void merge(std::vector<KernelLines>& kernels, const std::vector<KernelLines>& more) {
    for (const KernelLines& other : more) {
        KernelLines& kernel = kernelNamed(kernels, other.kernel, other.usesSharedMemory);
        kernel.samples += other.samples;
        kernel.warpInstructions += other.warpInstructions;
        for (const LineProfile& line : other.lines) addLine(kernel, line);
    }
}

}  // namespace warpglass::lines
