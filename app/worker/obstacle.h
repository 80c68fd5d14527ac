#pragma once

#include <string>
#include <string_view>

#include "app/worker/target.h"

// Reads what a launcher printed.

namespace warpglass {

struct Obstacle {
    std::string reason;        ///< with what to do; it names no host and no user
    std::string launcherSaid;  ///< the lines that show it
};

/// Why no worker started.
Obstacle launchObstacle(const Target& target, std::string_view transcript);

/// Why a worker that had started is gone. `symptom` is how that was noticed.
Obstacle lossObstacle(std::string_view transcript, const std::string& symptom);

/// Whether the transcript ends in a question for a person, such as "Password:".
bool endsInPrompt(std::string_view transcript);

/// The last lines that have words in them, as one line that is safe to show.
std::string lastLines(std::string_view transcript, std::size_t count);

inline constexpr const char* olderWorkerAdvice =
    "The worker there is of an older release: it lacks the newer experiments and options, and does not leave when its "
    "link goes silent. Update the source there, and run scripts/build-worker";

}  // namespace warpglass
