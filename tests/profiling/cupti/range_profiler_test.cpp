#include "profiling/cupti/range_profiler.h"

#include <gmock/gmock.h>

#include "app/recording/metrics.h"
#include "profiling/cupti/collector.h"

namespace warpglass::cupti {
namespace {

using namespace ::testing;

TEST(MetricSets, EveryGenerationOfChipHasOurMetrics) {
    for (const char* chip : {"TU104", "GA100", "GA102", "AD102", "GH100"})
        EXPECT_THAT(MetricSet(metric::all(), chip, nullptr).schedule(), Not(IsEmpty())) << chip;
    EXPECT_THROW(MetricSet({"no__such_metric.sum"}, "GH100", nullptr), Unavailable);
}

TEST(MetricSets, ARefusalSaysHowToGetCounters) {
    EXPECT_THAT(whyNoCounters(CUPTI_ERROR_INSUFFICIENT_PRIVILEGES), HasSubstr("NVreg_RestrictProfilingToAdminUsers=0"));
    EXPECT_THAT(whyNoCounters(CUPTI_ERROR_NOT_SUPPORTED), HasSubstr("refused with CUPTI_ERROR_NOT_SUPPORTED"));
}

}  // namespace
}  // namespace warpglass::cupti
