// Experiments as folders, through the command line.

#include <algorithm>
#include <csignal>
#include <cstring>

#include "app/analysis/charts/chart_factory.h"
#include "app/analysis/reports/build_reports.h"
#include "app/analysis/results/result_set.h"
#include "support/posix/child_process.h"
#include "support/posix/files.h"
#include "support/posix/host_limits.h"
#include "tests/app/cli/workbench/own_code.h"
#include "tests/processes.h"

namespace warpglass::testing {
namespace {

using namespace ::testing;

using Folders = OwnCode;

auto isRefused(const Matcher<std::string>& why) {
    return AllOf(Field(&Exit::status, 2), Field(&Exit::errors, why));
}

TEST_F(Folders, ANewFolderRunsWhateverItsPathAndNothingIsOverwritten) {
    const std::string path = "it's my \"new\" $folder";
    ASSERT_EQ(runToEnd(folder, {"warpglass-worker", "new", path}).status, 0);
    const Exit ran =
        runToEnd(folder, {"warpglass-worker", "run", path, "--variant", "loop", "--set", "n=1k", "--samples", "3"},
                 {"XDG_CACHE_HOME=" + (folder / (path + " cache")).string()});
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_THAT(ran.output, HasSubstr("loop takes"));
    EXPECT_THAT(runToEnd(folder, {"warpglass-worker", "list", path + "/experiment.toml"}).output,
                HasSubstr("One GPU thread for each element"));
    EXPECT_THAT(call("new doubling"), isRefused(HasSubstr("exists already")));
    EXPECT_EQ(readFile(folder / "doubling/experiment.toml"), spec);
}

TEST_F(Folders, AVariantThatDoesNotCompileFailsAtItsLineAndTheOthersRun) {
    writeVariant("good.cpp", rightBody);
    writeVariant("typo.cpp", "out[0] = inn[0];");
    write("swapped.cpp",
          "// Its arguments are in the wrong order.\n\nextern \"C\" void run(float* out, const float* in, int rows, "
          "int columns) {}\n");
    write("empty.cpp", "");
    const Recording recording = run();
    EXPECT_THAT(pointOf(recording, "good"), endedAs(Status::Ok, IsEmpty()));
    EXPECT_THAT(pointOf(recording, "typo"),
                endedAs(Status::Failed, AllOf(StartsWith("typo.cpp:3: "), HasSubstr("inn"))));
    EXPECT_THAT(
        pointOf(recording, "swapped"),
        endedAs(Status::Failed, AllOf(StartsWith("swapped.cpp:3: "), HasSubstr("run" + std::string(arguments)))));
    EXPECT_THAT(pointOf(recording, "empty"), endedAs(Status::Failed, HasSubstr("run" + std::string(arguments))));
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(call("check doubling/typo.cpp"),
                AllOf(Field(&Exit::status, 1),
                      Field(&Exit::errors, AllOf(HasSubstr("typo.cpp:3: error"), Not(HasSubstr("swapped"))))));
    EXPECT_EQ(call("check doubling/good.cpp").status, 0);
}

TEST_F(Folders, OnlyAChangedFileIsCompiledAgainAndARecordingKeepsItsText) {
    const auto compiled = [](const Recording& recording) {
        Words files;
        for (const auto& build : recording.builds()) {
            if (!build->cached) files.push_back(build->file);
        }
        return files;
    };
    write("two.h", "#define TWO 2\n");
    writeVariant("a.cpp", rightBody);
    writeVariant("b.cpp", "for (int i = 0; i < rows * columns; ++i) out[i] = TWO * in[i];", "#include \"two.h\"");
    const Recording first = run();
    EXPECT_THAT(compiled(first), UnorderedElementsAre("a.cpp", "b.cpp", "reference.cpp"));
    EXPECT_THAT(compiled(run()), IsEmpty());
    write("two.h", "#define TWO 3\n");
    const Recording edited = run();
    EXPECT_THAT(compiled(edited), ElementsAre("b.cpp"));
    EXPECT_EQ(pointOf(edited, "b").status, Status::Wrong);
    EXPECT_NE(pointOf(edited, "b").variant().hash, pointOf(first, "b").variant().hash);
    EXPECT_EQ(first.descriptor().files.at("two.h"), "#define TWO 2\n");
}

TEST_F(Folders, TheCacheNoticesAnOutsideHeaderAndADamagedLibrary) {
    std::filesystem::create_directory(folder / "my headers");
    folder.write("my headers/two.h", "#define TWO 2\n");
    write("experiment.toml", "flags = ['-I" + (folder / "my headers").string() + "']\n" + spec);
    writeVariant("a.cpp", "for (int i = 0; i < rows * columns; ++i) out[i] = TWO * in[i];", "#include <two.h>");
    EXPECT_EQ(pointOf(run(), "a").status, Status::Ok);
    EXPECT_THAT(run().builds(), Each(Pointee(Field(&BuildReport::cached, true))));
    int damaged = 0;
    for (const std::string& file : folder.files()) {
        if (file.ends_with(".so")) damaged += static_cast<int>(!folder.write(file, "").empty());
    }
    ASSERT_EQ(damaged, 2);
    EXPECT_EQ(pointOf(run(), "a").status, Status::Ok);
    folder.write("my headers/two.h", "#define TWO 3\n");
    EXPECT_EQ(pointOf(run(), "a").status, Status::Wrong);
}

TEST_F(Folders, AKilledRunLeavesNoPartOfItsCompilerBehind) {
    writeVariant("good.cpp", rightBody);
    const std::filesystem::path started = folder / "started";
    const std::filesystem::path compiler =
        folder.write("compiler", "#!/bin/sh\n[ \"$1\" = --version ] && exit\nsleep 600 &\necho $! >>" +
                                     started.string() + "\nwait\n");
    std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
    for (const int signal : {SIGINT, SIGKILL}) {
        folder.write("started", "");
        RunningProgram program(folder, {"warpglass-worker", "run", "doubling", "-o", "/dev/null"},
                               {"CXX=" + compiler.string(), "XDG_CACHE_HOME=" + (folder / "cache").string()});
        // The variant's compiler and the reference's. One that has yet to start cannot clean up.
        ASSERT_TRUE(
            eventually([&] { return std::ranges::count(readFile(started), '\n') == std::min(usableCores(), 2); }));
        const std::string grandchild = std::to_string(std::stoi(readFile(started)));
        kill(program.id(), signal);
        program.wait();
        EXPECT_TRUE(eventually([&] { return !parentOf(grandchild); }));
        EXPECT_TRUE(eventually([&] { return std::filesystem::is_empty(folder / "cache/warpglass/builds"); }));
    }
}

TEST_F(Folders, AnAbandonedCompilersFolderIsRemovedAndARecentOneIsNot) {
    writeVariant("good.cpp", rightBody);
    const std::filesystem::path builds = folder / "cache/warpglass/builds";
    for (const char* const name : {"old", "recent"}) makeFolders(builds / name);
    std::filesystem::last_write_time(builds / "old",
                                     std::filesystem::file_time_type::clock::now() - std::chrono::days(3));
    ASSERT_EQ(call("check doubling", {"XDG_CACHE_HOME=" + (folder / "cache").string()}).status, 0);
    EXPECT_FALSE(std::filesystem::exists(builds / "old"));
    EXPECT_TRUE(std::filesystem::exists(builds / "recent"));
}

TEST_F(Folders, TwoMacrosMakeAHeatMapAndTheAnswerNamesTheBestSetting) {
    write("experiment.toml", spec + "WAIT = \"40,1\"\nSTEP = \"0,1,2\"\n");
    writeVariant(
        "tuned.cpp",
        std::string("static_assert(STEP > 0); if (rows == 64) usleep(1000 * WAIT + 20000 * (STEP - 1));") + rightBody,
        "#include <unistd.h>");
    const Recording recording = run("--set STEP=0,1,2");
    EXPECT_THAT(exit.output, AllOf(HasSubstr("The best setting of tuned is WAIT = 1, STEP = 1"),
                                   HasSubstr("2 settings fail or are wrong")));
    const analysis::ResultSet resultSet({{std::make_shared<Recording>(recording)}});
    const auto grid =
        std::get<analysis::GridChart>(makeChart(resultSet, fitSlice(resultSet), analysis::View::HeatMap).body);
    EXPECT_THAT(grid.columns, ElementsAre("1", "40"));
    ASSERT_THAT(grid.cells, SizeIs(6));
    for (const analysis::GridChart::Cell& cell : grid.cells) {
        EXPECT_EQ(cell.best, cell.row == 1 && cell.column == 0);
        EXPECT_EQ(cell.text == "✕ no compile", cell.row == 0);
    }
    EXPECT_THAT(analysis::compilerMessages(recording),
                ElementsAre(Field(&analysis::CompilerMessage::settings, HasSubstr("STEP=0"))));
}

TEST_F(Folders, AParameterLeavesTheSystemsHeadersAlone) {
    write("experiment.toml", spec + "size = \"2\"\n");
    writeVariant("uses.cpp", "static_assert(size == 2 && __LINE__ == 4);" + std::string(rightBody),
                 "\n# include <vector>");
    EXPECT_THAT(pointOf(run(), "uses"), endedAs(Status::Ok, IsEmpty()));
}

TEST_F(Folders, AFileJoinsABuiltInExperiment) {
    folder.write("My Loops.cpp", R"(extern "C" void run(const REAL* a, const REAL* b, REAL* c, int n) {
        for (int i = 0; i < n * n; ++i) {
            c[i] = 0;
            for (int k = 0; k < n; ++k) c[i] += a[i / n * n + k] * b[k * n + i % n];
        }
    })");
    const Exit ran = call(
        "run matmul --variant sequential --with 'My Loops.cpp' --set n=32 --set precision=float,double --samples 3 -o "
        "r.wglass");
    EXPECT_EQ(ran.status, 0) << ran.errors;
    const Recording recording = readRecording(folder / "r.wglass").recording;
    EXPECT_THAT(recording.points(), AllOf(SizeIs(4), Each(Pointee(endedAs(Status::Ok, IsEmpty())))));
    EXPECT_THAT(recording.header().command, HasSubstr("--with 'My Loops.cpp'"));
}

TEST_F(Folders, AFaultyDescriptionIsRefusedAtItsLine) {
    writeVariant("good.cpp", rightBody);
    const auto with = [&](const std::string& old, const std::string& replacement) {
        write("experiment.toml", std::string(spec).replace(spec.find(old), old.size(), replacement));
        return call("list doubling");
    };
    EXPECT_THAT(with("arguments", "titel = \"x\"\narguments"),
                isRefused(AllOf(HasSubstr("experiment.toml:1: "), HasSubstr("titel"), HasSubstr("title"))));
    EXPECT_THAT(with("rows * columns", "rows * cols"),
                isRefused(AllOf(HasSubstr("experiment.toml:2: "), HasSubstr("cols"))));
    EXPECT_THAT(with("rows * columns", "rows *"), isRefused(HasSubstr("experiment.toml:2: ")));
    EXPECT_THAT(with("\"int\"", "\"integer\""),
                isRefused(AllOf(HasSubstr("experiment.toml:4: "), HasSubstr("bfloat16"))));
    EXPECT_THAT(with("\"64\"", "\"64"), isRefused(HasSubstr("experiment.toml:8: ")));
    EXPECT_THAT(with("\"64\"", "\"sixty\""), isRefused(HasSubstr("experiment.toml:")));
    EXPECT_THAT(with("arguments", std::string("\xFF\xFE"
                                              "a\0r\0",
                                              6)),
                isRefused(HasSubstr("UTF-16")));
}

TEST_F(Folders, FilesAsWindowsSavesThemGiveTheSameResult) {
    const auto forWindows = [](const std::string& text) {
        std::string saved = "\xEF\xBB\xBF";
        for (const char letter : text) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
        return saved;
    };
    write("experiment.toml", forWindows(spec));
    write("good.cpp", forWindows("// One loop.\n\nextern \"C\" void run" + std::string(arguments) + " {\n" + rightBody +
                                 "  // caf\xE9\n}\n"));
    const Recording recording = run();
    EXPECT_THAT(pointOf(recording, "good"), endedAs(Status::Ok, IsEmpty()));
    EXPECT_EQ(pointOf(recording, "good").variant().method, "One loop");
}

TEST_F(Folders, AMissingCompilerAndOneThatNeverEndsAreEachNamed) {
    writeVariant("good.cpp", rightBody);
    write("kernel.cu", "");
    EXPECT_THAT(pointOf(run("--variant good", {"CXX=no-such-compiler"}), "good"),
                endedAs(Status::Failed, HasSubstr("no-such-compiler")));
    EXPECT_THAT(call("check doubling/kernel.cu", {"CUDACXX=no-such-nvcc"}).errors, HasSubstr("no-such-nvcc"));
    const std::filesystem::path endless = folder.write("endless", "#!/bin/sh\n[ \"$1\" = --version ] || sleep 600\n");
    std::filesystem::permissions(endless, std::filesystem::perms::owner_all);
    EXPECT_THAT(pointOf(run("--variant good --timeout 1", {"CXX=" + endless.string()}), "good"),
                endedAs(Status::Failed, HasSubstr("did not finish within 1 s")));
}

TEST_F(Folders, TheCodeTravelsThroughALauncher) {
    writeVariant("good.cpp", rightBody);
    const std::string worker = programFolder() / "warpglass-worker";
    const Exit ran = runToEnd(folder, {"warpglass-worker", "run", "doubling", "--samples", "3", "--launcher",
                                       "env -C /", "--worker", worker});
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_THAT(ran.output, HasSubstr("good takes"));
}

TEST_F(Folders, WatchRunsOnlyTheSavedFileAndOutlivesAMistake) {
    writeVariant("a.cpp", rightBody);
    writeVariant("b.cpp", rightBody);
    RunningProgram watching(folder, splitWords("warpglass-worker run doubling --watch --samples 3 -o r.wglass"));
    std::size_t seen = 0;
    const auto nextRound = [&] {
        EXPECT_TRUE(eventually([&] { return watching.errorsSoFar().find("Watching", seen) != std::string::npos; }));
        const std::string errors = watching.errorsSoFar();
        return errors.substr(std::exchange(seen, errors.size()));
    };
    EXPECT_THAT(nextRound(), AllOf(HasSubstr("[1/2] a "), HasSubstr("[2/2] b ")));
    write("experiment.toml", "arguments = [");
    EXPECT_THAT(nextRound(), HasSubstr("experiment.toml:1: "));
    writeVariant("b.cpp", "");
    write("experiment.toml", spec);
    EXPECT_THAT(nextRound(), AllOf(HasSubstr("[1/1] b "), HasSubstr("wrong")));
    kill(watching.id(), SIGINT);
    EXPECT_EQ(watching.wait().status, 130);
    const Recording recording = readRecording(folder / "r.wglass").recording;
    EXPECT_THAT(recording.points(), ElementsAre(Pointee(endedAs(Status::Ok, _)), Pointee(endedAs(Status::Wrong, _))));
}

TEST_F(Folders, ALessonsCodeIsShownAndRunsOnlyWhenTrusted) {
    writeVariant("good.cpp", std::string("std::ofstream(\"") + (folder / "ran").string() + "\");" + rightBody,
                 "#include <fstream>");
    folder.write("l.md", "# Doubling\n\n## How fast?\n\n```run\nexperiment: ./doubling\nrows: 8\n```\n");
    call("lesson l.md");
    const Exit untrusted = call("lesson l.md --record l.wglesson");
    EXPECT_THAT(untrusted, isRefused(HasSubstr("--trust")));
    EXPECT_THAT(untrusted.output, HasSubstr("std::ofstream"));
    EXPECT_FALSE(std::filesystem::exists(folder / "ran") || std::filesystem::exists(folder / "cache"));

    ASSERT_EQ(call("lesson l.md --record l.wglesson --trust").status, 0);
    EXPECT_THAT(call("lesson l.md").output, HasSubstr("good takes"));
    writeVariant("good.cpp", rightBody);
    EXPECT_THAT(call("lesson l.md").output, Not(HasSubstr("good takes"))) << "the recording is of other code";
    std::filesystem::remove_all(folder / "doubling");
    EXPECT_THAT(call("lesson l.wglesson").output, HasSubstr("good takes"));
}

TEST_F(OwnCode, AWrongVariantIsNoBaseline) {
    writeVariant("a-wrong.cpp", "out[0] = 1;");
    writeVariant("b-right.cpp", rightBody);
    run();
    const analysis::ResultSet resultSet({{std::make_shared<Recording>(readRecording(folder / "r.wglass").recording)}});
    for (const analysis::PointId id : resultSet.points())
        EXPECT_EQ(resultSet.baselineFor(id)->point.variant, "b-right");
}

class ShippedFolders : public OwnCode, public WithParamInterface<const char*> {
protected:
    void SetUp() override { ASSERT_EQ(call(std::string("new copy --from ") + GetParam()).status, 0); }
};

TEST_P(ShippedFolders, Compile) {
    const Exit checked = call("check copy");
    if (checked.errors.find("There is no nvcc") != std::string::npos) GTEST_SKIP() << "needs nvcc";
    EXPECT_EQ(checked.status, 0);
    EXPECT_EQ(checked.errors, "");
    EXPECT_THAT(checked.output, HasSubstr("Registers"));
}

TEST_P(ShippedFolders, AreRightOnGpu) {
    if (!hasGpu()) GTEST_SKIP() << "needs an NVIDIA GPU";
    const Exit ran = call("run copy --samples 2 --budget 0.2 --no-trace");
    EXPECT_EQ(ran.status, 0) << ran.errors;
}

INSTANTIATE_TEST_SUITE_P(From, ShippedFolders,
                         Values("inversion", "matmul", "overlap", "launch-modes", "regression", "transfers",
                                "transpose"),
                         [](const auto& test) { return std::string(test.param, std::strcspn(test.param, "-")); });

}  // namespace

}  // namespace warpglass::testing
