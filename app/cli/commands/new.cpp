#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/cli/commands.h"
#include "gpu/experiments/built_in.h"
#include "gpu/workbench/assignment.h"
#include "gpu/workbench/folder_files.h"
#include "support/shell.h"
#include "support/user_error.h"

namespace warpglass::cli {

ExitStatus execute(const NewArguments& arguments, const Catalogue& catalogue) {
    Sources files = arguments.from.empty() ? starterFolder() : workbench::folderFrom(catalogue, arguments.from);
    if (files.empty()) throw UserError("{} times CUDA's own calls, and has no kernel to replace", arguments.from);
    if (arguments.assignment) files = workbench::assignmentFrom(files);
    workbench::writeFolder(arguments.folder, files);

    std::vector<std::string> names;
    for (const auto& [name, text] : files) names.push_back(name);
    // A bare name could also mean the built-in experiment.
    const std::string path = catalogue.find(arguments.folder) != nullptr ? "./" + arguments.folder : arguments.folder;
    print(fmt::format("Made {}, with {}.\nTo run it: warpglass run {}\nTo edit it in the window: warpglass {}\n",
                      arguments.folder, fmt::join(names, ", "), quotedForShell({path}), quotedForShell({path})));
    return ExitStatus::Success;
}

}  // namespace warpglass::cli
