#pragma once

#include "app/cli/arguments.h"
#include "app/recording/recording.h"

// Recordings of programs, which have no points to select from.

namespace warpglass {

/// Whether the first file is the recording of a program. Throws UserError if it cannot be read.
bool namesPrograms(const SelectionArguments& arguments);

struct OpenedPrograms {
    Recording recording;  ///< with the activity of all the files, as of the ranks of one job
    ExitStatus status = ExitStatus::Success;
};

/// Warns of all that is missing from them. Throws UserError.
OpenedPrograms openPrograms(const SelectionArguments& arguments);

/// One report, with all its rows. Throws UserError.
void saveProgramCsv(const std::string& report, const Recording& recording, const std::filesystem::path& path);

/// The exports that the worker has too: any run's events, and a program's .csv or .wglass file. No value for any other.
/// Throws UserError.
std::optional<ExitStatus> exportData(const ExportArguments& arguments);

/// Throws UserError if the output is one of the inputs.
void refuseToOverwrite(const SelectionArguments& inputs, const std::filesystem::path& output);

}  // namespace warpglass
