#include "app/worker/profile/trace_socket.h"

#include <charconv>
#include <csignal>
#include <fcntl.h>
#include <sys/socket.h>

#include "profiling/table/units.h"
#include "profiling/wire/activity_coding.h"
#include "profiling/wire/launch_coding.h"
#include "profiling/wire/packing.h"
#include "support/posix/local_socket.h"
#include "support/user_error.h"

namespace warpglass::worker {
namespace {

using inject::Signal;
using wire::batchFrameType;

static_assert(std::is_same_v<std::variant_alternative_t<batchFrameType - 1, Message>, Batch>);

/// A socket's path is short, and a job scheduler's TMPDIR may not be.
std::filesystem::path socketParent() {
    constexpr std::size_t ownBytes = 30;
    std::error_code error;
    const std::filesystem::path chosen = std::filesystem::temp_directory_path(error);
    return chosen.is_absolute() && chosen.native().size() + ownBytes <= maxSocketPathBytes ? chosen : "/tmp";
}

}  // namespace

void passTo(const MessageSink& sink, Message message) {
    const std::string frame = encode(message);
    sink(std::move(message), frame);
}

TraceSocket::TraceSocket(MessageSink sink)
    : sink_(std::move(sink)), folder_(socketParent()), path_(folder_.path() / "socket"), listener_(listenAt(path_)) {}

void TraceSocket::watch(std::vector<pollfd>& streams) const {
    streams.push_back({listener_.get(), POLLIN, 0});
    for (const Process& process : processes_) streams.push_back({process.connection.get(), POLLIN, 0});
}

void TraceSocket::read() {
    while (FileHandle connection = acceptFrom(listener_)) processes_.push_back({std::move(connection)});
    processes_.remove_if([&](Process& process) {
        try {
            return process.connection.readable() && !readFrom(process);
        } catch (const std::runtime_error& error) {
            notify(fmt::format("The activity of process {} is missing from here on: its stream {}", process.id,
                               error.what()));
            return true;
        }
    });
}

/// False at the end of the stream.
bool TraceSocket::readFrom(Process& process) {
    if (const std::string bytes = process.connection.readSome(); !bytes.empty()) {
        feed(process, bytes);
        return true;
    }
    const std::filesystem::path remainder = inject::remainderPath(path_, process.name);
    if (!process.saidGoodbye && std::filesystem::exists(remainder)) {
        const FileHandle file = FileHandle::open(remainder, O_RDONLY);
        std::filesystem::remove(remainder);
        for (std::string bytes; !(bytes = file.readSome()).empty();) feed(process, bytes);
    }
    finish(process);
    return false;
}

void TraceSocket::finish(const Process& process) {
    if (!process.saidGoodbye) ++cutOff_;
    for (const auto& [signal, payload] : process.latest) {
        if (!payload.empty()) signal == Signal::UnfinishedNote ? notify(payload) : passBatch(payload);
    }
}

void TraceSocket::feed(Process& process, std::string_view bytes) {
    process.unread += bytes;
    while (std::optional<inject::Packet> packet = inject::takePacket(process.unread)) {
        auto& [signal, payload] = *packet;
        switch (signal) {
        case Signal::Hello:
            std::from_chars(payload.data(), payload.data() + payload.size(), process.id);
            process.name = payload;
            process.saidGoodbye = false;
            break;
        case Signal::CudaStarted: cudaStarted_ = true; break;
        case Signal::Activity: passBatch(payload); break;
        case Signal::Counters: passTo(sink_, withFigures(wire::decodeLaunch(payload))); break;
        case Signal::Instructions: passTo(sink_, sources_.linesOf(wire::decodeInstructions(payload))); break;
        case Signal::GpuFault: gpuFaulted_ = true; [[fallthrough]];
        case Signal::Problem: notify(payload); break;
        case Signal::Goodbye: process.saidGoodbye = true; break;
        case Signal::OpenRanges:
        case Signal::UnfinishedWork:
        case Signal::UnfinishedNote: process.latest[signal] = std::move(payload); break;
        }
    }
}

void TraceSocket::passBatch(const std::string& payload) {
    Batch batch = wire::decodeBatch(payload);
    losses_ += batch.losses;
    sink_(std::move(batch), wire::encodeFrame(batchFrameType, payload));
}

void TraceSocket::setPaused(bool paused) const {
    if (paused) FileHandle::open(inject::pauseFlagPath(path_), O_WRONLY | O_CREAT);
    if (!paused) std::filesystem::remove(inject::pauseFlagPath(path_));
}

/// Every rank of a job has the same problem, and it is told once.
void TraceSocket::notify(const std::string& text) {
    if (notices_.insert(text).second) passTo(sink_, Notice{text});
}

void TraceSocket::signalAll(int number) const {
    for (const Process& process : processes_) {
        ucred peer{};
        socklen_t size = sizeof peer;
        if (getsockopt(process.connection.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.pid > 0 &&
            static_cast<std::uint32_t>(peer.pid) == process.id) {
            kill(peer.pid, number);
        }
    }
}

std::vector<std::string> TraceSocket::shortcomings() const {
    std::vector<std::string> sentences;
    const auto tell = [&](std::size_t count, std::string_view sentence) {
        if (count > 0) sentences.push_back(fmt::format("{}: {}", sentence, readableCount(static_cast<int64_t>(count))));
    };
    tell(cutOff_, "Processes that ended with no warning, as by SIGKILL, and whose last moments may be missing");
    tell(processes_.size(), "Processes that were still running when the recording ended");
    tell(losses_.dropped, "Records that were lost for lack of room");
    tell(losses_.unfinished, "GPU operations with no measured time, because CUPTI did not see them finish");
    if (losses_.countUnknown) sentences.emplace_back("CUPTI could not say whether it dropped records");
    return sentences;
}

}  // namespace warpglass::worker
