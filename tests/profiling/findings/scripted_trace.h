#pragma once

#include <algorithm>
#include <random>

#include "profiling/findings/findings.h"
#include "profiling/trace/batch_builder.h"

namespace warpglass {

/// Writes a trace event by event. Times are microseconds.
class ScriptedTrace {
public:
    static constexpr std::int64_t ns(std::int64_t us) { return us * 1000; }

    /// The trace's clock, on which 0 would mean "unknown".
    static constexpr std::int64_t clockNs(std::int64_t us) { return 1'700'000'000'000'000'000 + ns(us); }

    Lane place{.process = 1};  ///< of the events that follow
    Losses losses;
    bool findsSteps = true;
    std::vector<ProcessFacts> processes;
    Readings readings;

    void call(std::string name, std::int64_t at, std::int64_t length, std::uint32_t id = 0) {
        add({.kind = EventKind::ApiCall}, std::move(name), at, length, id);
    }

    void range(std::string name, std::int64_t at, std::int64_t length, EventKind kind = EventKind::Range) {
        add({.kind = kind}, std::move(name), at, length, 0);
    }

    void kernel(std::int64_t at, std::int64_t length, std::uint32_t id = 0, std::uint32_t blocks = 1000,
                std::string name = "void step(float*)") {
        add({.kind = EventKind::Kernel, .grid = {blocks, 1, 1}}, std::move(name), at, length, id);
    }

    void copy(CopyKind kind, MemoryKind host, std::uint64_t bytes, std::int64_t at, std::int64_t length,
              std::uint32_t id = 0) {
        Operation operation{.kind = EventKind::Copy, .bytes = bytes, .copyKind = kind};
        (kind == CopyKind::DeviceToHost ? operation.destination : operation.source) = host;
        add(operation, "", at, length, id);
    }

    void add(const Operation& operation, std::string name, std::int64_t at, std::int64_t length, std::uint32_t id) {
        Lane lane = place;
        lane.onGpu = operation.kind != EventKind::ApiCall && operation.kind != EventKind::Range &&
                     operation.kind != EventKind::Operator;
        entries_.push_back({operation, std::move(name), lane, clockNs(at), clockNs(at + length), id});
    }

    /// Shuffled and cut into batches, since no rule may count on an order.
    Trace trace(unsigned seed = 1) const {
        std::vector<Entry> entries = entries_;
        std::ranges::shuffle(entries, std::mt19937(seed));
        Trace result;
        BatchBuilder builder;
        builder.losses() = losses;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            Entry& entry = entries[i];
            entry.operation.name = builder.intern(entry.name);
            builder.add(entry.operation, entry.lane, entry.startNs, entry.endNs, entry.id);
            if (i % 50 == 49 || i + 1 == entries.size())
                result.batches.emplace_back(std::make_shared<Batch>(builder.take()));
        }
        if (!processes.empty()) result.batches.emplace_back(std::make_shared<Batch>(Batch{.processes = processes}));
        if (!readings.empty()) result.batches.emplace_back(std::make_shared<Batch>(Batch{.readings = readings}));
        return result;
    }

    /// On a card with 100 multiprocessors.
    findings::Account account(unsigned seed = 1, std::optional<steps::Span> range = {}) const {
        const Trace events = trace(seed);
        steps::Job job = steps::surveyJob(events, {.findSteps = findsSteps});
        for (steps::Rank& rank : job.ranks) rank.multiprocessors = 100;
        return findings::accountOf(events, job, range);
    }

    std::vector<findings::Finding> all(unsigned seed = 1) const { return account(seed).found; }

    /// Has no time at stake if the rule is silent.
    findings::Finding by(std::string_view rule) const {
        const std::vector<findings::Finding> found = all();
        const auto match = std::ranges::find(found, rule, &findings::Finding::rule);
        return match == found.end() ? findings::Finding{} : *match;
    }

    /// A launch of 4 µs every 10 µs, whose kernel of 2 µs starts `delay` after the call does.
    void launchStorm(std::uint32_t count, std::int64_t delay) {
        for (std::uint32_t id = 1; id <= count; ++id) {
            const std::int64_t at = std::int64_t{id - 1} * 10;
            call("cudaLaunchKernel_v7000", at, 4, id);
            kernel(at + delay, 2, id);
        }
    }

private:
    struct Entry {
        Operation operation;
        std::string name;
        Lane lane;
        std::int64_t startNs, endNs;
        std::uint32_t id;
    };

    std::vector<Entry> entries_;
};

}  // namespace warpglass
