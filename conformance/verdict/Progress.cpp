#include "conformance/verdict/Progress.h"

namespace vksmith {

static Verdict verdictOnCrashIn(Stage stage) {
  switch (stage) {
  case Stage::Load:
    return Verdict::BadInput;
  case Stage::Transform:
  case Stage::Compile:
    return Verdict::CompilerCrash;
  case Stage::Validate:
    return Verdict::InvalidSpirv;
  case Stage::Reference:
    return Verdict::InternalError;
  case Stage::Driver:
    return Verdict::DriverCrash;
  }
  llvm_unreachable("every stage is handled");
}

CheckResult Progress::cutShort(Reason how, std::string detail) const {
  // A kernel's stray write on a CPU driver can reach even this memory.
  Stage now = std::min<Stage>(stage, Stage::Driver);
  return {how == Reason::TimedOut ? Verdict::Timeout : verdictOnCrashIn(now),
          {how, std::move(detail), {}, now, pass.str(), pattern.str()}};
}

} // namespace vksmith
