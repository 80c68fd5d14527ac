#include "app/worker/compile/builder.h"

#include <algorithm>
#include <fstream>

#include <fmt/ranges.h>

#include "app/worker/compile/compiler_output.h"
#include "gpu/workbench/source_text.h"
#include "support/ascii.h"
#include "support/clock.h"
#include "support/posix/host_limits.h"
#include "support/user_error.h"

namespace warpglass::worker {
namespace {

namespace fs = std::filesystem;

/// Runs a compiler in the folder $0. nvcc passes its paths through a shell, so they are all relative. The limit of 16
/// GB ends a runaway template. A killed worker's signal reaches this shell alone, which passes it on and cleans up.
constexpr auto compileScript = R"(cd "$0" || exit
trap 'trap "" TERM; kill 0; rm -rf "$0"; kill -KILL 0' TERM
{ ulimit -v 16000000; exec "$@"; } 2>&1 & wait $!)";

void writeSource(const fs::path& path, const std::string& text) {
    makeFolders(path.parent_path());
    if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
        throw UserError("Cannot write {}. Is the disk full?", path.string());
}

}  // namespace

Builder::Builder(const workbench::UserCode& code, std::string computeCapability, double timeoutSeconds)
    : code_(code), computeCapability_(std::move(computeCapability)), timeoutSeconds_(timeoutSeconds) {
    pruneBuilds(maxUnits + 500);
}

void Builder::add(const workbench::BuildUnit& unit) {
    if (added_.insert(unit.key()).second) waiting_.push_back(unit);
    if (added_.size() > maxUnits)
        throw UserError("This run needs more than {} compiles. Sweep fewer values of its macros", maxUnits);
}

std::string Builder::progress() const {
    return fmt::format("compiling {} of {}", std::min(reports_.size() + 1, added_.size()), added_.size());
}

bool Builder::advance() {
    running_.remove_if([this](Compile& compile) { return !poll(compile); });
    for (const auto cores = static_cast<std::size_t>(waiting_.empty() ? 0 : usableCores());
         !waiting_.empty() && running_.size() < cores; waiting_.pop_front())
        start(waiting_.front());
    return !running_.empty();
}

const Compiler& Builder::compilerFor(const workbench::BuildUnit& unit) {
    const bool cuda = workbench::isCuda(unit.file);
    const bool own = cuda && needsOwnInstructions(workbench::withHeaders(code_.files, unit.file));
    std::optional<Compiler>& compiler = own ? cudaWithOwnInstructions_ : cuda ? cuda_ : cpp_;
    if (!compiler) compiler = cuda ? findCudaCompiler(computeCapability_, own) : findCppCompiler();
    return *compiler;
}

void Builder::start(const workbench::BuildUnit& unit) {
    const Compiler& compiler = compilerFor(unit);
    Compile compile{.unit = unit, .startNs = nowNs()};
    if (!compiler.problem.empty()) return addReport(compile).diagnostics.push_back({"", 0, true, compiler.problem});

    const std::vector<std::string> command = compileCommand(compiler, code_, unit);
    const std::string wrapper = workbench::wrapperOf(code_, unit);
    compile.cached = CachedBuild(fmt::format("{}\n{}\n{}\n{}", compiler.version, fmt::join(command, "\n"), wrapper,
                                             workbench::withHeaders(code_.files, unit.file)));
    if (const std::optional<std::string> output = compile.cached.reuse()) {
        compile.output = *output;
        addReport(compile).cached = true;
        libraries_[unit.key()] = compile.cached.library();
        return;
    }

    makeFolders(buildsFolder());
    compile.folder = std::make_unique<PrivateFolder>(buildsFolder());
    writeSource(compile.folder->path() / wrapperFileOf(unit), wrapper);
    for (const auto& [name, text] : workbench::filesToCompile(code_, unit))
        writeSource(compile.folder->path() / name, text);
    std::vector<std::string> inFolder{"/bin/sh", "-c", compileScript, fs::absolute(compile.folder->path())};
    inFolder.insert(inFolder.end(), command.begin(), command.end());
    compile.process = std::make_unique<ChildProcess>(
        inFolder,
        ChildSettings{.endSignal = SIGTERM, .ownSession = true, .environment = {{"LC_ALL", "C"}, {"TMPDIR", "."}}});
    running_.push_back(std::move(compile));
}

/// Returns false once it has ended.
bool Builder::poll(Compile& compile) {
    constexpr std::size_t maxOutputBytes = 200'000;
    const std::optional<std::string> more = compile.process->read(std::chrono::milliseconds(0));
    if (more && compile.output.size() < maxOutputBytes) compile.output += *more;
    if (more && secondsSince(compile.startNs) < timeoutSeconds_) return true;

    const std::string ending = compile.process->finish(std::chrono::milliseconds(more ? 0 : 2000));
    BuildReport& report = addReport(compile);
    if (!more && ending.ends_with("status 0") && compile.cached.keep(compile.folder->path(), compile.output)) {
        libraries_[compile.unit.key()] = compile.cached.library();
        return false;
    }
    // A full disk is reported at whatever line the compiler had reached, but is no fault of the file's.
    for (const char* const cause : {"No space left on device", "Disk quota exceeded"}) {
        if (compile.output.find(cause) != std::string::npos)
            report.diagnostics = {
                {"", 0, true, fmt::format("Cannot compile in {}: {}", buildsFolder().string(), cause)}};
    }
    if (!report.firstError().empty()) return false;
    const std::string_view said = trimmed(compile.output);
    report.diagnostics.push_back(
        {compile.unit.file, 0, true,
         more ? fmt::format("The compiler did not finish within {:g} s. Raise the timeout if it needs longer",
                            timeoutSeconds_)
              : fmt::format("The compiler {}: {:.300}", ending, said.substr(0, said.find('\n')))});
    return false;
}

BuildReport& Builder::addReport(const Compile& compile) {
    BuildReport& report = reports_[compile.unit.key()] = {compile.unit.file, compile.unit.settings,
                                                          compilerFor(compile.unit).architecture};
    report.seconds = secondsSince(compile.startNs);
    readCompilerOutput(compile.output, code_, compile.unit, report);
    return report;
}

}  // namespace warpglass::worker
