// What keeps a child process from hanging its supervisor, or outliving it.
#pragma once

#include "conformance/check/Progress.h"

#include <chrono>

namespace vksmith::check {

/// Times the step that another process is on.
class StepTimer {
public:
  StepTimer(const Progress &progress, double limitSeconds)
      : progress(progress), limitSeconds(limitSeconds), step(progress.steps) {}

  /// Call it often, since a step counts from the call that first sees it.
  bool isOverdue();
  CheckResult describeTimeout() const;

private:
  using Clock = std::chrono::steady_clock;
  const Progress &progress;
  double limitSeconds;
  uint64_t step;
  Clock::time_point stepStart = Clock::now();
};

/// For the child. One that may have children must lead its process group, which dies with it.
void dieWithSupervisor(bool mayHaveChildren);

} // namespace vksmith::check
