#pragma once

#include <string_view>

#include "app/lessons/lesson.h"

// The two places where a lesson names things for Warpglass and not for the room. Both throw UserError.

namespace warpglass {

/// One `name: value` line of a `run` block. The step's request has an experiment already, unless this line names it.
void applyRunLine(std::string_view line, Step& step);

/// What a step runs before its `run` block has said more.
Request plainRequest(std::string_view experiment);

/// The words after "Explain:".
Page parsePageHeading(std::string_view words, const Request& request);

}  // namespace warpglass
