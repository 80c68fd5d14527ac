#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "profiling/formats/common/imported.h"

namespace warpglass::formats::pytorch {

/// What one element of traceEvents says.
struct ParsedEvent {
    enum class Is : std::uint8_t {
        Work,
        Other,    ///< of no use to any report
        Foreign,  ///< may be work, of a category or a form that is not read
        Broken,
    };

    Is is = Is::Other;
    Operation operation;  ///< with no name yet
    std::string_view name;
    std::string_view category;
    std::string_view pid;  ///< as it is written
    Lane lane;
    bool knowsProcess = true;  ///< false for GPU work that gives only its device, as its "pid"
    std::int64_t startNs = 0;
    std::int64_t endNs = 0;
    std::uint32_t correlation = 0;
};

/// Parses the values that a JsonSplitter gives. It may change them, and its result is valid until its next call.
class Parser {
public:
    Parser();
    ~Parser();

    /// An event that is damaged is Other, and not Broken, if what can be read of it shows that it is of no use.
    ParsedEvent event(std::span<char> json);

    /// Parses the GPUs in deviceProperties, as far as they can be read.
    std::vector<ImportedGpu> gpus(std::span<char> json);

    /// Parses the rank and the number of ranks in distributedInfo, as far as they can be read.
    void readRank(std::span<char> json, ProcessFacts& facts);

private:
    struct Json;
    std::unique_ptr<Json> json_;
};

}  // namespace warpglass::formats::pytorch
