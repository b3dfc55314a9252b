// Whose fault a failure is, and on what grounds.
#include "fuzz/triage/Triage.h"

#include "conformance/toolchain/ToolVersion.h"
#include "conformance/verdict/Signature.h"
#include "support/Text.h"

namespace vksmith::triage {

using llvm::Twine;

/// Whether the first element that the driver got wrong is wrong in the evaluation too.
static bool covers(const WrongResult &evaluated, const WrongResult &observed, bool byValue) {
  auto isAmongEvaluated = [&](const Difference &wrong) {
    return llvm::any_of(evaluated.differences, [&](const Difference &other) {
      return other.argument == wrong.argument && other.element == wrong.element &&
             (!byValue || other.got == wrong.got);
    });
  };
  return evaluated.launch == observed.launch && !observed.differences.empty() &&
         isAmongEvaluated(observed.differences.front());
}

std::optional<CheckResult> Triage::explainByLiberty(const Finding &finding,
                                                    const toolchain::Options &options) {
  using enum check::Route;
  if (finding.result.verdict != Verdict::Mismatch)
    return std::nullopt;
  for (check::Route route :
       {EvaluatorLosingSpecials, EvaluatorWithPositiveZeros, EvaluatorWithNegativeZeros}) {
    CheckResult loose = check(finding.reducedText, options, route, check::Extra::Evidence);
    // A lost Inf or NaN may become anything, but a zero only the other zero.
    bool byValue = route != EvaluatorLosingSpecials;
    if (loose.verdict == Verdict::Mismatch &&
        covers(loose.failure.wrongResult, finding.result.failure.wrongResult, byValue))
      return loose;
  }
  return std::nullopt;
}

CheckResult Triage::blame(Finding &finding, const toolchain::Options &options) {
  auto settle = [&](Blame blame, const Twine &ground) {
    finding.blame = blame;
    finding.grounds.push_back(ground.str());
    return finding.result;
  };
  if (finding.result.verdict == Verdict::InternalError)
    return settle(Blame::Unknown, "vksmith itself failed; please report this to its maintainers.");
  if (!finding.result.failedInExecution())
    return settle(Blame::Compiler, "It fails before any driver sees the module.");

  CheckResult evaluation =
      check(finding.reducedText, options, check::Route::SpirvEvaluator, check::Extra::Evidence);
  std::string said = replaced(evaluation.message(), "\n", "; ");
  // The driver may have taken the worker along, and its evidence with it.
  Evidence &evidence = finding.result.evidence;
  evidence.completeFrom(std::exchange(evaluation.evidence, {}));
  if (evaluation.verdict == Verdict::Mismatch) {
    settle(Blame::Compiler, "Evaluated on the CPU, with no driver, the SPIR-V fails too: " + said);
    return evaluation;
  }
  if (evaluation.verdict != Verdict::Pass)
    return settle(Blame::Unknown, "The SPIR-V could not be evaluated on the CPU: " + said);
  if (std::optional<CheckResult> loose = explainByLiberty(finding, options))
    return settle(Blame::Compiler, "The SPIR-V leaves a driver free to ignore Inf, NaN, denormals "
                                   "or the sign of a zero, first at `" +
                                       loose->evidence.floatLiberty +
                                       "`. Evaluated on the CPU in that way, it fails alike.");
  if (!evidence.unorderedRead.empty())
    return settle(Blame::Unknown,
                  "Evaluated on the CPU the SPIR-V is right, but no barrier orders the read at `" +
                      evidence.unorderedRead + "` after another invocation's write.");
  return settle(
      Blame::Driver,
      "The SPIR-V is valid and, evaluated on the CPU, free of undefined behaviour and right.");
}

void Triage::askOthers(Finding &finding) {
  auto record = [&](const Twine &who, const CheckResult &result) {
    finding.grounds.push_back((who + " gives `" + nameOf(result.verdict) + "`.").str());
    return result.verdict;
  };
  toolchain::Options otherPipeline =
      configuration.options.withPipeline(configuration.toolchain()->secondOpinion());
  Verdict withOtherPipeline = record("On this device, " + toolchainFor(otherPipeline)->title(),
                                     check(finding.reducedText, otherPipeline));
  size_t passed = 0, failed = 0;
  for (const process::CatalogEntry &other : others) {
    llvm::Expected<CheckResult> result =
        process::Worker(executable, other.address)
            .check({kReducedName, finding.reducedText, configuration.options});
    if (llvm::errorToBool(result.takeError()))
      continue;
    Verdict verdict = record(other.info.name + ", " + other.info.driver + ",", *result);
    passed += verdict == Verdict::Pass;
    failed += isFailure(verdict);
  }
  // When every driver fails, the fault is unlikely to be theirs.
  if (passed == 0 && failed > 0 && finding.blame == Blame::Unknown &&
      withOtherPipeline == Verdict::Pass)
    finding.blame = Blame::Compiler;
  else if (passed == 0 && failed > 1 && finding.blame == Blame::Driver)
    finding.blame = Blame::Unknown;
}

void Triage::askOtherCompilers(Finding &finding) {
  using State = CompilerVerdict::State;
  std::vector<std::string> commands = configuration.options.compilers();
  if (commands.size() < 2 || finding.blame == Blame::Driver)
    return;
  for (const std::string &command : commands) {
    CheckResult result = check(finding.reducedText, configuration.options.withCompiler(command));
    // A crash's frames differ from build to build. Any other failure may hide this one.
    bool isAlike = result.verdict == Verdict::CompilerCrash
                       ? finding.result.verdict == Verdict::CompilerCrash
                       : signatureOf(result) == signatureOf(finding.result);
    finding.compilers.push_back({command, toolchain::versionOfTool(command),
                                 isAlike                           ? State::Affected
                                 : result.verdict == Verdict::Pass ? State::Free
                                                                   : State::Unjudged,
                                 nameOf(result.verdict)});
  }
}

} // namespace vksmith::triage
