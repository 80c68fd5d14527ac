#include "gpu/workbench/source_text.h"

#include <gtest/gtest.h>

namespace warpglass::workbench {
namespace {

TEST(FirstComment, LeavesOutTheMarks) {
    EXPECT_EQ(firstComment("// Tensor\n// cores.\n// arithmetic: tf32\n// needs: compute capability 8.0\n"),
              "Tensor cores");
    EXPECT_EQ(firstComment("// arithmetic: tf32\n\n// Tensor cores.\n"), "Tensor cores");
    EXPECT_EQ(firstComment("// needs: compute capability 8.0"), "");
}

}  // namespace
}  // namespace warpglass::workbench
