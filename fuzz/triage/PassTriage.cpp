#include "fuzz/triage/PassTriage.h"

#include "conformance/input/Parsing.h"
#include "conformance/profile/Profile.h"
#include "conformance/transform/Pipeline.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/reducer/Reducer.h"
#include "fuzz/triage/PassTest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::triage {

using namespace mlir;
using check::Extra;

namespace {

/// Some passes go through ops in the order of their addresses.
constexpr int kTriesToRepeat = 6;

/// A smaller program may show a pattern where the larger one had too many to tell.
bool failsAlike(const CheckResult &result, const CheckResult &failure) {
  CheckResult seen{result.verdict, result.failure};
  if (failure.failure.pattern.empty() && failure.verdict != Verdict::CompilerCrash)
    seen.failure.pattern.clear();
  seen.evidence.rewrite.op = result.evidence.rewrite.op;
  return seen.failure.pass == failure.failure.pass && signatureOf(seen) == signatureOf(failure) &&
         (failure.failure.reason != Reason::ChangedValue ||
          seen.failure.reason == Reason::ChangedValue);
}

/// Each list that lacks one earlier step, or one option of a step.
std::vector<std::vector<std::string>> simplerThan(const std::vector<std::string> &steps) {
  std::vector<std::vector<std::string>> lists;
  for (auto [index, text] : llvm::enumerate(steps)) {
    if (index + 1 != steps.size()) {
      std::vector<std::string> &fewer = lists.emplace_back(steps);
      fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(index));
    }
    auto parsed = llvm::expectedToOptional(transform::parsePipeline(text));
    if (!parsed)
      continue;
    transform::Step step = parsed->front();
    SmallVector<StringRef> options;
    llvm::SplitString(parsed->front().options, options);
    for (StringRef dropped : options) {
      step.options = llvm::join(
          llvm::filter_to_vector(options, [&](StringRef each) { return each != dropped; }), " ");
      lists.emplace_back(steps)[index] = step.str();
    }
  }
  return lists;
}

/// It follows from the key alone, which a pattern's bucket has whatever the pass.
std::string nameFor(const Finding &finding) {
  constexpr size_t kLongestWord = 48;
  StringRef site = StringRef(finding.key).split(" by ").second.split(' ').first;
  site.consume_front("mlir::");
  std::string name = StringRef(finding.key).split(' ').first.str() + "-";
  for (char c : site.take_front(kLongestWord))
    if (llvm::isAlnum(c) || !name.ends_with('-'))
      name += llvm::isAlnum(c) ? c : '-';
  return llvm::formatv("{0}-{1:x-6}", StringRef(name).rtrim('-'),
                       llvm::xxh3_64bits(finding.key) & 0xffffff);
}

void classify(Finding &finding) {
  const Failure &failure = finding.result.failure;
  bool isOurs = finding.result.verdict == Verdict::InternalError;
  finding.blame = isOurs || finding.isFlaky ? Blame::Unknown : Blame::Compiler;
  finding.pass = failure.pass;
  finding.pattern = failure.pattern;
  finding.suspect = finding.result.evidence.rewrite.op;
  // Where a corrupt heap brings a process down is a matter of chance.
  finding.key = finding.isFlaky ? std::string(nameOf(finding.result.verdict)) + " by chance"
                                : signatureOf(finding.result);
  // The patterns of a pass tend to overlook masks alike, and the damage shows in many ways.
  if (!isOurs && !finding.isFlaky && finding.result.verdict != Verdict::Timeout &&
      StringRef(finding.reducedText).contains("vector.mask ") && !failure.pass.empty() &&
      failure.pass != "canonicalize" && !StringRef(failure.pattern).ends_with("::fold"))
    finding.key = "mask ignored by " + failure.pass;
  finding.name = nameFor(finding);
  if (isOurs)
    finding.grounds.emplace_back("vksmith itself failed; please report this to its maintainers.");
  else if (finding.isFlaky)
    finding.grounds.emplace_back("An earlier pass in the same process may have corrupted memory.");
  else
    finding.grounds.emplace_back("Before the pass, the program verifies, and vksmith's reference "
                                 "runs it to its end with no undefined behaviour.");
  if (!finding.suspect.empty())
    finding.grounds.push_back("It is traced to `" + finding.pattern + "` on `" + finding.suspect +
                              "`.");
}

} // namespace

bool PassTriage::takes(const CheckResult &failure, const toolchain::Options &options) {
  return options.transforms() &&
         (failure.failure.stage == Stage::Transform || failure.verdict == Verdict::InternalError);
}

toolchain::Options PassTriage::optionsWith(ArrayRef<std::string> steps) const {
  toolchain::Options pinned = options;
  if (!options.transform.empty() && !steps.empty())
    pinned.transform = llvm::join(steps, ",");
  return pinned;
}

