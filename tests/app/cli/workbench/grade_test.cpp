// Assignments, and `grade`.

#include <nlohmann/json.hpp>

#include "app/grading/grades.h"
#include "support/posix/files.h"
#include "tests/app/cli/workbench/own_code.h"

namespace warpglass::testing {
namespace {

using namespace ::testing;
namespace fs = std::filesystem;

class Grades : public OwnCode {
protected:
    void hand(const fs::path& path, const std::string& text) const {
        fs::create_directories((folder / "class" / path).parent_path());
        folder.write("class" / path, text);
    }

    static std::string solution(const std::string& body, const std::string& before = "") {
        return before + "\nextern \"C\" void run" + arguments + " {\n" + body + "\n}\n";
    }

    /// Returns the lines of the CSV file.
    Words graded(const std::string& line) {
        exit = call("grade " + line + " -o g.csv");
        EXPECT_EQ(exit.status, 0) << exit.errors;
        std::istringstream text(readFile(folder / "g.csv"));
        Words rows;
        for (std::string row; std::getline(text, row);) rows.push_back(row);
        return rows;
    }
};

TEST_F(Grades, EachFileGetsItsRowWhateverTheOthersDo) {
    writeVariant("model.cpp", rightBody);
    hand("=good one.cpp", solution(rightBody));
    hand("crashes.cpp", solution("*static_cast<volatile int*>(nullptr) = 1;"));
    hand("hangs.cpp", solution("for (;;) pause();", "#include <unistd.h>"));
    hand("poisons.cpp", solution(std::string(R"(std::fesetround(FE_UPWARD); setenv("POISON", "1", 1);)") + rightBody,
                                 "#include <cfenv>\n#include <cstdlib>"));
    hand("reference.cpp", solution(std::string("if (!getenv(\"POISON\")) ") + rightBody, "#include <cstdlib>"));
    hand("short.cpp", solution("for (int i = 1; i < rows * columns; ++i) out[i] = 2 * in[i];"));
    hand("typo.cpp", solution("out[0] = inn[0];"));
    hand("word.cpp", std::string("\xFF\xFE/\0/\0", 6));
    hand("x.CC.txt", solution(rightBody));
    hand("y.zip", "PK");
    hand("z.pdf", "");
    EXPECT_THAT(graded("doubling class --timeout 5"),
                ElementsAre("submission,status,reason,median_ns,relative_speed",
                            MatchesRegex(".*'=good one.cpp.*,ok,,[0-9.]+,[0-9.]+"),
                            AllOf(StartsWith("crashes.cpp,failed,"), HasSubstr("Segmentation")),
                            AllOf(StartsWith("hangs.cpp,failed,"), HasSubstr("5 s")), StartsWith("poisons.cpp,ok"),
                            StartsWith("reference.cpp,ok"),
                            AllOf(StartsWith("short.cpp,wrong,"), HasSubstr("out[0]"), EndsWith(",,")),
                            ContainsRegex("^typo.cpp,failed,\"?typo.cpp:3: "),
                            AllOf(StartsWith("word.cpp,failed"), HasSubstr("UTF-16")), StartsWith("x.CC.txt,ok"),
                            AllOf(StartsWith("y.zip,failed"), HasSubstr("Unpack")), StartsWith("z.pdf,failed")));
    EXPECT_THAT(exit.output, AllOf(HasSubstr("4 of 11 submissions are right"), HasSubstr("The best variant, model")));
}

TEST_F(Grades, NamesThatAreNotUtf8StayApartAndTheTableIsUtf8) {
    writeVariant("model.cpp", rightBody);
    for (const std::string name : {"M\xF6ller", "M\xFCller", "Müller"}) hand(name + ".cpp", solution(rightBody));
    EXPECT_THAT(graded("doubling class"), ElementsAre(_, StartsWith("Müller.cpp,ok"), StartsWith(R"(M\xf6ller.cpp,ok)"),
                                                      StartsWith(R"(M\xfcller.cpp,ok)")));
}

TEST_F(Grades, StudentsFoldersMayHoldHeadersOfOneNameAndTheHandedOutFiles) {
    writeVariant("model.cpp", rightBody);
    const std::string withFactor =
        solution("for (int i = 0; i < rows * columns; ++i) out[i] = FACTOR * in[i];", "#include \"factor.h\"");
    for (const auto& [student, factor] : {std::pair("a_1_file_/hw3", "2"), {"b_2_file_", "3"}}) {
        hand(fs::path(student) / "mine.cpp", withFactor);
        hand(fs::path(student) / "factor.h", std::string("#define FACTOR ") + factor);
        hand(fs::path(student) / "reference.cpp", withFactor);
        hand(fs::path(student) / "model.cpp", readFile(folder / "doubling/model.cpp"));
    }
    hand("a_1_file_/__MACOSX/mine.cpp", "");
    hand("a_1_file_/scratch.cpp", std::string("\xFF\xFE/\0/\0", 6));
    hand("c_3_file_/report.pdf", "");
    hand("d_4_file_/one.cpp", solution(rightBody));
    hand("d_4_file_/two.cpp", solution(rightBody));
    EXPECT_THAT(graded("doubling class"), ElementsAre(_, StartsWith("a_1_file_,ok"), StartsWith("b_2_file_,wrong"),
                                                      HasSubstr("no .cu or .cpp file"), HasSubstr("one.cpp, two.cpp")));
}

TEST_F(Grades, AStarterThatWasLeftAsItCameIsNotTheSolution) {
    writeVariant("model.cpp", rightBody);
    ASSERT_EQ(call("new class/ann --from ./doubling --assignment").status, 0);
    hand("ann/mine.cpp", solution(rightBody, "// My own"));
    EXPECT_THAT(graded("doubling class"), ElementsAre(_, StartsWith("ann,ok")));
}

TEST_F(Grades, EveryRoundOfSamplesCounts) {
    writeVariant("model.cpp", rightBody);
    for (const char* const name : {"a.cpp", "b.cpp"}) hand(name, solution(rightBody));
    ASSERT_EQ(call("grade doubling class -o g.html").status, 0);
    EXPECT_THAT(readFile(folder / "g.html"), ContainsRegex("±.*±")) << "the first round alone gives no interval";
}

TEST_F(Grades, TheInputsAreFreshUnlessASeedIsGiven) {
    writeVariant("model.cpp", rightBody);
    hand("zeros.cpp", solution("for (int i = 0; i < rows * columns; ++i) out[i] = 0;"));
    EXPECT_NE(graded("doubling class"), graded("doubling class"));
    EXPECT_EQ(graded("doubling class --seed 7"), graded("doubling class --seed 7"));
}

TEST_F(Grades, ThePageAndGradescopesFileHoldTheFeedbackAsTextAndReplaceNothingElse) {
    writeVariant("model.cpp", rightBody);
    hand("<b>.cpp", solution(std::string("std::puts(\"<script>\");") + rightBody, "#include <cstdio>"));
    for (int again = 0; again < 2; ++again) ASSERT_EQ(call("grade doubling class -o g.html -o g.json").status, 0);
    EXPECT_THAT(
        readFile(folder / "g.html"),
        AllOf(HasSubstr("&#60;b&#62;.cpp"), HasSubstr("It printed:\n&#60;script&#62;"), Not(HasSubstr("<script>"))));
    const nlohmann::json results = nlohmann::json::parse(readFile(folder / "g.json"));
    EXPECT_EQ(results["score"], 1);
    EXPECT_EQ(results["tests"][0]["status"], "passed");
    EXPECT_GT(results["leaderboard"][0]["value"], 0);

    folder.write("g.csv", "submission,status,reason,median_ns,relative_speed,my mark\n");
    EXPECT_THAT(call("grade doubling class -o g.csv").errors, HasSubstr("g.csv exists"));
}

TEST_F(Grades, AFaultOfTheMachineOrTheProblemFailsNoStudent) {
    writeVariant("model.cpp", rightBody);
    hand("good.cpp", solution(rightBody));
    const auto refusal = [&](const Words& environment) {
        const Exit refused = call("grade doubling class -o g.csv", environment);
        EXPECT_EQ(refused.status, 2);
        EXPECT_FALSE(fs::exists(folder / "g.csv"));
        return refused.errors;
    };
    EXPECT_THAT(refusal({"CXX=no-such-compiler"}), HasSubstr("no-such-compiler"));
    const fs::path full =
        folder.write("full", "#!/bin/sh\necho 'ld: final link failed: No space left on device'; exit 1\n");
    fs::permissions(full, fs::perms::owner_all);
    EXPECT_THAT(refusal({"CXX=" + full.string()}), AllOf(HasSubstr("Cannot compile in "), HasSubstr("No space left")));
    EXPECT_THAT(call("grade doubling class --set rows=1M --set columns=1M -o g.csv").errors,
                HasSubstr("Grade at a smaller size"));
    hand("kernel.cu", "");
    EXPECT_THAT(refusal({"CUDA_VISIBLE_DEVICES="}), HasSubstr("kernel.cu takes a GPU"));
    fs::remove(folder / "class/kernel.cu");
    writeVariant("reference.cpp", "oops");
    EXPECT_THAT(refusal({}), HasSubstr("The experiment itself does not compile"));
}

TEST_F(Grades, AnAssignmentHasTheProblemAndAStarterAndNoSolution) {
    ASSERT_EQ(call("new hw3 --from scan --assignment").status, 0);
    Words files;
    for (const fs::path& file : fs::directory_iterator(folder / "hw3")) files.push_back(file.filename());
    EXPECT_THAT(files, UnorderedElementsAre("experiment.toml", "reference.cpp", "solution.cu"));
    EXPECT_THAT(readFile(folder / "hw3/experiment.toml"), Not(HasSubstr("ogge")));
    const Exit checked = call("check hw3");
    if (checked.errors.find("There is no nvcc") != std::string::npos) GTEST_SKIP() << "needs nvcc";
    EXPECT_EQ(checked.status, 0) << checked.errors;
}

TEST_F(Grades, AnAssignmentForTheCpuHasAStarterForTheCpu) {
    writeVariant("loop.cpp", "");
    ASSERT_EQ(call("new hw1 --from ./doubling --assignment").status, 0);
    EXPECT_THAT(readFile(folder / "hw1/solution.cpp"), HasSubstr("void run("));
    EXPECT_EQ(call("check hw1").status, 0);
}

TEST(GradesPage, GivesTimesWithinTheirNoiseOneRank) {
    grading::Grading graded;
    for (const double ns : {1000, 1015, 1100}) graded.grades.push_back({"one", Status::Ok, "", ns, 0.01});
    const std::string page = grading::gradesPage(graded);
    EXPECT_THAT(page, AllOf(HasSubstr("1 µs ±1.0 %"), HasSubstr(">3</td>"), Not(HasSubstr(">2</td>"))));
}

/// Each submission is the first with one change.
TEST_F(Grades, TwentyScansWithTheUsualMistakesGetTheRightRowsOnGpu) {
    if (!hasGpu()) GTEST_SKIP() << "needs an NVIDIA GPU";
    const std::string sound = R"(#include <cstdio>
#include <cstdlib>
#include <sstream>
__global__ void scanBlocks(const int* in, int* out, int* totals, int n) {
    __shared__ int s[256];
    const int t = threadIdx.x, i = blockIdx.x * 256 + t;
    s[t] = i < n ? in[i] : 0;
    for (int d = 1; d < 256; d *= 2) {
        __syncthreads(); const int x = t >= d ? s[t - d] : 0;
        __syncthreads(); s[t] += x;
    }
    if (i < n) out[i] = s[t];
    if (t == 255) totals[blockIdx.x] = s[t];
}
__global__ void scanTotals(int* totals, int count) { for (int i = 1; i < count; ++i) totals[i] += totals[i - 1]; }
__global__ void addTotals(int* out, const int* totals, int n) {
    const int j = blockIdx.x * 256 + threadIdx.x;
    if (j < n && blockIdx.x > 0) out[j] += totals[blockIdx.x - 1];
}
__device__ int stored[1 << 20];
extern "C" void run(const int* in, int* out, int n) {
    int* totals; cudaGetSymbolAddress((void**)&totals, stored);
    const int blocks = (n + 255) / 256;
    scanBlocks<<<blocks, 256>>>(in, out, totals, n);
    scanTotals<<<1, 1>>>(totals, blocks);
    addTotals<<<blocks, 256>>>(out, totals, n);
})";
    struct Case {
        std::string old, replacement, status, reason;
    };
    const std::vector<Case> cases{
        {"", "", "ok", ""},
        {"    const int blocks", R"(printf("n = %d\n", n); const int blocks)", "ok", ""},
        {"    scanTotals<<<", "cudaDeviceSynchronize(); scanTotals<<<", "ok", ""},
        {"out[i] = s[t];", "out[i] = s[t] - in[i];", "wrong", "out[0]"},
        {"    addTotals<<<blocks, 256>>>(out, totals, n);", "", "wrong", "out[256]"},
        {"(n + 255) / 256", "max(n / 256, 1)", "wrong", "but not at n = 1031"},
        {"if (i < n) out[i] =", "out[i] =", "wrong", "past the end of out"},
        {"out[i] = s[t];", "out[i] += s[t];", "wrong", "out[0]"},
        {"__syncthreads(); const int x = t >= d ? s[t - d] : 0;\n        __syncthreads();",
         "const int x = t >= d ? ((volatile int*)s)[t - d] : 0;", "wrong", "should be"},
        {"if (t == 255)", "if (i < n) const_cast<int*>(in)[i] = s[t]; if (t == 255)", "wrong", "changes its input in"},
        {"    const int blocks", "static int seen; if (seen == n) return; seen = n; const int blocks", "wrong",
         "on other input"},
        {"totals[blockIdx.x - 1];", "totals[blockIdx.x];", "wrong", "out[256]"},
        {"scanBlocks<<<blocks, 256>>>", "scanBlocks<<<1, n>>>", "failed", "invalid"},
        {"    const int blocks", "out[0] = in[0]; const int blocks", "failed", "Segmentation"},
        {"cudaGetSymbolAddress((void**)&totals, stored);", "totals = nullptr;", "failed", "illegal"},
        {"for (int i = 1; i < count; ++i) totals[i]", "for (int i = 1; i < count;) ((volatile int*)totals)[i]",
         "failed", "8 s"},
        {"    const int blocks", "exit(1); const int blocks", "failed", "exit(1)"},
        {"s[t] += x;", "s[t] += x", "failed", ".cu:11: expected"},
        {"run(const int* in, int* out, int n)", "run(int* in, int* out, int n)", "failed", "arguments need"},
        {"extern \"C\" void run(", "void solve(", "failed", "arguments need"},
    };
    for (std::size_t i = 0; i < cases.size(); ++i)
        hand(std::to_string(100 + i) + ".cu",
             std::string(sound).replace(sound.find(cases[i].old), cases[i].old.size(), cases[i].replacement));
    const Words rows = graded("scan class --set n=2^18 --timeout 8");
    ASSERT_THAT(rows, SizeIs(21));
    for (std::size_t i = 0; i < cases.size(); ++i)
        EXPECT_THAT(rows[i + 1], AllOf(StartsWith(std::to_string(100 + i) + ".cu," + cases[i].status + ','),
                                       HasSubstr(cases[i].reason)));
}

}  // namespace

}  // namespace warpglass::testing
