#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/client/target.h"
#include "app/recording/storage_paths.h"
#include "gpu/harness/options.h"
#include "profiling/trace/capture_options.h"

// The parsed command line, before it is checked against an experiment or a file. A Target here is as it was typed, and
// goes through resolveTarget().

namespace warpglass::cli {

/// `profile` instead returns its program's exit status, which may be any value.
enum class ExitStatus : std::uint8_t { Success = 0, BadResult = 1, BadInput = 2, Interrupted = 130 };

struct ListArguments {
    std::string experiment;
};

struct DoctorArguments {
    client::Target target;
    bool selfTest = false;
};

struct TargetsArguments {
    client::Target saved;
    std::string removed;
};

struct NewArguments {
    std::string folder;
    std::string from;
    bool assignment = false;
};

struct CheckArguments {
    std::string subject;  ///< a folder, a file, or a built-in experiment with `addedFiles`
    std::vector<std::string> addedFiles;
    std::vector<std::string> settings;
    client::Target target;
    bool ptx = false;
    bool sass = false;
};

struct RunArguments {
    std::string experiment;  ///< a name or a folder
    std::vector<std::string> addedFiles;
    bool watch = false;
    std::string preset;
    std::vector<std::string> variants;
    std::vector<std::string> settings;  ///< NAME=VALUES
    std::string baseline;
    client::Target target;
    std::string output;

    // Each of these overrides the preset's option.
    std::optional<int> samples;
    std::optional<double> budgetSeconds;
    std::optional<int> passes;
    std::optional<Cache> cache;
    std::optional<bool> coldStart;
    std::optional<bool> trace;
    std::optional<int> device;
    std::optional<double> timeoutSeconds;
    std::optional<bool> counters;
    bool sanitize = false;
    bool lines = false;
};

struct GradeArguments {
    std::string experiment;  ///< a name or a folder
    std::vector<std::string> submissions;
    std::vector<std::string> settings;
    std::vector<std::string> outputs;
    double timeoutSeconds = 20;
    std::optional<int> seed;
    int device = 0;
    bool sanitize = false;
    client::Target target;
};

struct ProfileArguments {
    std::vector<std::string> command;
    std::string folder;
    std::vector<std::string> environment;  ///< NAME=VALUE
    CaptureOptions capture;
    client::Target target;
    std::string output;
};

/// The recordings to open, and the points to select from them.
struct SelectionArguments {
    std::vector<std::string> files;
    std::vector<std::string> variants;
    std::vector<std::string> settings;
    std::string baseline;
};

/// Which events of a program.
struct EventArguments {
    std::string from;  ///< a time with its unit, as in "770ms"
    std::string to;
    std::vector<std::uint32_t> processes;
    std::vector<std::uint32_t> devices;

    bool any() const { return !from.empty() || !to.empty() || !processes.empty() || !devices.empty(); }
};

struct StatsArguments {
    SelectionArguments selection;
    EventArguments events;
    std::vector<std::string> reports;
    std::string format;
    std::string prefix;
};

struct DiffArguments {
    SelectionArguments selection;    ///< the two runs' files or, with `after`, the earlier run's
    std::vector<std::string> after;  ///< the later run's files, where a run has several
    std::vector<std::string> reports;
    std::string format = "table";
    std::optional<double> failAbovePercent;
};

struct ExportArguments {
    SelectionArguments selection;
    std::string output;
    std::string view;
    std::string size = "1600x900";
    std::string axis;
    std::string timing;
    std::string theme = "light";
    std::string notesFile;
};

struct LessonArguments {
    std::string lesson;
    std::string recording;
    bool keepRecorded = false;
    bool trusted = false;
    client::Target target;
};

struct HistoryArguments {
    bool clean = false;
    bool confirmed = false;
    int olderThanDays = defaultKeptDays;
};

struct WindowArguments {
    std::vector<std::string> files;
};

struct ServeArguments {};

/// Help or the version was asked for, and has been printed.
struct Answered {};

using Arguments = std::variant<Answered, ListArguments, DoctorArguments, TargetsArguments, NewArguments, CheckArguments,
                               RunArguments, GradeArguments, ProfileArguments, StatsArguments, DiffArguments,
                               LessonArguments, ExportArguments, HistoryArguments, WindowArguments, ServeArguments>;

enum class Program : std::uint8_t { Warpglass, Worker };

/// Throws UserError.
Arguments parseCommandLine(Program program, int argc, const char* const* argv);

}  // namespace warpglass::cli
