#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "profiling/lines/line_table.h"

namespace warpglass::lines {

/// Samples of warps, by NVIDIA's name for what they waited for, such as "long_scoreboard".
using Stalls = std::map<std::string, std::int64_t>;

std::int64_t samplesIn(const Stalls& stalls);

/// Accesses to one kind of memory. The units are sectors of global memory, or wavefronts of shared memory.
struct Traffic {
    std::int64_t requests = 0;  ///< one for each warp that executes the instruction
    std::int64_t used = 0;
    std::int64_t ideal = 0;

    std::int64_t excess() const { return used - ideal; }
};

/// What some instructions did, by an exact count in one run.
struct Execution {
    std::int64_t warpInstructions = 0;
    std::int64_t threadInstructions = 0;
    Traffic global;
    Traffic shared;
    std::int64_t localSectors = 0;
};

struct InstructionProfile {
    std::string kernel;
    bool kernelUsesSharedMemory = true;
    std::vector<SourcePlace> places;  ///< its own line, and then its callers'
    Stalls stalls;
    Execution execution;
};

/// All but `ownSamples` includes the code that is inlined at the line.
struct LineProfile {
    std::string file;  ///< empty, with line 0, for the code that has no line in the variant's files
    int line = 0;
    Stalls stalls;
    std::int64_t ownSamples = 0;
    Execution execution;
    Traffic worstGlobal;  ///< of the one instruction that wastes most, which the line's mean would hide
    Traffic worstShared;

    void add(const LineProfile& other);
};

struct KernelLines {
    std::string kernel;
    bool usesSharedMemory = true;
    std::int64_t samples = 0;
    std::int64_t warpInstructions = 0;
    std::vector<LineProfile> lines;  ///< in the order of file and line
};

/// Adds the instructions to their lines in `files`, which are the ends of the compiler's paths. No other path is kept.
std::vector<KernelLines> sumByLine(std::span<const InstructionProfile> instructions,
                                   std::span<const std::string> files);

/// Adds one pass's figures to another's.
void merge(std::vector<KernelLines>& kernels, const std::vector<KernelLines>& more);

bool isLibraryHeader(const std::string& path);

/// Returns the one of `files` that the compiler's path names, or nothing.
std::string fileAmong(const std::string& path, std::span<const std::string> files);

}  // namespace warpglass::lines
