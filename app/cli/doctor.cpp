#include "app/analysis/checkup.h"
#include "app/cli/commands.h"
#include "app/cli/watching.h"
#include "app/worker/client.h"
#include "app/worker/saved_targets.h"
#include "profiling/table/text.h"

namespace warpglass {

ExitStatus execute(const DoctorArguments& arguments) {
    WaitPrinter printer;
    const Machine machine =
        WorkerClient(resolveTarget(arguments.target)).describe({.attachCupti = true}, [&](const Progress& progress) {
            printer.update(progress);
            return true;
        });
    print(toText(checkup(machine)));
    return ExitStatus::Success;
}

}  // namespace warpglass
