#include "profiling/formats/ncu/derived_counters.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "profiling/trace/counter_names.h"

namespace warpglass::formats::ncu {
namespace {

constexpr auto gpuDramUse = "gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed";
constexpr auto dramRead = "dram__bytes_read.sum";
constexpr auto dramWritten = "dram__bytes_write.sum";
constexpr auto dramPerCycle = "dram__bytes.sum.peak_sustained";
constexpr auto dramClock = "dram__cycles_elapsed.avg.per_second";
constexpr auto smClock = "sm__cycles_elapsed.avg.per_second";
constexpr auto schedulerClock = "smsp__cycles_elapsed.avg.per_second";
constexpr auto deviceMultiprocessors = "device__attribute_multiprocessor_count";
constexpr auto olderTensorUse = "sm__pipe_tensor_op_hmma_cycles_active.avg.pct_of_peak_sustained_active";

/// The metrics that are figures as they stand.
const std::set<std::string, std::less<>>& plainFigures() {
    static const auto names = [] {
        const std::vector<std::string> ofExperiments = metric::all();
        std::set<std::string, std::less<>> all(ofExperiments.begin(), ofExperiments.end());
        all.insert({metric::blocks, metric::threadsPerBlock, metric::registers, metric::multiprocessors,
                    metric::blocksByWarps, metric::blocksByCount, metric::blocksByRegisters, metric::blocksByShared,
                    metric::blocksByBarriers, metric::residentWarps, metric::theoreticalOccupancy, metric::clockHz,
                    metric::tensorUse, metric::fp64Use, metric::loadBytesPerSector, metric::storeBytesPerSector,
                    metric::localBytes, metric::sharedBytes});
        return all;
    }();
    return names;
}

class Deriver {
public:
    explicit Deriver(const Counters& metrics) : metrics_(metrics) {}

    Counters figures() && {
        for (const auto& [name, value] : metrics_) {
            if (plainFigures().contains(name)) figures_.emplace(name, value);
        }
        offer(metric::multiprocessors, get(deviceMultiprocessors));
        offer(metric::sharedBytes, whole(get(part::staticShared) + get(part::dynamicShared)));
        offer(metric::tensorUse, get(olderTensorUse));
        addTraffic();
        addAccesses();
        addInstructions(metric::fp32, 'f', 1);
        addInstructions(metric::fp64, 'd', 1);
        addInstructions(metric::fp16, 'h', 2);  // each works on a pair of values
        for (const auto& [units, source] : metric::tensorUnits) addTensor(units, source);
        return std::move(figures_);
    }

private:
    /// NaN for a metric that is missing, so that all that is worked out from it is missing too.
    double get(const std::string& name) const {
        const auto found = metrics_.find(name);
        return found == metrics_.end() ? NAN : found->second;
    }

    static double whole(double value) { return std::round(value); }
    double seconds() const { return get(metric::durationNs) / 1e9; }

    /// The first offer that is a number stands.
    void offer(const std::string& name, double value) {
        if (value >= 0 && value < 1e18) figures_.emplace(name, value);
    }

    void addTraffic() {
        offer(metric::dramUse, get(gpuDramUse));
        offer(metric::dramBytes, whole(get(dramRead) + get(dramWritten)));
        offer(metric::dramBytes, whole(get(part::dramRate) * seconds()));
        offer(metric::dramPeak, get(dramPerCycle) * get(dramClock));
    }

    void addAccesses() {
        for (const auto& [figure, way] : {std::pair(metric::loadSectors, "ld"), {metric::storeSectors, "st"}}) {
            const double requests = get(fmt::format("l1tex__t_requests_pipe_lsu_mem_global_op_{}.sum", way));
            const double sectors = get(fmt::format("l1tex__t_sectors_pipe_lsu_mem_global_op_{}.sum", way));
            offer(figure, requests == 0 ? 0 : sectors / requests);
        }
        const auto excessPercent = [](double all, double ideal) { return all == 0 ? 0 : 100 * (all - ideal) / all; };
        offer(metric::excessSectorsPercent, excessPercent(get(part::sectors), get(part::idealSectors)));
        offer(metric::excessWavefrontsPercent, excessPercent(get(part::wavefronts), get(part::idealWavefronts)));
        offer(metric::excessWavefronts, get(part::wavefronts) - get(part::idealWavefronts));
    }

    /// The roofline's section has them per cycle, and those who name their own metrics ask for sums.
    double executed(char type, std::string_view operation) const {
        const std::string stem = fmt::format("sass_thread_inst_executed_op_{}{}_pred_on.sum", type, operation);
        for (const char* const unit : {"smsp__", "sm__"}) {
            if (const double sum = get(unit + stem); sum >= 0) return sum;
        }
        return get("smsp__" + stem + ".per_cycle_elapsed") * get(schedulerClock) * seconds();
    }

