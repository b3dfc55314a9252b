// Checks a plan's cases on several workers, and keeps a result folder up to date.
#pragma once

#include "conformance/report/Results.h"
#include "fuzz/campaign/Plan.h"

#include <atomic>

namespace vksmith::campaign {

/// Its functions are called one at a time.
struct Listener {
  /// Once it is set, the campaign ends in good order.
  const std::atomic<bool> &interrupted;
  /// Several times a second.
  std::function<void(const report::Results &, double seconds)> onTick;
  std::function<void(const report::RunInfo &, const report::CaseResult &)> onCase;
  std::function<void(const report::StoredFinding &)> onFinding;
};

/// Refuses a folder that holds anything, unless the plan resumes it. What came before an error is
/// on the disk.
llvm::Expected<report::Results> runCampaign(const Plan &plan, const Listener &listener);

} // namespace vksmith::campaign
