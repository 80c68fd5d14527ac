#pragma once

#include <functional>
#include <list>
#include <map>
#include <poll.h>
#include <set>

#include "app/recording/messages.h"
#include "app/worker/profile/kernel_profiles.h"
#include "profiling/inject/protocol.h"
#include "support/posix/files.h"

namespace warpglass::worker {

/// Takes a message, with the frame that holds it.
using MessageSink = std::function<void(Message, std::string_view frame)>;

/// Encodes the message, and gives it to the sink.
void passTo(const MessageSink& sink, Message message);

/// Where traced processes send their activity: a socket, in a folder that only this user can enter.
class TraceSocket {
public:
    /// The sink gets batches, counters, lines and notices. Throws UserError.
    explicit TraceSocket(MessageSink sink);

    const std::filesystem::path& path() const { return path_; }

    /// Appends the descriptors to poll for more activity.
    void watch(std::vector<pollfd>& streams) const;

    /// Passes on what has arrived. Does not wait.
    void read();

    /// Whether no process is connected.
    bool idle() const { return processes_.empty(); }

    /// Signals every connected process, even one that has left the program's process group.
    void signalAll(int number) const;

    /// The processes notice within 40 ms.
    void setPaused(bool paused) const;

    bool cudaStarted() const { return cudaStarted_; }
    bool gpuFaulted() const { return gpuFaulted_; }

    /// Returns sentences on what the trace lacks, besides those that the processes sent themselves.
    std::vector<std::string> shortcomings() const;

private:
    struct Process {
        FileHandle connection;
        std::string unread;
        std::string name;      ///< of the connection
        std::uint32_t id = 0;  ///< the process ID, as the process itself sees it
        bool saidGoodbye = false;
        std::map<inject::Signal, std::string> latest;  ///< payloads used only once the stream has ended
    };

    bool readFrom(Process& process);
    void feed(Process& process, std::string_view bytes);
    void finish(const Process& process);
    void passBatch(const std::string& payload);
    void notify(const std::string& text);

    MessageSink sink_;
    PrivateFolder folder_;
    std::filesystem::path path_;
    FileHandle listener_;
    std::list<Process> processes_;
    std::set<std::string> notices_;
    bool cudaStarted_ = false;
    bool gpuFaulted_ = false;
    std::size_t cutOff_ = 0;
    Losses losses_;
    ProgramSources sources_;
};

}  // namespace warpglass::worker
