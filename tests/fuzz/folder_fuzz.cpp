// An experiment.toml, with its expressions and its parameters' values.

#include "gpu/workbench/user_code.h"
#include "tests/catalogue.h"
#include "tests/fuzz/fuzzing.h"

namespace warpglass::fuzzing {

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Sources folder{{"experiment.toml", std::string(textOf(data, size))},
                         {"reference.cpp", ""},
                         {"naive.cu", ""},
                         {"tiled.cu", ""},
                         {"tuned.cu", ""}};
    accepted([&] {
        const workbench::UserCode code = workbench::userCodeOf(catalogue(), "folder", folder);
        require(!code.experiment.descriptor.variants.empty(), "an experiment has its files' variants");
    });
    return 0;
}

}  // namespace warpglass::fuzzing
