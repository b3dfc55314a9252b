#include "conformance/process/ResourceLimits.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

namespace vksmith::process {
namespace {

/// For the child's handlers.
Progress *own = nullptr;
uintptr_t stackEnd = 0;

rlim_t limitOn(int resource) {
  rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

/// Allocates nothing, since a signal handler calls it.
bool peakedNearLimit(const char *statusPath) {
  // A driver's LLVM takes over 100 MiB at one go.
  constexpr uint64_t kMargin = uint64_t{192} << 20;
  std::array<char, 4096> status;
  int file = open(statusPath, O_RDONLY | O_CLOEXEC);
  ssize_t size = read(file, status.data(), status.size());
  close(file);
  llvm::StringRef peak =
      llvm::StringRef(status.data(), std::max<ssize_t>(size, 0)).split("VmPeak:").second.ltrim();
  uint64_t kibibytes = 0;
  return !peak.consumeInteger(10, kibibytes) && (kibibytes << 10) + kMargin > limitOn(RLIMIT_AS);
}

[[noreturn]] void exitForMemory() {
  own->ranOutOfMemory = true;
  std::_Exit(kBadInput);
}

void exitOnFailedAllocation(Progress &progress) {
  // LLVM takes its handler only once.
  if (std::exchange(own, &progress))
    return;
  std::set_new_handler(exitForMemory);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { exitForMemory(); });
}

} // namespace

bool hasMemoryLimit() { return limitOn(RLIMIT_AS) != RLIM_INFINITY; }

void exitIfNearMemoryLimit() {
  if (peakedNearLimit("/proc/self/status"))
    exitForMemory();
}

void heedMemoryLimit(Progress &progress) {
  if (!hasMemoryLimit())
    return;
  // Each thread of a driver would otherwise reserve 64 MiB.
  mallopt(M_ARENA_MAX, 1);
  exitOnFailedAllocation(progress);
  for (int fatal : {SIGSEGV, SIGABRT})
    std::signal(fatal, [](int signal) {
      exitIfNearMemoryLimit();
      std::signal(signal, SIG_DFL);
      raise(signal);
    });
}

void noteExhaustion(Progress &progress) {
  exitOnFailedAllocation(progress);
  heedMemoryLimit(progress);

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
      exitIfNearMemoryLimit();
    raise(signal);
  };
  sigaction(SIGSEGV, &action, nullptr);
}

uint64_t residentBytesOf(pid_t process) {
  uint64_t pages = 0, residentPages = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> pages >> residentPages;
  return residentPages * getpagesize();
}

double cpuSecondsOf(pid_t process) {
  clockid_t clock = 0;
  timespec used = {};
  if (clock_getcpuclockid(process, &clock) == 0)
    clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double cpuSecondsLimit() {
  rlim_t limit = limitOn(RLIMIT_CPU);
  return limit == RLIM_INFINITY ? std::numeric_limits<double>::infinity()
                                : static_cast<double>(limit);
}

std::string resourceLimitMetBy(pid_t child, const Progress &progress) {
  // The kernel counts in ticks, and so may be a little ahead.
  constexpr double kNearly = 0.9;
  if (progress.ranOutOfMemory ||
      peakedNearLimit(("/proc/" + std::to_string(child) + "/status").c_str()))
    return kOutOfMemory;
  if (cpuSecondsOf(child) > kNearly * cpuSecondsLimit())
    return llvm::formatv("it needs more than the {0:f0} s of CPU time that 'ulimit -t' allows",
                         cpuSecondsLimit());
  return "";
}

} // namespace vksmith::process
