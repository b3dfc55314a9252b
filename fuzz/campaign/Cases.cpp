#include "fuzz/campaign/Cases.h"

#include "conformance/drivers/KnownFaults.h"
#include "conformance/process/Allowance.h"
#include "conformance/process/Worker.h"
#include "conformance/toolchain/Subject.h"
#include "conformance/transform/Coverage.h"
#include "conformance/transform/Validation.h"
#include "fuzz/campaign/Learning.h"
#include "fuzz/campaign/ProfileFile.h"
#include "lowering/Pipeline.h"
#include "lowering/SupportTable.h"
#include "lowering/forms/Inventory.h"
#include "support/Command.h"
#include "target/ElementType.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::campaign {
namespace {

std::string originOf(const CaseSource &source, uint64_t index,
                     const runner::Configuration &configuration) {
  const generator::Options &options = source.generator;
  std::string command =
      llvm::formatv("vksmith generate --seed {0} --index {1} --size {2}{3}", source.seed, index,
                    options.size, configuration.flagsNamingDevice());
  if (source.profile)
    command += " --profile=" + shellQuoted(source.profileFile);
  if (!options.families.empty())
    command += " --families=" + llvm::join(options.families, ",");
  if (!options.avoided.empty())
    command += " --avoid=" + shellQuoted(llvm::join(options.avoided, ","));
  return command;
}

} // namespace

void CaseSource::aimAt(const runtime::DeviceInfo &device, const toolchain::Options &options) {
  generator.target = options.targetFor(device.target);
  generator.maxBuffers = std::min(generator.maxBuffers, device.maxBuffers);
  generator.profile = profile ? *profile : toolchain::profileFor(options, device);
  for (const drivers::KnownFault &fault : options.knownFaultsOf(device)) {
    if (fault.loopBudget != 0 &&
        (generator.loopBudget == 0 || fault.loopBudget < generator.loopBudget))
      generator.loopBudget = fault.loopBudget;
    generator.needsWholeSubgroupRows |= fault.needsWholeSubgroupRows;
    generator.avoided.insert(fault.avoidedForms.begin(), fault.avoidedForms.end());
  }
}

std::string CaseSource::generate(uint64_t index) const {
  generator::Choices choices(seed, index);
  return generator::generate(choices, generator);
}

llvm::Expected<size_t> learnFromCompiler(const runner::Plan &plan, CaseSource &source) {
  constexpr uint64_t kFewestCases = 20;
  constexpr double kProbeSeconds = 5;
  const runner::Subject &subject = plan.subjects.front();
  if (!subject.configuration.toolchain()->traits().isUnknown ||
      plan.cases.value_or(kFewestCases) < kFewestCases)
    return 0;
  toolchain::Options options = subject.configuration.options.withoutTransform();
  options.timeoutSeconds = std::min(options.timeoutSeconds, kProbeSeconds);
  process::Worker worker(plan.executable, subject.address);
  if (llvm::Error error = worker.start().takeError())
    return error;
  process::Allowance allowance(plan.seconds.value_or(std::numeric_limits<double>::infinity()) / 2);
  size_t probes = 0;
  auto probe = [&](const std::string &program) -> Answer {
    probes += !process::Allowance::isSpent();
    llvm::Expected<CheckResult> checked =
        worker.check({"probe.mlir", program, options, check::Route::SpirvEvaluator});
    CheckResult result = checked ? std::move(*checked) : resultOf(checked.takeError());
    if (process::Allowance::isSpent())
      return {Answer::OutOfTime};
    if (result.failure.reason == Reason::Refused)
      return {Answer::Refuses, result.failure.detail};
    bool gaveNothing = llvm::is_contained(
        {Verdict::CompilerCrash, Verdict::Timeout, Verdict::BadInput}, result.verdict);
    return {gaveNothing ? Answer::Crashes : Answer::Takes};
  };
  CaseSource aimed = source;
  aimed.aimAt(subject.configuration.device, options);
  source.profile = learnProfile(aimed.generator, probe);
  source.profileFile = plan.folder + "/" + kProfileFile;
  return probes;
}

