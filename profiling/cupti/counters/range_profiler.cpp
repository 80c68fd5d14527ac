#include "profiling/cupti/counters/range_profiler.h"

#include "profiling/cupti/collector.h"
#include "profiling/cupti/counters/calls.h"

namespace warpglass::cupti {

std::shared_ptr<const MetricSet> metricsOfThisGpu(const std::vector<std::string>& names) {
    CALL(cuptiProfilerInitialize, CUpti_Profiler_Initialize_Params);
    auto asked = CALL(cuptiProfilerGetCounterAvailability, CUpti_Profiler_GetCounterAvailability_Params);
    std::vector<std::uint8_t> availability(asked.counterAvailabilityImageSize);
    asked.pCounterAvailabilityImage = availability.data();
    call(FIND(cuptiProfilerGetCounterAvailability), asked);

    return std::make_shared<const MetricSet>(names, chipName(), availability.data());
}

MetricSet::MetricSet(std::vector<std::string> names, const char* chip, const std::uint8_t* availability,
                     CUpti_ProfilerType type)
    : names_(std::move(names)), type_(type) {
    try {
        configure(chip, availability);
    } catch (const Unavailable&) {
        // One missing metric fails the whole set, and CUPTI does not say which.
        if (names_.size() == 1) throw;
        std::erase_if(names_, [&](const std::string& name) {
            try {
                return MetricSet({name}, chip, availability, type).schedule().empty();
            } catch (const Unavailable&) {
                return true;
            }
        });
        if (names_.empty()) throw;
        configure(chip, availability);
    }
}

void MetricSet::configure(const char* chip, const std::uint8_t* availability) {
    const auto made = CALL(cuptiProfilerHostInitialize, CUpti_Profiler_Host_Initialize_Params, .profilerType = type_,
                           .pChipName = chip, .pCounterAvailabilityImage = availability);
    host_.reset(made.pHostObject, [end = FIND(cuptiProfilerHostDeinitialize)](CUpti_Profiler_Host_Object* host) {
        auto parameters = PARAMETERS(CUpti_Profiler_Host_Deinitialize_Params, .pHostObject = host);
        end(&parameters);
    });

    // All in one call: added one by one, they would share no replay.
    std::vector<const char*> list = names();
    CALL(cuptiProfilerHostConfigAddMetrics, CUpti_Profiler_Host_ConfigAddMetrics_Params, .pHostObject = host_.get(),
         .ppMetricNames = list.data(), .numMetrics = list.size());
    schedule_.resize(CALL(cuptiProfilerHostGetConfigImageSize, CUpti_Profiler_Host_GetConfigImageSize_Params,
                          .pHostObject = host_.get())
                         .configImageSize);
    CALL(cuptiProfilerHostGetConfigImage, CUpti_Profiler_Host_GetConfigImage_Params, .pHostObject = host_.get(),
         .configImageSize = schedule_.size(), .pConfigImage = schedule_.data());
}

std::vector<const char*> MetricSet::names() const {
    std::vector<const char*> list;
    list.reserve(names_.size());
    for (const std::string& name : names_) list.push_back(name.c_str());
    return list;
}

std::map<std::string, double> MetricSet::evaluate(const std::vector<std::uint8_t>& counts, std::size_t launch) const {
    std::vector<const char*> list = names();
    std::vector<double> values(list.size());
    CALL(cuptiProfilerHostEvaluateToGpuValues, CUpti_Profiler_Host_EvaluateToGpuValues_Params,
         .pHostObject = host_.get(), .pCounterDataImage = counts.data(), .counterDataImageSize = counts.size(),
         .rangeIndex = launch, .ppMetricNames = list.data(), .numMetrics = list.size(), .pMetricValues = values.data());
    std::map<std::string, double> byName;
    for (std::size_t i = 0; i < values.size(); ++i) byName[names_[i]] = values[i];
    return byName;
}

RangeProfiler::RangeProfiler(std::shared_ptr<const MetricSet> metrics) : metrics_(std::move(metrics)) {
    const auto enabled = CALL(cuptiRangeProfilerEnable, CUpti_RangeProfiler_Enable_Params, .ctx = currentContext());
    profiler_.reset(enabled.pRangeProfilerObject,
                    [disable = FIND(cuptiRangeProfilerDisable)](CUpti_RangeProfiler_Object* profiler) {
                        auto parameters =
                            PARAMETERS(CUpti_RangeProfiler_Disable_Params, .pRangeProfilerObject = profiler);
                        disable(&parameters);
                    });
}

void RangeProfiler::configure(std::size_t launches, CUpti_ProfilerReplayMode mode) {
    std::vector<const char*> names = metrics_->names();
    counts_.assign(
        CALL(cuptiRangeProfilerGetCounterDataSize, CUpti_RangeProfiler_GetCounterDataSize_Params,
             .pRangeProfilerObject = profiler_.get(), .pMetricNames = names.data(), .numMetrics = names.size(),
             .maxNumOfRanges = launches, .maxNumRangeTreeNodes = static_cast<std::uint32_t>(launches))
            .counterDataSize,
        0);
    CALL(cuptiRangeProfilerCounterDataImageInitialize, CUpti_RangeProfiler_CounterDataImage_Initialize_Params,
         .pRangeProfilerObject = profiler_.get(), .counterDataSize = counts_.size(), .pCounterData = counts_.data());
    CALL(cuptiRangeProfilerSetConfig, CUpti_RangeProfiler_SetConfig_Params, .pRangeProfilerObject = profiler_.get(),
         .configSize = metrics_->schedule().size(), .pConfig = metrics_->schedule().data(),
         .counterDataImageSize = counts_.size(), .pCounterDataImage = counts_.data(), .range = CUPTI_AutoRange,
         .replayMode = mode, .maxRangesPerPass = launches, .numNestingLevels = 1, .minNestingLevel = 1,
         .targetNestingLevel = 1);
}

void RangeProfiler::beginKernelReplay() {
    configure(1, CUPTI_KernelReplay);
    CALL(cuptiRangeProfilerStart, CUpti_RangeProfiler_Start_Params, .pRangeProfilerObject = profiler_.get());
}

std::map<std::string, double> RangeProfiler::endKernelReplay() {
    CALL(cuptiRangeProfilerStop, CUpti_RangeProfiler_Stop_Params, .pRangeProfilerObject = profiler_.get());
    CALL(cuptiRangeProfilerDecodeData, CUpti_RangeProfiler_DecodeData_Params, .pRangeProfilerObject = profiler_.get());
    return metrics_->evaluate(counts_, 0);
}

std::vector<std::map<std::string, double>> RangeProfiler::replay(const Region& region, std::size_t launches) {
    CUpti_RangeProfiler_Object* const profiler = profiler_.get();
    configure(launches, CUPTI_UserReplay);
    for (bool done = false; !done;) {
        region.rewind();
        CALL(cuptiRangeProfilerStart, CUpti_RangeProfiler_Start_Params, .pRangeProfilerObject = profiler);
        region.run();
        done = CALL(cuptiRangeProfilerStop, CUpti_RangeProfiler_Stop_Params, .pRangeProfilerObject = profiler)
                   .isAllPassSubmitted != 0;
    }
    CALL(cuptiRangeProfilerDecodeData, CUpti_RangeProfiler_DecodeData_Params, .pRangeProfilerObject = profiler);

    std::vector<std::map<std::string, double>> values;
    values.reserve(launches);
    for (std::size_t launch = 0; launch < launches; ++launch) values.push_back(metrics_->evaluate(counts_, launch));
    return values;
}

}  // namespace warpglass::cupti
