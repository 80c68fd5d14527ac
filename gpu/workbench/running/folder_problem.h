#pragma once

#include <array>
#include <vector>

#include "gpu/harness/device.h"
#include "gpu/harness/trial.h"
#include "gpu/workbench/build_unit.h"

namespace warpglass::workbench {

/// The bytes of each argument. Those of a scalar, and of an array that is not meant, are empty.
using HostArrays = std::vector<std::vector<std::byte>>;

/// What the runner knows of a user's code. All of it outlives the problems that use it.
struct Workshop {
    const UserCode& code;
    const Libraries& libraries;
    Device* gpu;  ///< null where there is none
    int seed = 0;
};

/// The inputs and the right results of an experiment folder at one size. It has two inputs, which take turns.
class FolderProblem final : public Problem {
public:
    FolderProblem(const Workshop& workshop, Point point);

    std::unique_ptr<Trial> trial(const Point& point) override;
    std::vector<Point> atOddSizes(const Point& point) const override;
    void changeInput() override { current_ = 1 - current_; }

    const HostArrays& inputs();

    /// Compares a variant's outputs with the reference's, or hands them to check.cpp if there is one.
    Verdict judge(const HostArrays& outputs, const Point& point, const Trial& trial);

private:
    struct Case {
        HostArrays inputs;
        HostArrays expected;
    };

    const HostArrays& expected(const Point& point, const Trial& trial);
    Verdict compare(const HostArrays& outputs, const Point& point, const Trial& trial);
    double toleranceOf(const Argument& output, const Point& point) const;

    Workshop workshop_;
    Point point_;
    std::array<Case, 2> cases_;
    int current_ = 0;
};

/// Returns a factory of problems that run a user's variants themselves, and leave the others to `builtIn`.
ProblemFactory withUsersVariants(const Workshop& workshop, ProblemFactory builtIn);

}  // namespace warpglass::workbench
