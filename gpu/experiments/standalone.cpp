#include "gpu/experiments/standalone.h"

#include <set>

namespace warpglass {
namespace {

constexpr std::string_view hostSideMark = "// The rest is the host's side.";
constexpr std::string_view gridHeader = "gpu/cuda/grid.h";
constexpr std::string_view plainCheck =
    "#include <stdexcept>\n\n"
    "#define CUDA_CHECK(...) \\\n"
    "    if (const cudaError_t error = (__VA_ARGS__)) throw std::runtime_error(cudaGetErrorString(error))\n";
constexpr std::string_view gridPlace = "@grid@\n";

bool hasKernelCode(std::string_view path, std::string_view text) {
    return path.ends_with(".cu") || path.ends_with(".cuh") || path.ends_with("/device_samples.h") ||
           text.find(hostSideMark) != std::string_view::npos;
}

/// "namespace warpglass::matmul::hopper {" gives "namespace hopper {", and "namespace warpglass::matmul {" nothing.
std::string withoutOurNamespace(std::string_view line) {
    const std::size_t ours = line.find("warpglass::");
    const std::size_t inner = line.find("::", line.find("::", ours) + 2);
    return inner == std::string_view::npos ? "" : std::string(line.substr(0, ours)).append(line.substr(inner + 2));
}

void replaceAll(std::string& text, std::string_view old, std::string_view replacement) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos;) text.replace(at, old.size(), replacement);
}

class Inliner {
public:
    explicit Inliner(const ProjectFiles& files) : files_(files) {}

    std::string expand(std::string_view text) {
        std::string result;
        for (bool onHostSide = false; !text.empty();) {
            const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
            text.remove_prefix(line.size());
            onHostSide |= line.starts_with(hostSideMark);
            if (line.starts_with("#pragma once") || line.starts_with("#ifdef __CUDACC__") ||
                (inGrid_ && line.starts_with("#endif")))
                continue;
            if (line.starts_with("namespace warpglass::") || line.starts_with("}  // namespace warpglass::")) {
                result += withoutOurNamespace(line);
            } else if (line.starts_with("#include \"gpu/")) {
                result += include(line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1));
            } else if (!onHostSide || line.starts_with("}  // namespace")) {
                result += line;
            }
        }
        return result;
    }

    std::string grid() {
        inGrid_ = true;
        return expand(files_.at(gridHeader));
    }

private:
    std::string include(std::string_view path) {
        // The helpers of grid.h go where the first included file has its own includes, after its opening comment.
        std::string result(seen_.size() == 1 ? gridPlace : "");
        const auto file = files_.find(path);
        if (seen_.insert(path).second && file != files_.end() && hasKernelCode(path, file->second))
            result += expand(file->second);
        return result;
    }

    const ProjectFiles& files_;
    std::set<std::string_view> seen_;
    bool inGrid_ = false;
};

}  // namespace

std::string standalone(std::string_view variant, const ProjectFiles& files) {
    Inliner inliner(files);
    std::string text = inliner.expand(variant);
    if (const std::size_t place = text.find(gridPlace); place != std::string::npos) {
        std::string helpers = text.find("cuda::") != std::string::npos ? inliner.grid() : "";
        if (text.find("CUDA_CHECK(") != std::string::npos) helpers += plainCheck;
        text.replace(place, gridPlace.size(), helpers);
        replaceAll(text, "cuda::", "");
        replaceAll(text, "\n\n\n", "\n\n");
    }
    return text;
}

}  // namespace warpglass
