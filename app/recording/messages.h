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
#include "gpu/harness/sampling.h"
#include "profiling/lines/assembly.h"
#include "profiling/lines/line_profile.h"
#include "profiling/trace/capture_options.h"
#include "profiling/trace/counted_launch.h"
#include "profiling/trace/trace.h"
#include "profiling/wire/frame.h"

// The messages that the programs exchange, and that a recording stores. message_keys.h gives each member's key in the
// file format.

namespace warpglass {

/// A GPU's peak bandwidth and arithmetic rates, measured just before a run.
struct HardwarePeaks {
    struct Peak {
        Arithmetic arithmetic = Arithmetic::Fp32;
        double flopsPerSecond = 0;
    };

    double bytesPerSecond = 0;  ///< read plus written, by a device-to-device copy; 0 if not measured
    std::vector<Peak> peaks;    ///< of the kinds that the run uses
    std::string problem;        ///< why they are missing, if measuring them failed
};

/// The first message of a run, or of a part that is added to it later.
struct RunHeader {
    std::string startedAt;  ///< ISO 8601, UTC
    std::string command;    ///< the command line that repeats the run
    Descriptor descriptor;
    Request request;
    Machine machine;
    int pointCount = 0;
    HardwarePeaks ceilings;
};

/// The first message of a program's recording. Its activity follows, and belongs to no point.
struct ProgramHeader {
    std::string startedAt;  ///< ISO 8601, UTC
    std::string command;    ///< the program and its arguments, quoted for a shell
    Machine machine;
    std::optional<int> rank;                    ///< under srun or mpirun
    std::optional<std::int64_t> clockOriginNs;  ///< Unix time of the event clock's zero; differs per node
    std::string importedFrom;  ///< another tool's format, as in "PyTorch trace"; `command` then names the file
    bool counters = false;     ///< whether kernels are replayed for their counters, in place of tracing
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
    std::string output;  ///< the start of what a user's variant printed

    bool timed() const { return status == Status::Ok || status == Status::Wrong; }
};

/// A later round of samples for a point of the latest part.
struct PointRound {
    Point point;
    Round round;
    std::vector<double> samplesNs;
    std::string failure;  ///< why the point failed in this round, which then has no samples
};

/// Why the latest point has no activity, or what its activity leaves out.
struct TraceNote {
    std::string text;
};

/// The counters of an earlier point's timed region, or why it has none.
struct PointCounters {
    Point point;
    std::vector<CountedLaunch> launches;
    bool partial = false;  ///< the region has more launches than were counted
    std::string problem;   ///< includes the fix
    bool refused = false;  ///< the problem is machine-wide, so every point has it
};

/// The samples and counts of an earlier point's timed region by source line, or why it has none.
struct PointLines {
    Point point;
    std::vector<lines::KernelLines> kernels;
    std::string problem;   ///< includes the fix; with kernels, it is why they have samples and no counts
    bool refused = false;  ///< the problem is machine-wide, so every point has it
};

/// The samples and counts of some of a program's kernels by source line. A later message adds to the earlier ones.
struct ProgramLines {
    std::vector<lines::KernelLines> kernels;
    Sources files;  ///< the text of those of their files that no earlier message had
};

/// One message of a compiler.
struct Diagnostic {
    std::string file;
    int line = 0;  ///< from 1, or 0 if it is of the whole file
    bool isError = true;
    std::string text;
};

/// What a kernel needs, by the compiler's count.
struct KernelResources {
    std::string name;
    int registers = 0;
    int sharedBytes = 0;
    int spillBytes = 0;  ///< stored to local memory, per thread
    int stackBytes = 0;
};

/// The outcome of compiling one of a user's files with one setting of its macros.
struct BuildReport {
    std::string file;
    Settings settings;
    std::string architecture;  ///< as in "sm_90"; empty for the CPU
    bool cached = false;
    double seconds = 0;
    std::vector<Diagnostic> diagnostics;
    std::vector<KernelResources> kernels;

