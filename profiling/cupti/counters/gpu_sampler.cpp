#include "profiling/cupti/counters/gpu_sampler.h"

#include <algorithm>
#include <cmath>
#include <unistd.h>

#include <cupti_pmsampling.h>

#include "profiling/cupti/counters/calls.h"
#include "profiling/cupti/counters/range_profiler.h"
#include "support/clock.h"

namespace warpglass::cupti {
namespace {

constexpr auto activeMetric = "sm__cycles_active.avg.pct_of_peak_sustained_elapsed";
constexpr auto dramReadShareMetric = "dram__read_throughput.avg.pct_of_peak_sustained_elapsed";
constexpr auto dramWriteShareMetric = "dram__write_throughput.avg.pct_of_peak_sustained_elapsed";
constexpr auto dramReadMetric = "dram__bytes_read.sum";
constexpr auto dramWriteMetric = "dram__bytes_write.sum";
constexpr auto pcieInMetric = "pcie__read_bytes.sum";
constexpr auto pcieOutMetric = "pcie__write_bytes.sum";

MetricSet sampledMetricsOf(std::uint32_t device) {
    CALL(cuptiProfilerInitialize, CUpti_Profiler_Initialize_Params);
    auto asked = CALL(cuptiPmSamplingGetCounterAvailability, CUpti_PmSampling_GetCounterAvailability_Params,
                      .deviceIndex = device);
    std::vector<std::uint8_t> availability(asked.counterAvailabilityImageSize);
    asked.pCounterAvailabilityImage = availability.data();
    call(FIND(cuptiPmSamplingGetCounterAvailability), asked);
    return {{activeMetric, dramReadShareMetric, dramWriteShareMetric, dramReadMetric, dramWriteMetric, pcieInMetric,
             pcieOutMetric},
            chipName(device),
            availability.data(),
            CUPTI_PROFILER_TYPE_PM_SAMPLING};
}

}  // namespace

class GpuSampler::Session {
public:
    Session() {
        constexpr std::uint32_t samplesAtOnce = 1024;  // CUPTI drops those that a decoding has no room for
        const auto enabled = CALL(cuptiPmSamplingEnable, CUpti_PmSampling_Enable_Params, .deviceIndex = device_);
        sampler_.reset(enabled.pPmSamplingObject,
                       [disable = FIND(cuptiPmSamplingDisable)](CUpti_PmSampling_Object* sampler) {
                           auto parameters = PARAMETERS(CUpti_PmSampling_Disable_Params, .pPmSamplingObject = sampler);
                           disable(&parameters);
                       });
        try {
            configure(CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_TIME_INTERVAL, 200'000);
        } catch (const Unavailable&) {
            configure(CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_SYSCLK_INTERVAL,
                      280'000);  // Turing and the A100 count only cycles
        }
        std::vector<const char*> names = metrics_.names();
        counts_.resize(CALL(cuptiPmSamplingGetCounterDataSize, CUpti_PmSampling_GetCounterDataSize_Params,
                            .pPmSamplingObject = sampler_.get(), .pMetricNames = names.data(),
                            .numMetrics = names.size(), .maxSamples = samplesAtOnce)
                           .counterDataSize);
        CALL(cuptiPmSamplingStart, CUpti_PmSampling_Start_Params, .pPmSamplingObject = sampler_.get());
    }

    bool decode(std::vector<GpuSample>* samples) {
        CALL(cuptiPmSamplingCounterDataImageInitialize, CUpti_PmSampling_CounterDataImage_Initialize_Params,
             .pPmSamplingObject = sampler_.get(), .counterDataSize = counts_.size(), .pCounterData = counts_.data());
        const auto decoded =
            CALL(cuptiPmSamplingDecodeData, CUpti_PmSampling_DecodeData_Params, .pPmSamplingObject = sampler_.get(),
                 .pCounterDataImage = counts_.data(), .counterDataImageSize = counts_.size());
        const std::size_t count = CALL(cuptiPmSamplingGetCounterDataInfo, CUpti_PmSampling_GetCounterDataInfo_Params,
                                       .pCounterDataImage = counts_.data(), .counterDataImageSize = counts_.size())
                                      .numCompletedSamples;
        for (std::size_t index = 0; samples != nullptr && index < count; ++index) {
            if (const GpuSample sample = sampleAt(index); sample.startNs >= startedNs_ && sample.endNs > sample.startNs)
                samples->push_back(sample);
        }
        return decoded.decodeStopReason == CUPTI_PM_SAMPLING_DECODE_STOP_REASON_COUNTER_DATA_FULL ||
               decoded.overflow != 0;
    }

private:
    void configure(CUpti_PmSampling_TriggerMode mode, std::uint64_t interval) {
        CALL(cuptiPmSamplingSetConfig, CUpti_PmSampling_SetConfig_Params, .pPmSamplingObject = sampler_.get(),
             .configSize = metrics_.schedule().size(), .pConfig = metrics_.schedule().data(),
             .hardwareBufferSize = std::size_t{256} << 20, .samplingInterval = interval, .triggerMode = mode);
    }

    GpuSample sampleAt(std::size_t index) {
        const auto times =
            CALL(cuptiPmSamplingCounterDataGetSampleInfo, CUpti_PmSampling_CounterData_GetSampleInfo_Params,
                 .pPmSamplingObject = sampler_.get(), .pCounterDataImage = counts_.data(),
                 .counterDataImageSize = counts_.size(), .sampleIndex = index);
        std::map<std::string, double> values = metrics_.evaluate(counts_, index);
        const auto whole = [](double value) { return value > 0 ? static_cast<std::uint64_t>(std::llround(value)) : 0; };
        const auto permille = [&](double percent) {
            return static_cast<std::uint32_t>(whole(std::min(10 * percent, 1000.0)));
        };
        return {static_cast<std::int64_t>(times.startTimestamp),
                static_cast<std::int64_t>(times.endTimestamp),
                process_,
                device_,
                permille(values[activeMetric]),
                permille(values[dramReadShareMetric] + values[dramWriteShareMetric]),
                whole(values[dramReadMetric] + values[dramWriteMetric]),
                whole(values[pcieInMetric]),
                whole(values[pcieOutMetric])};
    }

    std::int64_t startedNs_ = nowNs();  ///< the first sample begins long before
    std::uint32_t process_ = getpid();
    std::uint32_t device_ = currentDevice();
    MetricSet metrics_ = sampledMetricsOf(device_);
    std::shared_ptr<CUpti_PmSampling_Object> sampler_;
    std::vector<std::uint8_t> counts_;
};

GpuSampler::GpuSampler() : session_(std::make_unique<Session>()) {}

GpuSampler::~GpuSampler() = default;

bool GpuSampler::take(std::vector<GpuSample>* samples) {
    return session_->decode(samples);
}

}  // namespace warpglass::cupti
