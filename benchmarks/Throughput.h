// What campaigns cost, each beside its baseline. See docs/performance.md.
#pragma once

#include "llvm/Support/Error.h"

namespace vksmith::benchmarks {

struct Workload {
  /// This program, which has `vksmith` beside it.
  std::string executable;
  std::string device;
  /// An empty folder.
  std::string scratch;
  std::string transform = "random", baseline;
  uint64_t seed = 1, cases = 200;
  unsigned size = 100, jobs = 2;
};

/// Each returns the lines to print.
using Measurement = llvm::Expected<std::string>(const Workload &workload);
Measurement compareWithDriver, compareWithProcesses, compareJobs, followMemory, compareOpRates,
    countPassRuns, scaleTenfold;

} // namespace vksmith::benchmarks
