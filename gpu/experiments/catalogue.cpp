#include "gpu/experiments/catalogue.h"

#include <filesystem>

#include "gpu/experiments/list.h"
#include "support/user_error.h"

namespace warpglass {

#define DECLARE(folder)      \
    namespace folder {       \
    Experiment experiment(); \
    }
WARPGLASS_EXPERIMENTS(DECLARE)

namespace {

/// A descriptor names its files relative to its own folder, or to resources/published.
Experiment withFiles(Experiment experiment) {
    static const std::map<std::string_view, std::string_view> embedded{
#include "gpu/experiments/files.inc"
    };
    Descriptor& descriptor = experiment.descriptor;
    const auto embed = [&](const std::filesystem::path& folder, std::string& file) {
        file = (folder / file).lexically_normal();
        descriptor.files[file] = embedded.at(file);
    };
    for (Variant& variant : descriptor.variants) {
        for (std::string& source : variant.sources) embed("gpu/experiments/" + descriptor.name, source);
    }
    for (Publication& publication : descriptor.publications) embed("resources/published", publication.file);
    return experiment;
}

}  // namespace

const std::vector<Experiment>& catalogue() {
#define DESCRIBE(folder) withFiles(folder::experiment()),
    static const std::vector<Experiment> experiments{WARPGLASS_EXPERIMENTS(DESCRIBE)};
    return experiments;
}

const Experiment* findExperiment(std::string_view name) {
    for (const Experiment& experiment : catalogue()) {
        if (experiment.descriptor.name == name) return &experiment;
    }
    return nullptr;
}

const Experiment& experimentNamed(std::string_view name) {
    if (const Experiment* experiment = findExperiment(name)) return *experiment;
    std::string names;
    for (const Experiment& experiment : catalogue()) names += (names.empty() ? "" : ", ") + experiment.descriptor.name;
    throw UserError("There is no experiment '{}'. There are: {}", name, names);
}

}  // namespace warpglass
