#include "conformance/check/Checker.h"

#include "conformance/check/Evidence.h"
#include "conformance/check/Marshal.h"
#include "conformance/check/Program.h"
#include "conformance/check/Worker.h"
#include "conformance/spirv/Evaluator.h"
#include "lowering/TargetEnv.h"
#include "runtime/Reflection.h"

namespace vksmith::check {

using namespace mlir;
using Status = reference::Outcome::Status;

namespace {

/// Runs the reference's launches on the device.
class DeviceUnderTest : public reference::Device {
public:
  DeviceUnderTest(runtime::Device &device, const CompiledProgram &program,
                  const Compilation &compilation, const Hooks &hooks)
      : device(device), program(program), compilation(compilation), hooks(hooks) {}

  llvm::Expected<reference::Promises> prepare(const reference::Launch &launch) override {
    const CompiledKernel &kernel = kernelOf(launch);
    runtime::Result<runtime::ShaderInfo> shader = runtime::reflect(kernel.spirv, kernel.entryPoint);
    if (!shader)
      return stop(toVerdict(shader.error()), launch);
    FeatureSet promised = shader->features;

    reference::Promises promises;
    promises.keepsFloatMeaning = compilation.options.testsOwnPipeline();
    promises.subgroupSize = kernel.target.subgroupSize;
    kFloatTypes.forEach([&](ElementType type) {
      promises.floatsOf(type) = {preservesSpecials(type, promised),
                                 roundsToNearest(type, promised)};
    });
    // Emulated, an f16 is computed in f32 and rounded in integer arithmetic. An f64 that cannot
    // be taken apart as an i64 rounds twice on its way.
    if (promises.keepsFloatMeaning &&
        !lowering::isNative(Float16Type::get(launch.op->getContext()), kernel.target))
      promises.floatsOf(ElementType::F16) = {
          promises.floatsOf(ElementType::F32).preservesSpecials,
          promises.floatsOf(ElementType::F32).roundsToNearest &&
              (kernel.target.has(Feature::Int64) || !kernel.target.has(Feature::Float64))};
    return promises;
  }

  llvm::Expected<std::vector<reference::Print>> launch(reference::Launch &launch) override {
    std::vector<uint32_t> parameterWords;
    llvm::Expected<runtime::Launch> marshalled = marshal(launch, kernelOf(launch), parameterWords);
    if (!marshalled)
      return stop(marshalled.takeError(), launch);
    if (evidence)
      evidence->beforeLaunch(launch, kernelOf(launch));
    llvm::Expected<std::vector<runtime::PrintRecord>> records =
        compilation.options.evaluatesSpirv ? evaluate(*marshalled) : execute(*marshalled);
    if (!records)
      return stop(records.takeError(), launch);
    compilation.progress.enter(Stage::Reference);
    std::vector<reference::Print> prints;
    llvm::transform(*records, std::back_inserter(prints), toReference);
    return prints;
  }

  /// Why a launch returned an error.
  CheckResult stopped;
  Evidence *evidence = nullptr;

private:
  llvm::Expected<std::vector<runtime::PrintRecord>> execute(const runtime::Launch &launch) {
    compilation.progress.enter(Stage::Driver);
    runtime::Result<runtime::LaunchReport> report =
        hooks.launch ? hooks.launch(device, launch) : device.launch(launch);
    // A launch that writes nothing is otherwise left waiting in the queue.
    if (runtime::MaybeError error = report ? device.synchronize() : report.error())
      return toVerdict(*error);
    return report->prints;
  }

  /// A module that leaves the result to luck has failed, whatever this one evaluation gives.
  llvm::Expected<std::vector<runtime::PrintRecord>> evaluate(const runtime::Launch &launch) {
    using Outcome = spirv_eval::Evaluation::Status;
    // An op may take dozens of instructions.
    constexpr uint64_t kInstructionsPerStep = 64, kMaxInstructions = 500'000'000;
    spirv_eval::Evaluation evaluation = spirv_eval::evaluate(
        launch, compilation.deviceTarget.subgroupSize,
        std::min(compilation.options.stepBudget, kMaxInstructions / kInstructionsPerStep) *
            kInstructionsPerStep);
    if (evaluation.status == Outcome::Unsupported)
      return conclude(Verdict::Unsupported, evaluation.reason);
    if (evaluation.status == Outcome::Undefined)
      return conclude(Verdict::Mismatch,
                      kUndefinedSpirv + evaluation.reason + "\n" + evaluation.instruction);
    if (evidence && evaluation.unsynchronizedRead)
      evidence->texts[evidence::kUnorderedRead] = *evaluation.unsynchronizedRead;
    if (evidence && evaluation.unpreservedSpecial && !compilation.options.testsOwnPipeline())
      evidence->texts[evidence::kUnpreservedSpecial] = *evaluation.unpreservedSpecial;
    return evaluation.prints;
  }

  const CompiledKernel &kernelOf(const reference::Launch &launch) const {
    return program.kernels.find(cast<gpu::LaunchFuncOp>(launch.op).getKernel())->second;
  }

  llvm::Error stop(llvm::Error error, const reference::Launch &launch) {
    stopped = resultOf(std::move(error));
    if (std::string place = placeOf(launch.op->getLoc());
        !StringRef(stopped.message).starts_with(place))
      stopped.message = place + ": " + stopped.message;
    return llvm::createStringError(stopped.message);
  }

