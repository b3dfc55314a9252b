#include "conformance/toolchain/ToolExit.h"

#include "conformance/verdict/Frames.h"

namespace vksmith::toolchain {

using llvm::StringRef;

llvm::Error judgeExit(const CommandOutcome &outcome, StringRef tool, Stage stage) {
  constexpr int kCannotExecute = 126, kNotFound = 127;
  constexpr size_t kMaxShownBytes = 4000;
  StringRef said = StringRef(outcome.errors).trim().take_front(kMaxShownBytes);
  if (outcome.status == 0)
    return llvm::Error::success();
  if (outcome.status == kCannotExecute || outcome.status == kNotFound)
    return conclude(Verdict::BadInput, "cannot run " + tool + ": " + said);
  if (outcome.status < 128 && !said.contains("Stack dump:") && !said.contains("LLVM ERROR"))
    return conclude(Verdict::Unsupported, tool + " refused it: " + said);
  // An assertion's line is the one that tells crashes apart.
  size_t assertion = std::min(said.find("Assertion"), said.find("UNREACHABLE"));
  std::string headline = assertion == StringRef::npos
                             ? "status " + std::to_string(outcome.status)
                             : said.substr(assertion).split('\n').first.str();
  return conclude({Verdict::CompilerCrash,
                   {.reason = Reason::Crashed,
                    .detail = headline,
                    .stage = stage,
                    .notes = said.str(),
                    .frames = framesInStackDump(outcome.errors)}});
}

} // namespace vksmith::toolchain
