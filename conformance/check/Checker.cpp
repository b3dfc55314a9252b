#include "conformance/check/Checker.h"

#include "conformance/check/EvidenceRecorder.h"
#include "conformance/check/Judgement.h"
#include "conformance/check/Marshal.h"
#include "conformance/check/Outline.h"
#include "conformance/drivers/DeviceAddress.h"
#include "conformance/input/Parsing.h"
#include "conformance/toolchain/Finishing.h"
#include "conformance/toolchain/Subject.h"
#include "conformance/toolchain/Validator.h"
#include "conformance/transform/Transformer.h"
#include "conformance/verdict/SpirvCoverage.h"
#include "lowering/forms/Inventory.h"
#include "runtime/Reflection.h"
#include "support/Debug.h"
#include "target/Subgroups.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/ADT/StringExtras.h"

namespace vksmith::check {

using namespace mlir;
using toolchain::Compilation;
using toolchain::CompiledKernel;
using toolchain::CompiledProgram;
using Ended = reference::Outcome::Status;

namespace {

/// One program on its way. The reference walks it, and hands each launch to the executor.
class Check : public reference::Device {
public:
  Check(const OutlinedProgram &outlined, const Request &request, Compilation compilation,
        executor::Executor *executor, runtime::Device *builder)
      : outlined(outlined), program(*outlined.copy), request(request),
        compilation(std::move(compilation)), executor(executor), builder(builder),
        toolchain(toolchain::toolchainFor(request.options)) {}

  CheckResult run(const Hooks &hooks) {
    if (request.wantsEvidence())
      compilation.observer = &recorder.emplace(program, *toolchain, compilation, evidence);
    if (request.extra == Extra::EvidenceAndPassInputs)
      compilation.passInputs = &evidence.passInputs;
    std::vector<ExportedBuffer> exports;
    reference::Options settings =
        referenceOptionsFor(request.options, compilation.progress, exports);
    settings.sampledBlocks = request.options.sampledBlocks;
    if (request.route == Route::EvaluatorAgainstWideIndex)
      settings.indexWidth = 64;
    settings.onOperand = hooks.onOperand;
    settings.countsOps = request.extra == Extra::ExecutedOps;
    settings.promises.subgroupSize = compilation.device.target.subgroupSize;
    llvm::Error error = compile();
    compilation.progress.enter(Stage::Reference);
    CheckResult result =
        error ? judgeUncompiled(resultOf(std::move(error)), settings) : judgeCompiled(settings);
    result.exports = std::move(exports);
    if (recorder)
      result.evidence = std::move(evidence);
    return result;
  }

private:
  llvm::Error compile() {
    if (request.route == Route::ReferenceOnly)
      return llvm::Error::success();
    bool reuses = request.sharedBinaries && !request.sharedBinaries->empty();
    return (reuses ? reuse(*program.getContext(), *request.sharedBinaries, compilation)
                   : toolchain::compile(program, compilation))
        .moveInto(compiled);
  }

  llvm::Error build(const reference::Launch &launch) {
    const CompiledKernel &kernel = kernelOf(launch);
    llvm::Error error = executor::build(
        *builder, {kernel.spirv, kernel.entryPoint, launch.grid, launch.block, {}, {}},
        compilation.progress);
    compilation.progress.enter(Stage::Reference);
    return error ? stop(std::move(error), launch) : std::move(error);
  }

  /// What it could have had is there too, with a count of 0.
  void countInstructions(std::map<std::string, uint64_t> &executed) const {
    for (const std::string &name : forms::usableInstructions(compilation.target()))
      executed[spirvKeyOf(name)] = 0;
    for (const CompiledKernel &kernel : llvm::make_second_range(compiled.kernels))
      for (const auto &[name, count] : forms::countInstructions(kernel.spirv))
        executed[spirvKeyOf(name)] += count;
  }

  /// A faulty program is no evidence against a compiler.
  CheckResult judgeUncompiled(CheckResult refused, const reference::Options &settings) const {
    if (!isFailure(refused.verdict))
      return refused;
    reference::Outcome alone = reference::run(outlined.written, settings);
    CheckResult own = judge(alone, false);
    return own.verdict == Verdict::Undefined ? own : refused;
  }

  CheckResult judgeCompiled(reference::Options settings) {
    settings.device = executor ? this : nullptr;
    if (builder)
      settings.beforeLaunch = std::bind_front(&Check::build, this);
    reference::Outcome outcome = reference::run(outlined.written, settings, outlined.launches);
    if (recorder)
      recorder->afterRun(outcome);
    CheckResult result =
        outcome.status == Ended::Stopped ? stopped : judge(outcome, executor != nullptr);
    // Nothing is compared, so it does not matter what the specifications leave open.
    if (builder && outcome.status == Ended::Finished && outcome.launches != 0)
      result = {.remark = "the driver compiled it; nothing ran", .executed = outcome.executed};
    if (result.verdict == Verdict::Pass && settings.countsOps)
      countInstructions(result.executed);
    if (result.verdict == Verdict::Mismatch && settings.countsOps)
      for (const std::string &rule : llvm::cantFail(toolchain::formsOf(program, request.options)))
        result.executed[formKeyOf(rule)] = 1;
    if (request.sharedBinaries && request.sharedBinaries->empty())
      result.binaries = compiled.printBinaries();
    return result;
  }

