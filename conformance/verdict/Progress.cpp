#include "conformance/verdict/Progress.h"

#include "conformance/verdict/Frames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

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
  bool isEndless = how == Reason::TimedOut || how == Reason::OutgrewMemory;
  Failure failure{how, std::move(detail), {}, now, pass.str(), pattern.str()};
  if (std::string lines = transformSteps.str(); !lines.empty())
    for (llvm::StringRef step : llvm::split(lines, '\n'))
      failure.steps.emplace_back(step);
  if (now == Stage::Transform) {
    // Where the verifier trips over what a pass has damaged is a matter of chance.
    failure.frames = isVerifying ? std::vector<std::string>{kVerifierFrame.str()}
                                 : framesOfSymbols(frames.str());
    // Patterns that undo each other take turns, so the last one says nothing.
    if (isEndless)
      failure.pattern.clear();
  }
  if (std::string lines = frames.str(); now == Stage::Driver && !lines.empty())
    for (llvm::StringRef frame : llvm::split(llvm::StringRef(lines).rtrim(), '\n'))
      failure.frames.push_back(llvm::demangle(frame));
  return {isEndless ? Verdict::Timeout : verdictOnCrashIn(now), std::move(failure)};
}

} // namespace vksmith
