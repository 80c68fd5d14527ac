#include "profiling/cupti/calls/memory_watch.h"

#include <gmock/gmock.h>

namespace warpglass::cupti {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Each change as its bytes, which are negative for a release.
std::vector<std::int64_t> changesUntil(MemoryWatch& watch, std::int64_t ns) {
    std::vector<std::int64_t> bytes;
    for (const MemoryChange& change : watch.takeUntil(ns))
        bytes.push_back((change.frees ? -1 : 1) * static_cast<std::int64_t>(change.bytes));
    return bytes;
}

TEST(MemoryWatch, PutsRecordsInOrderAndPairsThem) {
    MemoryWatch watch;
    watch.add(std::vector<MemoryRecord>{{{.ns = 30, .address = 8, .bytes = 5}},
                                        {{.ns = 15, .frees = true, .address = 99, .bytes = 1}},
                                        {{.ns = 20, .frees = true, .address = 8}}});
    watch.add(std::vector<MemoryRecord>{{{.ns = 10, .address = 8, .bytes = 7}}});
    EXPECT_THAT(changesUntil(watch, 25), ElementsAre(7, -7));
    EXPECT_THAT(changesUntil(watch, 35), ElementsAre(5));
    EXPECT_THAT(changesUntil(watch, 99), IsEmpty());
}

TEST(MemoryWatch, TheEndOfAContextFreesItsOwnMemory) {
    MemoryWatch watch;
    watch.endContext(1, 3);
    watch.add(
        std::vector<MemoryRecord>{{{.ns = 1, .address = 8, .bytes = 5}, 1}, {{.ns = 2, .address = 16, .bytes = 7}, 2}});
    EXPECT_THAT(changesUntil(watch, 9), ElementsAre(5, 7, -5));
}

}  // namespace
}  // namespace warpglass::cupti
