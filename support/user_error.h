#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace warpglass {

/// A bad argument or file. Its message is one line that names the cause, fit to show as it is.
class UserError : public std::runtime_error {
public:
    template <class... Args>
    explicit UserError(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace warpglass
