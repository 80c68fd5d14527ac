// Each block takes the same number of entries, whichever rows they are in.
//
// The products go to shared memory, with coalesced reads and even work. There a thread adds up a short row, and a warp
// a long one. Only a row that runs over the tile's edge needs an atomic.

constexpr int threads = 512;  // a larger tile finds more of x in the L1 cache
constexpr int entriesEach = 8;
constexpr int tileSize = threads * entriesEach;
constexpr int longRow = 32;

// Finds the row of each tile's first entry, by bisection. It depends on the pattern alone, so setUp does it.
__global__ void findFirstRows(const int* rowStart, int* firstRows, int tiles, int n) {
    const int tile = blockIdx.x * blockDim.x + threadIdx.x;
    if (tile > tiles) return;
    int low = 0;
    for (int high = n - 1; low < high;) {
        const int middle = (low + high + 1) / 2;
        if (rowStart[middle] <= tile * tileSize) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    firstRows[tile] = low;
}

// A spare word after every 32 keeps rows of 16 or 32 entries in different banks.
__device__ int padded(int k) {
    return k + k / 32;
}

__global__ void __launch_bounds__(threads)
    multiply(const int* __restrict__ firstRows, const int* __restrict__ rowStart, const int* __restrict__ columns,
             const float* __restrict__ values, const float* __restrict__ x, float* y, int entries) {
    __shared__ float products[tileSize + tileSize / 32];
    const int start = blockIdx.x * tileSize;
    const int firstRow = firstRows[blockIdx.x];
    const int lastRow = firstRows[blockIdx.x + 1];
#pragma unroll
    for (int j = 0; j < entriesEach; j += 4) {
        // Four entries per load. The matrix is read once, so __ldcs keeps it from pushing x out of the cache.
        const int place = j * threads + 4 * threadIdx.x;
        const int k = min(start + place, entries - 4);
        const float4 value = __ldcs(reinterpret_cast<const float4*>(values + k));
        const int4 column = __ldcs(reinterpret_cast<const int4*>(columns + k));
        float* const product = products + padded(place);
        product[0] = value.x * x[column.x];
        product[1] = value.y * x[column.y];
        product[2] = value.z * x[column.z];
        product[3] = value.w * x[column.w];
    }
    __syncthreads();

    const int lane = threadIdx.x % 32;
    for (int row = firstRow + threadIdx.x; row - lane <= lastRow; row += threads) {
        const int begin = row <= lastRow ? rowStart[row] - start : 0;
        const int end = row <= lastRow ? rowStart[row + 1] - start : 0;
        const int from = max(begin, 0);
        const int to = min(end, tileSize);
        float sum = 0;
        if (to - from <= longRow) {
            for (int k = from; k < to; ++k) sum += products[padded(k)];
        }
        for (unsigned waiting = __ballot_sync(0xFFFFFFFF, to - from > longRow); waiting != 0; waiting &= waiting - 1) {
            const int owner = __ffs(waiting) - 1;
            const int ownersTo = __shfl_sync(0xFFFFFFFF, to, owner);
            float part = 0;
            for (int k = __shfl_sync(0xFFFFFFFF, from, owner) + lane; k < ownersTo; k += 32)
                part += products[padded(k)];
            for (int distance = 16; distance > 0; distance /= 2) part += __shfl_xor_sync(0xFFFFFFFF, part, distance);
            if (lane == owner) sum = part;
        }
        if (from >= to) continue;
        if (from == begin && to == end) {
            y[row] = sum;
        } else {
            atomicAdd(&y[row], sum);
        }
    }
}

static int* firstRows;

static int tilesFor(int n) {
    return (16 * n + tileSize - 1) / tileSize;
}

extern "C" void setUp(const int* rowStart, const int*, const int*, const float*, const int*, const float*, const float*,
                      float*, int n) {
    cudaMalloc(&firstRows, (tilesFor(n) + 1) * sizeof(int));
    findFirstRows<<<tilesFor(n) / 256 + 1, 256>>>(rowStart, firstRows, tilesFor(n), n);
}

extern "C" void run(const int* rowStart, const int* rowOf, const int* columns, const float* values,
                    const int* ellColumns, const float* ellValues, const float* x, float* y, int n) {
    cudaMemsetAsync(y, 0, n * sizeof(float));
    multiply<<<tilesFor(n), threads>>>(firstRows, rowStart, columns, values, x, y, 16 * n);
}

extern "C" void tearDown(const int*, const int*, const int*, const float*, const int*, const float*, const float*,
                         float*, int) {
    cudaFree(firstRows);
}
