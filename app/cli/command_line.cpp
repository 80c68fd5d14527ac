#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/analysis/charts/chart_factory.h"
#include "app/analysis/reports/report_registry.h"
#include "app/cli/arguments.h"
#include "profiling/table/writers.h"
#include "support/build.h"
#include "support/find_by_name.h"
#include "support/user_error.h"

namespace warpglass::cli {
namespace {

/// An option that may be repeated. Each takes one word, so that a file after it is not swallowed.
CLI::Option* addRepeated(CLI::App& command, const std::string& name, std::vector<std::string>& values,
                         const std::string& help) {
    return command.add_option(name, values, help)->allow_extra_args(false);
}

void addTargetParts(CLI::App& command, client::Target& target) {
    command.add_option("--launcher", target.launcher, "Start the worker through this command, as in 'ssh lab'")
        ->type_name("COMMAND");
    command.add_option("--worker", target.worker, "The worker's path there, if it is not on PATH")->type_name("PATH");
    command.add_option("--setup", target.setup, "Run this there before the worker, as in 'module load cuda'")
        ->type_name("LINE");
}

void addTarget(CLI::App& command, client::Target& target) {
    command.add_option("--target", target.name, "Run on this saved target; see 'targets'")->type_name("NAME");
    addTargetParts(command, target);
}

void addDoctor(CLI::App& command, DoctorArguments& doctor) {
    command.add_flag(
        "--self-test", doctor.selfTest,
        "Run every compiled-in variant at a small size, and print a report that names no user, host or folder");
    addTarget(command, doctor.target);
}

void addTargets(CLI::App& command, TargetsArguments& targets) {
    command.add_option("--save", targets.saved.name, "Save a target under this name")->type_name("NAME");
    addTargetParts(command, targets.saved);
    command.add_option("--remove", targets.removed, "Forget this one")->type_name("NAME");
}

void addBaseline(CLI::App& command, std::string& baseline) {
    command.add_option("--baseline", baseline, "The variant that speed-ups are over")->type_name("VARIANT");
}

void addRecordingPath(CLI::App& command, std::string& output) {
    command.add_option("-o,--output", output, "Record here, and not in the history; %r stands for the rank")
        ->type_name("FILE.wglass");
}

void addNew(CLI::App& command, NewArguments& arguments) {
    command.add_option("folder", arguments.folder, "A new or an empty folder")->required()->type_name("FOLDER");
    CLI::Option* const from = command.add_option("--from", arguments.from, "Start from this problem and its variants")
                                  ->type_name("EXPERIMENT");
    command
        .add_flag("--assignment", arguments.assignment,
                  "Leave the variants out, and add a starter with an empty kernel")
        ->needs(from);
}

void addVariantFiles(CLI::App& command, std::vector<std::string>& files) {
    addRepeated(command, "--with", files, "Add a variant of your own, named after its file")->type_name("FILE.cu");
}

void addCheck(CLI::App& command, CheckArguments& check) {
    command.add_option("subject", check.subject, "A folder, one file, or an experiment that --with adds to")
        ->required()
        ->type_name("FOLDER|FILE.cu");
    addVariantFiles(command, check.addedFiles);
    addRepeated(command, "--set", check.settings, "Compile for these values of a macro")->type_name("NAME=VALUES");
    command.add_flag("--ptx", check.ptx, "Print the PTX, under its source lines");
    command.add_flag("--sass", check.sass, "Print the machine code, under its source lines");
    addTarget(command, check.target);
}

void addRun(CLI::App& command, RunArguments& run) {
    command.add_option("experiment", run.experiment, "One of those that 'list' shows, or a folder")->required();
    addVariantFiles(command, run.addedFiles);
    command.add_flag("--watch", run.watch, "Until Ctrl+C, run each file again when it is saved");
    command.add_flag("--lines", run.lines, "Sample and count each source line, after the timing");
    command.add_flag("--sanitize", run.sanitize, "Look for bad memory accesses and races, at the smallest size");
    command.add_option("--preset", run.preset, "Where the variants, values and options start from")->type_name("NAME");
    addRepeated(command, "--variant", run.variants, "The variants to run, or 'all'")->delimiter(',')->type_name("A,B");
    addRepeated(command, "--set", run.settings, "Values: 128,512  2..32  2..32:2  1..1024:x2  1e6  1M  2^20")
        ->type_name("NAME=VALUES");
    command.add_option("--samples", run.samples, "Samples per point; 0 samples until the median is steady")
        ->type_name("N");
    command.add_option("--budget", run.budgetSeconds, "Time for one point's samples")->type_name("SECONDS");
    command.add_option("--passes", run.passes, "Whole passes to trace after the timing")->type_name("N");
    command
        .add_option_function<std::string>(
            "--cache", [&](const std::string& word) { run.cache = word == "cold" ? Cache::Cold : Cache::Warm; },
            "Whether L2 is flushed before each sample")
        ->check(CLI::IsMember({"cold", "warm"}));
    command.add_flag_callback(
        "--cold-start", [&] { run.coldStart = true; }, "Give each point a fresh process, and time its first pass");
    command.add_flag_callback("--no-cold-start", [&] { run.coldStart = false; }, "Undo a preset's --cold-start");
    command.add_flag_callback(
        "--no-trace", [&] { run.trace = false; }, "Never load CUPTI, and mark the passes with NVTX");
    command.add_flag_callback("--trace", [&] { run.trace = true; }, "Undo a preset's --no-trace");
    command.add_flag_callback(
        "--counters", [&] { run.counters = true; }, "Read each kernel's hardware counters, after the timing");
    command.add_option("--device", run.device, "The GPU, counted from 0")->type_name("N");
    command
        .add_option("--timeout", run.timeoutSeconds,
                    "A step that takes longer has hung; by default 60 plus three budgets")
        ->type_name("SECONDS");
    addBaseline(command, run.baseline);
    addTarget(command, run.target);
    addRecordingPath(command, run.output);
}

void addGrade(CLI::App& command, GradeArguments& grade) {
    command.add_option("experiment", grade.experiment, "One of those that 'list' shows, or a folder")->required();
    command.add_option("submissions", grade.submissions, "Files, students' folders, or one folder of them all")
        ->required()
        ->type_name("FILE");
    addRepeated(command, "-o,--output", grade.outputs,
                "A .csv table, a ranked .html page, or Gradescope's .json; may be repeated")
        ->type_name("OUT");
    addRepeated(command, "--set", grade.settings, "Grade at these values; by default at the largest usual size")
        ->type_name("NAME=VALUES");
    command.add_option("--timeout", grade.timeoutSeconds, "A call that takes longer fails")
        ->capture_default_str()
        ->type_name("SECONDS");
    command.add_option("--seed", grade.seed, "Repeat an earlier grading's inputs")
        ->check(CLI::Range(1, 1'000'000'000).description(""))
        ->type_name("N");
    command.add_flag("--sanitize", grade.sanitize, "Also look for bad memory accesses and races");
    command.add_option("--device", grade.device, "The GPU, counted from 0")->type_name("N");
    addTarget(command, grade.target);
}

void addProfile(CLI::App& command, ProfileArguments& profile) {
    command.add_option("command", profile.command, "The program and its arguments, after --")->type_name("COMMAND");
    command.add_option("--folder", profile.folder, "Run the program there")->type_name("FOLDER");
    addRepeated(command, "--env", profile.environment, "Add to its environment")->type_name("NAME=VALUE");
    CaptureOptions& capture = profile.capture;
    command.add_option("--delay", capture.delaySeconds, "Begin to record this long after the first CUDA call")
        ->type_name("SECONDS");
    command.add_option("--duration", capture.durationSeconds, "Record for this long; the program runs on")
        ->type_name("SECONDS");
    command.add_option("--range", capture.range, "Record only inside the NVTX ranges of this name")->type_name("NAME");
    command.add_flag("--paused", capture.paused, "Record only from the program's call of cudaProfilerStart");
    command.add_flag("--gpu-metrics", capture.gpuMetrics, "Sample the multiprocessors, DRAM and PCIe over time");
    CLI::Option* const counters = command.add_flag(
        "--counters", capture.counters, "Replay a few launches of each kernel to explain it, in place of tracing");
    command.add_option("--kernel", capture.kernel, "Only the kernels whose names match")
        ->type_name("REGEX")
        ->needs(counters);
    command.add_option("--skip", capture.skip, "Pass over this many launches of each kernel")
        ->type_name("N")
        ->needs(counters);
    command.add_option("--count", capture.count, "Count this many launches of each kernel; the default is 3")
        ->type_name("N")
        ->needs(counters);
    addTarget(command, profile.target);
    addRecordingPath(command, profile.output);
}

void addFiles(CLI::App& command, SelectionArguments& selection) {
    command.add_option("files", selection.files, "Recordings, or demo:NAME")->required()->type_name("FILE");
    addRepeated(command, "--variant", selection.variants, "Only these variants")->delimiter(',')->type_name("A,B");
    addRepeated(command, "--set", selection.settings, "Only these values")->type_name("NAME=VALUES");
}

void addSelection(CLI::App& command, SelectionArguments& selection) {
    addFiles(command, selection);
    addBaseline(command, selection.baseline);
}

void addFormat(CLI::App& command, std::string& format, const std::string& help) {
    std::vector<std::string> names;
    for (const TableWriter& writer : tableWriters()) names.emplace_back(writer.name);
    command.add_option("-f,--format", format, help)->check(CLI::IsMember(names));
}

void addDiff(CLI::App& command, DiffArguments& diff) {
    addFiles(command, diff.selection);
    command.get_option("files")->description("The run before, and the run after")->type_name("BEFORE AFTER");
    command.add_option("--after", diff.after, "Where a run has several files: these are after, and the others before")
        ->type_name("FILE");
    addRepeated(command, "-r,--report", diff.reports,
                "Compare these alone: results, elapsed, steps, or any summary of times")
        ->delimiter(',')
        ->type_name("A,B");
    addFormat(command, diff.format, "A table by default");
    command
        .add_option("--fail-above", diff.failAbovePercent,
                    "Exit with 1 if anything is slower by more than this, and than noise")
        ->transform(
            [](const std::string& text) { return text.ends_with('%') ? text.substr(0, text.size() - 1) : text; })
        ->type_name("PERCENT");
}

void addStats(CLI::App& command, StatsArguments& stats) {
    addSelection(command, stats.selection);
    command
        .add_option("--from", stats.events.from, "Count only a program's events after this time, as in 1.5s or 770ms")
        ->type_name("TIME");
    command.add_option("--to", stats.events.to, "Count only those before this time")->type_name("TIME");
    command.add_option("--process", stats.events.processes, "Count only those of these processes")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("PID,PID");
    command.add_option("--device", stats.events.devices, "Count only the work of these GPUs")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("N,N");
    std::vector<std::string> reports = analysis::reportNames();
    for (const std::string& name : analysis::traceReportNames()) {
        if (!contains(reports, name)) reports.push_back(name);
    }
    addRepeated(command, "-r,--report", stats.reports, fmt::to_string(fmt::join(reports, ", ")))
        ->delimiter(',')
        ->type_name("A,B");
    addFormat(command, stats.format, "A table by default, and CSV with -o");
    command.add_option("-o,--output", stats.prefix, "Write PREFIX_REPORT.csv for each report")->type_name("PREFIX");
}

void addLesson(CLI::App& command, LessonArguments& lesson) {
    CLI::Option* const name = command.add_option(
        "lesson", lesson.lesson, "A shipped lesson's name, or a file; without one, the shipped are listed");
    CLI::Option* const record =
        command.add_option("--record", lesson.recording, "Run every step, and save the lesson with its runs")
            ->type_name("FILE.wglesson")
            ->needs(name);
    command.add_flag("--keep", lesson.keepRecorded, "Run only the steps that are not recorded yet")->needs(record);
    command.add_flag("--trust", lesson.trusted, "Compile and run the code that the lesson brings with it")
        ->needs(record);
    addTarget(command, lesson.target);
}

void addHistory(CLI::App& command, HistoryArguments& history) {
    CLI::Option* const clean = command.add_flag("--clean", history.clean,
                                                "List the old runs with no star, name or notes, which --yes deletes");
    command.add_option("--older-than", history.olderThanDays, "Newer runs are kept; 0 takes runs of any age")
        ->check(CLI::Range(0, longestKeptDays).description(""))
        ->capture_default_str()
        ->type_name("DAYS");
    command.add_flag("--yes", history.confirmed, "Delete them")->needs(clean);
}

void addExport(CLI::App& command, ExportArguments& exporting) {
    std::string views = "window";
    for (const analysis::ViewName& view : analysis::viewNames()) views += fmt::format(", {}", view.name);
    std::vector<std::string> timings;
    timings.reserve(analysis::timingNames.size());
    for (const analysis::TimingName& timing : analysis::timingNames) timings.emplace_back(timing.word);
    addSelection(command, exporting.selection);
    command.get_option("files")->description("Recordings, demo:NAME, or a lesson for a .html or a .pdf");
    command
        .add_option("-o,--output", exporting.output,
                    "A .png, .pdf, .html, .csv, .md, .json, .sqlite or .wglass file, or a folder for everything")
        ->required()
        ->type_name("OUT");
    command.add_option("--view", exporting.view, views + ", or a report")->type_name("VIEW");
    command.add_option("--size", exporting.size, "Of a picture, in pixels")
        ->capture_default_str()
        ->type_name("WIDTHxHEIGHT");
    command.add_option("--axis", exporting.axis, "The parameter along x, where several are swept")->type_name("NAME");
    command.add_option("--timing", exporting.timing, "Which time a chart shows")->check(CLI::IsMember(timings));
    command.add_option("--notes", exporting.notesFile, "A text file of your own notes, for a web page")
        ->check(CLI::ExistingFile)
        ->type_name("FILE");
    command.add_option("--theme", exporting.theme, "A picture's colours")
        ->check(CLI::IsMember({"light", "dark"}))
        ->capture_default_str();
}

}  // namespace

Arguments parseCommandLine(Program program, int argc, const char* const* argv) {
    const bool isWorker = program == Program::Worker;
    CLI::App app("Shows which code is faster on a GPU, and why.", isWorker ? "warpglass-worker" : "warpglass");
    app.set_version_flag("--version", fmt::format("Warpglass {}", build::version));
    app.require_subcommand(isWorker ? 1 : 0, 1);

    WindowArguments window;
    ListArguments list;
    DoctorArguments doctor;
    TargetsArguments targets;
    NewArguments creating;
    CheckArguments check;
    RunArguments run;
    GradeArguments grade;
    ProfileArguments profile;
    StatsArguments stats;
    DiffArguments diff;
    LessonArguments lesson;
    ExportArguments exporting;
    HistoryArguments history;
    ServeArguments serving;
    std::optional<Arguments> chosen;
    const auto command = [&](const std::string& name, const std::string& help, auto& arguments) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&] { chosen = arguments; });
    };

