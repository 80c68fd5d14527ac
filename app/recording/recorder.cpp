#include "app/recording/recorder.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <system_error>
#include <unistd.h>

#include "support/user_error.h"

namespace warpglass {

Recorder::Recorder(std::filesystem::path path, Recording earlier)
    : path_(std::move(path)), recording_(std::move(earlier)) {
    createdFile_ = access(path_.c_str(), F_OK) != 0;
    try {
        if (recording_.started()) writeWholeFile(path_, recording_.encoded());
        file_ = FileHandle::open(path_, O_WRONLY | O_CREAT | O_APPEND);
        // A file system with no locks answers otherwise, and the run goes on.
        if (std::error_code ignored; std::filesystem::is_regular_file(path_, ignored) &&
                                     flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            createdFile_ = false;
            throw UserError("Another run is writing {}. For a file of each rank's own, put %r in the name",
                            path_.string());
        }
        begun_ = recording_.started();
    } catch (const UserError& error) {
        saveError_ = error.what();
    }
}

Recorder::~Recorder() {
    if (createdFile_ && !begun_) unlink(path_.c_str());
}

void Recorder::add(Message message, std::string_view frame) {
    if (std::holds_alternative<Progress>(message) || std::holds_alternative<ProgramOutput>(message)) return;
    recording_.add(std::move(message));
    if (recording_.started() && saveError_.empty()) save(frame);
}

void Recorder::save(std::string_view frame) {
    try {
        if (!begun_) {
            if (std::filesystem::is_regular_file(path_)) std::filesystem::resize_file(path_, 0);
            file_.writeAll(preamble());
        }
        file_.writeAll(frame);
        begun_ = true;
    } catch (const std::system_error& error) {
        saveError_ = fmt::format("Cannot write {}: {}", path_.string(), error.code().message());
    }
}

}  // namespace warpglass