  runtime::Device &device;
  const CompiledProgram &program;
  const Compilation &compilation;
  const Hooks &hooks;
};

std::string describeDifferences(const reference::Outcome &outcome) {
  const reference::Difference &first = outcome.differences.front();
  std::string text = llvm::formatv("{0} element(s) differ after launch {1}, of @{2}",
                                   outcome.differenceCount, first.launch, first.kernel);
  for (const reference::Difference &difference : outcome.differences) {
    text +=
        difference.argument
            ? llvm::formatv("\nargument {0}[{1}]", *difference.argument, difference.element).str()
            : "\nprinted";
    text += llvm::formatv(": got {0}, permitted {1}", difference.got, difference.permitted);
    if (Operation *store = difference.storedBy)
      text += llvm::formatv(", from {0} at {1}", store->getName(), placeOf(store->getLoc()));
    else if (difference.argument)
      text += ", which no op should have stored to";
  }
  return text;
}

CheckResult judge(const reference::Outcome &outcome, bool hasDevice) {
  auto [exact, interval, open] = outcome.comparisons;
  CheckResult result{.message = outcome.message,
                     .comparisons = {exact, interval, open},
                     .executed = outcome.executed};
  if (outcome.status == Status::Mismatch) {
    result.verdict = Verdict::Mismatch;
    result.message = describeDifferences(outcome);
  } else if (outcome.status != Status::Finished) {
    result.verdict = verdictOf(outcome.status);
  } else if (outcome.launches == 0) {
    result.verdict = Verdict::Unsupported;
    result.message = "nothing could be compared: the program launches no kernel";
  } else if (open != 0 && exact + interval == 0) {
    result.verdict = Verdict::Unsupported;
    result.message = llvm::formatv(
        "nothing could be compared: the specifications leave all {0} results open", open);
  } else if (!hasDevice) {
    result.message = "well-defined, with valid SPIR-V; no device ran it";
  } else if (exact + interval == 0) {
    result.message = "no thread stores or prints anything, and the device changed no buffer";
  } else {
    result.message = result.comparisons.describe();
  }
  return result;
}

CheckResult checkProgram(ModuleOp program, runtime::Device *device, const Compilation &compilation,
                         const Hooks &hooks, Evidence *evidence) {
  reference::Options settings;
  settings.onOperand = hooks.onOperand;
  settings.stepBudget = compilation.options.stepBudget;
  settings.countsOps = compilation.options.countsOps;
  settings.promises.subgroupSize = compilation.deviceTarget.subgroupSize;
  llvm::Expected<CompiledProgram> compiled =
      compilation.options.skipsCompiler ? CompiledProgram() : compile(program, compilation);
  if (!compiled) {
    CheckResult refused = resultOf(compiled.takeError());
    if (!isFailure(refused.verdict))
      return refused;
    // A faulty program is no evidence against a compiler.
    compilation.progress.enter(Stage::Reference);
    reference::Outcome alone = reference::run(program, settings);
    return alone.status == Status::Undefined ? judge(alone, false) : refused;
  }

  std::optional<DeviceUnderTest> underTest;
  if (device && !compilation.options.skipsCompiler) {
    settings.device = &underTest.emplace(*device, *compiled, compilation, hooks);
    underTest->evidence = evidence;
  }
  compilation.progress.enter(Stage::Reference);
  reference::Outcome outcome = reference::run(program, settings);
  if (evidence)
    evidence->afterRun(outcome);
  CheckResult result = underTest && outcome.status == Status::Stopped
                           ? underTest->stopped
                           : judge(outcome, underTest.has_value());
  if (compilation.options.returnsBinaries)
    result.evidence[evidence::kBinaries] = compiled->printBinaries();
  return result;
}

} // namespace

runtime::DeviceInfo referenceDeviceInfo() {
  return {"reference", "vksmith's CPU reference", runtime::DeviceKind::Cpu, {}};
}

llvm::Expected<std::unique_ptr<runtime::Device>> openForChecks(const DeviceAddress &address) {
  if (address.isReference())
    return nullptr;
  address.selectDriver();
  // No kernel comes twice.
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
  setenv("__GL_SHADER_DISK_CACHE", "0", 0);
  auto opened = runtime::Device::open({.selector = address.selector});
  if (!opened)
    return llvm::createStringError(opened.error().message);
  return std::move(*opened);
}

Checker::Checker(runtime::Device *device, Progress &progress, Hooks hooks)
    : device(device), progress(progress), hooks(std::move(hooks)) {}
Checker::~Checker() = default;

CheckResult Checker::check(StringRef name, StringRef text, const CheckOptions &options) {
  // A context keeps every constant it has seen.
  constexpr size_t kBytesPerContext = size_t{4} << 20;
  progress.enter(Stage::Load);
  bytesSinceRenewal += text.size();
  if (!context || bytesSinceRenewal > kBytesPerContext) {
    context = createContext();
    bytesSinceRenewal = 0;
  }
  llvm::Expected<OwningOpRef<ModuleOp>> program = loadProgram(*context, name, text);
  if (!program)
    return resultOf(program.takeError());
  if (llvm::Error error = requireMain(**program, name))
    return resultOf(std::move(error));

  Compilation compilation{options, device ? device->info().target : referenceDeviceInfo().target,
                          progress};
  compilation.observer = hooks.observer;
  if (!options.gathersEvidence)
    return checkProgram(**program, device, compilation, hooks, nullptr);
  Evidence evidence(**program, compilation);
  compilation.observer = &evidence;
  CheckResult result = checkProgram(**program, device, compilation, hooks, &evidence);
  result.evidence = std::move(evidence.texts);
  return result;
}

} // namespace vksmith::check
