#include "conformance/check/Caps.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

namespace vksmith::check {
namespace {

/// For the child's handlers.
Progress *own = nullptr;

rlim_t capOn(int resource) {
  rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

/// Allocates nothing, since a signal handler calls it.
bool peakedNearCap(const char *statusPath) {
  // A driver's LLVM takes over 100 MiB at one go.
  constexpr uint64_t kMargin = uint64_t{192} << 20;
  std::array<char, 4096> status;
  int file = open(statusPath, O_RDONLY | O_CLOEXEC);
  ssize_t size = read(file, status.data(), status.size());
  close(file);
  llvm::StringRef peak =
      llvm::StringRef(status.data(), std::max<ssize_t>(size, 0)).split("VmPeak:").second.ltrim();
  uint64_t kibibytes = 0;
  return !peak.consumeInteger(10, kibibytes) && (kibibytes << 10) + kMargin > capOn(RLIMIT_AS);
}

[[noreturn]] void exitForMemory() {
  own->ranOutOfMemory = true;
  std::_Exit(kBadInput);
}

} // namespace

void exitOnFailedAllocation(Progress &progress) {
  // LLVM takes its handler only once.
  if (std::exchange(own, &progress))
    return;
  std::set_new_handler(exitForMemory);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) { exitForMemory(); });
}

void exitIfNearMemoryCap() {
  if (peakedNearCap("/proc/self/status"))
    exitForMemory();
}

bool heedMemoryCap(Progress &progress) {
  if (capOn(RLIMIT_AS) == RLIM_INFINITY)
    return false;
  // Each thread of a driver would otherwise reserve 64 MiB.
  mallopt(M_ARENA_MAX, 1);
  exitOnFailedAllocation(progress);
  for (int fatal : {SIGSEGV, SIGABRT})
    std::signal(fatal, [](int signal) {
      exitIfNearMemoryCap();
      std::signal(signal, SIG_DFL);
      raise(signal);
    });
  return true;
}

double cpuSecondsOf(pid_t process) {
  clockid_t clock = 0;
  timespec used = {};
  if (clock_getcpuclockid(process, &clock) == 0)
    clock_gettime(clock, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

double cpuSecondsCap() {
  rlim_t cap = capOn(RLIMIT_CPU);
  return cap == RLIM_INFINITY ? std::numeric_limits<double>::infinity() : static_cast<double>(cap);
}

std::string capMetBy(pid_t child, const Progress &progress) {
  // The kernel counts in ticks, and so may be a little ahead.
  constexpr double kNearly = 0.9;
  if (progress.ranOutOfMemory ||
      peakedNearCap(("/proc/" + std::to_string(child) + "/status").c_str()))
    return kOutOfMemory;
  if (cpuSecondsOf(child) > kNearly * cpuSecondsCap())
    return llvm::formatv("it needs more than the {0:f0} s of CPU time that 'ulimit -t' allows",
                         cpuSecondsCap());
  return "";
}

} // namespace vksmith::check
