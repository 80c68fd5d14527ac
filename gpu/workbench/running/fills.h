#pragma once

#include <cstddef>
#include <span>

#include "gpu/workbench/user_code.h"

namespace warpglass::workbench {

/// A loop over more elements than this is worth several threads.
inline constexpr std::int64_t manyElements = 500'000;

/// Fills an input as its `fill` says. Each seed gives other random values, and an odd one reverses the indices. Throws
/// Skip if a .npy file does not fit.
void fillArray(const UserCode& code, std::size_t argument, const ElementType& type, std::span<std::byte> array,
               int seed);

}  // namespace warpglass::workbench
