#pragma once

namespace warpglass::inject {

/// Has `hook` called before exit, quick_exit, _exit and _Exit. It may be called more than once, in a forked child, and
/// in a signal handler. A process has one hook; setting it again moves it before the exit handlers registered since.
///
/// _exit runs no handlers, and it is how forked children leave, Python's multiprocessing workers among them. So calls
/// to it are redirected, in the address tables of the program and of the libraries that it has loaded so far.
void callBeforeAnyExit(void (*hook)());

}  // namespace warpglass::inject
