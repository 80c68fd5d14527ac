# shellcheck shell=bash
# Configures and builds one of the CMake presets.

source scripts/lib/cuda.sh

# configure PRESET FOLDER [ARGUMENT...]
configure() {
    local preset=$1 folder=$2 arguments nvcc
    read -ra arguments <<<"${WARPGLASS_CMAKE_ARGS:-}"
    arguments+=("${@:3}")
    nvcc=$(find_nvcc)
    if [[ -n $nvcc ]]; then
        arguments+=(-DWARPGLASS_CUDA=ON "-DCMAKE_CUDA_COMPILER=$nvcc")
    else
        arguments+=(-DWARPGLASS_CUDA=OFF)
        echo "Building without CUDA: recordings and CPU variants work. For a GPU, get the toolkit from https://developer.nvidia.com/cuda-downloads" >&2
    fi

    # CMake cannot change compilers in place, so a toolkit that came or went starts the configuration afresh.
    if [[ ! -f $folder/build.ninja || "$(cat "$folder/arguments" 2>/dev/null)" != "${arguments[*]}" ]]; then
        cmake --fresh --preset "$preset" --log-level=WARNING "${arguments[@]}" >/dev/null || return
        echo "${arguments[*]}" >"$folder/arguments"
    fi
}

# build PRESET [TARGET...]
build() {
    # A compiler takes up to 1.5 GB, so memory may allow fewer jobs than there are cores.
    local jobs
    jobs=$(awk -v cores="$(nproc)" '/MemAvailable/ { n = int($2 / 1500000); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo)
    cmake --build --preset "$1" --parallel "$jobs" ${2:+--target "${@:2}"} | sed -u '/^ninja: no work to do/d' >&2
}
