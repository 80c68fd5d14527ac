#pragma once

#include <array>
#include <regex.h>
#include <string>

#include "support/user_error.h"

namespace warpglass::inject {

/// A regular expression as `grep -E` reads it. std::regex would overflow a thread's stack on a long template name.
class KernelPattern {
public:
    /// Throws UserError.
    explicit KernelPattern(const std::string& pattern) {
        if (const int error = regcomp(&compiled_, pattern.c_str(), REG_EXTENDED | REG_NOSUB); error != 0) {
            std::array<char, 200> why{};
            regerror(error, &compiled_, why.data(), why.size());
            throw UserError("'{:.200}' is not a regular expression: {}", pattern, why.data());
        }
    }

    KernelPattern(const KernelPattern&) = delete;
    KernelPattern& operator=(const KernelPattern&) = delete;
    ~KernelPattern() { regfree(&compiled_); }

    bool isFoundIn(const std::string& name) const { return regexec(&compiled_, name.c_str(), 0, nullptr, 0) == 0; }

private:
    regex_t compiled_{};
};

}  // namespace warpglass::inject
