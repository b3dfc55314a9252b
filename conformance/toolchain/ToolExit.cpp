#include "conformance/toolchain/ToolExit.h"

#include "conformance/verdict/Frames.h"

#include <csignal>
#include <cstring>

namespace vksmith::toolchain {

using llvm::StringRef;

static std::string describeStatus(int status) {
  bool isSignal = status > kSignalled && status < kSignalled + NSIG;
  return "status " + std::to_string(status) +
         (isSignal ? std::string(" (") + strsignal(status - kSignalled) + ")" : "");
}

llvm::Error judgeExit(const CommandOutcome &outcome, StringRef tool, Stage stage) {
  constexpr int kCannotExecute = 126, kNotFound = 127;
  constexpr size_t kMaxShownBytes = 4000, kMaxSearchedBytes = 1 << 20;
  StringRef errors = StringRef(outcome.errors).take_back(kMaxSearchedBytes);
  StringRef said = StringRef(outcome.errors).trim().take_front(kMaxShownBytes);
  if (outcome.status == 0)
    return llvm::Error::success();
  if (outcome.status == kCannotExecute || outcome.status == kNotFound)
    return conclude(Verdict::BadInput, "cannot run " + tool + ": " + said);
  if (outcome.status < kSignalled && !errors.contains("Stack dump:") &&
      !errors.contains("LLVM ERROR"))
    return conclude(
        {Verdict::Unsupported, {Reason::Refused, (tool + " refused it: " + said).str()}});
  Failure crash{.reason = Reason::Crashed,
                .detail = describeStatus(outcome.status),
                .stage = stage,
                .notes = said.str()};
  // An assertion's line tells crashes apart as well as their frames do.
  size_t assertion = std::min(errors.find("Assertion"), errors.find("UNREACHABLE"));
  if (assertion != StringRef::npos)
    crash.detail = errors.substr(assertion, kMaxShownBytes).split('\n').first;
  if (stage == Stage::Transform)
    crash.frames = framesInStackDump(errors);
  else if (assertion == StringRef::npos)
    crash.frames = topFramesInStackDump(errors);
  return conclude({Verdict::CompilerCrash, std::move(crash)});
}

} // namespace vksmith::toolchain
