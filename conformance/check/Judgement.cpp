#include "conformance/check/Judgement.h"

#include "conformance/input/Parsing.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"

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

std::string describeSample(const reference::Outcome &outcome) {
  if (outcome.blocksRun == outcome.blocks)
    return "";
  return llvm::formatv("; checked {0} of {1} blocks ({2:P1})", outcome.blocksRun, outcome.blocks,
                       static_cast<double>(outcome.blocksRun) /
                           static_cast<double>(outcome.blocks));
}

CheckResult judgeFinished(const reference::Outcome &outcome, Comparisons compared,
                          bool wasExecuted) {
  bool comparedAny = compared.exact + compared.interval != 0;
  if (outcome.launches == 0)
    return stated(Verdict::Unsupported,
                  "nothing could be compared: the program launches no kernel");
  if (compared.open != 0 && !comparedAny)
    return stated(
        Verdict::Unsupported,
        llvm::formatv(
            "nothing could be compared: the specifications leave all {0} results open: {1}",
            compared.open, outcome.whyOpen));
  if (!comparedAny && outcome.blocksRun != outcome.blocks)
    return stated(Verdict::Unsupported,
                  "nothing could be compared: the blocks that were checked settle no result by "
                  "themselves" +
                      describeSample(outcome));
  if (!wasExecuted)
    return {.remark =
                "well-defined, with valid SPIR-V; no device ran it" + describeSample(outcome)};
  if (!comparedAny)
    return {.remark = "no thread stores or prints anything, and the device changed no buffer"};
  return {.remark = compared.describe() + describeSample(outcome)};
}

CheckResult judgeEnding(const reference::Outcome &outcome, Comparisons compared, bool wasExecuted) {
  using Ended = reference::Outcome::Status;
  switch (outcome.status) {
  case Ended::Finished:
    return judgeFinished(outcome, compared, wasExecuted);
  case Ended::Mismatch:
    return {Verdict::Mismatch, wrongResultOf(outcome)};
  case Ended::Undefined:
    return stated(outcome.ranOutOfSteps && !outcome.seemsEndless ? Verdict::Unsupported
                                                                 : Verdict::Undefined,
                  outcome.message);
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
  result.ranOutOfSteps = outcome.ranOutOfSteps;
  return result;
}

reference::Options referenceOptionsFor(const toolchain::Options &options, Progress &progress,
                                       std::vector<ExportedBuffer> &exports) {
  // Some minutes of one core.
  constexpr uint64_t kStepsOfAllBlocks = 100'000'000'000;
  reference::Options settings;
  settings.stepBudget = options.stepBudget;
  if (options.stepBudget == toolchain::Options().stepBudget)
    settings.stepsOfAllBlocks = kStepsOfAllBlocks;
  settings.assumptions = options.assumptions;
  settings.threads = llvm::hardware_concurrency().compute_thread_count();
  settings.onProgress = [&progress](uint64_t done, uint64_t total) {
    progress.blocksDone.store(done, std::memory_order_relaxed);
    progress.blocks.store(total, std::memory_order_relaxed);
  };
  settings.onExport = [&exports](unsigned argument, std::string bytes, std::vector<double> bounds) {
    exports.push_back({argument, std::move(bytes), std::move(bounds)});
  };
  return settings;
}

} // namespace vksmith::check
