// warpglass: the window and the command line. It never links CUDA, and so starts on any machine.

#include "app/cli/commands.h"
#include "app/cli/window_commands.h"
#include "app/models/history_cap.h"

int main(int argc, char** argv) {
    using namespace warpglass;
    const int status = runProgram(Program::Warpglass, argc, argv, [](const Arguments& arguments) {
        const auto* const exporting = std::get_if<ExportArguments>(&arguments);
        return exporting != nullptr ? exportFiles(*exporting) : openWindow(std::get<WindowArguments>(arguments));
    });
    trimHistory();
    return status;
}
