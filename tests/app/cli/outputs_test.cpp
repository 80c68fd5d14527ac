// What the commands may replace, and what they must not write down.

#include <sys/stat.h>
#include <unistd.h>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "app/recording/recorder.h"
#include "app/recording/storage_paths.h"
#include "profiling/trace/counter_names.h"
#include "support/posix/child_process.h"
#include "tests/app/cli/worker_calls.h"
#include "tests/app/fixtures.h"

namespace warpglass::testing {
namespace {

using namespace wire;
using namespace ::testing;
namespace fs = std::filesystem;

const std::string shortRun = "run regression --variant cpu --set points=100 --samples 3 ";

/// Every frame's payload, since a search of the compressed bytes would find nothing.
std::string unpacked(const std::string& recording) {
    FrameReader reader;
    reader.feed(recording);
    std::string text;
    while (const std::optional<Frame> frame = reader.next()) text += frame->payload();
    return text;
}

class Outputs : public WorkerCalls {
protected:
    void expectKept(const std::string& arguments, const std::string& file, const std::string& cause) const {
        const std::string before = readFile(folder / file);
        const Words files = folder.files();
        EXPECT_THAT(call(arguments), FieldsAre(2, "", AllOf(MatchesRegex("[^\n]*\n"), HasSubstr(cause)))) << arguments;
        EXPECT_EQ(readFile(folder / file), before) << arguments;
        EXPECT_EQ(folder.files(), files) << arguments;
    }

