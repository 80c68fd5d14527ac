#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "profiling/formats/imported.h"
#include "profiling/formats/stats_text/headings.h"

namespace warpglass::stats_text {

/// Each is the letter that stands between cells.
enum class Layout : char { Console = ' ', Bars = '|', Tabs = '\t', Semicolons = ';', Commas = ',' };

/// The cells of one report, as they were written.
struct Grid {
    Layout layout = Layout::Commas;
    std::string title;  ///< the last lines of text above it, in lower case
    std::vector<Heading> headings;

    /// Each has a cell for every heading. Any line under the header that has a digit and enough cells is here, and a
    /// row that was cut short is left empty.
    std::vector<std::vector<std::string>> rows;
};

struct Grids {
    std::vector<Grid> reports;
    std::size_t others = 0;  ///< tables of times or sizes whose header is of no report that we know
};

/// Finds the reports amid whatever else was printed. Throws ReadCancelled or UserError.
Grids gridsIn(std::string_view text, const ReadProgress& progress);

}  // namespace warpglass::stats_text
