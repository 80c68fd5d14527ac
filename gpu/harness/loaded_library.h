#pragma once

#include <dlfcn.h>
#include <string>

#include "gpu/harness/trial.h"

namespace warpglass {

/// A shared library that is loaded only when a point needs it. It is never unloaded, since it may have started threads.
class LoadedLibrary {
public:
    /// Throws Skip.
    LoadedLibrary(const std::string& title, const char* file) : handle_(open(file)) {
        if (handle_ == nullptr) throw Skip(title + " is not installed: " + dlerror());
    }

    static bool exists(const char* file) { return open(file) != nullptr; }

    /// Throws Skip.
    template <class Function>
    Function* function(const char* name) const {
        void* const address = dlsym(handle_, name);
        if (address == nullptr) throw Skip(dlerror());
        return reinterpret_cast<Function*>(address);
    }

private:
    static void* open(const char* file) { return dlopen(file, RTLD_NOW | RTLD_LOCAL); }

    void* handle_;
};

}  // namespace warpglass
