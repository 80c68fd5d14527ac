#include "app/lessons/lesson_file.h"

#include <algorithm>
#include <optional>
#include <set>
#include <system_error>

#include "app/recording/outputs.h"
#include "app/recording/storage_paths.h"
#include "gpu/workbench/folder_files.h"
#include "support/ascii.h"
#include "support/find_by_name.h"
#include "support/posix/files.h"

namespace warpglass::lessons {
namespace {

namespace fs = std::filesystem;

/// Holds a picture's name, a zero byte, and its file.
constexpr std::uint16_t pictureFrame = lessonTextFrame + 1;

constexpr std::size_t maxRecordedBytes = std::size_t{1} << 30;

/// Stops soon after `most` bytes.
std::string readStart(const fs::path& path, std::size_t most) {
    const FileHandle file = FileHandle::open(path);
    std::string bytes;
    try {
        for (std::string more; bytes.size() <= most && !(more = file.readSome()).empty();) bytes += more;
    } catch (const std::system_error& error) {
        throw UserError("Cannot read {}: {}", path.string(), error.code().message());
    }
    return bytes;
}

/// The version that follows the magic is left to FrameReader.
bool isStream(std::string_view bytes) {
    return bytes.starts_with(wire::preamble().substr(0, 8));
}

/// Adds the runs up to any damage, and gives the text.
std::string readRecorded(const fs::path& path, OpenedLesson& opened, Pictures& pictures) {
    wire::FrameReader reader;
    const std::string bytes = readStart(path, maxRecordedBytes);
    if (bytes.size() > maxRecordedBytes)
        throw UserError("{} is larger than a recorded lesson may be, 1 GiB", path.string());
    reader.feed(bytes);
    std::optional<std::string> text;
    try {
        const std::optional<wire::Frame> first = reader.next();
        if (!first || first->type != lessonTextFrame) throw UserError("is no recorded lesson");
        text = first->payload();
        Recording run;
        while (const std::optional<wire::Frame> frame = reader.next()) {
            if (frame->type == pictureFrame) {
                const std::string payload = frame->payload();
                const std::size_t end = payload.find('\0');
                if (end != std::string::npos) pictures[payload.substr(0, end)] = payload.substr(end + 1);
            }
            if (std::optional<Message> message = decode(*frame)) run.add(std::move(*message));
            if (!run.ending()) continue;
            if (!run.started() || run.isProgram()) throw UserError("holds a run that is not of an experiment");
            opened.own.add(std::make_shared<const Recording>(std::exchange(run, {})));
        }
        if (run.started() || reader.midFrame()) throw UserError("is cut off");
    } catch (const UserError& error) {
        if (!text) throw UserError("{} {}", path.string(), error.what());
        opened.warning =
            fmt::format("{} {}. Runs read before that: {}.", path.string(), error.what(), opened.own.all().size());
    }
    return *text;
}

/// A Markdown lesson's folder is on disk beside it, and a recorded lesson's is in its runs.
std::shared_ptr<const Experiment> loadFolder(const OpenedLesson& opened, bool isRecorded, const Catalogue& catalogue,
                                             const std::string& path) {
    const fs::path folder = fs::absolute(opened.path).parent_path() / path;
    const std::string name = workbench::nameOfFolder(catalogue, folder);
    if (!isRecorded) {
        if (workbench::isExperimentFolder(folder))
            return std::make_shared<Experiment>(
                workbench::loadUserCode(catalogue, workbench::locate(catalogue, folder)).experiment);
        if (contains(path, '/'))
            throw UserError("There is no {} in '{}', from the lesson's own folder", workbench::specFile, path);
        return nullptr;
    }
    // The lesson's own folder may have another name where it is opened.
    const bool isOwnFolder = (fs::path(path) / "").lexically_normal() == ".";
    for (const auto& run : opened.own.all()) {
        const Descriptor& descriptor = run->descriptor();
        if (!descriptor.files.contains(workbench::specFile) || (descriptor.name != name && !isOwnFolder)) continue;
        return std::make_shared<Experiment>(
            workbench::userCodeOf(catalogue, descriptor.name, usersFiles(descriptor)).experiment);
    }
    return nullptr;
}

}  // namespace

OpenedLesson openLesson(const fs::path& path, const Catalogue& catalogue) {
    OpenedLesson opened{path};
    const std::string start = readStart(path, maxLessonBytes);
    Pictures recorded;
    opened.markdown = isStream(start) ? readRecorded(path, opened, recorded) : start;
    const auto picture = [&](const std::string& name) {
        if (!isStream(start)) return readPicture(path.parent_path(), name);
        if (!recorded.contains(name)) throw UserError("This recorded lesson lacks its picture '{}'", name);
        return recorded.at(name);
    };
    std::map<std::string, std::shared_ptr<const Experiment>> folders;
    const auto folder = [&](const std::string& name) {
        if (!folders.contains(name)) folders.emplace(name, loadFolder(opened, isStream(start), catalogue, name));
        return folders.at(name);
    };
    opened.lesson = parseLesson(opened.markdown, path.string(), catalogue, picture, folder);

    const fs::path beside = fs::path(path).replace_extension(recordedLessonExtension);
    if (std::error_code ignored; !isStream(start) && beside != path && fs::exists(beside, ignored)) {
        try {
            readRecorded(beside, opened, recorded);
        } catch (const UserError& error) {
            opened.warning = fmt::format("{}.", error.what());
        }
    }

    opened.usable = opened.own;
    std::set<std::string> experiments;
    for (const Step& step : opened.lesson.steps) {
        const std::optional<fs::path> demo = demoPath(step.request.experiment);
        if (demo && experiments.insert(step.request.experiment).second)
            opened.usable.add(std::make_shared<const Recording>(readRecording(*demo).recording));
    }
    return opened;
}

bool isLesson(const fs::path& path) {
    try {
        if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
        const std::string start = readStart(path, maxLessonBytes);
        if (!isStream(start)) {
            const std::string text = lowerCase(start);
            return text.find("```run") != std::string::npos || text.find("~~~run") != std::string::npos;
        }
        wire::FrameReader reader;
        reader.feed(start);
        const std::optional<wire::Frame> first = reader.next();
        return first && first->type == lessonTextFrame;
    } catch (const UserError&) {
        return false;
    }
}

std::string encodeLesson(std::string_view markdown, const RecordedRuns& runs, const Pictures& pictures) {
    std::string bytes = wire::preamble() + wire::encodeFrame(lessonTextFrame, markdown);
    for (const auto& [name, picture] : pictures)
        bytes += wire::encodeFrame(pictureFrame, std::string(name).append(1, '\0').append(picture));
    for (const auto& run : runs.all()) bytes += run->encoded().substr(wire::preamble().size());
    return bytes;
}

std::vector<ShippedLesson> shippedLessons() {
    std::vector<ShippedLesson> lessons;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(demoFolder().parent_path() / "lessons", ignored)) {
        if (entry.path().extension() != ".md") continue;
        // The number in "18-crossover.md" gives the order.
        const std::string stem = entry.path().stem();
        std::string text = readStart(entry.path(), 0);
        std::map<std::string, std::string> frontMatter = takeFrontMatter(text);
        const std::string_view heading = trimmed(text);
        lessons.push_back({stem.substr(stem.find('-') + 1),
                           std::string(trimmed(heading.substr(0, heading.find('\n')), "# ")), entry.path(),
                           frontMatter["topic"], frontMatter["needs"]});
    }
    std::ranges::sort(lessons, {}, &ShippedLesson::path);
    return lessons;
}

fs::path resolveLesson(const std::string& name) {
    if (std::error_code ignored; fs::is_regular_file(name, ignored)) return name;
    const std::vector<ShippedLesson> lessons = shippedLessons();
    if (const ShippedLesson* const lesson = findNamed(lessons, name)) return lesson->path;
    throw UserError("There is no file or lesson '{}'. The lessons are: {}", name, namesOf(lessons));
}

}  // namespace warpglass::lessons
