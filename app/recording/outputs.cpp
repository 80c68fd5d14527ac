#include "app/recording/outputs.h"

#include <algorithm>
#include <optional>
#include <system_error>

#include "app/recording/storage_paths.h"
#include "profiling/formats/nsys/database.h"
#include "support/posix/files.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// A recorded lesson begins as a recording does.
bool isRecordedLesson(std::string_view head) {
    const std::size_t typeAt = wire::preamble().size() + sizeof(std::uint32_t);
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(head[at]); };
    return wire::beginsAsRecording(head) && head.size() >= typeAt + 2 &&
           byte(typeAt) + 256 * byte(typeAt + 1) == lessonTextFrame;
}

/// Release 0.1 did not sign its pictures. They are 8-bit RGB, with no chunk before the pixels but the resolution.
bool isOurPng(std::string_view head) {
    if (!head.starts_with("\x89PNG") || head.size() < 62) return false;
    return has(head, "tEXtSoftware\0Warpglass"sv) ||
           (head.substr(24, 2) == "\x08\x02" && head.substr(37, 4) == "pHYs" && head.substr(58, 4) == "IDAT");
}

bool isOurPdf(std::string_view head) {
    return head.starts_with("%PDF") && has(head, "/Creator (\xFE\xFF\0W\0a\0r\0p\0g\0l\0a\0s\0s)"sv);
}

bool isOurPage(const fs::path& path) {
    // The footer stands after the pictures, and before a short script.
    constexpr std::int64_t tailBytes = 60'000;
    const FileHandle file = FileHandle::open(path);
    file.seekFromEnd(tailBytes);
    return has(file.readSome(), "<footer>Made with Warpglass ");
}

bool isOurDatabase(const fs::path& path) {
    try {
        formats::Database database(path, formats::Database::Use::Read);
        std::optional<formats::Statement> facts = database.select("META_DATA_EXPORT", {"name", "value"});
        while (facts && facts->step()) {
            if (facts->text(0) == "EXPORT_PRODUCT_NAME") return facts->text(1) == "Warpglass";
        }
        return false;
    } catch (const formats::DatabaseError&) {
        return false;
    }
}

}  // namespace

void requireReplaceable(const fs::path& path, std::string_view kindName,
                        const std::function<bool(std::string_view)>& isOurs) {
    requireWritable(path);
    if (std::error_code missing; fs::file_size(path, missing) == 0 || missing) return;
    if (!isOurs(FileHandle::open(path).readSome())) {
        throw UserError("{} exists, and is not {} that Warpglass wrote. Name another output, or delete it first",
                        path.string(), kindName);
    }
}

void requireReplaceable(const fs::path& path, FileKind kind) {
    switch (kind) {
    case FileKind::Recording:
        return requireReplaceable(path, "a recording", [](std::string_view head) {
            return wire::beginsAsRecording(head) && !isRecordedLesson(head);
        });
    case FileKind::Lesson: return requireReplaceable(path, "a recorded lesson", isRecordedLesson);
    case FileKind::Png: return requireReplaceable(path, "a PNG picture", isOurPng);
    case FileKind::Pdf: return requireReplaceable(path, "a PDF picture", isOurPdf);
    case FileKind::WebPage:
        return requireReplaceable(path, "a web report", [&](std::string_view) { return isOurPage(path); });
    case FileKind::PerfettoTrace:
        return requireReplaceable(path, "a trace", [](std::string_view head) {
            return head.starts_with(R"({"displayTimeUnit":"ns","baseTimeNanoseconds":)");
        });
    case FileKind::NsysDatabase:
        return requireReplaceable(path, "a database", [&](std::string_view) { return isOurDatabase(path); });
    }
}

FileKind pictureKind(const fs::path& path) {
    return extensionOf(path) == ".pdf" ? FileKind::Pdf : FileKind::Png;
}

bool isMeasurement(const Message& message) {
    const auto* const result = std::get_if<PointResult>(&message);
    const auto* const batch = std::get_if<Batch>(&message);
    return (result != nullptr && result->timed()) || (batch != nullptr && !batch->events.empty()) ||
           std::holds_alternative<CountedLaunch>(message);
}

bool holdsMeasurement(const fs::path& path) {
    try {
        const FileHandle file = FileHandle::open(path);
        wire::FrameReader reader;
        for (std::string bytes; !(bytes = file.readSome()).empty();) {
            reader.feed(bytes);
            while (const std::optional<wire::Frame> frame = reader.next()) {
                if (const std::optional<Message> message = decode(*frame); message && isMeasurement(*message))
                    return true;
            }
        }
        return false;
    } catch (const std::runtime_error&) {
        return true;
    }
}

void writeRecording(const Recording& recording, const fs::path& path) {
    writeWholeFile(path, [&](const FileHandle& file, const fs::path&) {
        recording.encodeTo([&](std::string_view bytes) { file.writeAll(bytes); });
    });
}

void exportRecording(const Recording& recording, const fs::path& path) {
    requireReplaceable(path, FileKind::Recording);
    const bool measured = recording.trace().eventCount() > 0 || recording.countedLaunches() != nullptr ||
                          std::ranges::any_of(recording.points(), [](const auto& point) { return point->timed(); });
    if (!measured && fs::exists(path) && holdsMeasurement(path))
        throw UserError("There is no measurement to export, so {} keeps its earlier recording", path.string());
    writeRecording(recording, path);
}

}  // namespace warpglass
