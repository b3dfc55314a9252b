// Triage within a run's time. What it cannot finish is kept, as far as it got.
#pragma once

#include "conformance/runner/FailureHandler.h"
#include "fuzz/triage/Triage.h"

#include <chrono>

namespace vksmith::triage {

class TimedTriage {
public:
  TimedTriage(const runner::Plan &plan, const runner::FailedCase &failed,
              const Configuration &configuration);

  /// As those of Triage. Either may mark the finding as unfinished.
  llvm::Expected<Finding> reduce();
  llvm::Error confirm(Finding &finding);

private:
  double elapsed() const;
  /// For a failure of which nothing more could be learned in time.
  Finding asItStands() const;

  const runner::FailedCase &failed;
  Configuration configuration;
  Triage triage;
  std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  /// From the start: when the reduction ends with its best so far, and when all work ends.
  double reductionSeconds, totalSeconds;
  std::string best;
  bool wasCutShort = false;
};

/// Gives an unfinished finding a key and a name of its own, so that it never stands for a finished
/// one.
void setApartAsUnfinished(Finding &finding);

} // namespace vksmith::triage
