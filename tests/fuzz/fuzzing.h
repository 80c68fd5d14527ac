#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "support/user_error.h"

// A parser passes if it accepts its input or throws UserError. Any other exception ends the fuzzer, as a crash does.

namespace warpglass::fuzzing {

inline std::string_view textOf(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// Whether the attempt was accepted.
bool accepted(const auto& attempt) {
    try {
        attempt();
        return true;
    } catch (const UserError&) {
        return false;
    }
}

inline void require(bool holds, const char* property) {
    if (holds) return;
    std::fprintf(stderr, "This does not hold: %s\n", property);
    std::abort();
}

}  // namespace warpglass::fuzzing
