#include "conformance/check/Judgement.h"

#include "conformance/input/Parsing.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::check {
namespace {

Failure wrongResultOf(const reference::Outcome &outcome) {
  const reference::Difference &first = outcome.differences.front();
  WrongResult wrong{first.launch, first.kernel, {}, outcome.differenceCount};
  for (const reference::Difference &found : outcome.differences) {
    Difference &difference = wrong.differences.emplace_back(
        Difference{found.argument, found.element, found.got, found.permitted});
    if (mlir::Operation *store = found.storedBy) {
      difference.storedBy = store->getName().getStringRef();
      difference.storedAt = input::placeOf(store->getLoc());
    }
  }
  return {.reason = Reason::WrongResult, .wrongResult = std::move(wrong)};
}

CheckResult stated(Verdict verdict, std::string why) {
  return {verdict, {Reason::Stated, std::move(why)}};
}

CheckResult judgeFinished(unsigned launches, Comparisons compared, bool wasExecuted) {
  bool comparedAny = compared.exact + compared.interval != 0;
  if (launches == 0)
    return stated(Verdict::Unsupported,
                  "nothing could be compared: the program launches no kernel");
  if (compared.open != 0 && !comparedAny)
    return stated(
        Verdict::Unsupported,
        llvm::formatv("nothing could be compared: the specifications leave all {0} results open",
                      compared.open));
  if (!wasExecuted)
    return {.remark = "well-defined, with valid SPIR-V; no device ran it"};
  if (!comparedAny)
    return {.remark = "no thread stores or prints anything, and the device changed no buffer"};
  return {.remark = compared.describe()};
}

CheckResult judgeEnding(const reference::Outcome &outcome, Comparisons compared, bool wasExecuted) {
  using Ended = reference::Outcome::Status;
  switch (outcome.status) {
  case Ended::Finished:
    return judgeFinished(outcome.launches, compared, wasExecuted);
  case Ended::Mismatch:
    return {Verdict::Mismatch, wrongResultOf(outcome)};
  case Ended::Undefined:
    return stated(Verdict::Undefined, outcome.message);
  case Ended::TooLarge:
    return stated(Verdict::BadInput, outcome.message);
  case Ended::Unsupported:
  case Ended::Stopped:
    return stated(Verdict::Unsupported, outcome.message);
  }
  llvm_unreachable("every ending is handled");
}

} // namespace

CheckResult judge(const reference::Outcome &outcome, bool wasExecuted) {
  auto [exact, interval, open] = outcome.comparisons;
  Comparisons compared{exact, interval, open};
  CheckResult result = judgeEnding(outcome, compared, wasExecuted);
  result.comparisons = compared;
  result.executed = outcome.executed;
  return result;
}

} // namespace vksmith::check
