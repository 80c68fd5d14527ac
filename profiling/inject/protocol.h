#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "profiling/wire/frame.h"

// The protocol from a traced process to the worker: packets, on a connection of its own to the worker's socket. They
// are not a recording's frames, because compressing those would need libraries that the program may have other versions
// of.

namespace warpglass::inject {

/// Holds the path of the worker's socket.
inline constexpr const char* socketVariable = "WARPGLASS_SOCKET";

/// The type of a packet.
enum class Signal : std::uint8_t {
    Hello = 1,     ///< the connection's name: the process id, a dash, and a number that an exec does not keep
    CudaStarted,   ///< empty
    Activity,      ///< a batch
    Problem,       ///< a sentence that says why activity is missing
    GpuFault,      ///< a sentence that describes the fault
    Counters,      ///< of one launch
    Instructions,  ///< the samples and counts of one kernel
    Goodbye,       ///< empty; nothing is left in the process, unless another Hello follows

    // The state to assume if the stream ends here, as it can at any time. Each replaces the previous one of its type.
    OpenRanges,      ///< a batch, or empty
    UnfinishedWork,  ///< a batch, or empty
    UnfinishedNote,  ///< a sentence, or empty
};

struct Packet {
    Signal signal;
    std::string payload;
};

struct PacketHeader {
    std::uint32_t signal;
    std::uint32_t payloadBytes;
};

inline std::string encodePacket(Signal signal, std::string_view payload) {
    if (payload.size() > wire::maxPayloadBytes) throw std::runtime_error("a batch is too large for a recording");
    const PacketHeader header{static_cast<std::uint32_t>(signal), static_cast<std::uint32_t>(payload.size())};
    return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(payload);
}

/// Removes the first packet from the bytes, if all of it is there. Throws std::runtime_error if the header is invalid.
inline std::optional<Packet> takePacket(std::string& bytes) {
    PacketHeader header{};
    if (bytes.size() < sizeof header) return std::nullopt;
    std::memcpy(&header, bytes.data(), sizeof header);
    if (header.signal == 0 || header.signal > static_cast<std::uint32_t>(Signal::UnfinishedNote) ||
        header.payloadBytes > wire::maxPayloadBytes) {
        throw std::runtime_error("is damaged");
    }
    if (bytes.size() < sizeof header + header.payloadBytes) return std::nullopt;
    Packet packet{static_cast<Signal>(header.signal), bytes.substr(sizeof header, header.payloadBytes)};
    bytes.erase(0, sizeof header + header.payloadBytes);
    return packet;
}

/// A file that exists while the user has paused the recording.
inline std::filesystem::path pauseFlagPath(const std::filesystem::path& socket) {
    return socket.parent_path() / "paused";
}

/// Where a process leaves the end of its stream, if the worker is not reading when it exits.
inline std::filesystem::path remainderPath(const std::filesystem::path& socket, const std::string& connection) {
    return socket.parent_path() / std::filesystem::path(connection + ".rest").filename();
}

}  // namespace warpglass::inject
