#include "profiling/inject/fatal_signals.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <unistd.h>

#include "profiling/inject/redirect.h"
#include "support/find_by_name.h"

namespace warpglass::inject {
namespace {

using Action = struct sigaction;

constexpr std::array crashSignals{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
constexpr std::array otherFatalSignals{SIGALRM, SIGHUP,  SIGINT,  SIGIO,   SIGPIPE,   SIGPROF, SIGPWR,
                                       SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ};

// Global, because a signal handler takes no context.
std::atomic<Flush> signalFlush = nullptr;
std::atomic<pid_t> tracedProcess = 0;  ///< a forked child inherits the handlers, and has nothing to flush
std::atomic<int> dyingOf = 0;

void onFatalSignal(int number, siginfo_t* origin, void* context);

bool isOurs(sighandler_t handler) {
    return reinterpret_cast<void*>(handler) == reinterpret_cast<void*>(onFatalSignal);
}

sighandler_t handlerOf(int number) {
    Action action{};
    original<sigaction>(number, nullptr, &action);
    return action.sa_handler;
}

void replaceDefault(int number) {
    if (!contains(crashSignals, number) && !contains(otherFatalSignals, number)) return;
    if (handlerOf(number) != SIG_DFL) return;
    Action ours{};
    ours.sa_sigaction = onFatalSignal;
    ours.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    sigfillset(&ours.sa_mask);
    original<sigaction>(number, &ours, nullptr);
}

/// Within a handler the signal is blocked, and so takes effect when that returns.
void raiseWithDefaultAction(int number) {
    // Not signal(): ThreadSanitizer's calls the redirected sigaction, which would install our handler again.
    const Action byDefault{};
    original<sigaction>(number, &byDefault, nullptr);
    original<raise>(number);
}

void dieOf(int number) {
    raiseWithDefaultAction(number);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
}

bool signalAgainSoon(int number) {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = number;
    timer_t timer{};
    const itimerspec inOneMs{.it_value = {.tv_nsec = 1'000'000}};
    return timer_create(CLOCK_MONOTONIC, &event, &timer) == 0 && timer_settime(timer, 0, &inOneMs, nullptr) == 0;
}

/// A signal from outside may have interrupted a thread that holds a lock of CUDA's or of malloc's, which the flush
/// needs. So a flush that takes long gets the thread back for a millisecond. True if it is to be let go now.
bool flushOrLetGo(int number, const siginfo_t& origin) {
    constexpr std::int64_t holdNs = 200'000'000;
    const bool fromItself = (origin.si_code == SI_USER || origin.si_code == SI_TKILL) && origin.si_pid == getpid();
    if (!fromItself && !signalFlush.load()(End::Certain, holdNs) && signalAgainSoon(number)) return true;
    signalFlush.load()(End::Certain, fullTimeoutNs);
    return false;
}

void onFatalSignal(int number, siginfo_t* origin, void* /*context*/) {
    const bool traced = getpid() == tracedProcess;
    if (contains(crashSignals, number)) {
        if (traced) dyingOf = number;
        signalFlush.load()(End::Certain, fullTimeoutNs);
        return raiseWithDefaultAction(number);  // so that a core file shows the place of the crash
    }
    // A library that was loaded after us sees our handler, and may call it from its own. It would not call SIG_DFL.
    if (const sighandler_t installed = handlerOf(number); !isOurs(installed) && installed != SIG_DFL) return;

    const int errorBefore = errno;
    if (traced) dyingOf = number;
    if (!traced || !flushOrLetGo(number, *origin)) dieOf(number);
    errno = errorBefore;
}

int setAction(int number, const Action* wanted, Action* before) noexcept {
    const int result = original<sigaction>(number, wanted, before);
    if (result != 0) return result;
    if (before != nullptr && isOurs(before->sa_handler)) *before = {};
    if (wanted != nullptr) replaceDefault(number);
    return 0;
}

template <auto set>
sighandler_t setHandler(int number, sighandler_t wanted) noexcept {
    const sighandler_t before = original<set>(number, wanted);
    if (before != SIG_ERR) replaceDefault(number);
    return isOurs(before) ? SIG_DFL : before;
}

// The kernel itself restores the default action for a handler with SA_RESETHAND, which then raises its signal again.
int raiseSignal(int number) noexcept {
    replaceDefault(number);
    return original<raise>(number);
}

int sendSignal(pid_t process, int number) noexcept {
    replaceDefault(number);
    return original<kill>(process, number);
}

/// A thread whose stack has overflowed can run a handler only on another stack.
void addSignalStack() {
    constexpr std::size_t bytes = std::size_t{64} << 10;
    if (stack_t present{}; sigaltstack(nullptr, &present) != 0 || (present.ss_flags & SS_DISABLE) == 0) return;
    const stack_t stack{.ss_sp = new char[bytes], .ss_size = bytes};  // never freed: the thread may outlive us
    sigaltstack(&stack, nullptr);
}

}  // namespace

void flushBeforeFatalSignals(Flush flush) {
    if (getpid() == 1) return;  // a container's first process is not ended by a signal that it leaves at its default
    signalFlush = flush;
    if (tracedProcess != getpid()) dyingOf = 0;
    tracedProcess = getpid();
    redirectCalls({replacing<sigaction>("sigaction", setAction), replacing<signal>("signal", setHandler<signal>),
                   replacing<__sysv_signal>("__sysv_signal", setHandler<__sysv_signal>),  // signal, in strict ISO C
                   replacing<raise>("raise", raiseSignal), replacing<kill>("kill", sendSignal)});
    addSignalStack();
    for (int number = 1; number < SIGRTMIN; ++number) replaceDefault(number);
}

void dieIfSignalled() {
    if (dyingOf != 0 && getpid() == tracedProcess) dieOf(dyingOf);
}

}  // namespace warpglass::inject
