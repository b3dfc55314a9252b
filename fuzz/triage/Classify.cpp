#include "fuzz/triage/Classify.h"

#include "conformance/input/Parsing.h"
#include "conformance/toolchain/Finishing.h"
#include "conformance/verdict/Frames.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/reducer/Reducer.h"
#include "fuzz/triage/Experiments.h"
#include "fuzz/triage/Meanings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::triage {

using namespace mlir;

namespace {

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
                   const std::string &pattern, const std::string &neededPass) {
  if (!finding.result.failedInExecution())
    return signatureOf(finding.result);
  std::string typeClass = namesSpirvRule(cause.failure.reason) ? "" : suspect.typeClass();
  std::string subject = suspect.shape.op;
  if (suspect.isLayout)
    subject = "layout";
  else if (!pattern.empty() && !typeClass.empty())
    subject = patternFamily(pattern);
  return llvm::formatv("{0} | {1} {2} {3} {4}", signatureOf(cause), nameOf(finding.blame),
                       neededPass, subject, typeClass);
}

toolchain::Culprit culpritFor(const Finding &finding, const Suspect &suspect,
                              const std::string &neededPass,
                              const toolchain::Toolchain &toolchain) {
  if (finding.blame != Blame::Compiler)
    return {};
  toolchain::Clues clues{
      finding.result.failure, neededPass.empty() ? finding.neededGivenPass : neededPass, {}};
  for (const Replacement &replacement : finding.result.evidence.replacements)
    if (suspect.op && replacement.place == input::placeOf(suspect.op->getLoc()) &&
        replacement.op == suspect.shape.op)
      clues.replacements.push_back(replacement);
  return toolchain.findCulprit(clues);
}

/// Where the fault lies after the lowering, the op that a case began with is a matter of chance.
void classifyAsSpirv(Finding &finding, const CheckResult &cause) {
  constexpr size_t kFrames = 2;
  const Failure &failure = finding.result.failure;
  std::string site = llvm::join(finding.instructions, " ");
  if (!finding.forms.empty())
    finding.triggers = finding.forms;
  if (!finding.toolCommand.empty()) {
    finding.pass = finding.toolFlag;
    finding.pattern.clear();
    // Several passes share one folder of constants, so a wrong result goes by its instructions.
    if (finding.result.verdict != Verdict::Mismatch || site.empty())
      site = finding.toolFlag;
    site.insert(0, "tool ");
  } else if (finding.blame == Blame::Compiler) {
    if (finding.forms.empty())
      return;
    site = finding.pass = llvm::join(finding.forms, ",");
    finding.pattern.clear();
  } else if (failure.reason == Reason::DriverComplaint) {
    site.clear();
  } else if (std::vector<std::string> frames = driverFramesOf(failure.frames); !frames.empty()) {
    site = llvm::join(ArrayRef(frames).take_front(kFrames), ", ");
  } else if (site.empty()) {
    return;
  }
  finding.key = llvm::formatv("{0} | {1} {2}", signatureOf(cause), nameOf(finding.blame), site);
}

std::string nameFor(const Finding &finding) {
  std::string subject = OpShape::parse(finding.suspect).op;
  if (finding.convention)
    subject = finding.convention->name;
  else if (!finding.instructions.empty())
    subject = llvm::join(finding.instructions, "-");
  std::string name = nameOf(finding.result.verdict) + ("-" + subject);
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c); }, '-');
  return llvm::formatv("{0}-{1:x-6}", StringRef(name).rtrim('-'),
                       llvm::xxh3_64bits(finding.key) & 0xffffff);
}

} // namespace

void classify(Finding &finding, const CheckResult &cause, const Configuration &configuration,
              Checking check) {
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
  llvm::consumeError(toolchain::formsOf(**program, configuration.options).moveInto(finding.forms));

  const CheckResult &result = finding.result;
  bool isCompilers =
      finding.blame == Blame::Compiler && finding.toolCommand.empty() && finding.forms.empty();
  std::unique_ptr<toolchain::Toolchain> toolchain = configuration.toolchain();
  std::string neededPass = neededPassOf(finding, configuration);
  Suspect suspect = findSuspect(**program, configuration.target(),
                                isCompilers ? ArrayRef<Difference>()
                                            : ArrayRef(result.failure.wrongResult.differences));
  finding.formerKey =
      keyFor(finding, cause, suspect, culpritFor(finding, suspect, neededPass, *toolchain).pattern,
             neededPass);
  if (isCompilers)
    if (Suspect proven = findSuspect(**program, configuration.target(), {},
                                     bypassEachOp(**program, finding, cause, check));
        !proven.shape.op.empty())
      suspect = proven;
  // Such a fault spoils only the few cases that have both the pass and the op.
  if (!suspect.shape.op.empty() && neededPass.empty())
    finding.triggers = {suspect.shape.str()};
  if (isCompilers && result.verdict == Verdict::Mismatch)
    suspect = throughMemory(suspect);
  finding.suspect = suspect.shape.str();

  finding.standaloneTest = toolchain->standaloneTest(
      **program, {configuration.target(), finding.optionalPasses, result});
  toolchain::Culprit culprit = culpritFor(finding, suspect, neededPass, *toolchain);
  finding.pass = toolchain->flagOfPass(culprit.pass);
  finding.pattern = culprit.pattern;
  for (auto *byPass : {&finding.result.evidence.before, &finding.result.evidence.after})
    if (auto ir = byPass->find(culprit.pass); ir != byPass->end())
      byPass->emplace(finding.pass, ir->second);

  finding.key = keyFor(finding, cause, suspect, finding.pattern, neededPass);
  if (result.verdict == Verdict::Mismatch) {
    if (suspect.op)
      finding.requirement = describeRequirement(**program, suspect.op);
    if (isCompilers)
      finding.convention = findConvention(**program, finding, suspect, check);
  }
  // A kernel that is given the wrong buffer may well loop for ever, on the evaluator too.
  if (result.verdict == Verdict::Timeout && finding.blame == Blame::Unknown &&
      !toolchain->traits().isTrusted && suspect.shape.op == kExplicitBindings) {
    finding.convention = kBinding;
    finding.blame = Blame::Compiler;
  }
  classifyAsSpirv(finding, cause);
  if (finding.convention)
    finding.key = "convention " + std::string(finding.convention->name);
  finding.name = nameFor(finding);
  if (!finding.knownFault.empty()) {
    finding.key = finding.formerKey = finding.name = finding.knownFault;
    finding.triggers.clear();
  }
}

} // namespace vksmith::triage
