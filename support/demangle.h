#pragma once

#include <cstdlib>
#include <cxxabi.h>
#include <memory>
#include <string>

namespace warpglass {

/// Returns a C++ symbol as the source has it. Any other name stays, since a C name such as "f" would be read as a type.
inline std::string demangled(const std::string& name) {
    if (!name.starts_with("_Z")) return name;
    const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                           std::free);
    return text ? text.get() : name;
}

}  // namespace warpglass
