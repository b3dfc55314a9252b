#include "conformance/check/Supervision.h"

#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <sys/prctl.h>

namespace vksmith::check {

bool StepTimer::isOverdue() {
  // The reference has its step budget instead.
  if (progress.steps != step || progress.stage == Stage::Reference) {
    step = progress.steps;
    stepStart = Clock::now();
  }
  return std::chrono::duration<double>(Clock::now() - stepStart).count() > limitSeconds;
}

CheckResult StepTimer::describeTimeout() const {
  CheckResult result = describeCrash(
      progress, llvm::formatv("did not finish in {0} s (see --timeout)", limitSeconds));
  result.verdict = Verdict::Timeout;
  return result;
}

void dieWithSupervisor(bool mayHaveChildren) {
  // Only SIGKILL is sure to end a process that hangs in a driver, but it spares the children.
  std::signal(SIGRTMIN, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, mayHaveChildren ? SIGRTMIN : SIGKILL);
}

} // namespace vksmith::check
