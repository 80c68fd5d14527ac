#pragma once

#include <string>

#include "support/user_error.h"

namespace warpglass::testing {

/// The message that `attempt` is refused with, or "accepted".
template <class Error = UserError>
std::string refusal(const auto& attempt) {
    try {
        attempt();
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace warpglass::testing