    void addInstructions(const char* units, char type, double values) {
        offer(metric::flopsOn(units),
              whole(values * (executed(type, "add") + executed(type, "mul") + 2 * executed(type, "fma"))));
        const double perCycle =
            get(fmt::format("sm__sass_thread_inst_executed_op_{}fma_pred_on.sum.peak_sustained", type));
        offer(metric::peakOf(units), 2 * values * perCycle * get(smClock));
    }

    /// The peak of a type's total is that of sparse matrices, which is twice what dense ones can reach.
    void addTensor(const char* units, std::string_view source) {
        const std::string total = fmt::format("sm__ops_path_tensor_src_{}.sum", source);
        offer(metric::flopsOn(units), get(total));
        offer(metric::flopsOn(units), whole(get(total + ".per_cycle_elapsed") * get(smClock) * seconds()));
        const std::string type = fmt::format("_src_{}_", source.substr(0, source.find('_')));
        double dense = 0;
        for (const auto& [name, value] : metrics_) {
            if (name.ends_with("_sparsity_off.sum.peak_sustained") && name.find(type) != std::string::npos)
                dense = std::max(dense, value);
        }
        offer(metric::peakOf(units), (dense > 0 ? dense : get(total + ".peak_sustained")) * get(smClock));
    }

    const Counters& metrics_;
    Counters figures_;
};

}  // namespace

bool isUseful(std::string_view metricName) {
    static const std::set<std::string_view> parts{part::dramRate,
                                                  part::staticShared,
                                                  part::dynamicShared,
                                                  part::sectors,
                                                  part::idealSectors,
                                                  part::wavefronts,
                                                  part::idealWavefronts,
                                                  gpuDramUse,
                                                  dramRead,
                                                  dramWritten,
                                                  dramPerCycle,
                                                  dramClock,
                                                  smClock,
                                                  schedulerClock,
                                                  deviceMultiprocessors,
                                                  olderTensorUse};
    if (plainFigures().contains(metricName) || parts.contains(metricName)) return true;
    const auto endsAsTotal = [&](std::string_view before) {
        return std::ranges::any_of(std::array{".sum", ".sum.per_cycle_elapsed", ".sum.peak_sustained"},
                                   [&](std::string_view ending) {
                                       return metricName.ends_with(ending) &&
                                              metricName.substr(0, metricName.size() - ending.size()).ends_with(before);
                                   });
    };
    if (metricName.starts_with("l1tex__t_"))
        return metricName.ends_with("_mem_global_op_ld.sum") || metricName.ends_with("_mem_global_op_st.sum");
    if (metricName.starts_with("sm__ops_path_tensor_src_")) return endsAsTotal("");
    if (metricName.starts_with("sm__ops_path_tensor_")) return metricName.ends_with("_off.sum.peak_sustained");
    return metricName.starts_with("sm") && endsAsTotal("_pred_on");
}

std::vector<std::string> metricsToCount() {
    std::vector<std::string> names = metric::all();
    names.insert(names.end(), {metric::clockHz, metric::tensorUse, metric::fp64Use, metric::loadBytesPerSector,
                               metric::storeBytesPerSector, dramPerCycle, dramClock, smClock});
    for (const char type : {'f', 'd', 'h'}) {
        for (const char* const operation : {"add", "mul", "fma"})
            names.push_back(fmt::format("smsp__sass_thread_inst_executed_op_{}{}_pred_on.sum", type, operation));
        names.push_back(fmt::format("sm__sass_thread_inst_executed_op_{}fma_pred_on.sum.peak_sustained", type));
    }
    for (const auto& [units, source] : metric::tensorUnits) {
        names.push_back(fmt::format("sm__ops_path_tensor_src_{}.sum", source));
        names.push_back(names.back() + ".peak_sustained");
        // Each generation has the peak of dense matrices under the name of its own instruction.
        const std::string_view type = source;
        const char letter = type == "int8" ? 'i' : 'h';
        if (type == "fp64" || type.ends_with("_sparsity_off")) continue;
        for (const std::string& instruction :
             {std::string(), fmt::format("op_{}gmma_", letter), fmt::format("op_utc{}mma_", letter)})
            names.push_back(
                fmt::format("sm__ops_path_tensor_{}src_{}_sparsity_off.sum.peak_sustained", instruction, source));
    }
    return names;
}

Counters figuresFrom(const Counters& metrics) {
    return Deriver(metrics).figures();
}

}  // namespace warpglass::formats::ncu
