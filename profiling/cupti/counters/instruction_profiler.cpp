#include "profiling/cupti/counters/instruction_profiler.h"

#include <algorithm>
#include <utility>

#include "profiling/cupti/counters/calls.h"
#include "support/clock.h"
#include "support/demangle.h"

namespace warpglass::cupti {
namespace {

/// Returns the region's time. A first run loads its kernels, and so is repeated unless it is long.
double warmUp(const Region& region) {
    constexpr double longSeconds = 0.3;
    double seconds = 0;
    for (int run = 0; run < 2 && seconds < longSeconds; ++run) {
        region.rewind();
        const std::int64_t startNs = nowNs();
        region.run();
        seconds = secondsSince(startNs);
    }
    return seconds;
}

/// Gives a large GPU at most about two million samples per run. There are few periods, since changing it is slow.
/// With a shorter one, the hardware drops samples, and not evenly.
std::uint32_t periodFor(double seconds) {
    std::uint32_t period = 8;
    for (double longest = 2e-3; seconds > longest && period < 26; longest *= 16) period += 4;
    return period;
}

}  // namespace

/// No function of CUPTI may be called here, since it holds its locks while it patches a module.
void InstructionProfiler::addModule(const void* callbackData) {
    const auto& module = *static_cast<const CUpti_ModuleResourceData*>(
        static_cast<const CUpti_ResourceData*>(callbackData)->resourceDescriptor);
    const std::string_view cubin(module.pCubin, module.cubinSize);
    lines::LineTable table(cubin);
    const std::scoped_lock guard(lock_);
    if (!table.empty())
        modules_.push_back({std::string(cubin), 0, cubin.find("vprintf") != std::string_view::npos, std::move(table)});
}

InstructionProfiler::Code InstructionProfiler::codeOf(const std::string& mangledName) {
    const std::scoped_lock guard(lock_);
    Code code;
    for (const Module& module : modules_) {
        if (module.table.has(mangledName)) code = {true, code.prints || module.prints};
    }
    return code;
}

std::vector<lines::InstructionProfile> InstructionProfiler::locate(std::vector<InstructionRecord> records) {
    const std::scoped_lock guard(lock_);
    findChecksums();
    std::map<std::string, std::string> names;
    std::vector<lines::InstructionProfile> located;
    for (InstructionRecord& record : records) {
        const lines::LineTable* const table = tableOf(record);
        const std::string& kernel = table != nullptr ? table->kernelOf(record.function) : record.function;
        const auto [name, isNew] = names.try_emplace(kernel);
        if (isNew) name->second = demangled(kernel);
        located.push_back(
            {name->second, table == nullptr || table->usesSharedMemory(record.function),
             table != nullptr ? table->placesOf(record.function, record.offset) : std::vector<lines::SourcePlace>(),
             std::move(record.stalls), record.execution});
    }
    return located;
}

void InstructionProfiler::findChecksums() {
    for (Module& module : modules_) {
        const std::string cubin = std::exchange(module.cubin, {});
        if (cubin.empty()) continue;
        const auto found = call(FIND(cuptiGetCubinCrc),
                                CUpti_GetCubinCrcParams{CUpti_GetCubinCrcParamsSize, cubin.size(), cubin.data()});
        module.checksum = static_cast<std::uint32_t>(found.cubinCrc);
    }
}

/// Two variants may have kernels of one name, so the checksum decides.
const lines::LineTable* InstructionProfiler::tableOf(const InstructionRecord& record) const {
    for (const Module& module : modules_) {
        if (module.checksum == record.cubin && module.table.has(record.function)) return &module.table;
    }
    return nullptr;
}

void InstructionProfiler::prepareSampling() {
    if (std::optional<PcSampler>& sampler = samplers_[currentContext()]; !sampler) sampler.emplace(periodFor(0));
}

void InstructionProfiler::endContext(CUcontext context) {
    stopSampling(context);
    for (const auto& [device, counter] : counters_) counter.release();
    counters_.clear();
}

std::vector<lines::InstructionProfile> InstructionProfiler::sample(const Region& region) {
    constexpr std::int64_t enoughSamples = 20'000;  // of each kernel
    constexpr int maxRuns = 16;
    constexpr double maxSeconds = 0.2;
    const std::uint32_t period = periodFor(warmUp(region));
    std::optional<PcSampler>& sampler = samplers_[currentContext()];
    if (!sampler || sampler->period() != period) sampler.emplace(period);

    std::vector<InstructionRecord> records;
    std::map<std::string, std::int64_t> samples;
    const auto hasFew = [](const auto& kernel) { return kernel.second < enoughSamples; };
    const std::int64_t startNs = nowNs();
    for (int run = 0; run < maxRuns && (samples.empty() || std::ranges::any_of(samples, hasFew)) &&
                      secondsSince(startNs) < maxSeconds;
         ++run) {
        region.rewind();
        region.prepareCache();
        for (InstructionRecord& record : sampler->sample(region.run)) {
            samples[record.function] += lines::samplesIn(record.stalls);
            records.push_back(std::move(record));
        }
    }
    return locate(std::move(records));
}

std::vector<lines::InstructionProfile> InstructionProfiler::count(const Region& region) {
    warmUp(region);
    region.rewind();
    return locate(counters_[currentDevice()].count(region.run));
}

}  // namespace warpglass::cupti
