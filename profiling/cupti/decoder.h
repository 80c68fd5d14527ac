#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <cupti_activity.h>

#include "profiling/cupti/calls/memory_watch.h"
#include "profiling/cupti/gpu_faults.h"
#include "profiling/trace/batch_builder.h"

// Internal to this folder.

namespace warpglass::cupti {

/// Calls that only read a variable, or return no status.
inline constexpr std::array<std::string_view, 11> ignoredCalls{
    "cudaGetLastError_v3020", "cudaPeekAtLastError_v3020",   "cudaGetDevice_v3020", "cudaGetErrorString_v3020",
    "cudaGetErrorName_v6050", "cudaCreateChannelDesc_v3020", "cuCtxGetCurrent",     "cuCtxGetDevice",
    "cuCtxGetDevice_v2",      "cuDevicePrimaryCtxGetState",  "cuKernelGetName"};

/// Local memory per thread, by the kernel's mangled name.
using LocalBytes = std::map<std::string, std::uint32_t, std::less<>>;

/// Turns CUPTI's records into events of one batch. It calls nothing of CUPTI's, so tests can fill records in.
class Decoder {
public:
    /// Returns an API function's name, as cuptiGetCallbackName does.
    using CallNamer = std::function<std::string(CUpti_CallbackDomain, CUpti_CallbackId)>;

    Decoder(BatchBuilder& batch, std::uint32_t process, CallNamer nameCall, LocalBytes localBytes = {})
        : batch_(batch), process_(process), nameCall_(std::move(nameCall)), localBytes_(std::move(localBytes)) {}

    /// Adds a record's event to the batch. Ignores kinds of record that are not events.
    void add(const CUpti_Activity& record);

    /// The GPU work that had no times, which the batch only counts.
    const std::vector<UntimedWork>& untimed() const { return untimed_; }

    /// The allocations and releases of device, pinned and unified memory, in no order.
    const std::vector<MemoryRecord>& memory() const { return memory_; }

    /// The highest correlation id of any GPU work, timed or not.
    std::uint32_t latestWork() const { return latestWork_; }

    /// Returns the GPU fault of the earliest call that reported one.
    const std::optional<GpuFault>& fault() const { return fault_; }

private:
    void addCall(CUpti_CallbackDomain domain, const CUpti_ActivityAPI& call);
    void addKernel(const CUpti_ActivityKernel9& kernel);
    void addMemory(const CUpti_ActivityMemory3& record);
    void addMigration(const CUpti_ActivityUnifiedMemoryCounter2& counter);
    template <class Record>
    void addCopy(const Record& copy);
    template <class Record>
    void addGpuWork(Operation operation, const Record& record, const char* mangledName = "");

    BatchBuilder& batch_;
    std::uint32_t process_;
    CallNamer nameCall_;
    LocalBytes localBytes_;
    std::vector<UntimedWork> untimed_;
    std::vector<MemoryRecord> memory_;
    std::optional<GpuFault> fault_;
    std::uint64_t faultNs_ = 0;
    std::uint32_t latestWork_ = 0;
    std::map<std::pair<CUpti_CallbackDomain, CUpti_CallbackId>, std::optional<NameId>> callNames_;  ///< none if ignored
    std::map<std::string, NameId, std::less<>> kernelNames_;  ///< by mangled name; CUPTI may reuse a name's address
};

}  // namespace warpglass::cupti
