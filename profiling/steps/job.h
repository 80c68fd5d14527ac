#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "profiling/steps/operator_tree.h"
#include "profiling/steps/step_marks.h"
#include "profiling/steps/time_split.h"

// Steps, operators and ranks. docs/steps.md gives the definitions.

namespace warpglass::steps {

enum class StepPhase : std::uint8_t {
    WarmUp,
    Steady,
    Slow,        ///< a steady step that takes far longer than the others
    Incomplete,  ///< the trace does not show all of it, as its end or a pause cuts it
};

/// What a GPU did in a stretch of time. The four parts add up to its length.
struct RankTime {
    double computeNs = 0;
    double communicationNs = 0;  ///< with no compute beside it
    double copyNs = 0;
    double idleNs = 0;

    double totalNs() const { return computeNs + communicationNs + copyNs + idleNs; }
};

struct Step {
    std::int64_t number = 0;

    /// From the end of the step before, until the next has begun on the host and this one's GPU work is done.
    Span span;
    TimeSplit work;  ///< that it launched
    RankTime time;   ///< within the span, whichever step launched the work
    StepPhase phase = StepPhase::Steady;

    bool isSteady() const { return phase == StepPhase::Steady || phase == StepPhase::Slow; }
};

/// What one process did on one GPU.
struct Rank {
    std::uint32_t rank = 0;
    bool rankIsKnown = false;  ///< otherwise processes are numbered in order
    std::uint32_t process = 0;
    std::uint32_t device = 0;
    std::optional<std::uint32_t> node;
    std::string gpuName;
    std::uint32_t multiprocessors = 0;

    TimeSplit work;
    std::size_t kernels = 0;
    std::int64_t pausedNs = 0;  ///< of the work's span, during which the process was not recorded

    StepSource stepSource = StepSource::None;
    std::string stepName;
    bool stepIsOneRange = false;  ///< that holds all of its launches
    std::size_t repeatsPerStep = 1;
    std::vector<Step> steps;  ///< empty, or with at least one that is steady
};

RankTime timeOf(const TimeSplit& work);

/// Returns the mean of the steady steps or, with no steps, the time of all the work.
RankTime timeOf(const Rank& rank);

/// Returns the durations of the steady steps, in order.
std::vector<double> steadyDurationsNs(const Rank& rank);

/// Returns the time from the start of the first steady step to the end of the last. The rank must have steps.
Span steadySpan(const Rank& rank);

struct Job {
    std::vector<Rank> ranks;                 ///< by rank, then by GPU
    std::uint32_t rankCount = 0;             ///< that the job was started with, or 0 if unknown
    OperatorTree operators{OperatorNode()};  ///< of all ranks

    bool hasSeveralProcesses() const { return !ranks.empty() && ranks.front().process != ranks.back().process; }

    /// "Rank 3 · node 1 · GPU 3", with only the parts that tell this job's ranks apart.
    std::string labelOf(const Rank& rank) const;
};

struct SurveyOptions {
    bool findSteps = true;
    Span operatorRange = allTime;  ///< the operators count the GPU work that overlaps it
};

/// Reads every event a few times, so keep it off the UI thread.
Job surveyJob(const Trace& trace, const SurveyOptions& options = {});

}  // namespace warpglass::steps
