#include "conformance/process/Allowance.h"

#include <algorithm>
#include <limits>

namespace vksmith::process {

static thread_local const Allowance *innermost = nullptr;

Allowance::Allowance(double seconds, uint64_t mebibytes)
    : outer(innermost), seconds(std::min(seconds, secondsLeft())),
      memory(mebibytes == 0 ? Allowance::mebibytes() : mebibytes) {
  innermost = this;
}

Allowance::~Allowance() { innermost = outer; }

double Allowance::secondsLeft() {
  if (!innermost)
    return std::numeric_limits<double>::infinity();
  return innermost->seconds -
         std::chrono::duration<double>(std::chrono::steady_clock::now() - innermost->start).count();
}

uint64_t Allowance::mebibytes() { return innermost ? innermost->memory : 0; }

} // namespace vksmith::process
