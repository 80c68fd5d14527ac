#include "app/worker/serve.h"

#include "app/worker/greeting.h"
#include "app/worker/served_profile.h"
#include "app/worker/sweep.h"

namespace warpglass {

void serve() {
    ParentChannel parent;
    // Every client speaks at once, unless its link died while we waited in a queue.
    parent.leaveAfterSilence(usualPatienceSeconds);
    for (bool first = true; !parent.parentGone();) {
        const std::optional<Message> message = parent.receive(std::chrono::seconds(1));
        if (!message) continue;
        const auto* const greeting = std::get_if<Greeting>(&*message);
        if (std::exchange(first, false)) parent.leaveAfterSilence(greeting != nullptr ? greeting->patienceSeconds : 0);
        if (greeting != nullptr) parent.send(Greeting{workerRevision});
        if (const auto* question = std::get_if<Describe>(&*message)) Sweep(parent).describe(*question);
        if (const auto* request = std::get_if<Request>(&*message)) Sweep(parent).run(*request);
        if (const auto* request = std::get_if<ProfileRequest>(&*message)) serveProfile(parent, *request);
    }
}

}  // namespace warpglass
