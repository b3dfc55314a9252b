// Checks a plan's cases on several workers, and keeps a result folder up to date.
#pragma once

#include "conformance/runner/FailureHandler.h"

#include <atomic>

namespace vksmith::runner {

/// Its functions are called one at a time.
struct Listener {
  /// Once it is set, the run ends in good order.
  const std::atomic<bool> &interrupted;
  /// Several times a second.
  std::function<void(const results::Results &, double seconds)> onTick;
  std::function<void(const results::RunInfo &, const results::CaseResult &)> onCase;
  std::function<void(const results::StoredFinding &)> onFinding;
  /// One subject cannot go on, and the others do.
  std::function<void(const results::RunInfo &, const std::string &why)> onDropped;
};

/// Refuses a folder that holds anything, unless the plan resumes it. What came before an error is
/// on the disk.
llvm::Expected<results::Results> run(const Plan &plan, FailureHandler &failures,
                                     const Listener &listener);

} // namespace vksmith::runner
