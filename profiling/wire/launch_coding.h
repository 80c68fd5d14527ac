#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "profiling/lines/line_profile.h"
#include "profiling/trace/counted_launch.h"

// How a profiled process sends its counters and its instructions' profiles to the worker. Neither form is saved.
// Decoding throws UserError.

namespace warpglass::wire {

std::string encodeLaunch(const CountedLaunch& launch);
CountedLaunch decodeLaunch(std::string_view bytes);

std::string encodeInstructions(std::span<const lines::InstructionProfile> instructions);
std::vector<lines::InstructionProfile> decodeInstructions(std::string_view bytes);

}  // namespace warpglass::wire
