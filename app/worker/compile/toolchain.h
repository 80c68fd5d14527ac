#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "gpu/workbench/build_unit.h"

namespace warpglass::worker {

/// The file that a compiler's command reads, and the one that it writes, in its working folder.
std::string wrapperFileOf(const workbench::BuildUnit& unit);
inline constexpr const char* libraryFile = ".library.so";

struct Compiler {
    std::vector<std::string> command;  ///< up to the flags of a unit
    std::string version;
    std::string architecture;
    std::string problem;  ///< why there is none, and how to get one
};

/// Each looks at its environment variable, then at the compiler that built Warpglass, and then on PATH.
Compiler findCppCompiler();

/// `computeCapability` is as in "9.0", or empty where there is no GPU.
Compiler findCudaCompiler(const std::string& computeCapability, bool withOwnInstructions);

/// Whether code uses what only sm_90a has. Other code is built for sm_90, since CUPTI counts nothing in sm_90a.
bool needsOwnInstructions(std::string_view code);

std::vector<std::string> compileCommand(const Compiler& compiler, const workbench::UserCode& code,
                                        const workbench::BuildUnit& unit);

/// Returns the first of these that is a program, by its path or on PATH, or nothing.
std::filesystem::path firstProgram(const std::vector<std::string>& candidates);

/// Returns what a command prints within a few seconds.
std::string outputOf(const std::vector<std::string>& command);

/// Returns nothing if there is none.
std::filesystem::path findNvcc();

}  // namespace warpglass::worker
