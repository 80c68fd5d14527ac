#pragma once

#include "app/worker/profile/trace_socket.h"
#include "app/worker/profile/user_program.h"

namespace warpglass::worker {

/// Asks a runner to describe the machine. Polls `shouldContinue` while it waits, and returns none if that returns
/// false. A runner's failure must not stop the program from running, so it is reported in Machine::gpuProblem.
std::optional<Machine> describeForProfile(const std::function<bool()>& shouldContinue);

/// One program, run under the injected library. The sink gets its recording, all but the RunEnd, and its output.
class ProfiledRun {
public:
    /// Starts the program. Throws UserError.
    ProfiledRun(const ProfileRequest& request, Streams streams, Machine machine, MessageSink sink);

    /// Waits briefly, and passes on new output and activity. Activity that is not taken is buffered in the program,
    /// which never blocks. Returns false once the program and every traced process have ended.
    bool advance(bool takeActivity = true);

    bool programEnded() { return program_.status().has_value(); }
    void signal(int number) const { program_.signal(number); }
    void setPaused(bool paused) const { socket_.setPaused(paused); }

    /// Asks the program and its traced processes to end, and kills them after a second.
    void stop();

    /// Sends the notices that say why the trace is empty or incomplete.
    RunEnd finish(Outcome outcome);

private:
    ProfileRequest prepared(ProfileRequest request) const;
    std::string whyNoCuda() const;

    MessageSink sink_;
    Machine machine_;
    TraceSocket socket_;
    UserProgram program_;
};

}  // namespace warpglass::worker
