#pragma once

#include <string>
#include <string_view>

// For this folder alone.

namespace warpglass {

/// As nsys's console cuts a long name.
inline bool isCutOff(std::string_view name) {
    return name.ends_with("…") || name.ends_with("...");
}

/// A template's arguments as a reader needs them. `list` is the text after the "<", and may be cut off.
///
/// Plain arguments stay as they are, but for their casts and namespaces. Libraries nest theirs hundreds of letters
/// deep, and bury the one name that says what the kernel does. Those give that name, then the types of the data, then
/// the numbers: "MulFunctor, BFloat16, 128, 4, …".
std::string shortArguments(std::string_view list);

}  // namespace warpglass