    command("list", "Experiments, with their variants, parameters and presets", list)
        .add_option("experiment", list.experiment, "Show this one, or this folder, in full");
    addDoctor(command("doctor", "The GPU, the driver, CUPTI and permissions, and how to fix each", doctor), doctor);
    addTargets(command("targets", "List, save or remove the machines that runs can go to", targets), targets);
    addNew(command("new", "Make a folder for an experiment of your own", creating), creating);
    addCheck(command("check", "Only compile your code, and show its errors, registers and shared memory", check),
             check);
    addRun(command("run", "Measure an experiment, and record it", run), run);
    addGrade(
        command("grade", "Check and time students' files. It runs them with your rights, and is no sandbox", grade),
        grade);
    addProfile(command("profile", "Run any CUDA program, and record what it does", profile), profile);
    addStats(command("stats", "Print a recording's tables", stats), stats);
    addDiff(command("diff", "Compare two runs, whatever recorded them", diff), diff);
    addLesson(command("lesson", "Check a lesson and print it with its numbers, or record it", lesson), lesson);
    addExport(
        command("export", isWorker ? "Save a run's events" : "Save a chart, a table, the events, or all of a run's",
                exporting),
        exporting);
    if (isWorker) {
        command("serve", "Take requests on standard input, and write recordings to standard output", serving);
    } else {
        addHistory(command("history", "List the earlier runs, or clean up the old ones", history), history);
        app.add_option("files", window.files, "Files to open in the window, demo:NAME or lesson:NAME")
            ->type_name("FILE");
    }

    // The program's own words are kept from the parser, which would take "[a,b]" for a list.
    const char* const* const end = argv + argc;
    const bool profiles = argc > 1 && argv[1] == std::string_view("profile");
    const char* const* const ownEnd = profiles ? std::find(argv, end, std::string_view("--")) : end;
    try {
        app.parse(static_cast<int>(ownEnd - argv), argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return Answered();
    } catch (const CLI::ParseError& error) {
        throw UserError("{}. See --help", error.what());
    }
    if (chosen && !window.files.empty()) throw UserError("'{}' was not expected. See --help", window.files.front());
    if (ownEnd != end) {
        std::vector<std::string>& words = std::get<ProfileArguments>(*chosen).command;
        words.insert(words.end(), ownEnd + 1, end);
    }
    return chosen.value_or(window);
}

}  // namespace warpglass::cli
