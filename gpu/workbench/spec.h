#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gpu/harness/descriptor.h"
#include "gpu/workbench/element_type.h"

namespace warpglass::workbench {

// What experiment.toml says. docs/adding-an-experiment.md gives the keys.

inline constexpr const char* specFile = "experiment.toml";

/// The column of results that `show_memory` adds.
inline constexpr const char* scratchOutput = "scratch_mb";

enum class Role : std::uint8_t { In, Out, InOut };

struct Argument {
    std::string name;
    std::string type;   ///< an element type, or a parameter whose values are element types
    std::string count;  ///< an expression; empty for a scalar
    std::string value;  ///< an expression, for a scalar
    Role role = Role::In;
    std::string fill = "uniform";
    std::optional<double> min;
    std::optional<double> max;
    bool pinned = false;  ///< a GPU variant gets it in the host's pinned memory

    bool isArray() const { return !count.empty(); }
    const ElementType& typeAt(const Settings& settings) const;

    /// Throws Skip if the count is below 1, or too large.
    std::int64_t countAt(const Settings& settings) const;

    /// Returns 0 for a scalar. Throws as countAt() does.
    std::size_t bytesAt(const Settings& settings) const {
        return isArray() ? countAt(settings) * typeAt(settings).bytes : 0;
    }
};

struct FolderParameter : Parameter {
    std::string macro;  ///< empty for a parameter that only reaches a variant as an argument
    std::int64_t multiple = 1;
    bool sizesArrays = false;
    bool isType = false;
};

struct Spec {
    std::string title;
    std::string question;
    std::string baseline;
    std::string bytes;  ///< an expression, or empty
    std::string flops;
    std::optional<double> tolerance;
    Clock clock = Clock::Events;
    std::vector<std::string> flags;
    std::vector<std::string> libraries;
    std::vector<Argument> arguments;
    std::vector<FolderParameter> parameters;  ///< in the file's order
    int baselineLine = 0;
    bool showsMemory = false;
    std::vector<std::pair<std::string, std::string>> labels;  ///< of variants by name, in the order to list them
    std::vector<Preset> presets;                              ///< with no variants if it is of them all
};

/// Throws a UserError that begins "experiment.toml:LINE: ".
Spec parseSpec(const std::string& toml);

}  // namespace warpglass::workbench
