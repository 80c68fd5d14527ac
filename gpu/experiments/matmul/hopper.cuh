// The instructions of compute capability 9.0 that the warpgroup kernel uses, each under a plain name.

#pragma once

#include <cstdint>

#include <cuda.h>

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

// A barrier in shared memory. A round ends when enough threads have arrived and all the expected bytes have too, and
// the next round then begins. Unlike at __syncthreads, arriving and waiting are separate.
class Barrier {
public:
    __device__ void init(int arrivals) {
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(sharedAddress(this)), "r"(arrivals) : "memory");
        asm volatile("fence.proxy.async;" ::: "memory");  // the copy engine must see it too
    }

    __device__ void arrive() {
        asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(sharedAddress(this)) : "memory");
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

// Has the copy engine (TMA) fetch the tile whose corner is given, and count its bytes at the barrier.
__device__ inline void startCopy(void* tile, const CUtensorMap& matrix, int row, int column, Barrier& barrier) {
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];" ::"r"(
            sharedAddress(tile)),
        "l"(&matrix), "r"(column), "r"(row), "r"(sharedAddress(&barrier))
        : "memory");
}

// How the tensor cores are told of a factor in shared memory: it starts here, and has swizzled rows of 128 bytes, in
// groups of eight. Distances are in units of 16 bytes.
__device__ inline std::uint64_t describe(const float* start) {
    constexpr std::uint64_t betweenGroups = 8 * 128 / 16;
    constexpr std::uint64_t swizzle128 = 1;
    return sharedAddress(start) / 16 | betweenGroups << 32 | swizzle128 << 62;
}

// Products start between these two, and until the second returns, their registers belong to the tensor cores.
__device__ inline void beginProducts() {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}
__device__ inline void finishProducts(float (&sums)[128]) {
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" ::: "memory");
#pragma unroll
    for (float& sum : sums) asm volatile("" : "+f"(sum));  // keeps the compiler from reading it any earlier
}

// sums += left·rightᵀ, by four warps together. `left` is 64 × 8, in their registers, and `right` is 256 × 8.
__device__ inline void startProduct(float (&sums)[128], const float (&left)[4], std::uint64_t right) {
#define SUMS_4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 4), SUMS_4(i + 8), SUMS_4(i + 12)
    asm volatile(
        "wgmma.mma_async.sync.aligned.m64n256k8.f32.tf32.tf32"
        "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15,"
        " %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31,"
        " %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47,"
        " %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63,"
        " %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79,"
        " %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95,"
        " %96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111,"
        " %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127},"
        "{%128, %129, %130, %131}, %132, 1, 1, 1;"  // add to the sums, and negate neither factor
        : SUMS_16(0), SUMS_16(16), SUMS_16(32), SUMS_16(48), SUMS_16(64), SUMS_16(80), SUMS_16(96), SUMS_16(112)
        : "r"(__float_as_uint(left[0])), "r"(__float_as_uint(left[1])), "r"(__float_as_uint(left[2])),
          "r"(__float_as_uint(left[3])), "l"(right));
#undef SUMS_16
#undef SUMS_4
}

}  // namespace warpglass::matmul::hopper
