#include "tools/Child.h"

#include "conformance/check/Caps.h"
#include "conformance/check/Channel.h"
#include "conformance/check/Limits.h"
#include "conformance/check/Supervision.h"
#include "tools/Commands.h"

#include "vksmith/runtime.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <fstream>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace vksmith::tools {
namespace {

using check::Stage;
using check::Verdict;
using Strings = std::vector<std::string>;
namespace limit = check::limit;

/// What the child leaves for its parent to read.
struct Shared {
  check::Progress progress;
  std::atomic<bool> ranOutOfStack = false;
};

/// In the child, for its handlers.
Shared *own = nullptr;
uintptr_t stackEnd = 0;

[[noreturn]] void onRuntimeError(int status, const char *message) {
  std::fflush(stdout);
  llvm::errs() << "vksmith: error: " << message << '\n';
  check::exitIfNearMemoryCap();
  std::_Exit(status);
}

void noteExhaustion(Shared &shared) {
  own = &shared;
  check::exitOnFailedAllocation(shared.progress);
  if (check::heedMemoryCap(shared.progress))
    vksmithSetErrorHandler(onRuntimeError);

  pthread_attr_t attributes;
  void *lowest = nullptr;
  size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &lowest, &size);
  pthread_attr_destroy(&attributes);
  stackEnd = reinterpret_cast<uintptr_t>(lowest);
  static std::array<std::byte, 1 << 16> spareStack;
  stack_t spare = {spareStack.data(), 0, spareStack.size()};
  sigaltstack(&spare, nullptr);
  // The handler serves once, so the signal that it raises ends the process.
  struct sigaction action = {};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  action.sa_sigaction = [](int signal, siginfo_t *fault, void *) {
    constexpr uintptr_t kNear = 1 << 20;
    own->ranOutOfStack = reinterpret_cast<uintptr_t>(fault->si_addr) + kNear - stackEnd < 2 * kNear;
    if (!own->ranOutOfStack)
      check::exitIfNearMemoryCap();
    raise(signal);
  };
  sigaction(SIGSEGV, &action, nullptr);
}

/// Empty while the child is within its limits.
std::string excessOf(pid_t child, Stage stage) {
  uint64_t pages = 0, residentPages = 0;
  std::ifstream("/proc/" + std::to_string(child) + "/statm") >> pages >> residentPages;
  bool isReading = stage == Stage::Load;
  uint64_t mostBytes = isReading ? limit::kReadingBytes : limit::kRunningBytes;
  if (residentPages * getpagesize() > mostBytes)
    return llvm::formatv("{0} takes more than {1} GiB of memory",
                         isReading ? "reading it" : "the program", mostBytes >> 30);
  if (isReading && check::cpuSecondsOf(child) >= limit::kReadingSeconds)
    return llvm::formatv("reading it takes more than {0} s", limit::kReadingSeconds);
  return "";
}

llvm::Error describeSignal(const std::string &name, const Shared &shared, int signal) {
  Stage stage = shared.progress.stage;
  if (shared.ranOutOfStack && stage == Stage::Load)
    return check::conclude(
        Verdict::BadInput,
        llvm::formatv("{0}: it nests too deeply to be read; the limit is {1} levels", name,
                      limit::kNesting));
  if (shared.ranOutOfStack && stage == Stage::Driver)
    return check::conclude(Verdict::BadInput,
                           name + ": the host code needs more stack than 'ulimit -s' allows");
  check::CheckResult crash =
      check::describeCrash(shared.progress, std::string("crashed: ") + strsignal(signal));
  if (stage == Stage::Load)
    crash.message = name + ": " + crash.message;
  if (stage == Stage::Driver)
    crash.message = "the host code or " + crash.message +
                    ". 'vksmith check' tells whether the program is at fault";
  return llvm::make_error<check::Concluded>(crash);
}

struct Ending {
  int status = 0;
  /// What the child sent through its socket.
  std::optional<Strings> reply;
};

