#include "app/recording/recorder.h"

#include <map>
#include <system_error>
#include <utility>

#include "app/recording/masking.h"
#include "app/recording/outputs.h"
#include "app/recording/storage_paths.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

/// The points of `run` that `saved` lacks, or did not time.
Recording pointsBeyond(const Recording& saved, const Recording& run) {
    std::map<Point, bool> timed;
    for (const auto& point : saved.points()) timed[point->point] |= point->timed();
    return run.filtered([&](const RecordedPoint& point) {
        const auto found = timed.find(point.point);
        return found == timed.end() || (point.timed() && !found->second);
    });
}

}  // namespace

Recorder::Recorder(fs::path path) : path_(std::move(path)) {
    try {
        open();
        keepsOld_ = holdsOld_ && holdsMeasurement(path_);
    } catch (const UserError& error) {
        saveError_ = error.what();
    }
}

Recorder::Recorder(fs::path path, Recording earlier) : path_(std::move(path)), recording_(std::move(earlier)) {
    try {
        open();
        holdsOld_ ? catchUp() : replace(recording_.encoded());
    } catch (const UserError& error) {
        saveError_ = error.what();
    }
}

Recorder::~Recorder() {
    if (std::error_code ignored; !created_.empty()) fs::remove(created_, ignored);
}

void Recorder::open() {
    std::error_code ignored;
    if (path_.parent_path() == historyFolder()) requireWritableHistory();
    takesStandardOutput_ = isStandardOutput(path_);
    if (fs::is_fifo(path_, ignored) || fs::is_character_file(path_, ignored)) {
        file_ = FileHandle::open(path_, FileHandle::Access::Write);
        return;
    }
    // An empty file is written in place: a shell may have made it for `>`, in a folder that is closed to us.
    if (fs::file_size(path_, ignored) != 0 || isReadOnly(path_)) requireReplaceable(path_, FileKind::Recording);
    const bool existed = fs::exists(path_, ignored);
    lock();
    holdsOld_ = file_.size() > 0;
    if (!existed && !holdsOld_) created_ = fs::canonical(path_, ignored);
}

void Recorder::lock() {
    // Another run may have put a new file in its place between our opening and our locking it.
    do {
        file_ = FileHandle::open(path_, FileHandle::Access::Append);
        lockedOut_ = !file_.tryLock();
        if (lockedOut_) {
            throw UserError("Another run is writing {}. For a file of each rank's own, put %r in the name",
                            path_.string());
        }
    } while (!file_.isAt(path_));
}

/// Reads the file under the lock, and makes it and the recording agree.
void Recorder::catchUp() {
    OpenedRecording saved;
    if (holdsMeasurement(path_)) saved = readRecording(path_);
    if (saved.damaged) throw UserError("{} is damaged, and is left as it is", path_.string());
    if (!saved.recording.started()) return replace(recording_.encoded());

    const Recording beyond = pointsBeyond(saved.recording, recording_);
    recording_ = std::move(saved.recording);
    if (!beyond.points().empty()) {
        replace(recording_.encoded() + beyond.encoded().substr(wire::preamble().size()));
        recording_ = readRecording(path_).recording;
    } else if (!saved.warning.empty()) {
        replace(recording_.encoded());  // it may end within a frame
    }
    holdsOld_ = false;
    unsaved_.clear();
}

/// The new file is locked before it takes the old one's name, so the path is never without a lock.
void Recorder::replace(std::string_view bytes) {
    file_ = replaceFile(path_, [&](const FileHandle& draft, const fs::path&) {
        draft.tryLock();
        draft.writeAll(bytes);
    });
    holdsOld_ = false;
    created_.clear();
    unsaved_.clear();
}

void Recorder::add(Message message, std::string_view frame) {
    if (std::holds_alternative<Progress>(message) || std::holds_alternative<ProgramOutput>(message)) return;
    const std::string masked = maskSecrets(message) ? encode(message) : "";
    const bool measures = isMeasurement(message);
    if (!masked.empty()) frame = masked;
    if (const auto* const batch = std::get_if<Batch>(&message);
        batch != nullptr && activitySink_ && recording_.isProgram()) {
        activitySink_(*batch);
    } else {
        recording_.add(std::move(message), frame);
    }
    keepsOld_ &= !measures;
    if (recording_.started() && saveError_.empty()) save(frame);
}

void Recorder::save(std::string_view frame) {
    unsaved_ += frame;
    if (keepsOld_) return;
    try {
        if (holdsOld_) return replace(unsaved_);
        file_.writeAll(unsaved_);
        unsaved_.clear();
        created_.clear();
    } catch (const std::system_error& error) {
        saveError_ = fmt::format("Cannot write {}: {}", path_.string(), error.code().message());
    } catch (const UserError& error) {
        saveError_ = error.what();
    }
}

}  // namespace warpglass
