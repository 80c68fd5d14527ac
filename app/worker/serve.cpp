#include "app/worker/serve.h"

#include "app/worker/served_profile.h"
#include "app/worker/sweep.h"

namespace warpglass {

void serve() {
    ParentChannel parent;
    while (!parent.parentGone()) {
        const std::optional<Message> message = parent.receive(std::chrono::hours(1));
        if (!message) continue;
        if (const auto* question = std::get_if<Describe>(&*message)) Sweep(parent).describe(*question);
        if (const auto* request = std::get_if<Request>(&*message)) Sweep(parent).run(*request);
        if (const auto* request = std::get_if<ProfileRequest>(&*message)) serveProfile(parent, *request);
    }
}

}  // namespace warpglass
