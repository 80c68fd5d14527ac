// The tensor instruction of compute capability 9.0, which four warps start together, and which then runs by itself.
//
// It multiplies a left factor of 64 rows by a right one of up to 256 columns, over 32 bytes of k. Each warp has 16 rows
// of the sums, and its lanes hold every 8 columns of them just as they hold a piece in pieces.cuh.

#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "gpu/experiments/matmul/tensor/hopper.cuh"

namespace warpglass::matmul::hopper {

// How the tensor cores are told of a factor in shared memory: it starts here, and has swizzled rows of 128 bytes, in
// groups of eight. One that is wider than a row goes on in another strip. Distances are in units of 16 bytes.
class Factor {
public:
    __device__ explicit Factor(const void* start, unsigned bytesPerStrip = 0) {
        constexpr unsigned withinBlock = 0x3FFFF;  // in a cluster, the higher bits of an address name the block
        place_ = (sharedAddress(start) & withinBlock) / 16 | bytesPerStrip / 16 << 16;
    }

    // The descriptor of the part that begins so many bytes on.
    __device__ std::uint64_t from(unsigned bytes) const {
        constexpr std::uint64_t betweenGroups = 8 * 128 / 16;
        constexpr std::uint64_t swizzle128 = 1;
        return (place_ + bytes / 16) | betweenGroups << 32 | swizzle128 << 62;
    }

private:
    unsigned place_;
};

// A batch of products starts between these two. Until it has finished, its registers belong to the tensor cores.
__device__ inline void beginProducts() {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}
__device__ inline void endProducts() {
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits for all batches but the `latest` ones.
template <int latest, int count>
__device__ __forceinline__ void waitForProducts(float (&sums)[count]) {
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(latest) : "memory");
    if constexpr (latest == 0) {
#pragma unroll
        for (float& sum : sums) asm volatile("" : "+f"(sum));  // keeps the compiler from reading it any earlier
    }
}

// The instruction names every register of its sums, so each width has a text of its own.
// clang-format off
#define NAMES_16 "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15"
#define NAMES_32 NAMES_16 ", %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define NAMES_64 NAMES_32 \
    ", %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47" \
    ", %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define NAMES_128 NAMES_64 \
    ", %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79" \
    ", %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95" \
    ", %96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111" \
    ", %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
#define SUMS_4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 4), SUMS_4(i + 8), SUMS_4(i + 12)
#define SUMS_32(i) SUMS_16(i), SUMS_16(i + 16)
#define SUMS_64(i) SUMS_32(i), SUMS_32(i + 32)
#define SUMS_128(i) SUMS_64(i), SUMS_64(i + 64)

// The ones after the factors say: add to the sums, and negate neither factor.
#define PRODUCT(held, shape, type, factors, ...)                                                                  \
    if constexpr (count == held)                                                                                  \
        asm volatile("wgmma.mma_async.sync.aligned." shape ".f32." type "." type " {" NAMES_##held "}, " factors  \
                     : SUMS_##held(0) : __VA_ARGS__)

// sums += left·rightᵀ in TF32, with `left` in registers. Both have k along their rows.
template <int count>
__device__ __forceinline__ void startProduct(float (&sums)[count], const unsigned (&left)[4], std::uint64_t right) {
#define FACTORS "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "l"(right)
    PRODUCT(16, "m64n32k8", "tf32", "{%16, %17, %18, %19}, %20, 1, 1, 1;", FACTORS);
    PRODUCT(32, "m64n64k8", "tf32", "{%32, %33, %34, %35}, %36, 1, 1, 1;", FACTORS);
    PRODUCT(64, "m64n128k8", "tf32", "{%64, %65, %66, %67}, %68, 1, 1, 1;", FACTORS);
    PRODUCT(128, "m64n256k8", "tf32", "{%128, %129, %130, %131}, %132, 1, 1, 1;", FACTORS);
#undef FACTORS
}

// sums += left·right in 16 bits, with both in shared memory. The last 1 says that `right` has k down its columns.
template <class T, int count>
__device__ __forceinline__ void startProduct(float (&sums)[count], std::uint64_t left, std::uint64_t right) {
#define EACH_WIDTH(type)                                                               \
    PRODUCT(32, "m64n64k16", type, "%32, %33, 1, 1, 1, 0, 1;", "l"(left), "l"(right));  \
    PRODUCT(64, "m64n128k16", type, "%64, %65, 1, 1, 1, 0, 1;", "l"(left), "l"(right)); \
    PRODUCT(128, "m64n256k16", type, "%128, %129, 1, 1, 1, 0, 1;", "l"(left), "l"(right))
    if constexpr (std::is_same_v<T, __half>) {
        EACH_WIDTH("f16");
    } else {
        EACH_WIDTH("bf16");
    }
#undef EACH_WIDTH
}
// clang-format on

}  // namespace warpglass::matmul::hopper