void useGeneratedCases(runner::Plan &plan, const CaseSource &source) {
  if (source.profile) {
    std::string text = plan.files[kProfileFile] = printProfile(*source.profile);
    plan.settings["--profile"] = llvm::utohexstr(llvm::xxh3_64bits(text));
  }
  plan.seed = source.seed;
  plan.settings["--size"] = std::to_string(source.generator.size);
  plan.settings["--families"] = llvm::join(source.generator.families, ",");
  plan.settings["--avoid"] = llvm::join(source.generator.avoided, ",");
  std::vector<runner::Configuration> all;
  for (const runner::Subject &subject : plan.subjects) {
    if (!subject.configuration.options.transform.empty() && plan.patterns.empty())
      plan.patterns = transform::canonicalizationPatterns();
    if (plan.schedule)
      continue;
    all.push_back(subject.configuration);
    if (plan.subjects.size() > 1)
      plan.settings["--devices"] += subject.configuration.device.driver + "\n";
  }
  plan.makeCase = [source, all](uint64_t index, const runner::Subject &subject,
                                const std::set<std::string> &avoided) {
    const runner::Configuration &configuration = subject.configuration;
    CaseSource alone = source;
    alone.seed += subject.seedOffset;
    alone.aimAt(configuration.device, configuration.options);
    alone.generator.avoided.insert(avoided.begin(), avoided.end());
    // Devices can be compared only on the same text, which must keep clear of the faults of each.
    CaseSource shared = alone;
    for (const runner::Configuration &other : all)
      if (other.target() == configuration.target())
        shared.aimAt(other.device, other.options);
    runner::Case made{.text = shared.generate(index)};
    if (all.size() <= 1 || made.text == alone.generate(index))
      made.origin = originOf(alone, index, configuration);
    return made;
  };
}

llvm::Expected<std::string> parseShape(llvm::StringRef text) {
  constexpr const char *kTraits[] = {"spirv-1.4", "explicit-bindings", "strided-arguments"};
  std::string lower = text.lower();
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(lower, words);
  std::string shape = llvm::join(words, " ");
  if (shape.empty() || llvm::is_contained(kTraits, shape) ||
      llvm::is_contained(lowering::optional_pass::kAll, shape))
    return shape;
  if (std::string instruction = forms::instructionNamed(shape); !instruction.empty())
    return instruction;
  if (shape != "all" && !llvm::errorToBool(forms::rulesNamed(shape).takeError()))
    return shape;
  if (shape.starts_with(kAvoidedPassPrefix)) {
    if (words.size() != 2 || !transform::isCatalogued(words[1]))
      return llvm::createStringError("'" + shape + "' names no pass that --transform=random draws");
    return shape;
  }
  if (!lowering::findSupport(words[0]))
    return llvm::createStringError(
        "'" + words[0] +
        "' is no op, optional pass or trait, nor a form or an instruction of SPIR-V");
  if (words.size() > 1 && !elementTypeNamed(words[1]))
    return llvm::createStringError("'" + words[1] + "' is no element type");
  if (words.size() > 3 || (words.size() == 3 && words[2] != "emulated"))
    return llvm::createStringError("only 'emulated' may follow the type in '" + shape + "'");
  return shape;
}

std::vector<std::string> findHoles(const std::map<std::string, uint64_t> &executed,
                                   const Target &target) {
  auto needsMissingType = [&](llvm::StringRef shape) {
    bool needsInt64 =
        shape.ends_with(" i64") || shape == "arith.extsi i32" || shape == "arith.extui i32";
    bool needsFloat64 = shape.ends_with(" f64") || shape == "arith.extf f32";
    return (needsInt64 && !target.has(Feature::Int64)) ||
           (needsFloat64 && !target.has(Feature::Float64));
  };
  std::vector<std::string> holes = lowering::executableShapes();
  std::erase_if(holes, [&](const std::string &shape) {
    return executed.contains(shape) || needsMissingType(shape);
  });
  return holes;
}

} // namespace vksmith::campaign
