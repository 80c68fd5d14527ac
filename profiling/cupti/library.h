#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include <cupti_activity.h>
#include <cupti_version.h>

#include "profiling/cupti/errors.h"

// Internal to this folder.

namespace warpglass::cupti {

/// CUPTI's functions, found at run time: a process that never traces never loads it.
class Library {
public:
    /// Loads CUPTI on first use, and keeps it for good. Throws Unavailable.
    static const Library& get();

    /// Looks up a CUPTI function. Returns null if this CUPTI is too old to have it.
    void* findOptional(const char* name) const;

    /// Throws Unavailable if `result` is an error, with a message that suggests a fix.
    void check(CUptiResult result, Use use = Use::Tracing) const;

    /// Sets an attribute that is a flag. Where CUPTI refuses, tracing works without it.
    void switchOn(CUpti_ActivityAttribute flag) const;

    /// An API function's name, with its version: "cudaMalloc_v3020".
    std::string_view callName(CUpti_CallbackDomain domain, CUpti_CallbackId call) const;

    /// Returns every function of an API with its name. Their numbers grow with each release, and this CUPTI may be
    /// newer than our headers.
    std::vector<std::pair<CUpti_CallbackId, std::string_view>> callsOf(CUpti_CallbackDomain domain) const;

private:
    Library() = default;
    static void* load();
    void* find(const char* name) const;

    void* handle_ = load();

public:
    // NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot be put in parentheses
#define WARPGLASS_CUPTI_FUNCTION(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(find(#name))
    WARPGLASS_CUPTI_FUNCTION(cuptiActivityConfigureUnifiedMemoryCounter);
    WARPGLASS_CUPTI_FUNCTION(cuptiActivityDisable);
    WARPGLASS_CUPTI_FUNCTION(cuptiActivityEnable);
    WARPGLASS_CUPTI_FUNCTION(cuptiActivityFlushAll);
    WARPGLASS_CUPTI_FUNCTION(cuptiActivityGetNextRecord);
    WARPGLASS_CUPTI_FUNCTION(cuptiActivityGetNumDroppedRecords);
    WARPGLASS_CUPTI_FUNCTION(cuptiActivityRegisterCallbacks);
    WARPGLASS_CUPTI_FUNCTION(cuptiActivityRegisterTimestampCallback);
    WARPGLASS_CUPTI_FUNCTION(cuptiActivitySetAttribute);
    WARPGLASS_CUPTI_FUNCTION(cuptiEnableCallback);
    WARPGLASS_CUPTI_FUNCTION(cuptiFinalize);
    WARPGLASS_CUPTI_FUNCTION(cuptiGetCallbackName);
    WARPGLASS_CUPTI_FUNCTION(cuptiGetContextId);
    WARPGLASS_CUPTI_FUNCTION(cuptiGetResultString);
    WARPGLASS_CUPTI_FUNCTION(cuptiGetVersion);
    WARPGLASS_CUPTI_FUNCTION(cuptiSetThreadIdType);
    WARPGLASS_CUPTI_FUNCTION(cuptiSubscribe);
    WARPGLASS_CUPTI_FUNCTION(cuptiUnsubscribe);
    // NOLINTEND(bugprone-macro-parentheses)
#undef WARPGLASS_CUPTI_FUNCTION
};

/// A function of the CUDA driver, which is never linked either. Throws Unavailable.
void* driverFunction(const char* name);

}  // namespace warpglass::cupti

#define WARPGLASS_DRIVER_FUNCTION(name) reinterpret_cast<decltype(&::name)>(::warpglass::cupti::driverFunction(#name))
