#include "profiling/cupti/counters/sass_counter.h"

#include <memory>

#include <cupti_sass_metrics.h>

#include "profiling/cupti/counters/calls.h"

namespace warpglass::cupti {

#define FIELD(member) ([](lines::Execution& execution) -> std::int64_t& { return execution.member; })

SassCounter::SassCounter() : device_(currentDevice()) {
    const std::map<std::string_view, Field> wanted{
        {"smsp__sass_inst_executed", FIELD(warpInstructions)},
        {"smsp__sass_thread_inst_executed", FIELD(threadInstructions)},
        {"smsp__sass_sectors_mem_global", FIELD(global.used)},
        {"smsp__sass_sectors_mem_global_ideal", FIELD(global.ideal)},
        {"smsp__sass_l1tex_pipe_lsu_wavefronts_mem_shared", FIELD(shared.used)},
        {"smsp__sass_l1tex_pipe_lsu_wavefronts_mem_shared_ideal", FIELD(shared.ideal)},
        {"smsp__sass_sectors_mem_local", FIELD(localSectors)}};
    CALL(cuptiProfilerInitialize, CUpti_Profiler_Initialize_Params);
    const char* const chip = chipName();
    std::vector<CUpti_SassMetrics_MetricDetails> known(
        CALL(cuptiSassMetricsGetNumOfMetrics, CUpti_SassMetrics_GetNumOfMetrics_Params, .pChipName = chip)
            .numOfMetrics);
    CALL(cuptiSassMetricsGetMetrics, CUpti_SassMetrics_GetMetrics_Params, .pChipName = chip,
         .numOfMetrics = known.size(), .pMetricsList = known.data());

    for (const CUpti_SassMetrics_MetricDetails& metric : known) {
        const auto found = wanted.find(metric.pMetricName);
        if (found == wanted.end()) continue;
        fields_[metric.metricId] = found->second;
    }
    std::vector<CUpti_SassMetrics_Config> chosen;
    chosen.reserve(fields_.size());
    for (const auto& [metric, field] : fields_) chosen.push_back({metric, CUPTI_SASS_METRICS_OUTPUT_GRANULARITY_GPU});
    CALL(cuptiSassMetricsSetConfig, CUpti_SassMetricsSetConfig_Params, .numOfMetricConfig = chosen.size(),
         .pConfigs = chosen.data(), .deviceIndex = device_);
}

void SassCounter::release() const {
    auto parameters = PARAMETERS(CUpti_SassMetricsUnsetConfig_Params, .deviceIndex = device_);
    FIND(cuptiSassMetricsUnsetConfig)(&parameters);
}

std::vector<InstructionRecord> SassCounter::count(const std::function<void()>& run) const {
    CUcontext context = currentContext();
    const std::shared_ptr<void> enabled(context, [disable = FIND(cuptiSassMetricsDisable)](CUcontext counted) {
        auto parameters = PARAMETERS(CUpti_SassMetricsDisable_Params, .ctx = counted);
        disable(&parameters);
    });
    CALL(cuptiSassMetricsEnable, CUpti_SassMetricsEnable_Params, .ctx = context, .enableLazyPatching = 1);
    run();

    const auto size =
        CALL(cuptiSassMetricsGetDataProperties, CUpti_SassMetricsGetDataProperties_Params, .ctx = context);
    if (size.numOfPatchedInstructionRecords == 0) return {};
    const std::size_t valuesEach = size.numOfInstances * fields_.size();
    std::vector<CUpti_SassMetrics_Data> found(size.numOfPatchedInstructionRecords);
    std::vector<CUpti_SassMetrics_InstanceValue> values(found.size() * valuesEach);
    for (std::size_t i = 0; i < found.size(); ++i)
        found[i] = {.structSize = sizeof(CUpti_SassMetrics_Data), .pInstanceValues = &values[i * valuesEach]};
    CALL(cuptiSassMetricsFlushData, CUpti_SassMetricsFlushData_Params, .ctx = context,
         .numOfPatchedInstructionRecords = found.size(), .numOfInstances = size.numOfInstances,
         .pMetricsData = found.data());

    // An instruction may have a record for each of its metrics.
    std::map<std::tuple<std::uint32_t, std::string_view, std::uint32_t>, lines::Execution> byInstruction;
    for (const CUpti_SassMetrics_Data& one : found) {
        if (one.functionName == nullptr) continue;
        lines::Execution& execution = byInstruction[{one.cubinCrc, one.functionName, one.pcOffset}];
        for (const CUpti_SassMetrics_InstanceValue& value : std::span(one.pInstanceValues, valuesEach)) {
            if (const auto field = fields_.find(value.metricId); field != fields_.end())
                field->second(execution) += static_cast<std::int64_t>(value.value);
        }
    }
    std::vector<InstructionRecord> records;
    for (auto& [instruction, execution] : byInstruction) {
        const auto& [cubin, function, offset] = instruction;
        for (lines::Traffic* traffic : {&execution.global, &execution.shared})
            traffic->requests = traffic->used > 0 ? execution.warpInstructions : 0;
        if (execution.warpInstructions > 0) records.push_back({cubin, std::string(function), offset, {}, execution});
    }
    return records;
}

}  // namespace warpglass::cupti
