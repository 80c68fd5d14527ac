// What the compilers, the disassembler and compute-sanitizer print. Users' code can put any text there.

#include "app/worker/compile/compiler_output.h"
#include "app/worker/compile/sanitizer.h"
#include "profiling/lines/assembly.h"
#include "tests/fuzz/fuzzing.h"

namespace warpglass::fuzzing {

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(textOf(data, size));
    BuildReport report;
    worker::readCompilerOutput(text, {.files = {{"k.cu", ""}}}, {.file = "k.cu"}, report);
    for (const char* const tool : worker::sanitizerTools) worker::readSanitizerLog(tool, text);
    lines::ptxListing(text, "k.cu");
    lines::sassListing(text, lines::LineTable(""), "k.cu");
    return 0;
}

}  // namespace warpglass::fuzzing
