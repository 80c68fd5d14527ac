#include "app/analysis/checkup.h"

#include <fmt/format.h>

#include "profiling/table/units.h"

namespace warpglass {

Table checkup(const Machine& machine) {
    Table table{"doctor", "What this machine can do", {{"part", "Part"}, {"status", "Status"}, {"details", "Details"}}};
    const auto version = [&](const std::string& of) {
        return machine.versions.contains(of) ? machine.versions.at(of) : "";
    };
    const auto add = [&](const std::string& part, const std::string& details, const std::string& problem) {
        table.rows.push_back({part, problem.empty() ? "ok" : "missing", problem.empty() ? details : problem});
    };

    add("CPU",
        fmt::format("{}, {}, {} of memory available", machine.cpu, counted(machine.cores, "core"),
                    readableAmount(machine.availableMemoryBytes, "B")),
        "");
    if (machine.gpus.empty()) add("GPU", "", machine.gpuProblem);
    for (std::size_t i = 0; i < machine.gpus.size(); ++i) {
        const GpuModel& gpu = machine.gpus[i];
        add(fmt::format("GPU {}", i),
            fmt::format("{}, {}, compute capability {}, {}", gpu.name, readableAmount(gpu.memoryBytes, "B"),
                        gpu.computeCapability, counted(gpu.multiprocessors, "multiprocessor")),
            "");
    }
    add("Driver", version("driver"),
        version("driver").empty() ? "Only a machine with an NVIDIA card needs one: nvidia.com/drivers" : "");
    add("Toolkit", fmt::format("CUDA {}, cuBLAS {}", version("CUDA"), version("cuBLAS")),
        version("CUDA").empty() ? "developer.nvidia.com/cuda-downloads" : "");
    add("CUPTI",
        fmt::format("Version {}{}", version("CUPTI"), machine.gpus.empty() ? ", which has no GPU to attach to" : ""),
        machine.cuptiProblem);
    add("Permissions", "Tracing needs no privileges", "");
    if (!machine.permissionProblem.empty()) table.rows.back() = {"Permissions", "limited", machine.permissionProblem};
    add("Worker", "Warpglass " + version("Warpglass"), "");
    if (!machine.workerProblem.empty()) table.rows.back() = {"Worker", "older", machine.workerProblem};
    if (machine.gpus.empty()) table.note = "Without a GPU, the recordings (demo:NAME) and the CPU variants all work.";
    return table;
}

}  // namespace warpglass
