#include "gpu/cuda/buffer.h"
#include "gpu/cuda/grid.h"
#include "gpu/experiments/matmul/reference.h"

namespace warpglass::matmul {

template <class T>
__global__ void multiplyForReference(const T* a, const T* b, double* c, int n) {
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n || column >= n) return;
    double sum = 0;
    double excess = 0;
    for (int k = 0; k < n; ++k) addProduct(a[row * n + k], b[k * n + column], sum, excess);
    c[row * n + column] = sum;
}

template <class T>
std::vector<double> referenceOnGpu(const Matrices<T>& input) {
    cuda::Buffer<T> a(input.a.size());
    cuda::Buffer<T> b(a.size());
    const cuda::Buffer<double> c(a.size());
    a.upload(input.a);
    b.upload(input.b);

    constexpr int side = 16;
    const unsigned blocks = cuda::blocksFor(input.n, side);
    multiplyForReference<<<dim3(blocks, blocks), dim3(side, side)>>>(a.data(), b.data(), c.data(), input.n);
    CUDA_CHECK_LAUNCH();

    std::vector<double> product(c.size());
    c.download(product);
    return product;
}

template std::vector<double> referenceOnGpu(const Matrices<float>&);
template std::vector<double> referenceOnGpu(const Matrices<double>&);

}  // namespace warpglass::matmul
