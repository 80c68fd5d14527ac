#include "app/analysis/checkup.h"
#include "app/cli/commands.h"
#include "app/worker/client.h"
#include "profiling/table/text.h"

namespace warpglass {

ExitStatus execute(const DoctorArguments& arguments) {
    const Machine machine =
        WorkerClient(arguments.launcher).describe({.attachCupti = true}, [](const Progress&) { return true; });
    print(toText(checkup(machine)));
    return ExitStatus::Success;
}

}  // namespace warpglass
