#pragma once

#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <cupti_callbacks.h>

#include "profiling/cupti/counters/counters.h"
#include "profiling/cupti/counters/pc_sampler.h"
#include "profiling/cupti/counters/sass_counter.h"

namespace warpglass::cupti {

/// Does the work of a LineProfiler, for whoever is CUPTI's subscriber. Internal to this folder.
class InstructionProfiler {
public:
    /// Takes the data of a CUPTI_CBID_RESOURCE_MODULE_LOADED callback, on any thread.
    void addModule(const void* callbackData);

    struct Code {
        bool hasLines = false;
        bool prints = false;  ///< it, or another kernel of its module, calls printf
    };
    Code codeOf(const std::string& mangledName);

    std::vector<lines::InstructionProfile> sample(const Region& region);
    std::vector<lines::InstructionProfile> count(const Region& region);

    /// Readies the calling thread's context, which a kernel needs as it is loaded, or it will give no samples.
    void prepareSampling();

    /// Frees the hardware for another kind of profiling.
    void stopSampling(CUcontext context) { samplers_.erase(context); }

    /// Frees what CUPTI holds in a context that is about to end.
    void endContext(CUcontext context);

private:
    struct Module {
        std::string cubin;  ///< until its checksum is known
        std::uint32_t checksum = 0;
        bool prints = false;
        lines::LineTable table;
    };

    std::vector<lines::InstructionProfile> locate(std::vector<InstructionRecord> records);
    void findChecksums();
    const lines::LineTable* tableOf(const InstructionRecord& record) const;

    std::mutex lock_;  ///< any thread may load a module
    std::list<Module> modules_;
    std::map<CUcontext, std::optional<PcSampler>> samplers_;
    std::map<std::uint32_t, SassCounter> counters_;  ///< by GPU
};

}  // namespace warpglass::cupti
