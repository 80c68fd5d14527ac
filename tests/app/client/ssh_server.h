#pragma once

#include <optional>

#include "support/posix/child_process.h"
#include "tests/app/programs.h"

namespace warpglass::testing {

/// A real OpenSSH server on 127.0.0.1, with keys, a config and a home folder that go away with it. Logging in prints
/// banners on both streams, and login shells have a `module` function, as on a cluster.
class SshServer {
public:
    static bool installed();

    /// `settings` are lines of sshd_config, which override the usual ones.
    explicit SshServer(const std::string& settings = {});

    /// As "ssh lab" would be for a user.
    std::string launcher(const std::string& options = {}) const;
    const TemporaryFolder& home() const { return home_; }
    std::string log() const { return readFile(home_ / "log"); }

private:
    TemporaryFolder home_;
    std::optional<ChildProcess> server_;
};

}  // namespace warpglass::testing
