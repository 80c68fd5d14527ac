# shellcheck shell=bash
# Finds the CUDA Toolkit, or gets one.

conda_toolkit=${XDG_CACHE_HOME:-$HOME/.cache}/warpglass/cuda

# Prints the path of nvcc, or nothing if Warpglass is to be built without CUDA.
find_nvcc() {
    [[ ${WARPGLASS_CUDA:-} != off ]] || return 0
    local nvcc
    for nvcc in "${CUDACXX:-}" "${CUDA_HOME:+$CUDA_HOME/bin/nvcc}" "$(command -v nvcc)" /usr/local/cuda/bin/nvcc "$conda_toolkit/bin/nvcc"; do
        [[ -x $nvcc ]] || continue
        if "$nvcc" --version | grep -qE 'release (1[2-9]|[2-9][0-9])\.'; then
            echo "$nvcc"
            return
        fi
        echo "$nvcc is too old: Warpglass needs CUDA 12 or later." >&2
    done
    if install_conda_toolkit >&2; then echo "$conda_toolkit/bin/nvcc"; fi
}

# Only where there is a driver to use it, and no newer than that driver supports.
install_conda_toolkit() {
    local supported conda
    supported=$(nvidia-smi 2>/dev/null | grep -oP 'CUDA Version: *\K[0-9]+\.[0-9]+') || return 1
    conda=$(command -v micromamba || command -v conda) || return 1
    echo "Taking the CUDA Toolkit, $supported or earlier, from conda-forge into $conda_toolkit"
    # The _impl package is nvcc alone. It then uses the system's compiler, which built the system's libraries.
    "$conda" create -y -q -p "$conda_toolkit" --override-channels -c conda-forge "cuda-version>=12.1,<=$supported" \
        cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static cuda-driver-dev cuda-cupti-dev cuda-nvtx-dev libcublas-dev
}
