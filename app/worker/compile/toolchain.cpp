#include "app/worker/compile/toolchain.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>
#include <unistd.h>

#include <fmt/format.h>

#include "app/worker/compile/build_cache.h"
#include "app/worker/compile/compilers.h"
#include "gpu/workbench/source_text.h"
#include "support/clock.h"
#include "support/posix/child_process.h"

namespace warpglass::worker {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::string variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool startsWithAny(std::string_view flag, std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return flag.starts_with(start); });
}

bool isHostFlag(std::string_view flag) {
    return startsWithAny(flag, {"-f", "-W", "-march", "-mtune", "-mavx", "-mfma", "-msse", "-pthread"}) &&
           !startsWithAny(flag, {"-ftz", "-fmad", "-Wno-deprecated-gpu"});
}

/// One list serves both compilers, so each gets the flags that it knows. A reference gets none that change arithmetic.
void addFlags(Words& command, const workbench::Spec& spec, const std::string& file) {
    for (const std::string& flag : spec.flags) {
        const bool isCommon = startsWithAny(flag, {"-D", "-U", "-I", "-L", "-std=", "-O0", "-O1", "-O2", "-O3"});
        if (!isCommon && !workbench::isVariantFile(file)) continue;
        if (workbench::isCuda(file) && isHostFlag(flag)) command.emplace_back("-Xcompiler");
        if (isCommon || isHostFlag(flag) || workbench::isCuda(file)) command.push_back(flag);
    }
}

}  // namespace

std::string wrapperFileOf(const workbench::BuildUnit& unit) {
    return workbench::isCuda(unit.file) ? "warpglass_wrapper_.cu" : "warpglass_wrapper_.cpp";
}

std::string outputOf(const Words& command) {
    constexpr double maxSeconds = 5;
    ChildProcess child(command, {.ownSession = true});
    std::string text;
    for (const std::int64_t startNs = nowNs(); secondsSince(startNs) < maxSeconds;) {
        const std::optional<std::string> more = child.read(std::chrono::milliseconds(50));
        if (!more) break;
        text += *more;
    }
    return text;
}

fs::path firstProgram(const Words& candidates) {
    for (const std::string& candidate : candidates) {
        std::istringstream folders(candidate.find('/') != std::string::npos ? "." : variable("PATH"));
        for (std::string folder; !candidate.empty() && std::getline(folders, folder, ':');) {
            const fs::path path = fs::absolute(fs::path(folder) / candidate);
            if (std::error_code ignored; fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0)
                return path;
        }
    }
    return {};
}

Compiler findCppCompiler() {
    const std::string chosen = variable("CXX");
    const fs::path path =
        firstProgram(chosen.empty() ? Words{std::string(build::cxxCompiler), "c++", "g++", "clang++"} : Words{chosen});
    if (path.empty())
        return {.problem = chosen.empty() ? "There is no C++ compiler. Install g++, or name one in CXX"
                                          : fmt::format("CXX names '{}', which is no program", chosen)};
    return {{path, "-std=c++20", "-O3", "-shared", "-fPIC", "-fvisibility=hidden", "-pthread", "-fno-diagnostics-color",
             "-Wl,-Bsymbolic,--no-undefined,--wrap=exit"},
            outputOf({path, "--version"})};
}

bool needsOwnInstructions(std::string_view code) {
    return std::ranges::any_of(std::array{"wgmma", "setmaxnreg", "__CUDA_ARCH_FEAT_SM90_ALL", "<cutlass/", "<cute/"},
                               [&](const char* sign) { return code.find(sign) != std::string_view::npos; });
}

fs::path findNvcc() {
    const std::string chosen = variable("CUDACXX");
    return firstProgram(chosen.empty() ? Words{std::string(build::cudaCompiler), variable("CUDA_HOME") + "/bin/nvcc",
                                               "nvcc", "/usr/local/cuda/bin/nvcc"}
                                       : Words{chosen});
}

