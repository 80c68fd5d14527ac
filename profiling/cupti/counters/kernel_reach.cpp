#include "profiling/cupti/counters/kernel_reach.h"

#include <cstring>
#include <string_view>
#include <vector>

#include "profiling/cupti/counters/calls.h"

namespace warpglass::cupti {
namespace {

std::vector<std::string_view> argumentsOf(const KernelLaunch& launch) {
    if (launch.arguments == nullptr) {
        const char* bytes = nullptr;
        std::size_t size = 0;
        for (void** entry = launch.extra; entry != nullptr && *entry != CU_LAUNCH_PARAM_END; entry += 2) {
            if (entry[0] == CU_LAUNCH_PARAM_BUFFER_POINTER) bytes = static_cast<const char*>(entry[1]);
            if (entry[0] == CU_LAUNCH_PARAM_BUFFER_SIZE) size = *static_cast<const std::size_t*>(entry[1]);
        }
        return {{bytes, bytes != nullptr ? size : 0}};
    }
    const auto ofFunction = WARPGLASS_DRIVER_FUNCTION(cuFuncGetParamInfo);
    const auto ofKernel = WARPGLASS_DRIVER_FUNCTION(cuKernelGetParamInfo);
    std::vector<std::string_view> arguments;
    for (std::size_t offset = 0, size = 0;
         ofFunction(launch.kernel, arguments.size(), &offset, &size) == CUDA_SUCCESS ||
         ofKernel(reinterpret_cast<CUkernel>(launch.kernel), arguments.size(), &offset, &size) == CUDA_SUCCESS;) {
        arguments.emplace_back(static_cast<const char*>(launch.arguments[arguments.size()]), size);
    }
    return arguments;
}

}  // namespace

KernelReach reachOf(const KernelLaunch& launch) {
    const auto ask = WARPGLASS_DRIVER_FUNCTION(cuPointerGetAttributes);
    const auto ownDevice = static_cast<int>(currentDevice());
    KernelReach reach;
    for (std::string_view bytes : argumentsOf(launch)) {
        for (CUdeviceptr word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
            std::memcpy(&word, bytes.data(), sizeof word);
            if (word >> 20 == 0 || word >> 57 != 0) continue;
            unsigned type = 0;
            unsigned managed = 0;
            int device = ownDevice;
            std::array wanted{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                              CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
            std::array<void*, 3> answers{&type, &managed, &device};
            ask(wanted.size(), wanted.data(), answers.data(), word);
            reach.host |= managed == 0 && type == CU_MEMORYTYPE_HOST;
            reach.otherGpu |= managed == 0 && type == CU_MEMORYTYPE_DEVICE && device != ownDevice;
        }
    }
    return reach;
}

}  // namespace warpglass::cupti
