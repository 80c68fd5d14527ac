// Takes the place of libcupti where there is no GPU. The program that it watches makes one call, cudaDeviceSynchronize,
// as soon as somebody listens for it, and any that pretend_cupti.h makes up. It keeps and returns its buffer as the
// real one was seen to. PRETEND_CUPTI makes it misbehave: "watched", "robbed", "full", or "12.1", which crashes when it
// is finalised.

#include "tests/app/worker/profile/pretend_cupti.h"

#include <cstdlib>
#include <cstring>
#include <mutex>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include <cupti_activity.h>
#include <cupti_version.h>

namespace {

constexpr CUpti_CallbackId synchronizeCall = 165;
constexpr CUpti_CallbackId launchCall = 211;
constexpr std::uint32_t incompleteBit = 0x8000'0000;

CUpti_CallbackFunc listener = nullptr;
void* listenerContext = nullptr;
CUpti_TimestampCallbackFunc now = nullptr;
CUpti_BuffersCallbackRequestFunc requestBuffer = nullptr;
CUpti_BuffersCallbackCompleteFunc returnBuffer = nullptr;
std::uint8_t* buffer = nullptr;
std::size_t bufferBytes = 0;
std::size_t usedBytes = 0;
std::vector<CUpti_ActivityKernel9*> incomplete;
std::uint32_t lastCorrelation = 0;
std::set<CUpti_CallbackId> heard;
bool recordsKernels = false;
std::mutex lock;

bool is(std::string_view state) {
    const char* const chosen = std::getenv("PRETEND_CUPTI");
    return chosen != nullptr && chosen == state;
}

void setKind(void* record, std::uint32_t kind) {
    std::memcpy(record, &kind, sizeof kind);
}

/// The tests make fewer records than the smallest buffer holds.
template <class Record>
Record* append(const Record& record) {
    std::size_t maxRecords = 0;
    if (buffer == nullptr) requestBuffer(&buffer, &bufferBytes, &maxRecords);
    if (usedBytes + sizeof record > bufferBytes) std::abort();
    return static_cast<Record*>(
        std::memcpy(buffer + std::exchange(usedBytes, usedBytes + sizeof record), &record, sizeof record));
}

void makeCall(CUpti_CallbackId function, std::uint32_t error) {
    std::uint64_t scratch = 0;
    CUpti_CallbackData call{
        .functionReturnValue = &error, .correlationData = &scratch, .correlationId = ++lastCorrelation};
    for (const CUpti_ApiCallbackSite site : {CUPTI_API_ENTER, CUPTI_API_EXIT}) {
        call.callbackSite = site;
        if (heard.contains(function)) listener(listenerContext, CUPTI_CB_DOMAIN_RUNTIME_API, function, &call);
    }
}

void completeKernel(CUpti_ActivityKernel9& kernel) {
    kernel.start = now();
    kernel.end = now();
    setKind(&kernel, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
}

}  // namespace

void pretend::synchronize(std::uint32_t error) {
    const std::lock_guard guard(lock);
    makeCall(synchronizeCall, error);
}

void pretend::launch(const char* name, std::uint32_t stream, bool finishes) {
    const std::lock_guard guard(lock);
    if (!recordsKernels || is("robbed")) return makeCall(launchCall, 0);
    CUpti_ActivityKernel9 record{};
    setKind(&record, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL | incompleteBit);
    record.name = name;
    record.streamId = stream;
    record.correlationId = lastCorrelation + 1;
    record.gridX = record.gridY = record.gridZ = record.blockY = record.blockZ = 1;
    record.blockX = 32;
    CUpti_ActivityKernel9* const kernel = append(record);
    makeCall(launchCall, 0);
    finishes ? completeKernel(*kernel) : incomplete.push_back(kernel);
}

void pretend::finishAll() {
    const std::lock_guard guard(lock);
    for (CUpti_ActivityKernel9* const kernel : std::exchange(incomplete, {})) completeKernel(*kernel);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's names are not in our style
CUptiResult cuptiSubscribe(CUpti_SubscriberHandle*, CUpti_CallbackFunc callback, void* context) {
    if (listener != nullptr) return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
    listener = callback;
    listenerContext = context;
    return is("watched") ? CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED : CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterTimestampCallback(CUpti_TimestampCallbackFunc clock) {
    now = clock;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc request,
                                           CUpti_BuffersCallbackCompleteFunc complete) {
    requestBuffer = request;
    returnBuffer = complete;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetCallbackName(CUpti_CallbackDomain domain, std::uint32_t call, const char** name) {
    *name = call == launchCall ? "cudaLaunchKernel_v7000" : "cudaDeviceSynchronize_v3020";
    const bool known = domain == CUPTI_CB_DOMAIN_RUNTIME_API && (call == synchronizeCall || call == launchCall);
    return known ? CUPTI_SUCCESS : CUPTI_ERROR_INVALID_PARAMETER;
}

CUptiResult cuptiEnableCallback(std::uint32_t enable, CUpti_SubscriberHandle, CUpti_CallbackDomain domain,
                                CUpti_CallbackId call) {
    const std::lock_guard guard(lock);
    if (domain != CUPTI_CB_DOMAIN_RUNTIME_API) return CUPTI_SUCCESS;
    if (enable == 0) heard.erase(call);
    if (enable != 0 && heard.insert(call).second && call == synchronizeCall) makeCall(call, 0);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) {
    const std::lock_guard guard(lock);
    recordsKernels |= kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind) {
    const std::lock_guard guard(lock);
    recordsKernels &= kind != CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(std::uint32_t forced) {
    const std::lock_guard guard(lock);
    if (buffer == nullptr || (forced == 0 && !incomplete.empty())) return CUPTI_SUCCESS;
    for (CUpti_ActivityKernel9* const kernel : std::exchange(incomplete, {}))
        setKind(kernel, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    returnBuffer(nullptr, 0, std::exchange(buffer, nullptr), bufferBytes, std::exchange(usedBytes, 0));
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(std::uint8_t* bytes, std::size_t validBytes, CUpti_Activity** record) {
    std::uint8_t* next = bytes;
    if (*record != nullptr) next = reinterpret_cast<std::uint8_t*>(*record) + sizeof(CUpti_ActivityKernel9);
    if (next >= bytes + validBytes) return CUPTI_ERROR_MAX_LIMIT_REACHED;
    *record = reinterpret_cast<CUpti_Activity*>(next);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiGetVersion(std::uint32_t* version) {
    *version = is("12.1") ? 19 : 24;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiFinalize() {
    if (is("12.1")) std::abort();
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext, std::uint32_t, std::size_t* dropped) {
    static std::size_t untold = is("full") ? 7 : 0;
    *dropped = std::exchange(untold, 0);
    return CUPTI_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#define SUCCEEDS(name, ...)         \
    CUptiResult name(__VA_ARGS__) { \
        return CUPTI_SUCCESS;       \
    }
SUCCEEDS(cuptiActivityConfigureUnifiedMemoryCounter, CUpti_ActivityUnifiedMemoryCounterConfig*, std::uint32_t)
SUCCEEDS(cuptiActivitySetAttribute, CUpti_ActivityAttribute, std::size_t*, void*)
SUCCEEDS(cuptiGetContextId, CUcontext, std::uint32_t*)
SUCCEEDS(cuptiGetResultString, CUptiResult, const char**)
SUCCEEDS(cuptiSetThreadIdType, CUpti_ActivityThreadIdType)
SUCCEEDS(cuptiUnsubscribe, CUpti_SubscriberHandle)
