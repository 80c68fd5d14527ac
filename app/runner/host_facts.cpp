#include "app/runner/host_facts.h"

#include <fstream>
#include <sched.h>

#include "support/build.h"

namespace warpglass {
namespace {

/// From a file of "key : value" lines.
std::string valueIn(const char* path, std::string_view key, const char* otherwise) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        const std::size_t value = line.find_first_not_of(" \t", line.find(':') + 1);
        if (line.starts_with(key) && value != std::string::npos) return line.substr(value);
    }
    return otherwise;
}

}  // namespace

Machine describeHost() {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    return {.cpu = valueIn("/proc/cpuinfo", "model name", "CPU"),
            .cores = CPU_COUNT(&allowed),
            .availableMemoryBytes = std::stod(valueIn("/proc/meminfo", "MemAvailable", "1e12")) * 1024,
            .versions = {{"Warpglass", std::string(build::version)}}};
}

}  // namespace warpglass
