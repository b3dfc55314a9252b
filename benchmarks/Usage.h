// The time and memory that this process, or a command, takes.
#pragma once

#include "llvm/Support/Error.h"

namespace vksmith::benchmarks {

/// Of all threads, and of the children that have ended.
double cpuSecondsSoFar();

struct Usage {
  double cpuSeconds = 0, wallSeconds = 0;
  /// Of the largest process.
  double peakMegabytes = 0;
};

/// Runs a shell command, and drops its output. An exit status above `worstStatus` is an error.
llvm::Expected<Usage> measure(const std::string &command, int worstStatus = 0);

} // namespace vksmith::benchmarks
