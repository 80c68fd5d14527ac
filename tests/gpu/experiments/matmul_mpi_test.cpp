#include <csignal>
#include <fstream>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

#include <gmock/gmock.h>

#include "gpu/experiments/matmul/cpu/mpi_job.h"
#include "support/user_error.h"
#include "tests/gpu/measure.h"
#include "tests/processes.h"

namespace warpglass::matmul {
namespace {

using namespace std::chrono_literals;
using testing::childrenOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::measure;
using ::testing::ThrowsMessage;

/// Sets an environment variable for as long as it lives.
class Variable {
public:
    Variable(const char* name, const char* value) : name_(name) {
        if (const char* before = std::getenv(name)) before_ = before;
        setenv(name, value, 1);
    }
    ~Variable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> before_;
};

bool isAlive(pid_t process) {
    return testing::parentOf(std::to_string(process)).has_value();
}

bool isAsleep(pid_t process) {
    std::string stat;
    std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), stat);
    return stat.find(") S ") != std::string::npos;
}

template <class Condition>
bool within(std::chrono::milliseconds timeout, Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(10ms);
    }
    return true;
}

class MatmulMpi : public ::testing::Test {
protected:
    void SetUp() override { std::signal(SIGPIPE, SIG_IGN); }
};

TEST_F(MatmulMpi, IsRightWithUnevenAndEmptyShares) {
    testing::expectAllOk(measure("matmul", {"mpi"}, {{"n", "1,100"}, {"precision", "float,double"}, {"threads", "3"}}));
}

TEST_F(MatmulMpi, RunsMoreRanksThanCoresAndTimesTheirMessages) {
    const std::string ranks = std::to_string(std::thread::hardware_concurrency() + 1);
    const auto points = measure("matmul", {"mpi"}, {{"n", "33"}, {"input", "pattern"}, {"threads", ranks}});
    testing::expectAllOk(points);
    const Measurement& measurement = points.at(0).measurement;
    EXPECT_GT(measurement.uploadNs, 0);
    EXPECT_GT(measurement.endToEndNs, measurement.uploadNs + measurement.downloadNs);
}

TEST_F(MatmulMpi, RowsThatNoRankWroteAreNan) {
    MpiJob job(2, {"2", "float", "pattern"});
    std::array<float, 4> product{};
    const auto after = [&](std::initializer_list<Command> commands) {
        for (const Command command : commands) job.run(command);
        job.run(Command::Report, std::as_writable_bytes(std::span(product)));
        return product;
    };
    EXPECT_THAT(after({Command::Scatter, Command::Multiply, Command::Gather}), ElementsAre(1, 2, 2, 5));
    EXPECT_THAT(after({Command::Poison, Command::Gather}), ::testing::Each(::testing::IsNan()));
}

TEST_F(MatmulMpi, IdleRanksSleep) {
    MpiJob job(3, {"2", "float", "pattern"});
    job.run(Command::Wake);
    const std::vector<pid_t> ranks = childrenOf(childrenOf(getpid()).at(0));
    EXPECT_EQ(ranks.size(), 3);
    for (const pid_t rank : ranks) EXPECT_TRUE(within(10s, [&] { return isAsleep(rank); }));
}

TEST_F(MatmulMpi, KillingTheRunnerLeavesNoRankBehind) {
    const pid_t runner = fork();
    ASSERT_GE(runner, 0);
    if (runner == 0) {
        try {
            MpiJob job(3, {"3000", "float", "random"});
            job.run(Command::Scatter);
            std::thread([] {
                std::this_thread::sleep_for(200ms);
                kill(getpid(), SIGSTOP);
            }).detach();
            job.run(Command::Multiply);  // for many seconds
        } catch (const std::exception&) {
            _exit(1);
        }
        _exit(0);
    }
    int status = 0;
    waitpid(runner, &status, WUNTRACED);
    ASSERT_TRUE(WIFSTOPPED(status));
    const std::vector<pid_t> launchers = childrenOf(runner);
    const std::vector<pid_t> ranks = launchers.empty() ? launchers : childrenOf(launchers.front());

    kill(runner, SIGKILL);
    waitpid(runner, nullptr, 0);
    EXPECT_EQ(ranks.size(), 3);
    EXPECT_TRUE(within(10s, [&] { return std::ranges::none_of(ranks, isAlive); }));
    EXPECT_TRUE(within(10s, [&] { return std::ranges::none_of(launchers, isAlive); }));
}

TEST_F(MatmulMpi, IsSkippedWithoutMpirun) {
    const Variable path("PATH", "/nowhere");
    EXPECT_THAT(measure("matmul", {"mpi"}, {{"n", "4"}}).at(0).skipped, HasSubstr("Cannot start mpirun"));
}

TEST_F(MatmulMpi, ExtraArgumentsAreSplitButNeverRun) {
    const auto split = [](const char* text) {
        const Variable extra("WARPGLASS_MPIRUN_ARGS", text);
        return extraMpirunArguments();
    };
    EXPECT_THAT(split("--hostfile 'my hosts'"), ElementsAre("--hostfile", "my hosts"));
    EXPECT_THAT([&] { split("$(true)"); }, ThrowsMessage<UserError>(HasSubstr("needs a shell")));
    EXPECT_THAT([&] { split("'open"); }, ThrowsMessage<UserError>(HasSubstr("open quote")));
}

TEST_F(MatmulMpi, ExtraArgumentsReachMpirun) {
    const Variable extra("WARPGLASS_MPIRUN_ARGS", "--no-such-option");
    EXPECT_THAT([] { measure("matmul", {"mpi"}, {{"n", "4"}}); },
                ThrowsMessage<std::runtime_error>(HasSubstr("mpirun ended with status")));
}

}  // namespace
}  // namespace warpglass::matmul