CheckResult PassTriage::check(const std::string &text, ArrayRef<std::string> steps, Extra extra) {
  llvm::Expected<CheckResult> result =
      worker.check({kReducedName, text, optionsWith(steps), check::Route::ReferenceOnly, extra});
  return result ? std::move(*result) : vksmith::resultOf(result.takeError());
}

std::string PassTriage::resultOf(const std::string &text, ArrayRef<std::string> steps) {
  std::string result = steps.empty() ? "" : check(text, steps, Extra::Evidence).evidence.reproducer;
  return result.empty() ? text : result;
}

/// A step of the reducer may make a loop endless.
void PassTriage::tightenLimits(const std::string &text, const CheckResult &failure) {
  constexpr uint64_t kSmallestBudget = 200'000, kGrowth = 8;
  constexpr double kHangSeconds = 0.3;
  uint64_t most = options.stepBudget;
  if (failure.verdict == Verdict::Timeout && !options.transform.empty())
    options.timeoutSeconds = std::min(options.timeoutSeconds, kHangSeconds);
  for (options.stepBudget = kSmallestBudget; options.stepBudget < most;
       options.stepBudget *= kGrowth)
    if (check(text, failure.failure.steps).verdict != Verdict::Undefined)
      break;
}

void PassTriage::simplifySteps(std::string &text, std::vector<std::string> &steps,
                               const CheckResult &failure) {
  if (steps.size() > 1) {
    std::string given = resultOf(text, ArrayRef(steps).drop_back());
    if (failsAlike(check(given, steps.back()), failure)) {
      text = given;
      steps.erase(steps.begin(), steps.end() - 1);
    }
  }
  for (bool isSimpler = true; isSimpler;) {
    std::vector<std::vector<std::string>> lists = simplerThan(steps);
    auto kept = llvm::find_if(lists, [&](const std::vector<std::string> &list) {
      return failsAlike(check(text, list), failure);
    });
    isSimpler = kept != lists.end();
    if (isSimpler)
      steps = *kept;
  }
}

Finding PassTriage::reduce(const std::string &text, const CheckResult &failure) {
  toolchain::Options asGiven = options;
  Finding finding;
  finding.caseText = finding.reducedText = text;
  std::vector<std::string> steps = failure.failure.steps;
  tightenLimits(text, failure);
  // A process that has just started crashes in the same place each time.
  CheckResult first;
  finding.isFlaky = true;
  for (int tries = 0; tries < kTriesToRepeat && finding.isFlaky; ++tries) {
    first = check(text, steps);
    finding.isFlaky =
        first.verdict != failure.verdict || first.failure.pass != failure.failure.pass;
  }
  if (!finding.isFlaky)
    simplifySteps(finding.reducedText, steps, first);

  std::unique_ptr<MLIRContext> context = input::createContext();
  auto parse = [&] {
    return llvm::expectedToOptional(
        input::parseProgram(*context, kReducedName, finding.reducedText));
  };
  auto keepsFailure = [&](const std::string &candidate) {
    return failsAlike(check(candidate, steps), first);
  };
  if (auto program = parse(); program && !finding.isFlaky) {
    (**program)->removeAttr(kAvoidedPassesAttribute);
    finding.reducedText =
        reducer::reduce(**program, {.keepsFailure = keepsFailure,
                                    .shouldStop = shouldStop,
                                    .onProgress = onProgress,
                                    .runsReference = failure.verdict != Verdict::InternalError});
    simplifySteps(finding.reducedText, steps, first);
  }
  if (auto program = parse()) {
    reducer::KernelOps ops = reducer::kernelOpsOf(**program);
    finding.ops = ops.names;
    finding.opCount = ops.count;
  }
  finding.result = check(finding.reducedText, steps);
  if (finding.isFlaky || !failsAlike(finding.result, first))
    finding.result = finding.isFlaky ? failure : first;
  options = asGiven;
  finding.passOptions = optionsWith(steps);
  classify(finding);
  return finding;
}

llvm::Error PassTriage::confirm(Finding &finding) {
  options = *finding.passOptions;
  auto tryOut = [&](const std::string &text) -> std::optional<CheckResult> {
    CheckResult result = check(text, {}, Extra::Evidence);
    if (result.verdict == finding.result.verdict && result.failure.pass == finding.pass &&
        (result.verdict == Verdict::CompilerCrash || result.failure.pattern == finding.pattern ||
         result.failure.pattern.empty()))
      return result;
    return std::nullopt;
  };
  std::optional<CheckResult> again;
  for (int tries = 0; tries < kTriesToRepeat && !again; ++tries)
    again = tryOut(finding.reducedText);
  if (again) {
    finding.result = std::move(*again);
    if (finding.result.verdict != Verdict::InternalError)
      addStandaloneTest(finding, tryOut);
    return llvm::Error::success();
  }
  finding.isFlaky = true;
  finding.blame = Blame::Unknown;
  return worker.start().takeError();
}

} // namespace vksmith::triage
