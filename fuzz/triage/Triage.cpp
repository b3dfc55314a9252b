#include "fuzz/triage/Triage.h"

#include "conformance/input/Parsing.h"
#include "conformance/toolchain/Finishing.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/reducer/Reducer.h"
#include "fuzz/triage/Classify.h"
#include "fuzz/triage/PassTriage.h"
#include "fuzz/triage/Suspect.h"
#include "lowering/forms/Forms.h"
#include "support/Debug.h"

#include <chrono>

namespace vksmith::triage {

using namespace mlir;
using check::Extra;
using check::Route;
using toolchain::Options;

namespace {

/// The limit on each step while a timeout is being reduced.
constexpr double kHangSeconds = 2;

/// With each rule of its forms in its own attribute, where a reduction can drop them one by one.
std::string withFormsListed(const std::string &text, const Options &options) {
  std::unique_ptr<MLIRContext> context = input::createContext();
  auto program = llvm::expectedToOptional(input::parseProgram(*context, kReducedName, text));
  if (!program || (options.spirvForms.empty() && !(**program)->hasAttr(forms::kFormsAttribute)))
    return text;
  auto rules = llvm::expectedToOptional(toolchain::formsOf(**program, options));
  Attribute before = (**program)->removeAttr(forms::kFormsAttribute), after;
  if (rules && !rules->empty())
    (**program)->setAttr(forms::kFormsAttribute, after = Builder(**program).getStrArrayAttr(
                                                     llvm::to_vector_of<StringRef>(*rules)));
  return after == before ? text : input::printedToParse(**program);
}

} // namespace

CheckResult Triage::check(const std::string &text, const Options &options, Route route, Extra extra,
                          const drivers::Hiding &hiding, const toolchain::Substitute &substitute) {
  llvm::Expected<CheckResult> result =
      worker.check({kReducedName, text, options, route, extra, {}, hiding, {}, substitute});
  return result ? std::move(*result) : resultOf(result.takeError());
}

/// A step may make a loop endless, so each candidate gets little more room than the case needs.
Options Triage::optionsForReduction(const std::string &text, const CheckResult &failure) {
  constexpr uint64_t kSmallestBudget = 200'000, kGrowth = 8;
  Options options = configuration.options;
  for (options.stepBudget = kSmallestBudget; options.stepBudget < configuration.options.stepBudget;
       options.stepBudget *= kGrowth)
    if (!check(text, options, Route::ReferenceOnly).ranOutOfSteps)
      break;
  if (failure.verdict == Verdict::Timeout)
    options.timeoutSeconds = std::min(options.timeoutSeconds, kHangSeconds);
  return options;
}

Explanation Triage::explain(const std::string &text, const CheckResult &failure,
                            const Options &options) {
  if (failure.verdict != Verdict::Mismatch ||
      check(text, options, Route::SpirvEvaluator).verdict == Verdict::Mismatch)
    return {};
  return triage::explain(configuration.knownFaults(), [&](const drivers::Hiding &hiding) {
    return check(text, options, Route::Driver, Extra::None, hiding);
  });
}

std::string Triage::shrink(const std::string &text, const CheckResult &failure,
                           const Options &options, const Explanation &explanation) {
  // All wrong results look alike. What the SPIR-V does by itself tells a good many apart, and so
  // keeps a reduction from drifting. It is also quicker to ask than a driver.
  std::string signature = signatureOf(failure), evaluated;
  if (failure.failedInExecution() && options.spirvTool.empty())
    evaluated = signatureOf(check(text, options, Route::SpirvEvaluator));
  // A crash ends a check before the reference has its say.
  bool endsEarly = !failure.failedInExecution() && failure.verdict != Verdict::InvalidSpirv &&
                   failure.verdict != Verdict::InternalError;
  Options withoutTool = options.withTool("");
  auto isRightWithoutTool = [&](const std::string &program) {
    return check(program, withoutTool, Route::SpirvEvaluator).verdict == Verdict::Pass;
  };
  bool wasRight = !options.spirvTool.empty() && isRightWithoutTool(text);
  auto keepsFailure = [&](const std::string &candidate) {
    return (!endsEarly ||
            check(candidate, options, Route::ReferenceOnly).verdict != Verdict::Undefined) &&
           (options.spirvTool.empty() || wasRight == isRightWithoutTool(candidate)) &&
           (evaluated.empty() ||
            signatureOf(check(candidate, options, Route::SpirvEvaluator)) == evaluated) &&
           signatureOf(check(candidate, options)) == signature &&
           (explanation.hiding.empty() ||
            signatureOf(check(candidate, options, Route::Driver, Extra::None,
                              explanation.hiding)) == explanation.signature);
  };

  std::unique_ptr<MLIRContext> context = input::createContext();
  llvm::Expected<OwningOpRef<ModuleOp>> program = input::parseProgram(*context, kReducedName, text);
  if (llvm::errorToBool(program.takeError()))
    return text;
  return reducer::reduce(**program, {.keepsFailure = keepsFailure,
                                     .shouldStop = shouldStop,
                                     .onProgress = onProgress,
                                     .runsReference = failure.verdict != Verdict::InternalError});
}

/// Fewer capabilities can give other code with another fault, so the SPIR-V must stay as it is.
std::string Triage::tidy(const std::string &text, const Options &options) {
  // With the attributes that the toolchain's own tools need.
  std::string whole =
      check(text, options, Route::ReferenceOnly, Extra::Evidence).evidence.reproducer;
  std::unique_ptr<MLIRContext> context = input::createContext();
  auto traitsOf = [&](const std::string &candidate) {
    CheckResult result = check(candidate, options, Route::SpirvEvaluator, Extra::Evidence);
    auto program = llvm::expectedToOptional(input::loadProgram(*context, kReducedName, candidate));
    return std::tuple(signatureOf(result), result.evidence.spirv,
                      program ? findSuspect(**program, configuration.target()).shape.str() : "");
  };
  llvm::Expected<OwningOpRef<ModuleOp>> program =
      input::parseProgram(*context, kReducedName, whole);
  if (llvm::errorToBool(program.takeError()) || whole.empty())
    return text;
  auto traits = traitsOf(whole);
  return reducer::tidy(
      **program,
      {.keepsFailure = [&](const std::string &candidate) { return traitsOf(candidate) == traits; },
       .shouldStop = shouldStop,
       .runsReference = false});
}

std::optional<Finding> Triage::traceToCanonicalizer(const Finding &finding) {
  constexpr StringLiteral kPass = "canonicalize";
  // An outside compiler has a canonicalizer of its own.
  if (finding.passOptions || finding.blame != Blame::Compiler || finding.convention ||
      !finding.toolCommand.empty() || configuration.toolchain()->traits().isUnknown)
    return std::nullopt;
  Options options;
  options.transform = kPass;
  CheckResult result = check(finding.reducedText, options, Route::ReferenceOnly);
  // A conversion folds ops too.
  bool isCause = finding.optionalPasses.contains(kPass.str()) ||
                 result.failure.pattern == OpShape::parse(finding.suspect).op + "::fold";
  if (!isCause || !isFailure(result.verdict) || result.failure.stage != Stage::Transform)
    return std::nullopt;
  Finding traced = PassTriage{worker, options, shouldStop}.reduce(finding.reducedText, result);
  traced.caseText = finding.caseText;
  traced.formerKey = finding.formerKey;
  return traced;
}

llvm::Expected<Finding> Triage::reduce(const std::string &text, const CheckResult &failure) {
  auto start = std::chrono::steady_clock::now();
  PassTriage passes{worker, configuration.options, shouldStop, onProgress};
  bool blamesPasses = PassTriage::takes(failure, configuration.options);
  std::string compiled = text;
  if (configuration.options.transforms() && !blamesPasses) {
    compiled = passes.resultOf(text, failure.failure.steps);
    configuration.options = configuration.options.withoutTransform();
  }
  if (!blamesPasses) {
    compiled = withFormsListed(compiled, configuration.options);
    configuration.options.spirvForms.clear();
    if (onProgress)
      onProgress(compiled);
  }
  llvm::Expected<Finding> finding =
      blamesPasses ? passes.reduce(text, failure) : reduceCompiled(compiled, failure);
  if (!finding)
    return finding;
  if (std::optional<Finding> traced = traceToCanonicalizer(*finding))
    *finding = std::move(*traced);
  finding->metAs = signatureOf(failure);
  VKSMITH_LOG("triage", finding->metAs << ": reduced to " << finding->opCount << " ops, key "
                                       << finding->key);
  finding->reductionSeconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return finding;
}

llvm::Expected<Finding> Triage::reduceCompiled(const std::string &text,
                                               const CheckResult &failure) {
  Finding finding;
  finding.caseText = text;
  Options options = optionsForReduction(text, failure);
  auto failsAlike = [&](const CheckResult &result) {
    return signatureOf(result) == signatureOf(failure);
  };

  finding.isFlaky = !failsAlike(check(text, options));
  Explanation explanation = finding.isFlaky ? Explanation() : explain(text, failure, options);
  finding.reducedText = finding.isFlaky ? text : shrink(text, failure, options, explanation);
  if (!finding.isFlaky && failure.verdict != Verdict::Timeout &&
      failure.verdict != Verdict::InternalError)
    if (std::string tidied = tidy(finding.reducedText, options); failsAlike(check(tidied, options)))
      finding.reducedText = tidied;
  // From here on it is the reproducer, so that places in the failure are its places.
  CheckResult observed = check(finding.reducedText, options, Route::Driver, Extra::Evidence);
  if (observed.evidence.reproducer.empty())
    observed.evidence =
        check(finding.reducedText, options, Route::ReferenceOnly, Extra::Evidence).evidence;
  finding.result =
      check(observed.evidence.reproducer, options, Route::Driver, Extra::EvidenceAndPassInputs);
  if (failsAlike(finding.result)) {
    finding.reducedText = observed.evidence.reproducer;
    finding.result.evidence.checkLines = observed.evidence.checkLines;
  } else {
    finding.result = failsAlike(observed) ? observed : failure;
    finding.result.evidence.checkLines.clear();
  }
  if (llvm::Error error = worker.start().takeError())
    return error;
  CheckResult cause = blame(finding, options);
  if (finding.blame == Blame::Driver)
    finding.knownFault = explanation.fault;
  if (finding.blame == Blame::Compiler && !options.spirvTool.empty())
    blameTool(finding, options);
  if (finding.blame != Blame::Compiler || !finding.toolCommand.empty())
    reduceAsSpirv(finding, options, explanation);
  for (const std::string &pass : options.optionalPasses) {
    Options without = options;
    without.optionalPasses.erase(pass);
    if (finding.blame == Blame::Compiler &&
        check(finding.reducedText, without, Route::SpirvEvaluator).verdict == Verdict::Pass)
      finding.neededGivenPass = pass;
  }
  classify(finding, cause, configuration,
           [&](const std::string &program, Route route) { return check(program, options, route); });
  return finding;
}

llvm::Error Triage::confirm(Finding &finding) {
  worker.stop();
  if (finding.passOptions)
    return PassTriage{worker, configuration.options}.confirm(finding);
  Options options = configuration.options;
  llvm::Expected<CheckResult> again = worker.check({kReducedName, finding.reducedText, options});
  if (again && finding.result.verdict == Verdict::Timeout && again->verdict != Verdict::Timeout) {
    // It is slow, and does not hang. Reduction has taken it to the edge of its shorter limit.
    options.timeoutSeconds = std::min(options.timeoutSeconds, kHangSeconds) / 2;
    again = worker.check({kReducedName, finding.reducedText, options});
    finding.timeoutSeconds = options.timeoutSeconds;
  }
  if (!again)
    return again.takeError();
  if (finding.result.verdict == Verdict::Timeout && again->verdict == Verdict::Timeout)
    finding.result.failure.detail = again->failure.detail;
  finding.isFlaky |= signatureOf(*again) != signatureOf(finding.result);
  if (finding.isFlaky && finding.blame == Blame::Driver)
    finding.blame = Blame::Unknown;
  if (finding.toolCommand.empty() && configuration.device.runsKernels &&
      (finding.result.verdict == Verdict::Mismatch ||
       finding.result.verdict == Verdict::DriverCrash))
    askOthers(finding);
  askOtherCompilers(finding);
  return findGuiltyPass(finding);
}

} // namespace vksmith::triage
