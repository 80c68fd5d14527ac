#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/recording/machine.h"
#include "gpu/harness/measurement.h"
#include "gpu/harness/request.h"
#include "profiling/trace/trace.h"
#include "profiling/wire/frame.h"

// All that the programs say to each other, and so all that a recording holds. The names of these members are part of
// the format: add to them freely, and never rename one.

namespace warpglass {

/// Opens a run, or a later addition to it.
struct RunHeader {
    std::string startedAt;  ///< ISO 8601, UTC
    std::string command;    ///< repeats the run
    Descriptor descriptor;
    Request request;
    Machine machine;
    int pointCount = 0;
};

/// Opens the recording of a program. Its activity follows, and belongs to no point.
struct ProgramHeader {
    std::string startedAt;  ///< ISO 8601, UTC
    std::string command;    ///< the program and its arguments, quoted for a shell
    Machine machine;
};

enum class Status : std::uint8_t { Ok, Wrong, Skipped, Failed };

struct PointResult {
    Point point;
    Status status = Status::Failed;
    std::string reason;
    std::string device;
    std::string measuredAt;
    Work work;
    Measurement measurement;

    bool timed() const { return status == Status::Ok || status == Status::Wrong; }
};

/// Why the latest point has no activity, or what its activity leaves out.
struct TraceNote {
    std::string text;
};

/// Something that the user should know about the whole run.
struct Notice {
    std::string text;
};

enum class Outcome : std::uint8_t { Finished, Stopped, Failed };

struct Ending {
    Outcome outcome = Outcome::Failed;
    std::string reason;

    // Of a program that was profiled, if it ended.
    std::optional<int> exitStatus;  ///< as a shell gives it: 128 plus the signal, if one ended it
    int signal = 0;
};

// The rest is never saved.

/// Also a sign of life: a worker sends one at least every second.
struct Progress {
    Point point;
    std::string stage;
};

/// Asks for a Machine.
struct Describe {
    bool loadCupti = true;
    bool attachCupti = false;
};

struct Stop {};

enum class Task : std::uint8_t { Measure, Trace };

/// From the worker to its runner, which answers with results and then an Ending.
struct Job {
    Task task = Task::Measure;
    std::string experiment;
    Point point;
    Options options;
    bool gpuPresent = false;
};

/// Asks for a program to be run and traced.
struct ProfileRequest {
    std::vector<std::string> command;
    std::string folder;                              ///< empty for the worker's own
    std::map<std::string, std::string> environment;  ///< added to the worker's own
};

/// What a program printed. Bytes that are not UTF-8 are replaced.
struct ProgramOutput {
    std::string text;
    bool isError = false;  ///< from standard error
};

/// A message's place here, counted from 1, is its frame's type. A new one goes at the end.
using Message = std::variant<RunHeader, PointResult, Batch, TraceNote, Notice, Ending, Progress, Machine, Describe,
                             Request, Stop, Job, ProgramHeader, ProfileRequest, ProgramOutput>;

/// One whole frame.
std::string encode(const Message& message);

/// No value for a type that only a later release knows. Throws UserError, as FrameReader does.
std::optional<Message> decode(const Frame& frame);

/// "ok", "wrong", "skipped" or "failed"
std::string statusName(Status status);

}  // namespace warpglass
