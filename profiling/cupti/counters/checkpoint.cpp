#include "profiling/cupti/counters/checkpoint.h"

#include <dlfcn.h>
#include <filesystem>

#include "profiling/cupti/counters/calls.h"

namespace warpglass::cupti {
namespace {

/// Its library lies beside CUPTI's, and must be of the same release.
void* checkpointFunction(const char* name) {
    static void* const library = [] {
        Dl_info cupti{};
        dladdr(reinterpret_cast<void*>(Library::get().cuptiSubscribe), &cupti);
        return dlopen(std::filesystem::path(cupti.dli_fname).replace_filename("libcheckpoint.so").c_str(), RTLD_NOW);
    }();
    if (void* const function = library != nullptr ? dlsym(library, name) : nullptr) return function;
    throw Unavailable("There is no libcheckpoint.so beside CUPTI. It comes with the CUDA Toolkit");
}

}  // namespace

Checkpoint::Checkpoint()
    : restore_(reinterpret_cast<Function>(checkpointFunction("cuptiCheckpointRestore"))),
      free_(reinterpret_cast<Function>(checkpointFunction("cuptiCheckpointFree"))) {
    handle_.structSize = offsetof(Handle, pPriv) + sizeof handle_.pPriv;
    handle_.ctx = currentContext();
    handle_.reserveDeviceMB = 1024;  // for sampling; what does not fit is kept on the host
    Library::get().check(reinterpret_cast<Function>(checkpointFunction("cuptiCheckpointSave"))(&handle_),
                         Use::Counters);
}

Checkpoint::~Checkpoint() {
    free_(&handle_);
}

void Checkpoint::restore() {
    Library::get().check(restore_(&handle_), Use::Counters);
}

}  // namespace warpglass::cupti
