#include "tests/app/client/ssh_server.h"

#include <cstdlib>
#include <netinet/in.h>
#include <stdexcept>
#include <sys/socket.h>
#include <unistd.h>

#include <fmt/format.h>

namespace warpglass::testing {
namespace {

constexpr const char* sshd = "/usr/sbin/sshd";

int freePort() {
    const FileHandle probe(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* const generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(probe.get(), generic, size) != 0 || getsockname(probe.get(), generic, &size) != 0)
        throw std::runtime_error("No port is free on 127.0.0.1");
    return ntohs(address.sin_port);
}

constexpr const char* serverConfig = R"({settings}
ListenAddress 127.0.0.1:{port}
HostKey {home}/host_key
AuthorizedKeysFile {home}/key.pub
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
DisableForwarding yes
ForceCommand exec bash -c "$SSH_ORIGINAL_COMMAND"
Banner {home}/banner
SetEnv HOME={home} "PATH={programs}:/usr/bin:/bin" SLURM_CONF={slurm}
)";

constexpr const char* clientConfig = R"(Host lab
    HostName 127.0.0.1
    Port {port}
    IdentityFile {home}/key
    IdentitiesOnly yes
    IdentityAgent none
    UserKnownHostsFile {home}/known_hosts
    GlobalKnownHostsFile /dev/null
    HostKeyAlias lab
    KexAlgorithms curve25519-sha256
    RequestTTY force
)";

}  // namespace

bool SshServer::installed() {
    return std::filesystem::exists(sshd);
}

SshServer::SshServer(const std::string& settings) {
    for (const char* name : {"host_key", "key"})
        ChildProcess({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home_ / name})
            .finish(std::chrono::minutes(1));
    home_.write("known_hosts", "lab " + readFile(home_ / "host_key.pub"));
    home_.write("banner", "*****\nWelcome to the lab. Never give anyone your password.\n*****\n");
    home_.write(".bashrc", "printf 'Disk quota: 93 %% used'\n");
    home_.write(".bash_profile",
                "echo Message of the day; read -r answer\n"
                "module() { [ \"$2\" = cuda ] && export LOADED=$2 || { echo \"No module $2\"; false; }; }\n");

    const int port = freePort();
    const char* const slurm = std::getenv("SLURM_CONF");
    const auto fill = [&](const char* form) {
        return fmt::format(fmt::runtime(form), fmt::arg("settings", settings), fmt::arg("port", port),
                           fmt::arg("home", home_.path().string()), fmt::arg("programs", programFolder().string()),
                           fmt::arg("slurm", slurm != nullptr ? slurm : ""));
    };
    home_.write("config", fill(clientConfig));
    if (geteuid() == 0) makeFolders("/run/sshd");  // root's sshd shuts its unprivileged half in there
    server_.emplace(Words{sshd, "-D", "-f", home_.write("sshd_config", fill(serverConfig)), "-E", home_ / "log"});
    const auto listens = [&] { return log().find("Server listening") != std::string::npos; };
    eventually([&] { return listens() || !server_->read({}); });
    if (!listens()) throw std::runtime_error("sshd " + server_->finish({}) + log());
}

std::string SshServer::launcher(const std::string& options) const {
    return fmt::format("ssh -F {} {} lab", (home_ / "config").string(), options);
}

}  // namespace warpglass::testing
