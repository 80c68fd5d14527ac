#include "profiling/cupti/counters/range_profiler.h"

#include <gmock/gmock.h>

#include "profiling/cupti/collector.h"
#include "profiling/formats/ncu/derived_counters.h"
#include "profiling/trace/counter_names.h"

namespace warpglass::cupti {
namespace {

using namespace ::testing;

TEST(MetricSets, EveryGenerationOfChipHasOurMetrics) {
    for (const char* chip : {"TU104", "GA100", "GA102", "AD102", "GH100"})
        EXPECT_THAT(MetricSet(metric::all(), chip, nullptr).names(), SizeIs(metric::all().size())) << chip;
    EXPECT_THROW(MetricSet({"no__such_metric.sum"}, "GH100", nullptr), Unavailable);
}

TEST(MetricSets, AnH100CountsAllThatAProgramsRooflineNeedsWithDensePeaks) {
    const MetricSet counted(formats::ncu::metricsToCount(), "GH100", nullptr);
    formats::ncu::Counters values;
    for (const std::string name : counted.names()) values[name] = name.ends_with("_off.sum.peak_sustained") ? 1 : 2;
    const formats::ncu::Counters figures = formats::ncu::figuresFrom(values);
    for (const char* const units : {"FP16 tensor", "BF16 tensor", "TF32 tensor", "INT8 tensor"})
        EXPECT_EQ(figures.at(metric::peakOf(units)), 2) << units;  // per cycle, times the clock
    for (const std::string& name :
         {metric::flopsOn(metric::fp32), metric::peakOf(metric::fp64), std::string(metric::dramPeak)})
        EXPECT_TRUE(figures.contains(name)) << name;
}

TEST(MetricSets, ThoseThatAChipLacksAreLeftOutOneByOne) {
    const std::vector<std::string> mixed{metric::occupancy, "no__such_metric.sum", metric::durationNs};
    EXPECT_THAT(MetricSet(mixed, "GH100", nullptr).names(),
                ElementsAre(StrEq(metric::occupancy), StrEq(metric::durationNs)));

    const MetricSet jetson(metric::all(), "GA10B", nullptr);
    EXPECT_THAT(jetson.names(), AllOf(Contains(StrEq(metric::loadSectors)), Each(Not(StartsWith("dram__")))));
    EXPECT_THAT(jetson.names(), SizeIs(metric::all().size() - 2));
    EXPECT_THAT(jetson.schedule(), Not(IsEmpty()));
}

}  // namespace
}  // namespace warpglass::cupti
