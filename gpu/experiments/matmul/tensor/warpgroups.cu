// The shapes to choose from on compute capability 9.0, each with the costs that forecast its time.

#include "gpu/experiments/matmul/tensor/in_16_bits.cuh"
#include "gpu/experiments/matmul/tensor/in_tf32.cuh"
#include "gpu/experiments/matmul/tensor/mma.cuh"

namespace warpglass::matmul {

// Warpgroups have no doubles, but this GPU's mma.sync takes twice as many at a time.
template <class T>
std::vector<Kernel<T>> kernelsForHopper() {
    using warpgroups::In16Bits, warpgroups::InTf32;
    if constexpr (std::is_same_v<T, float>) {
        return {warpgroups::kernel<InTf32<256, 128, 4, 2>>({670, 670, 2000, 2580}),
                warpgroups::kernel<InTf32<128, 128, 6, 1>>({450, 450, 1620, 1100}),
                warpgroups::kernel<InTf32<64, 128, 8, 1>>({350, 350, 750, 1020}),
                warpgroups::kernel<InTf32<32, 64, 8, 1>>({200, 200, 1100, 640})};
    } else if constexpr (std::is_same_v<T, double>) {
        using Pieces = tensor::DoublePieces<16>;
        return {tensor::kernel<Pieces, tensor::Shape<128, 128, 16, 64, 32, 4, 1>, 2>({1210, 1210, 1870, 1450}),
                tensor::kernel<Pieces, tensor::Shape<64, 64, 16, 32, 32, 4, 3>, 2>({330, 330, 540, 1040}),
                tensor::kernel<Pieces, tensor::Shape<32, 32, 32, 16, 16, 4, 3>, 2>({220, 220, 1420, 390})};
    } else {
        return {warpgroups::kernel<In16Bits<T, 128, 256, 4, 1>>({640, 640, 1580, 2030}),
                warpgroups::kernel<In16Bits<T, 128, 128, 6, 1>>({390, 390, 1560, 1000}),
                warpgroups::kernel<In16Bits<T, 64, 128, 8, 1>>({260, 260, 680, 1000}),
                warpgroups::kernel<In16Bits<T, 64, 64, 8, 1, 1>>({240, 240, 190, 1070})};
    }
}

// The rest is the host's side.

template std::vector<Kernel<float>> kernelsForHopper();
template std::vector<Kernel<double>> kernelsForHopper();
template std::vector<Kernel<__half>> kernelsForHopper();
template std::vector<Kernel<__nv_bfloat16>> kernelsForHopper();

}  // namespace warpglass::matmul