  llvm::Expected<reference::Promises> prepare(const reference::Launch &launch) override {
    const CompiledKernel &kernel = kernelOf(launch);
    runtime::Result<runtime::ShaderInfo> shader = runtime::reflect(kernel.spirv, kernel.entryPoint);
    if (!shader)
      return stop(executor::conclude(shader.error()), launch);
    if (usesSubgroups(shader->features) && !hasFixedSubgroupSize(kernel.target, shader->spirvMinor))
      return stop(conclude(Verdict::Unsupported,
                           "the module is SPIR-V 1.6, which lets the subgroup size vary, and the "
                           "device lacks fixed-subgroup-size"),
                  launch);
    // The form that asks for the second float controls leaves them no fast-math flag.
    using enum Feature;
    if (shader->features.has(FloatControls2))
      shader->features = shader->features |
                         (kernel.target.features &
                          FeatureSet{PreserveSpecials16, PreserveSpecials32, PreserveSpecials64});
    reference::Promises promises = toolchain->promises(kernel.target, shader->features);
    promises.fillsSubgroups = hasFullSubgroups(kernel.target, launch.block[0]);
    return promises;
  }

  llvm::Expected<std::vector<reference::Print>> launch(reference::Launch &launch) override {
    const CompiledKernel &kernel = kernelOf(launch);
    std::vector<uint32_t> parameterWords;
    llvm::Expected<runtime::Launch> marshalled =
        marshal(launch, *toolchain, kernel, parameterWords);
    if (!marshalled)
      return stop(marshalled.takeError(), launch);
    if (recorder)
      recorder->beforeLaunch(launch, kernel);
    llvm::Expected<std::vector<runtime::PrintRecord>> records =
        executor->launch(*marshalled, evidence);
    if (!records)
      return stop(records.takeError(), launch);
    compilation.progress.enter(Stage::Reference);
    std::vector<reference::Print> prints;
    llvm::transform(*records, std::back_inserter(prints), toReference);
    return prints;
  }

  const CompiledKernel &kernelOf(const reference::Launch &launch) const {
    const auto *found = compiled.kernels.find(cast<gpu::LaunchFuncOp>(launch.op).getKernel());
    VKSMITH_ASSERT(found != compiled.kernels.end(), "a toolchain compiles each launched kernel");
    return found->second;
  }

  llvm::Error stop(llvm::Error error, const reference::Launch &launch) {
    stopped = resultOf(std::move(error));
    stopped.failure.place = input::placeOf(launch.op->getLoc());
    return llvm::createStringError(stopped.message());
  }

  const OutlinedProgram &outlined;
  /// The outlined copy.
  ModuleOp program;
  const Request &request;
  Compilation compilation;
  executor::Executor *executor;
  /// Under --compile-only, the device that builds each pipeline.
  runtime::Device *builder;
  std::unique_ptr<toolchain::Toolchain> toolchain;

