#include "conformance/baseline/Status.h"

namespace vksmith::baseline {

std::optional<Status> statusNamed(llvm::StringRef name) {
  for (auto [index, known] : llvm::enumerate(kStatusNames))
    if (name.equals_insensitive(known))
      return static_cast<Status>(index);
  return std::nullopt;
}

Status statusOf(check::Verdict verdict) {
  using check::Verdict;
  switch (verdict) {
  case Verdict::Pass:
    return Status::Pass;
  case Verdict::Unsupported:
    return Status::Skip;
  case Verdict::Timeout:
    return Status::Timeout;
  case Verdict::CompilerCrash:
  case Verdict::DriverCrash:
  case Verdict::DeviceLost:
  case Verdict::InternalError:
    return Status::Crash;
  default:
    return Status::Fail;
  }
}

} // namespace vksmith::baseline
