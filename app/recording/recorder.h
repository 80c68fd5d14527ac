#pragma once

#include <filesystem>
#include <string>

#include "app/recording/recording.h"
#include "support/files.h"

namespace warpglass {

/// Keeps a run in memory and on disk as it arrives. If the disk fails, the run goes on in memory.
class Recorder {
public:
    /// Goes on from `earlier`, if that has started. A file that is there already is kept until the run begins.
    explicit Recorder(std::filesystem::path path, Recording earlier = {});
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// `frame` is the message as it was sent, which may hold fields that only a later release knows.
    void add(Message message, std::string_view frame);
    void add(const Message& message) { add(message, encode(message)); }

    const Recording& recording() const { return recording_; }

    /// Empty while all has been saved.
    const std::string& saveError() const { return saveError_; }

private:
    void save(std::string_view frame);

    std::filesystem::path path_;
    Recording recording_;
    FileHandle file_;
    bool createdFile_ = false;
    bool begun_ = false;
    std::string saveError_;
};

}  // namespace warpglass