  CompiledProgram compiled;
  Evidence evidence;
  std::optional<EvidenceRecorder> recorder;
  /// Why a launch returned an error.
  CheckResult stopped;
};

transform::Job jobFor(const Request &request, const runtime::Device *device, bool goesOn) {
  bool countsPatterns = request.extra == Extra::ExecutedOpsAndPatterns;
  return {.text = request.text,
          .upcoming = request.upcoming,
          .subgroupSize =
              (device ? device->info() : drivers::referenceDeviceInfo()).target.subgroupSize,
          .goesOn = goesOn,
          .countsOps = countsPatterns || request.extra == Extra::ExecutedOps,
          .countsPatterns = countsPatterns,
          .gathersEvidence = request.wantsEvidence()};
}

CheckResult afterPasses(CheckResult passes, CheckResult compiled) {
  // A pass may rely on the 64 bits of an index, which a device does not have.
  if (compiled.verdict == Verdict::Undefined && !passes.failure.steps.empty()) {
    compiled.verdict = Verdict::Unsupported;
    compiled.failure.detail.insert(0, "after the passes, it is undefined on a device: ");
  }
  if (compiled.verdict == Verdict::Pass && passes.verdict == Verdict::Untouched)
    compiled.remark += "; the passes left it untouched";
  compiled.executed = std::move(passes.executed);
  compiled.failure.steps = std::move(passes.failure.steps);
  return compiled;
}

} // namespace

Checker::Checker(runtime::Device *device, Progress &progress, Hooks hooks)
    : device(device), progress(progress), hooks(std::move(hooks)) {}
Checker::~Checker() = default;

std::unique_ptr<executor::Executor> Checker::executorFor(const Request &request) const {
  if (!device && request.options.spirvTool.empty() && request.route == Route::Driver)
    return nullptr;
  using spirv_eval::Liberties;
  auto evaluator = [&](Liberties liberties) {
    return executor::onSpirvEvaluator(device ? device->info().target : Target(),
                                      request.options.stepBudget, liberties,
                                      request.extra == Extra::EvidenceAndValues);
  };
  switch (request.route) {
  case Route::Driver:
    if (!device)
      return evaluator(Liberties::None);
    return request.options.compilesOnly ? nullptr
                                        : executor::onDevice(*device, progress, hooks.launch);
  case Route::SpirvEvaluator:
  case Route::EvaluatorAgainstWideIndex:
    return evaluator(Liberties::None);
  case Route::EvaluatorLosingSpecials:
    return evaluator(Liberties::LoseSpecials);
  case Route::EvaluatorWithPositiveZeros:
    return evaluator(Liberties::PositiveZeros);
  case Route::EvaluatorWithNegativeZeros:
    return evaluator(Liberties::NegativeZeros);
  case Route::ReferenceOnly:
    return nullptr;
  }
  llvm_unreachable("every route is handled");
}

CheckResult Checker::check(const Request &request) {
  // A context keeps every constant it has seen.
  constexpr size_t kBytesPerContext = size_t{4} << 20;
  progress.enter(Stage::Load);
  bytesSinceRenewal += request.text.size();
  if (!context || bytesSinceRenewal > kBytesPerContext) {
    transformer.reset();
    context = input::createContext();
    transformer = std::make_unique<transform::Transformer>(*context, progress);
    bytesSinceRenewal = 0;
  }
  progress.transformSteps.set("");
  if (request.options.transforms())
    if (llvm::Error error = transformer->configure(request.options))
      return resultOf(std::move(error));
  llvm::Expected<OwningOpRef<ModuleOp>> program =
      input::parseProgram(*context, request.name, request.text);
  if (!program)
    return resultOf(program.takeError());
  if (llvm::Error error = input::requireMain(**program, request.name))
    return resultOf(std::move(error));
  if (!request.options.transforms())
    return compileAndRun(**program, request);

  bool goesOn =
      request.route != Route::ReferenceOnly &&
      (device || !request.options.spirvTool.empty() || !toolchain::needsNoDevice(request.options));
  CheckResult passes = transformer->check(*program, jobFor(request, device, goesOn));
  if (!goesOn || (passes.verdict != Verdict::Pass && passes.verdict != Verdict::Untouched))
    return passes;
  progress.transformSteps.set(llvm::join(passes.failure.steps, "\n"));
  return afterPasses(std::move(passes), compileAndRun(**program, request));
}

/// A form must keep the answer, and spirv-opt has faults of its own, which --spirv-tool looks for.
/// So a driver gets its work only if the evaluator finds that right.
CheckResult Checker::compileAndRun(ModuleOp program, const Request &request) {
  std::optional<std::set<std::string>> rules =
      llvm::expectedToOptional(toolchain::formsOf(program, request.options));
  auto runsOptimizer = [](StringRef rule) { return rule.starts_with("spirv-opt."); };
  if (!rules || std::erase_if(*rules, runsOptimizer) == 0 ||
      request.route == Route::ReferenceOnly || !request.substitute.module.empty())
    return compileAndRunAsAsked(program, request, hooks);
  Request trial{request.name, request.text, request.options.withTool(""), Route::SpirvEvaluator};
  constexpr uint64_t kTrialSteps = 1'000'000;
  trial.options.stepBudget = std::min(trial.options.stepBudget, kTrialSteps);
  if (!request.skipsOptimizer && compileAndRunAsAsked(program, trial, {}).verdict == Verdict::Pass)
    return compileAndRunAsAsked(program, request, hooks);
  Request without = request;
  without.options.spirvForms = rules->empty() ? "none" : llvm::join(*rules, ",");
  CheckResult result = compileAndRunAsAsked(program, without, hooks);
  if (result.verdict == Verdict::Pass)
    result.remark += std::string("; the spirv-opt forms were left out, since ") +
                     (request.skipsOptimizer ? "spirv-opt crashed or hung"
                                             : "the evaluator does not find their result right");
  return result;
}

CheckResult Checker::compileAndRunAsAsked(ModuleOp program, const Request &request,
                                          const Hooks &used) {
  llvm::Expected<OutlinedProgram> outlined = outline(program, used.afterOutlining);
  if (!outlined)
    return resultOf(outlined.takeError());

  Compilation compilation{request.options, device ? device->info() : drivers::referenceDeviceInfo(),
                          progress};
  compilation.observer = used.observer;
  compilation.hiding = request.hiding;
  compilation.substitute = request.substitute;
  bool onlyBuilds = request.options.compilesOnly && request.route == Route::Driver;
  std::unique_ptr<executor::Executor> routed = executorFor(request);
  return Check(*outlined, request, compilation, used.executor ? used.executor : routed.get(),
               onlyBuilds ? device : nullptr)
      .run(used);
}

} // namespace vksmith::check
