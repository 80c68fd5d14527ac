#include "app/worker/profile/serve_profile.h"

#include "app/protocol/protocol_version.h"
#include "app/worker/profile/async_writer.h"
#include "app/worker/profile/profiled_run.h"
#include "support/clock.h"

namespace warpglass::worker {
namespace {

// While the parent is behind by this much, the program's output is dropped, and then its activity is left to wait.
constexpr std::size_t outputLimitBytes = std::size_t{4} << 20;
constexpr std::size_t activityLimitBytes = std::size_t{64} << 20;

class ServedProfile {
public:
    explicit ServedProfile(protocol::ParentChannel& parent) : parent_(parent), relay_(parent) {}

    void answer(const ProfileRequest& request) {
        RunEnd ending;
        try {
            ending = run(request);
        } catch (const std::runtime_error& error) {
            ending = {Outcome::Failed, error.what()};
        }
        relay_.post(encode(ending));
    }

private:
    RunEnd run(const ProfileRequest& request) {
        parent_.takePauseOrder();  // one that came too late for the previous program
        const std::optional<Machine> machine = describeForProfile([&] { return shouldContinue("starting"); });
        if (!machine) return {Outcome::Stopped};
        ProfiledRun profile(request, Streams::Captured, *machine,
                            [&](const Message& message, std::string_view frame) { pass(message, frame); });
        while (profile.advance(relay_.waitingBytes() < activityLimitBytes)) {
            if (const std::optional<bool> paused = parent_.takePauseOrder()) profile.setPaused(*paused);
            if (shouldContinue(profile.programEnded() ? "waiting for its children" : "running")) continue;
            profile.stop();
            return profile.finish(Outcome::Stopped);
        }
        return profile.finish(Outcome::Finished);
    }

    /// Shows a heartbeat, and listens for Stop.
    bool shouldContinue(const std::string& stage) {
        if (nowNs() - progressSentNs_ >= protocol::progressEveryNs && relay_.waitingBytes() == 0) {
            relay_.post(encode(Progress{.stage = stage}));
            progressSentNs_ = nowNs();
        }
        return !parent_.askedToStop();
    }

    void pass(const Message& message, std::string_view frame) {
        if (std::holds_alternative<ProgramOutput>(message)) {
            const bool wasDropping = std::exchange(dropping_, relay_.waitingBytes() > outputLimitBytes);
            if (dropping_ && !wasDropping)
                relay_.post(encode(ProgramOutput{"\n[Some output came too fast to be shown.]\n", true}));
            if (dropping_) return;
        }
        relay_.post(std::string(frame));
    }

    protocol::ParentChannel& parent_;
    AsyncWriter relay_;
    std::int64_t progressSentNs_ = 0;
    bool dropping_ = false;
};

}  // namespace

void serveProfile(protocol::ParentChannel& parent, const ProfileRequest& request) {
    ServedProfile(parent).answer(request);
}

}  // namespace warpglass::worker
