#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/analysis/study.h"
#include "app/cli/arguments.h"

namespace warpglass {

/// Splits each NAME=VALUES. Throws UserError.
std::map<std::string, std::string> splitSettings(const std::vector<std::string>& settings);

struct Selection {
    Study study;
    Filter filter;
    ExitStatus status;  ///< BadInput if a file was damaged, though what came before the damage is here
};

/// Opens the files, and warns of any that is incomplete. Throws UserError, also if no point is left.
Selection openSelection(const SelectionArguments& arguments);

}  // namespace warpglass
