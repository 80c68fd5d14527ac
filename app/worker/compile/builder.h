#pragma once

#include <deque>
#include <list>
#include <map>
#include <optional>
#include <set>

#include "app/recording/messages.h"
#include "app/worker/compile/build_cache.h"
#include "app/worker/compile/toolchain.h"
#include "support/posix/child_process.h"
#include "support/posix/files.h"

namespace warpglass::worker {

/// Compiles a user's files into shared libraries, several at once, or finds them in the cache. It never waits, so its
/// caller can listen for Stop. The compilers end when it does.
class Builder {
public:
    static constexpr std::size_t maxUnits = 1000;

    /// `code` must outlive it. A compile that takes longer than the timeout fails.
    Builder(const workbench::UserCode& code, std::string computeCapability, double timeoutSeconds);

    /// Ignores a unit that it has already. Throws UserError past maxUnits.
    void add(const workbench::BuildUnit& unit);

    /// Starts and reaps compilers. Returns false once every unit has its report. Throws UserError if the cache cannot
    /// be written.
    bool advance();

    const std::string& computeCapability() const { return computeCapability_; }
    std::string progress() const;

    /// By the units' keys.
    const std::map<std::string, BuildReport>& reports() const { return reports_; }
    const workbench::Libraries& libraries() const { return libraries_; }

private:
    struct Compile {
        workbench::BuildUnit unit;
        CachedBuild cached;
        std::int64_t startNs = 0;
        std::unique_ptr<PrivateFolder> folder;
        std::unique_ptr<ChildProcess> process;  ///< after the folder, so that it ends first
        std::string output;
    };

    const Compiler& compilerFor(const workbench::BuildUnit& unit);
    void start(const workbench::BuildUnit& unit);
    bool poll(Compile& compile);
    BuildReport& addReport(const Compile& compile);

    const workbench::UserCode& code_;
    std::string computeCapability_;
    double timeoutSeconds_;
    std::optional<Compiler> cpp_;
    std::optional<Compiler> cuda_;
    std::optional<Compiler> cudaWithOwnInstructions_;
    std::deque<workbench::BuildUnit> waiting_;
    std::set<std::string> added_;
    std::list<Compile> running_;
    std::map<std::string, BuildReport> reports_;
    workbench::Libraries libraries_;
};

}  // namespace warpglass::worker