Compiler findCudaCompiler(const std::string& computeCapability, bool withOwnInstructions) {
    const fs::path path = findNvcc();
    if (path.empty()) {
        return {.problem = variable("CUDACXX").empty()
                               ? "There is no nvcc. Install the CUDA Toolkit, or name its nvcc in CUDACXX"
                               : fmt::format("CUDACXX names '{}', which is no program", variable("CUDACXX"))};
    }
    std::string number = computeCapability.empty() ? "80" : computeCapability;
    std::erase(number, '.');
    const std::string known = outputOf({path, "--list-gpu-code"});
    const bool isKnown = known.find("sm_" + number + '\n') != std::string::npos;
    if (withOwnInstructions && number == "90") number += 'a';

    // For a card that is newer than the toolkit, the driver compiles PTX.
    Compiler compiler{
        {path, isKnown ? fmt::format("--generate-code=arch=compute_{0},code=sm_{0}", number) : "-arch=sm_80",
         "-std=c++20", "-O2", "-lineinfo", "--keep", "--expt-relaxed-constexpr", "-shared", "-Xptxas=-v",
         "-Xcompiler=-fPIC,-fvisibility=hidden", "-Wno-deprecated-gpu-targets",
         "-Xlinker=-Bsymbolic,--no-undefined,--wrap=exit,--wrap=cudaMalloc,--wrap=cudaMallocAsync",
         "-Xlinker=--wrap=cudaStreamCreateWithFlags,--wrap=cudaStreamCreateWithPriority",
         "-Xlinker=--wrap=cuStreamCreate,--wrap=cuStreamCreateWithPriority"},
        outputOf({path, "--version"}),
        isKnown ? "sm_" + number : "sm_80"};
    const fs::path host = firstProgram(
        {variable("CUDAHOSTCXX"), path == build::cudaCompiler ? std::string(build::cudaHostCompiler) : ""});
    if (!host.empty()) compiler.command.insert(compiler.command.end(), {"-ccbin", host});
    std::error_code ignored;
    for (const char* const folder : {"lib64", "lib"}) {
        const fs::path libraries = fs::canonical(path, ignored).parent_path().parent_path() / folder;
        if (fs::is_directory(libraries, ignored)) compiler.command.push_back("-Xlinker=-rpath," + libraries.string());
    }
    return compiler;
}

Words compileCommand(const Compiler& compiler, const workbench::UserCode& code, const workbench::BuildUnit& unit) {
    const bool cuda = workbench::isCuda(unit.file);
    const std::string text = workbench::withHeaders(code.files, unit.file);
    const auto mentions = [&](std::string_view words) { return text.find(words) != std::string::npos; };
    Words command = compiler.command;
    if (mentions("pragma omp") || mentions("<omp.h>")) command.emplace_back(cuda ? "-Xcompiler=-fopenmp" : "-fopenmp");
    addFlags(command, code.spec, unit.file);
    // Listing the headers slows nvcc, so it is done only where some may lie outside the experiment.
    const auto findsHeaders = [](const std::string& flag) { return startsWithAny(flag, {"-I", "-i", "--include"}); };
    if (!cuda || mentions("\"/") || mentions("</") || std::ranges::any_of(command, findsHeaders))
        command.insert(command.end(), {"-MMD", "-MF", dependenciesFile});
    command.insert(command.end(), {wrapperFileOf(unit), "-o", libraryFile});
    for (const auto& [header, library] : {std::pair("cublas_v2.h", "-lcublas"),
                                          {"cublasLt.h", "-lcublasLt"},
                                          {"cusparse.h", "-lcusparse"},
                                          {"<cuda.h>", "-lcuda"}}) {
        if (cuda && mentions(header)) command.emplace_back(library);
    }
    for (const std::string& named : code.spec.libraries) {
        const std::string library = named.starts_with("-l") ? named.substr(2) : named;
        if (cuda || !startsWithAny(library, {"cu", "nv", "npp", "nccl"})) command.push_back("-l" + library);
    }
    return command;
}

}  // namespace warpglass::worker
