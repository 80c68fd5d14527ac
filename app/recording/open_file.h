#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "app/recording/recording.h"
#include "profiling/formats/common/imported.h"

// Opens any supported file as a Recording. Another tool's file becomes the recording of a program.

namespace warpglass {

/// Whether the file is a Warpglass recording, judging by its first bytes. Throws UserError.
bool isRecordingFile(const std::filesystem::path& path);

/// Only a recording is passed to `soFar`: the times of another tool's file are known at its end. Throws UserError or
/// ReadCancelled.
OpenedRecording openFile(const std::filesystem::path& path, const formats::ReadProgress& progress = {},
                         const ReadSoFar& soFar = {});

/// Opens one of several files. One that is there but cannot be read, as a rank's that crashed or used no GPU, gives
/// none, and adds its cause to `refusals`. Throws UserError or ReadCancelled.
std::optional<OpenedRecording> openAmongOthers(const std::filesystem::path& path, std::vector<std::string>& refusals,
                                               const formats::ReadProgress& progress, const ReadSoFar& soFar = {});

/// Returns a warning of the files that were left out. Throws a UserError with the first cause if that is all of them.
std::string leftOutWarning(const std::vector<std::string>& refusals, std::size_t fileCount);

/// Merges several files into one program's recording: a trace per rank, or a file per table. Throws ReadCancelled or
/// UserError, also for an experiment's recording.
OpenedRecording openAsOne(std::span<const std::filesystem::path> paths, const formats::ReadProgress& progress = {});

/// `name` is the file's, and stands in place of a program's command.
OpenedRecording recordingOf(formats::Imported imported, const std::string& name);

}  // namespace warpglass