llvm::Expected<Ending> supervise(const std::string &name, const check::CheckOptions &options,
                                 llvm::function_ref<int(check::Progress &, int socket)> work) {
  constexpr int kPollMilliseconds = 20;
  void *mapped =
      mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  std::array<int, 2> sockets = {-1, -1};
  llvm::scope_exit release([&] {
    munmap(mapped, sizeof(Shared));
    close(sockets[0]);
  });
  Shared *shared = mapped == MAP_FAILED ? nullptr : new (mapped) Shared;
  llvm::outs().flush();
  bool isReady = shared && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) == 0;
  pid_t child = isReady ? fork() : -1;
  if (child < 0)
    return llvm::createStringError("cannot start a process: " + llvm::sys::StrError());
  if (child == 0) {
    check::dieWithSupervisor(options.runsCommands() && setpgid(0, 0) == 0);
    noteExhaustion(*shared);
    std::_Exit(work(shared->progress, sockets[1]));
  }

  close(sockets[1]);
  std::string excess;
  check::StepTimer timer(shared->progress, options.timeoutSeconds);
  bool isOverdue = false;
  for (pollfd reply{sockets[0], POLLIN, 0}; poll(&reply, 1, kPollMilliseconds) <= 0;) {
    Stage stage = shared->progress.stage;
    excess = excessOf(child, stage);
    isOverdue = timer.isOverdue() && (stage == Stage::Compile || stage == Stage::Validate);
    if (isOverdue || !excess.empty()) {
      kill(getpgid(child) == child ? -child : child, SIGKILL);
      break;
    }
  }
  std::optional<Strings> reply = check::channel::receive(sockets[0]);
  siginfo_t end = {};
  llvm::sys::RetryAfterSignal(-1, waitid, P_PID, child, &end, WEXITED | WNOWAIT);
  if (excess.empty() && (end.si_code != CLD_EXITED || shared->progress.ranOutOfMemory))
    excess = check::capMetBy(child, shared->progress);
  waitpid(child, nullptr, 0);
  if (!excess.empty())
    return check::conclude(Verdict::BadInput, name + ": " + excess);
  if (isOverdue)
    return llvm::make_error<check::Concluded>(timer.describeTimeout());
  if (end.si_code != CLD_EXITED)
    return describeSignal(name, *shared, end.si_status);
  return Ending{end.si_status, std::move(reply)};
}

} // namespace

int runGuarded(const std::string &name, const check::CheckOptions &options,
               const std::function<llvm::Error(check::Progress &)> &work) {
  llvm::Expected<Ending> ending = supervise(name, options, [&](check::Progress &progress, int) {
    // Whoever read the output has seen enough.
    std::signal(SIGPIPE, [](int) { std::_Exit(check::kAllWell); });
    llvm::Error error = work(progress);
    return finishOutput(error ? complain(std::move(error)) : check::kAllWell);
  });
  return ending ? ending->status : complain(ending.takeError());
}

llvm::Expected<Strings>
readGuarded(const std::string &name,
            const std::function<llvm::Expected<Strings>(check::Progress &)> &work) {
  llvm::Expected<Ending> ending = supervise(name, {}, [&](check::Progress &progress, int socket) {
    Strings reply;
    llvm::Error error = work(progress).moveInto(reply);
    int status = error ? check::kBadInput : check::kAllWell;
    if (error) {
      check::CheckResult result = check::resultOf(std::move(error));
      reply = {nameOf(result.verdict), result.message};
    }
    check::channel::send(socket, reply);
    return status;
  });
  if (!ending)
    return ending.takeError();
  if (!ending->reply)
    return check::conclude(Verdict::BadInput, name + ": MLIR's parser gave up");
  Strings &reply = *ending->reply;
  if (ending->status == check::kAllWell)
    return std::move(reply);
  return check::conclude(*check::verdictNamed(reply[0]), reply[1]);
}

} // namespace vksmith::tools
