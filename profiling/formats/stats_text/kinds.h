#pragma once

#include <string>

#include "profiling/formats/stats_text/grids.h"

namespace warpglass::stats_text {

/// Which report a grid is: a table with that report's name, title and columns, and no rows. The names are last.
struct Kind {
    Table model;
    std::vector<std::optional<std::size_t>> places;  ///< where the grid has each of those columns
};

/// By its header, its rows, its title and the name of its file.
Kind kindOf(const Grid& grid, std::string_view fileName);

/// "[CUDA memcpy Host-to-Device]" for the "[CUDA memcpy HtoD]" of older releases. Other names stay.
std::string modernName(std::string name);

}  // namespace warpglass::stats_text
