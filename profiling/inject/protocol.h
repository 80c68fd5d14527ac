#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

// How a traced process speaks to the worker: a preamble and frames, on a connection of its own to the worker's socket.

namespace warpglass::inject {

/// Holds the path of the worker's socket.
inline constexpr const char* socketVariable = "WARPGLASS_SOCKET";

/// The type of a frame.
enum class Signal : std::uint8_t {
    Hello = 1,        ///< the process id, in decimal
    CudaStarted = 2,  ///< empty
    Activity = 3,     ///< a batch; numbered as in a recording, which takes the frame as it is
    Problem = 4,      ///< a sentence that says why activity is missing
    Goodbye = 5,      ///< empty; nothing is left in the process
};

/// Where a process leaves the end of its stream, if the worker is not reading when it exits.
inline std::filesystem::path remainderPath(const std::filesystem::path& socket, std::uint32_t process) {
    return socket.parent_path() / (std::to_string(process) + ".rest");
}

}  // namespace warpglass::inject
