#include "gpu/experiments/matmul/warpgroups.h"

#include <array>
#include <stdexcept>
#include <string>

#include "gpu/cuda/gpu.h"

namespace warpglass::matmul::warpgroups {
namespace {

/// The runner starts on machines without a driver, so it cannot link to one.
auto* encodeFunction() {
    void* function = nullptr;
#if CUDART_VERSION >= 12050
    CUDA_CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000, cudaEnableDefault));
#else
    CUDA_CHECK(cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &function, cudaEnableDefault));
#endif
    if (function == nullptr) throw std::runtime_error("The driver has no cuTensorMapEncodeTiled");
    return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function);
}

}  // namespace

bool canMultiply(int n) {
    return n % 4 == 0 && cuda::deviceAttribute(cudaDevAttrComputeCapabilityMajor) == 9 &&
           cuda::deviceAttribute(cudaDevAttrComputeCapabilityMinor) == 0;
}

CUtensorMap describeTiles(const float* matrix, int n, unsigned rows, unsigned columns, CUtensorMapSwizzle swizzle) {
    const cuuint64_t side = n;
    const cuuint64_t rowBytes = side * sizeof(float);
    const std::array size{side, side};
    const std::array tile{columns, rows};
    const std::array everyElement{1U, 1U};
    CUtensorMap map{};
    const CUresult result =
        encodeFunction()(&map, CU_TENSOR_MAP_DATA_TYPE_TFLOAT32, size.size(), const_cast<float*>(matrix), size.data(),
                         &rowBytes, tile.data(), everyElement.data(), CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle,
                         CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    if (result != CUDA_SUCCESS) {
        throw std::runtime_error("cuTensorMapEncodeTiled failed with error " + std::to_string(result));
    }
    return map;
}

}  // namespace warpglass::matmul::warpgroups
