// The line table of a cubin, which any profiled program may load.

#include "profiling/lines/line_table.h"
#include "tests/fuzz/fuzzing.h"

namespace warpglass::fuzzing {

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string seedsKernel = "_Z1kPf";
    const lines::LineTable table(textOf(data, size));
    if (!table.has(seedsKernel)) return 0;
    table.kernelOf(seedsKernel);
    for (std::uint64_t offset = 0; offset < 256; offset += 16) table.placesOf(seedsKernel, offset);
    return 0;
}

}  // namespace warpglass::fuzzing
