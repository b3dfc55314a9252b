#include "fuzz/triage/Classify.h"

#include "conformance/input/Parsing.h"
#include "conformance/toolchain/Compile.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/reducer/Reducer.h"
#include "fuzz/triage/Suspect.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::triage {

using namespace mlir;

namespace {

/// The pattern that was tried last on an op is the one that took it.
std::string converterOf(const Suspect &suspect, ArrayRef<PatternAttempt> attempts) {
  for (const PatternAttempt &attempt : llvm::reverse(attempts))
    if (attempt.place == suspect.place && attempt.op == suspect.shape.op)
      return attempt.pattern;
  return "";
}

/// Reduction has dropped each optional pass that the failure does not need.
std::string neededPassOf(const Finding &finding, const Configuration &configuration) {
  for (const std::string &name : llvm::reverse(finding.optionalPasses))
    if (!configuration.options.optionalPasses.contains(name))
      return name;
  return "";
}

/// A diagnostic says what is wrong, and so makes a key by itself. A wrong result needs its op, and
/// if nothing more is known, its kind of type. On such types one pattern serves many ops.
std::string keyFor(const Finding &finding, const CheckResult &cause, const Suspect &suspect,
                   const std::string &neededPass) {
  if (!finding.result.failedInExecution())
    return signatureOf(finding.result);
  std::string typeClass = namesSpirvRule(cause.failure.reason) ? "" : suspect.typeClass();
  std::string subject = suspect.shape.op;
  if (suspect.isLayout)
    subject = "layout";
  else if (!finding.pattern.empty() && !typeClass.empty())
    subject = patternFamily(finding.pattern);
  return llvm::formatv("{0} | {1} {2} {3} {4}", signatureOf(cause), nameOf(finding.blame),
                       neededPass, subject, typeClass);
}

std::string nameFor(const Finding &finding) {
  std::string name =
      std::string(nameOf(finding.result.verdict)) + "-" + OpShape::parse(finding.suspect).op;
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c); }, '-');
  return llvm::formatv("{0}-{1:x-6}", StringRef(name).rtrim('-'),
                       llvm::xxh3_64bits(finding.key) & 0xffffff);
}

} // namespace

void classify(Finding &finding, const CheckResult &cause, const Configuration &configuration) {
  std::unique_ptr<MLIRContext> context = input::createContext();
  llvm::Expected<OwningOpRef<ModuleOp>> program =
      input::loadProgram(*context, kReducedName, finding.reducedText);
  if (llvm::errorToBool(program.takeError()))
    return;
  reducer::KernelOps ops = reducer::kernelOpsOf(**program);
  finding.ops = ops.names;
  finding.opCount = ops.count;
  llvm::consumeError(
      optionalPassesOf(**program, configuration.options).moveInto(finding.optionalPasses));

  const CheckResult &result = finding.result;
  ArrayRef<Difference> differences = result.failure.wrongResult.differences;
  Suspect suspect =
      findSuspect(**program, configuration.target(),
                  finding.blame == Blame::Compiler ? ArrayRef<Difference>() : differences);
  finding.suspect = suspect.shape.str();
  std::string neededPass = neededPassOf(finding, configuration);
  // Such a fault spoils only the few cases that have both the pass and the op.
  if (!finding.suspect.empty() && neededPass.empty())
    finding.triggers = {finding.suspect};

  std::unique_ptr<toolchain::Toolchain> toolchain = configuration.toolchain();
  finding.standaloneTest = toolchain->standaloneTest(
      **program, {configuration.target(), finding.optionalPasses, result.failedInExecution(),
                  !result.evidence.checkLines.empty()});
  if (finding.blame == Blame::Compiler) {
    toolchain::Culprit culprit = toolchain->findCulprit(
        {result.failure, neededPass, converterOf(suspect, result.evidence.patterns)});
    if (culprit.pass.empty())
      culprit.pass = finding.neededGivenPass;
    finding.pass = toolchain->flagOfPass(culprit.pass);
    for (auto *byPass : {&finding.result.evidence.before, &finding.result.evidence.after})
      if (auto ir = byPass->find(culprit.pass); ir != byPass->end())
        byPass->emplace(finding.pass, ir->second);
    finding.pattern = culprit.pattern;
  }

  finding.key = keyFor(finding, cause, suspect, neededPass);
  finding.name = nameFor(finding);
  if (!finding.knownFault.empty()) {
    finding.key = finding.name = finding.knownFault;
    finding.triggers.clear();
  }
}

} // namespace vksmith::triage
