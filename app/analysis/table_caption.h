#pragma once

#include <string>

#include "app/analysis/study.h"
#include "profiling/table/table.h"

namespace warpglass {

/// What a reader needs beside one of the study's tables: the experiment, the hardware, and what the charts call the
/// variants.
std::string tableCaption(const Study& study, const Table& table);

}  // namespace warpglass
