#pragma once

#include "app/worker/trace_socket.h"
#include "app/worker/user_program.h"

namespace warpglass {

/// Asks a runner, and calls `goOn` while it waits; no value if that says no. A runner that fails is no reason not to
/// run a program, so its fault becomes the machine's GPU problem.
std::optional<Machine> describeForProfile(const std::function<bool()>& goOn);

/// One program, run under the injected library. The sink gets its recording, all but the Ending, and its output.
class Profile {
public:
    /// Starts the program. Throws UserError.
    Profile(const ProfileRequest& request, Streams streams, Machine machine, MessageSink sink);

    /// Waits a moment, and passes on what came. Activity that is not taken waits in the program, which does not.
    /// False once the program has ended, and every traced process with it.
    bool advance(bool takeActivity = true);

    bool programEnded() { return program_.status().has_value(); }
    void signal(int number) const { program_.signal(number); }

    /// Asks the program and its traced processes to end, and kills them after a second.
    void stop();

    /// Sends the notices that say why the trace is empty or incomplete.
    Ending finish(Outcome outcome);

private:
    ProfileRequest injected(ProfileRequest request) const;
    std::string whyNoCuda() const;
    void send(Message message) const;

    MessageSink sink_;
    Machine machine_;
    TraceSocket socket_;
    UserProgram program_;
};

}  // namespace warpglass
