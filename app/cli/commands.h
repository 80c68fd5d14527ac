#pragma once

#include <functional>
#include <string_view>

#include "app/cli/arguments.h"

// Each command throws UserError for a bad argument or file.

namespace warpglass {

ExitStatus execute(const ListArguments& arguments);
ExitStatus execute(const DoctorArguments& arguments);
ExitStatus execute(const TargetsArguments& arguments);
ExitStatus execute(const RunArguments& arguments);
ExitStatus execute(const LessonArguments& arguments);
ExitStatus execute(const ProfileArguments& arguments);
ExitStatus execute(const StatsArguments& arguments);
ExitStatus execute(const DiffArguments& arguments);

/// A program's whole main(). `others` executes the commands that only this program has.
int runProgram(Program program, int argc, const char* const* argv,
               const std::function<ExitStatus(const Arguments&)>& others);

/// To standard output. Throws UserError if that is full.
void print(std::string_view text);

/// One line to standard error.
void warn(std::string_view message);

}  // namespace warpglass