    const std::string good = fileOf(toySweep());
    const fs::path toy = folder.write("toy.wglass", good);
};

TEST_F(Outputs, ARecordingReplacesNothingButARecording) {
    folder.write("train.py", "print('trained')\n");
    folder.write("notes.wglass", "my notes\n");
    fs::create_symlink("train.py", folder / "link.wglass");
    fs::copy_file(demoFolder().parent_path() / "lessons/18-crossover.wglesson", folder / "lesson.wglass");
    for (const std::string file : {"train.py", "notes.wglass", "link.wglass", "lesson.wglass"}) {
        expectKept("profile -o " + file + " -- touch ran", file, "is not a recording");
        expectKept(fmt::format("{}-o {}", shortRun, file), file, "is not a recording");
    }
    fs::permissions(toy, fs::perms::owner_read);
    expectKept(shortRun + "-o toy.wglass", "toy.wglass", "read-only");
}

TEST_F(Outputs, ARecordingReplacesAnEarlierOneThroughALinkToo) {
    fs::create_symlink("toy.wglass", folder / "latest");
    EXPECT_EQ(call(shortRun + "-o latest").status, 0);
    EXPECT_TRUE(fs::is_symlink(folder / "latest"));
    const OpenedRecording opened = readRecording(toy);
    EXPECT_EQ(opened.recording.descriptor().name, "regression");
    EXPECT_EQ(opened.warning, "");
    EXPECT_THAT(folder.files(), ElementsAre("latest", "toy.wglass"));
}

TEST_F(Outputs, AnOldRecordingStaysUntilSomethingIsMeasured) {
    const Words noGpu{"CUDA_VISIBLE_DEVICES="};
    const std::string onGpu = "run matmul --variant cublas --set n=64 -o ";
    const auto saysKept = AllOf(HasSubstr("toy.wglass keeps its earlier recording"), Not(HasSubstr("Recorded in")));
    EXPECT_THAT(call(onGpu + "toy.wglass", noGpu), FieldsAre(2, _, saysKept));
    EXPECT_THAT(call("profile -o toy.wglass -- sh -c 'exit 3'"), FieldsAre(3, _, saysKept));
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_THAT(call(onGpu + "skipped.wglass", noGpu), FieldsAre(0, _, HasSubstr("Recorded in")));
    EXPECT_EQ(readFile(toy), good);
}

TEST_F(Outputs, CountedLaunchesAreAMeasurementAndNeedNoNamedGpu) {
    folder.write("counted.wglass", fileOf({ProgramHeader{}, CountedLaunch{"k()", {{metric::durationNs, 1e6}}},
                                           RunEnd{Outcome::Finished}}));
    EXPECT_EQ(call("export counted.wglass -o toy.wglass").status, 0);
    EXPECT_EQ(call("diff counted.wglass toy.wglass").status, 0);
}

TEST_F(Outputs, AFullDiskKeepsTheOldRecording) {
    const FileSizeLimit limit(good.size() + 100);
    EXPECT_THAT(call(shortRun + "-o toy.wglass"), FieldsAre(2, _, EndsWith("File too large\n")));
    EXPECT_EQ(readFile(toy), good);
}

TEST_F(Outputs, ARecordingGoesWholeIntoStandardOutputOrAPipe) {
    const Exit toOutput = call(shortRun + "-o /dev/stdout");
    EXPECT_THAT(toOutput, FieldsAre(0, _, HasSubstr("CPU loop takes")));
    EXPECT_EQ(readRecording(folder.write("piped.wglass", toOutput.output)).warning, "");

    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    RunningProgram writer(folder, splitWords("warpglass-worker " + shortRun + "-o pipe"));
    EXPECT_EQ(readRecording(folder / "pipe").recording.points().size(), 1);
    EXPECT_EQ(writer.wait().status, 0);
}

TEST_F(Outputs, AFileThatARunIsWritingIsLeftToIt) {
    Recorder running(toy);
    for (const Message& message : toySweep()) running.add(message);
    expectKept(shortRun + "-o toy.wglass", "toy.wglass", "Another run is writing");
}

TEST_F(Outputs, ALessonReplacesOnlyALesson) {
    folder.write("mine.wglesson", "# My lesson\n");
    expectKept("lesson crossover --keep --record mine.wglesson", "mine.wglesson", "is not a recorded lesson");
    for (int attempt = 0; attempt < 2; ++attempt)
        EXPECT_EQ(call("lesson crossover --keep --record new.wglesson").status, 0);
}

TEST_F(Outputs, EventsReplaceOnlyOurOwnEvents) {
    folder.write("torch.json", R"({"schemaVersion": 1, "traceEvents": []})");
    folder.write("mine.sqlite", "SQLite format 3");
    expectKept("export toy.wglass -o torch.json", "torch.json", "is not a trace that Warpglass wrote");
    expectKept("export toy.wglass -o mine.sqlite", "mine.sqlite", "is not a database that Warpglass wrote");
    for (const std::string file : {"a.json", "a.json", "a.sqlite", "a.sqlite"})
        EXPECT_THAT(call("export toy.wglass -o " + file), FieldsAre(0, "", ""));
}

TEST_F(Outputs, TablesReplaceEarlierTablesAndNothingElse) {
    for (const auto& [format, file, mine] :
         {std::tuple("csv", "t_samples.csv", "variant,my time\nplain,1\n"),
          std::tuple("json", "t_samples.json", "[\n  {\n    \"mine\": 1\n  }\n]\n"),
          std::tuple("markdown", "t_samples.md", "### Samples\n\n| Mine |\n|---|\n| 1 |\n"),
          std::tuple("table", "t_samples.txt", "Samples\nto take tomorrow\n")}) {
        const std::string command = std::string(
                                        "stats toy.wglass -o t -r results,samples,findings,listing,cuda_api_sum,"
                                        "cuda_gpu_kern_sum,explanation,roofline,counters -f ") +
                                    format;
        folder.write(file, mine);
        expectKept(command, file, "is not a table that Warpglass wrote");
        fs::remove(folder / file);
        for (const char* points : {"", "", " --variant tuned --set n=10", " --variant cpu", ""})
            EXPECT_THAT(call(command + points), Field(&Exit::status, 0)) << format << points;
    }
    folder.write("t_results.md", readFile(folder / "t_results.md") + "\nMy conclusion.\n\nAnd more.\n");
    expectKept("stats toy.wglass -o t -f markdown", "t_results.md", "is not a table");
}

TEST_F(Outputs, AHistoryThatCannotBeWrittenNamesTheCause) {
    folder.write("data", "a file, where the folder should be");
    EXPECT_THAT(call(shortRun), FieldsAre(2, "", MatchesRegex(".*Cannot write to the history, .*: Not a directory\n")));
    if (geteuid() == 0) return;  // root may write into any folder
    fs::remove(folder / "data");
    fs::create_directory(folder / "data");
    fs::permissions(folder / "data", fs::perms::owner_read | fs::perms::owner_exec);
    EXPECT_THAT(call(shortRun).errors, EndsWith("warpglass/runs: Permission denied\n"));
}

TEST_F(Outputs, TheProgramGetsItsCredentialsAndTheRecordingDoesNot) {
    for (const std::string where : {"", "--setup true "}) {
        const Exit exit = call("profile " + where +
                               "-o p.wglass --env HF_TOKEN=hunter1 -- env API_KEY=hunter2 "
                               "sh -c 'echo $HF_TOKEN $API_KEY $2' prog --token hunter3 --max-tokens 512");
        EXPECT_THAT(exit, FieldsAre(0, "hunter1 hunter2 hunter3\n", Not(HasSubstr("hunter"))));
        EXPECT_THAT(
            unpacked(readFile(folder / "p.wglass")),
            AllOf(Not(HasSubstr("hunter")), HasSubstr("API_KEY=*** sh"), HasSubstr("--token *** --max-tokens 512")));
    }
    EXPECT_THAT(call("profile -- API_KEY=hunter prog").errors, HasSubstr("Cannot start API_KEY=***"));
}

TEST_F(Outputs, AnOldFilesCredentialsReachNoExport) {
    Batch batch = kernelBatch({{"k", 5}, {"GET https://me:hunter1@host/data", 5}});
    batch.operations.back().kind = EventKind::Range;
    folder.write("old.wglass", fileOf({ProgramHeader{.command = "env API_KEY=hunter2 prog"}, batch,
                                       Notice{"It was given --token hunter3"},
                                       RunEnd{Outcome::Failed, "Cannot start PASSWORD=hunter4"}}));
    for (const std::string file : {"new.wglass", "new.json", "new.sqlite"}) {
        EXPECT_THAT(call("export old.wglass -o " + file), FieldsAre(0, "", Not(HasSubstr("hunter"))));
        const std::string bytes = readFile(folder / file);
        EXPECT_THAT(file == "new.wglass" ? unpacked(bytes) : bytes,
                    AllOf(Not(HasSubstr("hunter")), HasSubstr("https://me:***@host/data")));
    }
    folder.write("ranges.csv",
                 "Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Style,Range\n"
                 "100.0,5,1,5.0,5.0,5,5,0.0,PushPop,:fetch API_KEY=hunter5\n");
    EXPECT_THAT(call("stats ranges.csv").output, HasSubstr("API_KEY=***"));
}

TEST_F(Outputs, ATargetsCredentialIsForItsOwnerAlone) {
    const Words settings{"XDG_CONFIG_HOME=" + folder.path().string()};
    EXPECT_THAT(call("targets --save here --setup 'export HF_TOKEN=hunter'", settings).output,
                HasSubstr("export HF_TOKEN=***"));
    EXPECT_EQ(fs::status(folder / "warpglass/targets.json").permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(call("profile --target here -- printenv HF_TOKEN", settings).output, "hunter\n");
}

}  // namespace
}  // namespace warpglass::testing
