#include "fuzz/campaign/Triage.h"

#include "conformance/check/Compiler.h"
#include "conformance/check/Program.h"
#include "conformance/check/Quirks.h"
#include "fuzz/campaign/Suspect.h"
#include "fuzz/reducer/Reducer.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <chrono>

namespace vksmith::campaign {

using namespace mlir;
using check::CheckOptions;
using check::CheckResult;
using check::Stage;
using check::Verdict;
namespace evidence = check::evidence;

namespace {

constexpr const char *kReducedName = "reduced.mlir";

CheckOptions evaluating(CheckOptions options) {
  options.evaluatesSpirv = true;
  return options;
}

/// The pattern that was tried last on an op is the one that took it.
std::string patternOf(const Suspect &suspect, StringRef trace) {
  std::string prefix = suspect.place + "\t" + suspect.op + "\t", pattern;
  for (StringRef line : llvm::split(trace, '\n'))
    if (line.consume_front(prefix))
      pattern = line.str();
  return pattern;
}

std::string nameFor(const Finding &finding) {
  std::string name = std::string(nameOf(finding.result.verdict)) + "-" +
                     StringRef(finding.suspect).split(' ').first.str();
  std::ranges::replace_if(name, [](char c) { return !llvm::isAlnum(c); }, '-');
  return llvm::formatv("{0}-{1:x-6}", StringRef(name).rtrim('-'),
                       llvm::xxh3_64bits(finding.key) & 0xffffff);
}

/// Whether it is a float constant of that magnitude, or a vector with such an element.
bool holds(Value value, double magnitude) {
  auto matches = [&](const APFloat &number) { return abs(number).isExactlyValue(magnitude); };
  if (DenseFPElementsAttr elements; matchPattern(value, m_Constant(&elements)))
    return llvm::any_of(elements, matches);
  FloatAttr number;
  return matchPattern(value, m_Constant(&number)) && matches(number.getValue());
}

bool takes(Operation *op, double magnitude) {
  return llvm::any_of(op->getOperands(), [&](Value value) { return holds(value, magnitude); });
}

/// An `scf.if` takes its constants in its regions.
bool takesWithin(Operation *op, double magnitude) {
  return op->walk([&](Operation *inner) { return WalkResult(failure(takes(inner, magnitude))); })
      .wasInterrupted();
}

bool hasConstants(check::Quirk::Needs needs, Operation *op, const Finding &finding) {
  switch (needs) {
  case check::Quirk::Needs::AllConstant:
    return llvm::none_of(finding.ops, [](StringRef name) { return name.contains("load"); });
  case check::Quirk::Needs::AZeroOperand:
    return takes(op, 0);
  case check::Quirk::Needs::AZeroAndAOne:
    return takesWithin(op, 0) && takesWithin(op, 1);
  }
  llvm_unreachable("every need is handled");
}

bool explains(const check::Quirk &quirk, const Finding &finding, ModuleOp program) {
  if (finding.blame != Blame::Driver)
    return false;
  auto isMisfolded = [&](Operation *op) {
    return op->getParentOfType<gpu::GPUModuleOp>() &&
           llvm::is_contained(llvm::split(quirk.misfoldedOps, ' '), op->getName().getStringRef()) &&
           hasConstants(quirk.needs, op, finding);
  };
  return program.walk([&](Operation *op) { return WalkResult(failure(isMisfolded(op))); })
      .wasInterrupted();
}

/// Each program that asks for one optional pass fewer.
std::vector<std::string> withOnePassFewer(const std::string &text) {
  std::unique_ptr<MLIRContext> context = check::createContext();
  llvm::Expected<OwningOpRef<ModuleOp>> program = check::parseProgram(*context, kReducedName, text);
  if (llvm::errorToBool(program.takeError()))
    return {};
  std::vector<std::string> variants;
  auto passes = (**program)->getAttrOfType<ArrayAttr>(lowering::optional_pass::kAttribute);
  for (size_t dropped = 0; passes && dropped < passes.size(); ++dropped) {
    SmallVector<Attribute> kept(passes.getValue());
    kept.erase(kept.begin() + dropped);
    (**program)->setAttr(lowering::optional_pass::kAttribute, ArrayAttr::get(context.get(), kept));
    if (kept.empty())
      (**program)->removeAttr(lowering::optional_pass::kAttribute);
    variants.push_back(check::printedToParse(**program));
  }
  return variants;
}

} // namespace

CheckResult Triage::check(const std::string &text, const CheckOptions &options) {
  llvm::Expected<CheckResult> result = worker.check(kReducedName, text, options);
  return result ? std::move(*result) : check::resultOf(result.takeError());
}

/// A step may make a loop endless, so each candidate gets little more room than the case needs.
CheckOptions Triage::optionsForReduction(const std::string &text, const CheckResult &failure) {
  constexpr uint64_t kSmallestBudget = 200'000, kGrowth = 8;
  constexpr double kHangSeconds = 2;
  CheckOptions options = setting.options;
  options.countsOps = false;
  options.skipsCompiler = true;
  for (options.stepBudget = kSmallestBudget; options.stepBudget < setting.options.stepBudget;
       options.stepBudget *= kGrowth)
    if (check(text, options).verdict != Verdict::Undefined)
      break;
  options.skipsCompiler = false;
  if (failure.verdict == Verdict::Timeout)
    options.timeoutSeconds = std::min(options.timeoutSeconds, kHangSeconds);
  return options;
}

std::string Triage::shrink(const std::string &text, const CheckResult &failure,
                           const CheckOptions &options) {
  // All wrong results look alike. What the SPIR-V does by itself tells a good many apart, and so
  // keeps a reduction from drifting. It is also quicker to ask than a driver.
  std::string signature = signatureOf(failure), evaluated;
  if (ranOnDevice(failure))
    evaluated = signatureOf(check(text, evaluating(options)));
  CheckOptions referenceOnly = options;
  referenceOnly.skipsCompiler = true;
  // A crash ends a check before the reference has its say.
  bool endsEarly = !ranOnDevice(failure) && failure.verdict != Verdict::InvalidSpirv &&
                   failure.verdict != Verdict::InternalError;
  auto keepsFailure = [&](const std::string &candidate) {
    return (!endsEarly || check(candidate, referenceOnly).verdict != Verdict::Undefined) &&
           (evaluated.empty() || signatureOf(check(candidate, evaluating(options))) == evaluated) &&
           signatureOf(check(candidate, options)) == signature;
  };

  std::string best = text;
  auto dropPasses = [&] {
    for (bool dropped = true; dropped;) {
      std::vector<std::string> variants = withOnePassFewer(best);
      auto kept = llvm::find_if(variants, keepsFailure);
      dropped = kept != variants.end();
      if (dropped)
        best = *kept;
    }
  };
  dropPasses();
  std::unique_ptr<MLIRContext> context = check::createContext();
  llvm::Expected<OwningOpRef<ModuleOp>> program = check::parseProgram(*context, kReducedName, best);
  if (!llvm::errorToBool(program.takeError()))
    best = reducer::reduce(**program, {keepsFailure, shouldStop, onProgress});
  dropPasses();
  return best;
}

void Triage::blame(Finding &finding, const CheckOptions &options) {
  auto conclude = [&](Blame blame, const Twine &ground) {
    finding.blame = blame;
    finding.grounds.push_back(ground.str());
  };
  if (finding.result.verdict == Verdict::InternalError)
    return conclude(Blame::Unknown,
                    "vksmith itself failed; please report this to its maintainers.");
  if (!ranOnDevice(finding.result))
    return conclude(Blame::Compiler, "It fails before any driver sees the module.");

  CheckOptions witnessed = evaluating(options);
  witnessed.gathersEvidence = true;
  CheckResult evaluation = check(finding.reducedText, witnessed);
  std::string said = llvm::join(llvm::to_vector(llvm::split(evaluation.message, '\n')), "; ");
  finding.key = signatureOf(evaluation.verdict == Verdict::Mismatch ? evaluation : finding.result);
  // The driver may have taken the worker along, and its evidence with it.
  finding.result.evidence.merge(evaluation.evidence);
  if (evaluation.verdict == Verdict::Mismatch)
    conclude(Blame::Compiler,
             "Evaluated on the CPU, with no driver, the SPIR-V fails too: " + said);
  else if (evaluation.verdict != Verdict::Pass)
    conclude(Blame::Unknown, "The SPIR-V could not be evaluated on the CPU: " + said);
  else if (auto read = finding.result.evidence.find(evidence::kUnorderedRead);
           read != finding.result.evidence.end())
    conclude(Blame::Unknown,
             "Evaluated on the CPU the SPIR-V is right, but no barrier orders the read at `" +
                 read->second + "` after another invocation's write.");
  else if (auto special = finding.result.evidence.find(evidence::kUnpreservedSpecial);
           special != finding.result.evidence.end())
    conclude(Blame::Unknown, "Evaluated on the CPU the SPIR-V is right, but it leaves a driver "
                             "free to ignore the NaN, Inf or -0 at `" +
                                 special->second + "`.");
  else
    conclude(
        Blame::Driver,
        "The SPIR-V is valid and, evaluated on the CPU, free of undefined behaviour and right.");
}

void Triage::classify(Finding &finding) {
  std::unique_ptr<MLIRContext> context = check::createContext();
  llvm::Expected<OwningOpRef<ModuleOp>> program =
      check::loadProgram(*context, kReducedName, finding.reducedText);
  if (llvm::errorToBool(program.takeError()))
    return;
  reducer::KernelOps ops = reducer::kernelOpsOf(**program);
  finding.ops = ops.names;
  finding.opCount = ops.count;
  llvm::consumeError(
      check::optionalPassesOf(**program, setting.options).moveInto(finding.optionalPasses));
  Target target = setting.target();
  Suspect suspect = findSuspect(**program, target,
                                finding.blame == Blame::Compiler ? "" : finding.result.message);
  finding.suspect = suspect.shape();
  finding.suitsStockTools = suitsStockTools(**program, target, ranOnDevice(finding.result));

  // Reduction has dropped each optional pass that the failure does not need.
  std::string neededPass;
  for (const std::string &name : finding.optionalPasses)
    if (!setting.options.optionalPasses.contains(name))
      neededPass = name;
  // Such a fault spoils only the few cases that have both the pass and the op.
  if (!suspect.op.empty() && neededPass.empty())
    finding.triggers = {finding.suspect};
  if (finding.blame == Blame::Compiler && setting.options.compilerCommand.empty()) {
    finding.pass = finding.result.pass.empty() ? neededPass : finding.result.pass;
    finding.pattern = finding.result.pattern;
    std::string converter = patternOf(suspect, finding.result.evidence[evidence::kPatterns]);
    if (setting.options.stockPipeline && neededPass.empty() && !converter.empty() &&
        (finding.pass.empty() || finding.pass == "convert-to-spirv")) {
      finding.pass = "convert-to-spirv";
      finding.pattern = finding.pattern.empty() ? converter : finding.pattern;
    }
  }

  // A message says what is wrong, and so makes a key by itself. A wrong result needs its op, and
  // if nothing more is known, its kind of type. On such types one pattern serves many ops.
  if (!ranOnDevice(finding.result)) {
    finding.key = signatureOf(finding.result);
  } else {
    std::string typeClass = StringRef(finding.key).contains("undefined") ? "" : suspect.typeClass();
    bool goesByPattern = !finding.pattern.empty() && !typeClass.empty() && !suspect.isLayout;
    finding.key += llvm::formatv(" | {0} {1} {2} {3}", nameOf(finding.blame), neededPass,
                                 goesByPattern      ? patternFamily(finding.pattern)
                                 : suspect.isLayout ? "layout"
                                                    : suspect.op,
                                 typeClass);
  }
  finding.name = nameFor(finding);
  for (const check::Quirk &quirk : check::quirksOf(setting.device)) {
    if (explains(quirk, finding, **program)) {
      finding.key = finding.name = finding.quirk = quirk.name;
      finding.triggers.clear();
    }
  }
}

llvm::Expected<Finding> Triage::reduce(const std::string &text, const CheckResult &failure) {
  auto start = std::chrono::steady_clock::now();
  Finding finding;
  finding.caseText = text;
  CheckOptions options = optionsForReduction(text, failure), witnessed = options;
  witnessed.gathersEvidence = true;
  auto failsAlike = [&](const CheckResult &result) {
    return signatureOf(result) == signatureOf(failure);
  };

  finding.isFlaky = !failsAlike(check(text, options));
  finding.reducedText = finding.isFlaky ? text : shrink(text, failure, options);
  // From here on it is the form that stock tools can run, so that lines in messages are its lines.
  CheckResult observed = check(finding.reducedText, witnessed);
  if (!observed.evidence.contains(evidence::kReproducer)) {
    CheckOptions referenceOnly = witnessed;
    referenceOnly.skipsCompiler = true;
    observed.evidence = check(finding.reducedText, referenceOnly).evidence;
  }
  finding.result = check(observed.evidence[evidence::kReproducer], witnessed);
  if (failsAlike(finding.result)) {
    finding.reducedText = observed.evidence[evidence::kReproducer];
    finding.result.evidence[evidence::kCheckLines] = observed.evidence[evidence::kCheckLines];
  } else {
    finding.result = failsAlike(observed) ? observed : failure;
    finding.result.evidence.erase(evidence::kCheckLines);
  }
  if (llvm::Error error = worker.start().takeError())
    return error;
  blame(finding, options);
  classify(finding);
  finding.reductionSeconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return finding;
}

void Triage::askOthers(Finding &finding) {
  auto record = [&](const Twine &who, const CheckResult &result) {
    finding.grounds.push_back((who + " gives `" + nameOf(result.verdict) + "`.").str());
    return result.verdict;
  };
  CheckOptions otherPipeline = setting.options;
  otherPipeline.stockPipeline = setting.options.testsOwnPipeline();
  otherPipeline.compilerCommand.clear();
  Verdict withOtherPipeline =
      record(otherPipeline.stockPipeline ? "On this device, stock MLIR's pipeline"
                                         : "On this device, vksmith's own pipeline",
             check(finding.reducedText, otherPipeline));
  size_t passed = 0, failed = 0;
  for (const check::CatalogEntry &other : others) {
    llvm::Expected<CheckResult> result =
        check::Worker(executable, other.address)
            .check(kReducedName, finding.reducedText, setting.options);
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

llvm::Error Triage::confirm(Finding &finding) {
  worker.stop();
  llvm::Expected<CheckResult> again = worker.check(
      kReducedName, finding.reducedText, optionsForReduction(finding.reducedText, finding.result));
  if (!again)
    return again.takeError();
  finding.isFlaky |= signatureOf(*again) != signatureOf(finding.result);
  if (finding.isFlaky && finding.blame == Blame::Driver)
    finding.blame = Blame::Unknown;
  if (finding.result.verdict == Verdict::Mismatch || finding.result.verdict == Verdict::DriverCrash)
    askOthers(finding);
  return llvm::Error::success();
}

} // namespace vksmith::campaign
