// Takes the place of libcupti where there is no GPU. The program that it watches makes one call, cudaDeviceSynchronize,
// as soon as somebody listens for it. PRETEND_CUPTI makes it misbehave: "watched", "robbed" or "full".

#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

#include <cupti_activity.h>
#include <cupti_version.h>

namespace {

constexpr CUpti_CallbackId theCall = 165;

CUpti_CallbackFunc listener = nullptr;
void* listenerContext = nullptr;
CUpti_TimestampCallbackFunc now = nullptr;
CUpti_BuffersCallbackRequestFunc requestBuffer = nullptr;
CUpti_BuffersCallbackCompleteFunc returnBuffer = nullptr;
std::uint8_t* buffer = nullptr;
std::size_t bufferBytes = 0;

bool is(std::string_view state) {
    const char* const chosen = std::getenv("PRETEND_CUPTI");
    return chosen != nullptr && chosen == state;
}

void makeTheCall() {
    std::uint64_t scratch = 0;
    CUpti_CallbackData call{.functionName = "cudaDeviceSynchronize", .correlationData = &scratch};
    CUpti_ActivityAPI record{.kind = CUPTI_ACTIVITY_KIND_RUNTIME, .cbid = theCall, .start = now()};
    for (const CUpti_ApiCallbackSite site : {CUPTI_API_ENTER, CUPTI_API_EXIT}) {
        call.callbackSite = site;
        listener(listenerContext, CUPTI_CB_DOMAIN_RUNTIME_API, theCall, &call);
    }
    record.end = now();
    std::size_t mostRecords = 0;
    requestBuffer(&buffer, &bufferBytes, &mostRecords);
    std::memcpy(buffer, &record, sizeof record);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's names are not in our style
CUptiResult cuptiSubscribe(CUpti_SubscriberHandle*, CUpti_CallbackFunc callback, void* context) {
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
    *name = "cudaDeviceSynchronize_v3020";
    return domain == CUPTI_CB_DOMAIN_RUNTIME_API && call == theCall ? CUPTI_SUCCESS : CUPTI_ERROR_INVALID_PARAMETER;
}

CUptiResult cuptiEnableCallback(std::uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain, CUpti_CallbackId call) {
    if (call == theCall) makeTheCall();
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(std::uint32_t) {
    if (buffer != nullptr && !is("robbed"))
        returnBuffer(nullptr, 0, std::exchange(buffer, nullptr), bufferBytes, sizeof(CUpti_ActivityAPI));
    return CUPTI_SUCCESS;
}

CUptiResult cuptiActivityGetNextRecord(std::uint8_t* bytes, std::size_t, CUpti_Activity** record) {
    const bool first = std::exchange(*record, reinterpret_cast<CUpti_Activity*>(bytes)) == nullptr;
    return first ? CUPTI_SUCCESS : CUPTI_ERROR_MAX_LIMIT_REACHED;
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
SUCCEEDS(cuptiActivityDisable, CUpti_ActivityKind)
SUCCEEDS(cuptiActivityEnable, CUpti_ActivityKind)
SUCCEEDS(cuptiFinalize, void)
SUCCEEDS(cuptiGetResultString, CUptiResult, const char**)
SUCCEEDS(cuptiGetVersion, std::uint32_t*)
SUCCEEDS(cuptiSetThreadIdType, CUpti_ActivityThreadIdType)
SUCCEEDS(cuptiUnsubscribe, CUpti_SubscriberHandle)
