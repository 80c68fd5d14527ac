#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "app/recording/recording.h"

// An output replaces only a file of its own kind that Warpglass wrote, which is judged by content and never by name.
// Whatever writes to a path that no dialog has confirmed asks here first. Tables are in
// app/analysis/reports/table_files.h.

namespace warpglass {

enum class FileKind : std::uint8_t { Recording, Lesson, Png, Pdf, WebPage, PerfettoTrace, NsysDatabase };

/// The type of a recorded lesson's first frame, which holds its text. It is well above Message's frame types.
inline constexpr std::uint16_t lessonTextFrame = 1000;

/// Throws UserError unless the path is writable and is missing, empty, or a Warpglass file of this kind.
void requireReplaceable(const std::filesystem::path& path, FileKind kind);

/// An overload for a kind that is named in words, such as "a CSV table". `isOurs` gets the old file's first 64 KiB.
void requireReplaceable(const std::filesystem::path& path, std::string_view kindName,
                        const std::function<bool(std::string_view head)>& isOurs);

/// PNG or PDF, by the extension.
FileKind pictureKind(const std::filesystem::path& path);

/// Whether the message is a timed point, a batch with any event, or a counted launch.
bool isMeasurement(const Message& message);

/// Whether a recording holds any measurement. It reads no further than the first. An unreadable file counts as holding
/// one.
bool holdsMeasurement(const std::filesystem::path& path);

/// Writes a recording a frame at a time. The caller must check the old file's contents. Throws UserError.
void writeRecording(const Recording& recording, const std::filesystem::path& path);

/// Throws UserError as requireReplaceable() does, or if a recording with no measurement would replace one that has.
void exportRecording(const Recording& recording, const std::filesystem::path& path);

}  // namespace warpglass
