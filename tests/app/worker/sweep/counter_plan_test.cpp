#include "app/worker/sweep/counter_plan.h"

#include <gmock/gmock.h>

#include "tests/catalogue.h"

namespace warpglass {
namespace {

using namespace worker;
using namespace ::testing;

std::vector<Point> plan(const Experiment& experiment, const std::vector<std::string>& variants,
                        const std::map<std::string, std::string>& values) {
    return planPoints(experiment.descriptor, {.variants = variants, .values = values});
}

TEST(Counting, SmallPointsThatShareAnInputGoTogether) {
    const Experiment& transpose = catalogue().named("transpose");
    const std::vector<Point> points = plan(transpose, {"naive", "tiled"}, {{"n", "64,128,16384"}});
    EXPECT_THAT(countingGroups(transpose, points, Cache::Cold),
                ElementsAre(SizeIs(2), SizeIs(2), SizeIs(1), SizeIs(1)));
    EXPECT_THAT(countingGroups(transpose, points, Cache::Warm), SizeIs(6));
}

TEST(Counting, OnlyTheCeilingsThatARunUsesAreMeasured) {
    const Experiment& matmul = catalogue().named("matmul");
    const auto wanted = [&](const std::vector<std::string>& variants, const char* precision) {
        return ceilingsFor({.computeCapability = "9.0"}, matmul,
                           plan(matmul, variants, {{"n", "64"}, {"precision", precision}}), 0);
    };
    EXPECT_FALSE(wanted({"sequential"}, "float"));
    EXPECT_THAT(wanted({"naive", "tiled", "tensor"}, "float").value().kinds,
                ElementsAre(Arithmetic::Fp32, Arithmetic::Tf32Tensor));
    EXPECT_THAT(wanted({"naive", "cublas"}, "double").value().kinds,
                ElementsAre(Arithmetic::Fp64, Arithmetic::Fp64Tensor));
    EXPECT_THAT(wanted({"tensor"}, "double,half,bfloat16").value().kinds,
                UnorderedElementsAre(Arithmetic::Fp64Tensor, Arithmetic::Fp16Tensor, Arithmetic::Bf16Tensor));
}

}  // namespace
}  // namespace warpglass
