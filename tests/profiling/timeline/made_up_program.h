#pragma once

#include <random>

#include "profiling/trace/batch_builder.h"

namespace warpglass::testing {

/// Makes up the events of a training loop on two threads and four streams, about 500,000 for each of its seconds.
/// They are input for the viewer's tests and benchmarks, and no measurement of anything.
class MadeUpProgram {
public:
    static constexpr std::size_t kernelsPerStep = 96;
    static constexpr std::size_t eventsPerStep = 2 * kernelsPerStep + 8;

    Batch nextSteps(std::size_t count);

private:
    /// A call, and the work that it puts on a stream.
    void launch(std::string_view call, const Operation& work, std::uint32_t thread, std::uint32_t stream,
                std::int64_t usualNs);
    void addCall(std::string_view name, std::uint32_t thread, std::int64_t endNs);
    void addRange(std::string_view name, std::uint32_t thread, std::int64_t startNs);
    void addHalf(std::string_view name, std::uint32_t thread);
    std::int64_t around(std::int64_t ns);

    BatchBuilder builder_;
    std::minstd_rand random_;
    std::int64_t hostNs_ = 1'700'000'000'000'000'000;
    std::array<std::int64_t, 4> streamsNs_{};
    std::uint32_t correlation_ = 0;
};

}  // namespace warpglass::testing
