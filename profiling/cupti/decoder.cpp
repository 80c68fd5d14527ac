#include "profiling/cupti/decoder.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/demangle.h"
#include "support/find_by_name.h"

namespace warpglass::cupti {
namespace {

/// Records only grow at their ends, so an older layout reads every later one.
template <class Record>
const Record& as(const CUpti_Activity& record) {
    return reinterpret_cast<const Record&>(record);
}

std::array<std::uint32_t, 3> dimensions(std::int32_t x, std::int32_t y, std::int32_t z) {
    return {static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y), static_cast<std::uint32_t>(z)};
}

}  // namespace

template <class Record>
void Decoder::addGpuWork(Operation operation, const Record& record, const char* mangledName) {
    operation.inGraph = record.graphId != 0;
    operation.context = record.contextId;
    latestWork_ = std::max(latestWork_, std::uint32_t{record.correlationId});
    const Lane stream{.process = process_, .onGpu = true, .device = record.deviceId, .stream = record.streamId};
    if (record.end == 0) untimed_.push_back({operation, mangledName, stream, record.correlationId});
    batch_.add(operation, stream, static_cast<std::int64_t>(record.start), static_cast<std::int64_t>(record.end),
               record.correlationId);
}

template <class Record>
void Decoder::addCopy(const Record& copy) {
    addGpuWork({.kind = EventKind::Copy,
                .name = batch_.intern(""),
                .bytes = copy.bytes,
                .copyKind = CopyKind{copy.copyKind},
                .source = MemoryKind{copy.srcKind},
                .destination = MemoryKind{copy.dstKind}},
               copy);
}

void Decoder::add(const CUpti_Activity& record) {
    switch (record.kind) {
    case CUPTI_ACTIVITY_KIND_RUNTIME: return addCall(CUPTI_CB_DOMAIN_RUNTIME_API, as<CUpti_ActivityAPI>(record));
    case CUPTI_ACTIVITY_KIND_DRIVER: return addCall(CUPTI_CB_DOMAIN_DRIVER_API, as<CUpti_ActivityAPI>(record));
    case CUPTI_ACTIVITY_KIND_KERNEL:
    case CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL: return addKernel(as<CUpti_ActivityKernel9>(record));
    case CUPTI_ACTIVITY_KIND_MEMCPY: return addCopy(as<CUpti_ActivityMemcpy5>(record));
    case CUPTI_ACTIVITY_KIND_MEMCPY2: return addCopy(as<CUpti_ActivityMemcpyPtoP4>(record));
    case CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER:
        return addMigration(as<CUpti_ActivityUnifiedMemoryCounter2>(record));
    case CUPTI_ACTIVITY_KIND_MEMORY2: return addMemory(as<CUpti_ActivityMemory3>(record));
    case CUPTI_ACTIVITY_KIND_MEMSET: {
        const auto& set = as<CUpti_ActivityMemset4>(record);
        return addGpuWork({.kind = EventKind::Memset,
                           .name = batch_.intern(""),
                           .bytes = set.bytes,
                           .destination = static_cast<MemoryKind>(set.memoryKind)},
                          set);
    }
    default: return;
    }
}

void Decoder::addCall(CUpti_CallbackDomain domain, const CUpti_ActivityAPI& call) {
    const CUpti_CallbackId function = call.cbid;
    if (isGpuFault(call.returnValue) && (!fault_ || call.end < faultNs_)) {
        fault_ = {call.returnValue, nameCall_(domain, function)};
        faultNs_ = call.end;
    }
    const auto [known, isNew] = callNames_.try_emplace({domain, function});
    if (isNew) {
        const std::string name = nameCall_(domain, function);
        if (!contains(ignoredCalls, name)) known->second = batch_.intern(name);
    }
    if (!known->second) return;
    batch_.add({.kind = EventKind::ApiCall, .name = *known->second}, {.process = process_, .thread = call.threadId},
               static_cast<std::int64_t>(call.start), static_cast<std::int64_t>(call.end), call.correlationId);
}

void Decoder::addKernel(const CUpti_ActivityKernel9& kernel) {
    const char* const mangled = kernel.name != nullptr ? kernel.name : "(unnamed kernel)";
    auto known = kernelNames_.find(std::string_view(mangled));
    if (known == kernelNames_.end()) known = kernelNames_.emplace(mangled, batch_.intern(demangled(mangled))).first;
    const auto local = localBytes_.find(std::string_view(mangled));
    addGpuWork({.kind = EventKind::Kernel,
                .name = known->second,
                .grid = dimensions(kernel.gridX, kernel.gridY, kernel.gridZ),
                .block = dimensions(kernel.blockX, kernel.blockY, kernel.blockZ),
                .registersPerThread = kernel.registersPerThread,
                .sharedBytes = static_cast<std::uint32_t>(kernel.staticSharedMemory + kernel.dynamicSharedMemory),
                .localBytesPerThread = local != localBytes_.end() ? local->second : kernel.localMemoryPerThread,
                .staticSharedBytes = static_cast<std::uint32_t>(kernel.staticSharedMemory),
                .dynamicSharedBytes = static_cast<std::uint32_t>(kernel.dynamicSharedMemory)},
               kernel, mangled);
}

/// A module's static variables are left out, since the program neither allocates nor frees them.
void Decoder::addMemory(const CUpti_ActivityMemory3& record) {
    const MemoryKind kind = record.memoryKind == CUPTI_ACTIVITY_MEMORY_KIND_ARRAY
                                ? MemoryKind::Device
                                : static_cast<MemoryKind>(record.memoryKind);
    if (record.timestamp == 0 ||
        (kind != MemoryKind::Device && kind != MemoryKind::Pinned && kind != MemoryKind::Managed))
        return;
    memory_.push_back(
        {{static_cast<std::int64_t>(record.timestamp), process_, kind == MemoryKind::Device ? record.deviceId : 0, kind,
          record.memoryOperationType == CUPTI_ACTIVITY_MEMORY_OPERATION_TYPE_RELEASE, record.address, record.bytes,
          record.correlationId},
         record.contextId});
}

void Decoder::addMigration(const CUpti_ActivityUnifiedMemoryCounter2& counter) {
    CopyKind direction{};
    switch (counter.counterKind) {
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD:
        direction = CopyKind::UnifiedHostToDevice;
        break;
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH:
        direction = CopyKind::UnifiedDeviceToHost;
        break;
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOD:
        direction = CopyKind::UnifiedDeviceToDevice;
        break;
    default: return;  // the value of a fault is not a number of bytes
    }
    const std::uint32_t device = direction == CopyKind::UnifiedDeviceToHost ? counter.srcId : counter.dstId;
    batch_.add({.kind = EventKind::Copy,
                .name = batch_.intern(""),
                .bytes = counter.value,
                .copyKind = direction,
                .source = MemoryKind::Managed,
                .destination = MemoryKind::Managed},
               {.process = process_, .onGpu = true, .device = device}, static_cast<std::int64_t>(counter.start),
               static_cast<std::int64_t>(counter.end));
}

}  // namespace warpglass::cupti