    // Only if the request asks for them, and then it is not saved.
    lines::AssemblyListing ptx;
    lines::AssemblyListing sass;
    std::string sassProblem;

    /// Returns the first error as "file:line: text", or nothing.
    std::string firstError() const;
};

/// Something that the user should know about the whole run.
struct Notice {
    std::string text;
};

enum class Outcome : std::uint8_t { Finished, Stopped, Failed };

struct RunEnd {
    Outcome outcome = Outcome::Failed;
    std::string reason;

    // Of a program that was profiled, if it ended.
    std::optional<int> exitStatus;  ///< as a shell gives it: 128 plus the signal, if one ended it
    int signal = 0;

    bool replaceRunner = false;  ///< from a runner, if the job left CUPTI attached, which would slow later samples

    std::string launcherSaid;  ///< never saved, since it names hosts and users

    /// Returns the reason to show to the user.
    std::string explanation() const { return launcherSaid.empty() ? reason : reason + " (" + launcherSaid + ")"; }
};

// The messages below are never saved.

/// Also the heartbeat: a worker sends one at least every second.
struct Progress {
    Point point;
    std::string stage;
    std::string waiting;  ///< never sent: what the client is waiting for, such as a queue
};

/// Asks for a Machine.
struct Describe {
    bool loadCupti = true;
    bool attachCupti = false;
    bool launchKernel = false;  ///< launches a test kernel on each GPU, which creates a context
};

struct Stop {};

enum class Task : std::uint8_t { Measure, Trace, Count, Revisit, Sanitize, SampleLines, CountLines };

/// From the worker to its runner, which answers with results and then a RunEnd.
struct Job {
    Task task = Task::Measure;
    std::string experiment;
    Point point;
    Options options;
    bool gpuPresent = false;
    std::vector<Point> countedTogether;  ///< profiled together, including `point`; they share their input
    StoppingRule rule;                   ///< when to stop sampling, for Measure and Revisit
    double expectedNs = 0;               ///< for Revisit: the point's time in its first round
    int block = 0;                       ///< inputs are kept for later rounds until this changes

    // Only in a runner's first job.
    Sources sources;
    std::map<std::string, std::string> libraries;
};

/// From the worker to its runner, which answers with HardwarePeaks.
struct MeasurePeaks {
    int device = 0;
    std::vector<Arithmetic> kinds;
};

/// Asks for a program to be run and traced.
struct ProfileRequest {
    std::vector<std::string> command;
    std::string folder;                              ///< empty for the worker's own
    std::map<std::string, std::string> environment;  ///< added to the worker's own
    CaptureOptions capture;
};

/// Pauses or resumes the recording of a program, which runs on.
struct SetPaused {
    bool paused = false;
};

/// What a program printed. Bytes that are not UTF-8 are replaced.
struct ProgramOutput {
    std::string text;
    bool isError = false;  ///< from standard error
};

/// The handshake through a launcher. The worker replies with a Greeting of its own.
struct Greeting {
    int revision = 0;
    double timeoutSeconds = 0;  ///< the worker exits if it receives nothing for this long
};

/// A message's index here, counted from 1, is its frame type. Add new messages at the end.
using Message =
    std::variant<RunHeader, PointResult, Batch, TraceNote, Notice, RunEnd, Progress, Machine, Describe, Request, Stop,
                 Job, ProgramHeader, ProfileRequest, ProgramOutput, Greeting, PointCounters, MeasurePeaks,
                 HardwarePeaks, PointRound, BuildReport, PointLines, CountedLaunch, ProgramLines, SetPaused>;

/// Encodes a message as one complete frame.
std::string encode(const Message& message);

/// Returns none for a frame type that only a later release knows. Throws UserError, as FrameReader does.
std::optional<Message> decode(const wire::Frame& frame);

/// "ok", "wrong", "skipped" or "failed"
std::string statusName(Status status);

}  // namespace warpglass
