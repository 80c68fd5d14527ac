#pragma once

#include <string>
#include <string_view>

namespace warpglass {

/// "void demo::scale<float, 1>(float*, int)" gives "scale<float, 1>". Long template arguments become "<…>".
/// What is not a C++ name is left as it is.
std::string shortSymbol(std::string_view name);

/// That, cut off where it would crowd a sentence.
std::string briefSymbol(std::string_view name);

/// The name without template arguments: "scale". Tools spell those differently, so rows are matched by this.
std::string bareSymbol(std::string_view name);

}  // namespace warpglass
