#include "benchmarks/Usage.h"

#include "llvm/Support/Program.h"

#include <sys/resource.h>

namespace vksmith::benchmarks {

double cpuSecondsSoFar() {
  double seconds = 0;
  for (int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage = {};
    getrusage(who, &usage);
    for (const timeval &time : {usage.ru_utime, usage.ru_stime})
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

llvm::Expected<Usage> measure(const std::string &command, int worstStatus) {
  using Seconds = std::chrono::duration<double>;
  std::optional<llvm::sys::ProcessStatistics> statistics;
  auto start = std::chrono::steady_clock::now();
  int status = llvm::sys::ExecuteAndWait("/bin/sh", {"sh", "-c", command}, std::nullopt,
                                         {"", "", ""}, 0, 0, nullptr, nullptr, &statistics);
  if (status < 0 || status > worstStatus || !statistics)
    return llvm::createStringError("this ended with status " + llvm::Twine(status) + ": " +
                                   command);
  return Usage{Seconds(statistics->TotalTime).count(),
               Seconds(std::chrono::steady_clock::now() - start).count(),
               static_cast<double>(statistics->PeakMemory) / 1024};
}

} // namespace vksmith::benchmarks
