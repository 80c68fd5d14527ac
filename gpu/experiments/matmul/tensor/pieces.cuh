// The tensor cores' instructions, and which lane of the warp must hold what for them.
//
// Each multiplies a piece of A with 16 rows by a piece of B with 8 columns. The lanes form 8 groups of 4, and of the
// sums, member m of group g holds rows g and g + 8, in columns 2m and 2m + 1.
//
// Each kind of piece reads its factors from a tile in shared memory, given the corner and the length of a row. Spare
// columns in the tiles put the values that a warp reads together into different banks.

#pragma once

#include <type_traits>

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace warpglass::matmul::tensor {

__device__ inline int lane() {
    return threadIdx.x % 32;
}
__device__ inline int group() {
    return lane() / 4;
}
__device__ inline int member() {
    return lane() % 4;
}

// Reads 16 rows of 32 bytes with one instruction, as four matrices of 8 rows. Each lane names one row of one matrix,
// and gets four bytes of each: from its group's row, or if `transposed`, from its group's column.
template <bool transposed, class T>
__device__ void loadMatrices(unsigned* to, const T* corner, int pitch) {
    const unsigned row = __cvta_generic_to_shared(corner + lane() % 16 * pitch + lane() / 16 * (16 / sizeof(T)));
#define LOAD(how)                                                                \
    asm volatile("ldmatrix.sync.aligned.m8n8.x4" how ".b16 {%0,%1,%2,%3}, [%4];" \
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])            \
                 : "r"(row)                                                      \
                 : "memory")
    if constexpr (transposed) {
        LOAD(".trans.shared");
    } else {
        LOAD(".shared");
    }
#undef LOAD
}

#define MULTIPLY(shape, type, a, b)                                  \
    asm("mma.sync.aligned." shape ".row.col.f32." type "." type      \
        ".f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "               \
        "{%0,%1,%2,%3};"                                             \
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3]) \
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))

// TF32 is a float with 10 bits of fraction in place of 23. A lane holds rows m and m + 4 of B, in column g. Which
// column of the tile that is, is ours to choose. Four pieces take every fourth, so that one load serves them all.
struct Tf32Pieces {
    using Element = float;
    using Sum = float;
    using OfA = unsigned[4];
    using OfB = unsigned[4][2];
    static constexpr int depth = 8, spareOfA = 4, spareOfB = 8;
    static constexpr int readTogether = 4, interleaved = 4;

    __device__ static void readA(OfA& a, const float* corner, int pitch) { loadMatrices<false>(a, corner, pitch); }

    __device__ static void readB(OfB& b, const float* corner, int pitch) {
#pragma unroll
        for (int i = 0; i < 2; ++i) {
            const uint4 quad = *reinterpret_cast<const uint4*>(corner + (member() + 4 * i) * pitch + 4 * group());
            b[0][i] = quad.x, b[1][i] = quad.y, b[2][i] = quad.z, b[3][i] = quad.w;
        }
    }

    // A tensor core ignores the low 13 bits. Adding half of that range first rounds a finite value to the nearest.
    __device__ static void multiply(float* sums, const OfA& a, const unsigned (&b)[2]) {
        constexpr unsigned half = 1 << 12;
        const unsigned roundedA[] = {a[0] + half, a[1] + half, a[2] + half, a[3] + half};
        const unsigned roundedB[] = {b[0] + half, b[1] + half};
        MULTIPLY("m16n8k8", "tf32", roundedA, roundedB);
    }
};

// Half or bfloat16, two to a register, and summed in float.
template <class T>
struct ShortPieces {
    using Element = T;
    using Sum = float;
    using OfA = unsigned[4];
    using OfB = unsigned[2][2];
    static constexpr int depth = 16, spareOfA = 8, spareOfB = 8;
    static constexpr int readTogether = 2, interleaved = 1;

    __device__ static void readA(OfA& a, const T* corner, int pitch) { loadMatrices<false>(a, corner, pitch); }
    __device__ static void readB(OfB& b, const T* corner, int pitch) { loadMatrices<true>(b[0], corner, pitch); }

    __device__ static void multiply(float* sums, const OfA& a, const unsigned (&b)[2]) {
        if constexpr (std::is_same_v<T, __half>) {
            MULTIPLY("m16n8k16", "f16", a, b);
        } else {
            MULTIPLY("m16n8k16", "bf16", a, b);
        }
    }
};

#undef MULTIPLY

// Doubles lose nothing. A lane holds column m of A, in rows g and g + 8, and row m of B, in column g. Before compute
// capability 9.0, the instruction takes only `rows` = 8 at a time.
template <int rows>
struct DoublePieces {
    using Element = double;
    using Sum = double;
    using OfA = double[2];
    using OfB = double[1];
    static constexpr int depth = 4, spareOfA = 4, spareOfB = 4;
    static constexpr int readTogether = 1, interleaved = 1;

    __device__ static void readA(OfA& a, const double* corner, int pitch) {
        a[0] = corner[group() * pitch + member()];
        a[1] = corner[(group() + 8) * pitch + member()];
    }

    __device__ static void readB(OfB& b, const double* corner, int pitch) { b[0] = corner[member() * pitch + group()]; }

    __device__ static void multiply(double* sums, const OfA& a, double b) {
        if constexpr (rows == 16) {
            asm("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
                : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
                : "d"(a[0]), "d"(a[1]), "d"(b));
        } else {
#pragma unroll
            for (int i = 0; i < 2; ++i) {
                asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
                    : "+d"(sums[2 * i]), "+d"(sums[2 * i + 1])
                    : "d"(a[i]), "d"(b));
            }
        }
    }
};

}  // namespace warpglass::matmul::tensor
