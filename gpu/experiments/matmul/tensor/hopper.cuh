// The instructions of compute capability 9.0 that move tiles and keep order, each under a plain name.

#pragma once

#include <cstdint>
#include <stdexcept>
#include <type_traits>

#include <cuda.h>

#include "gpu/cuda/check.h"

namespace warpglass::matmul::hopper {

__device__ inline unsigned sharedAddress(const void* pointer) {
    return __cvta_generic_to_shared(pointer);
}

// All warps start with as many registers. A warpgroup that needs few can give the rest to the others.
template <int count>
__device__ void shrinkRegistersTo() {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(count));
}
template <int count>
__device__ void growRegistersTo() {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(count));
}

// The blocks of a cluster run at the same time on neighbouring SMs, and can reach each other's shared memory.
__device__ inline void syncCluster() {
    asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// Lets the copy engine see what this thread has written to shared memory.
__device__ inline void showToCopyEngine() {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

// A barrier in shared memory. A round ends when enough threads have arrived and all the expected bytes have too, and
// the next round then begins. Unlike at __syncthreads, arriving and waiting are separate.
class Barrier {
public:
    __device__ void init(int arrivals) {
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(sharedAddress(this)), "r"(arrivals) : "memory");
        showToCopyEngine();
    }

    __device__ void arrive() {
        asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(sharedAddress(this)) : "memory");
    }

    // Arrives at this barrier's twin in the given block of the cluster.
    __device__ void arriveIn(int block) {
        asm volatile(
            "{ .reg .b32 twin; mapa.shared::cluster.u32 twin, %0, %1; mbarrier.arrive.shared::cluster.b64 _, [twin]; "
            "}" ::"r"(sharedAddress(this)),
            "r"(block)
            : "memory");
    }

    __device__ void arriveAndExpect(int bytes) {
        asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(sharedAddress(this)), "r"(bytes)
                     : "memory");
    }

    // Rounds count from 0. The barrier knows only whether its round is odd, so none may be missed.
    __device__ void waitForEndOf(int round) {
        for (unsigned ended = 0; !ended;) {
            asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"
                         : "=r"(ended)
                         : "r"(sharedAddress(this)), "r"(round % 2)
                         : "memory");
        }
    }

private:
    std::uint64_t state_;
};

// Tells the copy engine (TMA) where an n × n matrix is, and the shape and the layout of the tiles to make of it. It
// rounds floats to TF32 on the way. A swizzled tile has rows of 128 bytes, in which the 16-byte part p of row r lies at
// p XOR (r % 8), so that a column is spread over all banks.
template <class T>
CUtensorMap describeTiles(const T* matrix, int n, int pitch, unsigned rows, unsigned columns, bool swizzled) {
    // Looked up and not linked, so that the program starts on machines without a driver.
    static const auto encode = [] {
        void* function = nullptr;
#if CUDART_VERSION >= 12050
        CUDA_CHECK(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &function, 12000, cudaEnableDefault));
#else
        CUDA_CHECK(cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &function, cudaEnableDefault));
#endif
        return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(function);
    }();
    const cuuint64_t side = n;
    const cuuint64_t size[] = {side, side};
    const cuuint64_t rowBytes = pitch * sizeof(T);
    const cuuint32_t tile[] = {columns, rows};
    const cuuint32_t everyElement[] = {1, 1};
    CUtensorMap map{};
    if (encode == nullptr ||
        encode(&map, std::is_same_v<T, float> ? CU_TENSOR_MAP_DATA_TYPE_TFLOAT32 : CU_TENSOR_MAP_DATA_TYPE_UINT16, 2,
               const_cast<T*>(matrix), size, &rowBytes, tile, everyElement, CU_TENSOR_MAP_INTERLEAVE_NONE,
               swizzled ? CU_TENSOR_MAP_SWIZZLE_128B : CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
               CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) != CUDA_SUCCESS) {
        throw std::runtime_error("cuTensorMapEncodeTiled failed");
    }
    return map;
}

struct Maps {
    CUtensorMap a, b, c;
};

__device__ inline void prefetch(const CUtensorMap& map) {
    asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

// Has the copy engine fetch the tile whose corner is given, and count its bytes at the barrier. With several `blocks`,
// one read puts it at the same place in each block of the cluster, and counts at the barrier of each: a multicast.
template <int blocks = 1>
__device__ void startCopy(void* tile, const CUtensorMap& matrix, int row, int column, Barrier& barrier) {
#define COPY(multicast, mask)                                                                            \
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes" multicast \
                 " [%0], [%1, {%2, %3}], [%4]" mask ";" ::"r"(sharedAddress(tile)),                      \
                 "l"(&matrix), "r"(column), "r"(row), "r"(sharedAddress(&barrier)),                      \
                 "h"(std::uint16_t{(1 << blocks) - 1})                                                   \
                 : "memory")
    if constexpr (blocks == 1) {
        COPY("", "");
    } else {
        COPY(".multicast::cluster", ", %5");
    }
#undef COPY
}

// Has the copy engine store what of the tile lies inside the matrix.
__device__ inline void startStore(const void* tile, const CUtensorMap& matrix, int row, int column) {
    asm volatile(
        "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {%1, %2}], [%3]; cp.async.bulk.commit_group;" ::"l"(
            &matrix),
        "r"(column), "r"(row), "r"(sharedAddress(tile))
        : "memory");
}

// Waits until this thread's stores have read their tiles, but for the `latest` ones.
template <int latest>
__device__ void waitForStores() {
    asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(latest) : "memory");
}

}  // namespace warpglass::matmul::hopper
