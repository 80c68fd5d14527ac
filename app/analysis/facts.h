#pragma once

#include <string>
#include <vector>

#include "app/recording/recording.h"

namespace warpglass {

struct Fact {
    std::string label;
    std::string value;
};

/// What was run, and how: the parameters and options of an experiment, a program's command, or an opened file's name
/// and format. The recording must have started. What it does not say is left out.
std::vector<Fact> runFacts(const Recording& recording);

/// The hardware and the versions, likewise.
std::vector<Fact> machineFacts(const Recording& recording);

}  // namespace warpglass
