#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

// Hardware counters, by their names in Nsight Compute and in a recording.

namespace warpglass::metric {

// Those that `--counters` reads.
inline constexpr auto durationNs = "gpu__time_duration.sum";
inline constexpr auto occupancy = "sm__warps_active.avg.pct_of_peak_sustained_active";
inline constexpr auto computeUse = "sm__throughput.avg.pct_of_peak_sustained_elapsed";
inline constexpr auto memoryUse = "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed";
inline constexpr auto dramUse = "dram__throughput.avg.pct_of_peak_sustained_elapsed";
inline constexpr auto dramBytes = "dram__bytes.sum";
inline constexpr auto loadSectors = "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_ld.ratio";
inline constexpr auto storeSectors = "l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_st.ratio";
inline constexpr auto loadConflicts = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum";
inline constexpr auto storeConflicts = "l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum";
inline constexpr auto sharedWavefronts = "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum";

inline std::vector<std::string> all() {
    return {durationNs,  occupancy,    computeUse,    memoryUse,      dramUse,         dramBytes,
            loadSectors, storeSectors, loadConflicts, storeConflicts, sharedWavefronts};
}

/// The maximum number of launches counted per point. Later launches are not counted.
inline constexpr std::size_t maxLaunches = 16;

// A launch that comes with no trace and no declared work is described by these too.
inline constexpr auto blocks = "launch__grid_size";
inline constexpr auto threadsPerBlock = "launch__block_size";
inline constexpr auto registers = "launch__registers_per_thread";
inline constexpr auto multiprocessors = "launch__sm_count";
inline constexpr auto blocksByWarps = "launch__occupancy_limit_warps";
inline constexpr auto blocksByCount = "launch__occupancy_limit_blocks";
inline constexpr auto blocksByRegisters = "launch__occupancy_limit_registers";
inline constexpr auto blocksByShared = "launch__occupancy_limit_shared_mem";
inline constexpr auto blocksByBarriers = "launch__occupancy_limit_barriers";
inline constexpr auto residentWarps = "sm__maximum_warps_avg_per_active_cycle";
inline constexpr auto theoreticalOccupancy = "sm__maximum_warps_per_active_cycle_pct";
inline constexpr auto clockHz = "gpc__cycles_elapsed.avg.per_second";
inline constexpr auto tensorUse = "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_active";
inline constexpr auto fp64Use = "sm__pipe_fp64_cycles_active.avg.pct_of_peak_sustained_elapsed";
inline constexpr auto loadBytesPerSector = "smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.ratio";
inline constexpr auto storeBytesPerSector = "smsp__sass_average_data_bytes_per_sector_mem_global_op_st.ratio";

// These are worked out from others, and Nsight Compute has no name for them.
inline constexpr auto sharedBytes = "warpglass__shared_bytes_per_block";  ///< static plus dynamic
inline constexpr auto localBytes = "warpglass__local_bytes_per_thread";
inline constexpr auto dramPeak = "warpglass__dram_peak_bytes_per_second";
inline constexpr auto excessSectorsPercent = "warpglass__excess_sectors_percent";  ///< those that coalescing would save
inline constexpr auto excessWavefronts = "warpglass__excess_wavefronts.sum";       ///< bank conflicts, by instruction
inline constexpr auto excessWavefrontsPercent = "warpglass__excess_wavefronts_percent";
inline constexpr auto durationStepNs = "warpglass__duration_step_ns";  ///< the last digit that a file gives of it

// Arithmetic units, as they are shown. Each kind of tensor arithmetic has the type that Nsight Compute counts it under.
inline constexpr auto fp32 = "FP32";
inline constexpr auto fp64 = "FP64";
inline constexpr auto fp16 = "FP16";
inline constexpr std::array<std::pair<const char*, const char*>, 6> tensorUnits{{{"FP16 tensor", "fp16"},
                                                                                 {"BF16 tensor", "bf16_dst_fp32"},
                                                                                 {"TF32 tensor", "tf32_dst_fp32"},
                                                                                 {"FP64 tensor", "fp64"},
                                                                                 {"FP8 tensor", "fp8_sparsity_off"},
                                                                                 {"INT8 tensor", "int8"}}};

inline std::string flopsOn(const std::string& units) {
    return "warpglass__" + units + "_flops.sum";
}

inline std::string peakOf(const std::string& units) {
    return "warpglass__" + units + "_peak_flops_per_second";
}

}  // namespace warpglass::metric
