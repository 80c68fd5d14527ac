// warpglass-worker: lives where the GPU is, and needs neither Qt nor CUDA.

#include "app/cli/commands.h"
#include "app/worker/serve.h"

int main(int argc, char** argv) {
    using namespace warpglass;
    return runProgram(Program::Worker, argc, argv, [](const Arguments&) {
        serve();
        return ExitStatus::Success;
    });
}
