#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/recording/messages.h"

namespace warpglass::worker {

/// Turns a launch's raw metrics into the figures that a file of Nsight Compute's gives.
CountedLaunch withFigures(CountedLaunch launch);

/// Sums a program's instructions by source line, and reads the source files where the program runs.
class ProgramSources {
public:
    /// A larger file's lines are reported without their text.
    static constexpr std::size_t maxFileBytes = std::size_t{1} << 20;

    /// Each file's text is given only once.
    ProgramLines linesOf(std::vector<lines::InstructionProfile> instructions);

private:
    std::string nameFor(const std::string& path, Sources& newFiles);

    std::map<std::string, std::string> nameOfPath_;
    std::vector<std::string> names_;
};

}  // namespace warpglass::worker
