#include "profiling/wire/launch_coding.h"

#include <bit>

#include "profiling/wire/columns.h"

namespace warpglass::wire {
namespace {

void eachCount(auto& done, const auto& visit) {
    for (auto* const count : {&done.warpInstructions, &done.threadInstructions, &done.localSectors}) visit(*count);
    for (auto* const traffic : {&done.global, &done.shared}) {
        for (auto* const count : {&traffic->requests, &traffic->used, &traffic->ideal}) visit(*count);
    }
}

}  // namespace

std::string encodeLaunch(const CountedLaunch& launch) {
    std::string out;
    put(out, launch.kernel);
    for (const auto& [name, value] : launch.values) {
        put(out, name);
        put(out, std::bit_cast<std::uint64_t>(value));
    }
    return out;
}

CountedLaunch decodeLaunch(std::string_view bytes) {
    Reader reader(bytes);
    CountedLaunch launch{std::string(reader.bytes())};
    while (!reader.atEnd()) {
        const std::string name(reader.bytes());
        launch.values[name] = std::bit_cast<double>(reader.number());
    }
    return launch;
}

std::string encodeInstructions(std::span<const lines::InstructionProfile> instructions) {
    std::string out;
    const std::string* lastKernel = nullptr;
    for (const lines::InstructionProfile& instruction : instructions) {
        // A template's name may be thousands of letters long, so it is left out where it repeats.
        put(out, lastKernel != nullptr && *lastKernel == instruction.kernel ? std::string_view() : instruction.kernel);
        lastKernel = &instruction.kernel;
        put(out, instruction.kernelUsesSharedMemory ? 1 : 0);
        put(out, instruction.places.size());
        for (const auto& [file, line] : instruction.places) {
            put(out, file);
            put(out, line);
        }
        put(out, instruction.stalls.size());
        for (const auto& [reason, samples] : instruction.stalls) {
            put(out, reason);
            put(out, samples);
        }
        eachCount(instruction.execution, [&](std::int64_t count) { put(out, count); });
    }
    return out;
}

std::vector<lines::InstructionProfile> decodeInstructions(std::string_view bytes) {
    Reader reader(bytes);
    const auto number = [&] { return static_cast<std::int64_t>(reader.number()); };
    std::vector<lines::InstructionProfile> instructions;
    std::string kernel;
    while (!reader.atEnd()) {
        if (const std::string_view name = reader.bytes(); !name.empty()) kernel = name;
        lines::InstructionProfile& instruction =
            instructions.emplace_back(lines::InstructionProfile{kernel, number() != 0});
        for (std::size_t left = reader.count(); left > 0; --left)
            instruction.places.push_back({std::string(reader.bytes()), static_cast<int>(number())});
        for (std::size_t left = reader.count(); left > 0; --left) {
            const std::string reason(reader.bytes());
            instruction.stalls[reason] = number();
        }
        eachCount(instruction.execution, [&](std::int64_t& count) { count = number(); });
    }
    return instructions;
}

}  // namespace warpglass::wire
