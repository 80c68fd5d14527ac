#include "app/recording/trace_export.h"

#include "app/recording/library.h"
#include "profiling/trace/joining.h"
#include "support/user_error.h"

namespace warpglass {
namespace {

std::vector<ImportedGpu> gpusOf(const Machine& machine) {
    std::vector<ImportedGpu> gpus;
    gpus.reserve(machine.gpus.size());
    for (const GpuModel& gpu : machine.gpus)
        gpus.push_back({gpu.name, gpu.memoryBytes, gpu.computeCapability, gpu.multiprocessors});
    return gpus;
}

}  // namespace

ExportedTrace exportedTrace(const Recording& recording) {
    if (!recording.started()) return {};
    return {recording.trace(), gpusOf(recording.programHeader().machine)};
}

void addPoint(ExportedTrace& exported, const RecordedPoint& point, const std::string& label) {
    if (exported.gpus.empty()) exported.gpus = gpusOf(point.header->machine);
    joinTraces(exported.trace, point.trace);
    for (const std::uint32_t process : processesOf(exported.trace)) exported.processNames.try_emplace(process, label);
}

bool namesTraceFile(const std::filesystem::path& path) {
    return extensionOf(path) == ".json" || extensionOf(path) == ".sqlite";
}

void saveTrace(const ExportedTrace& exported, const std::filesystem::path& path) {
    if (!namesTraceFile(path)) throw UserError("Cannot save events as {}. Name a .json or .sqlite file", path.string());
    if (exported.trace.eventCount() == 0) throw UserError("There are no events to write to {}", path.string());
    (extensionOf(path) == ".json" ? writePerfettoJson : writeNsysExport)(exported, path);
}

}  // namespace warpglass
