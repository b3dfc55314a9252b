#include "conformance/check/Compiler.h"

#include "conformance/check/Program.h"
#include "conformance/check/Validator.h"
#include "lowering/device/Modules.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/ScopeExit.h"

namespace vksmith::check {

using namespace mlir;

namespace {

class PassTracker : public PassInstrumentation {
public:
  explicit PassTracker(const Compilation &compilation) : compilation(compilation) {}

  void runBeforePass(Pass *pass, Operation *op) override {
    if (pass->getArgument().empty())
      return;
    compilation.progress.pass.set(pass->getArgument());
    if (compilation.observer)
      compilation.observer->beforePass(pass->getArgument(), op);
  }
  void runAfterPassFailed(Pass *pass, Operation *op) override { runAfterPass(pass, op); }
  void runAfterPass(Pass *pass, Operation *op) override {
    if (compilation.observer && !pass->getArgument().empty())
      compilation.observer->afterPass(pass->getArgument(), op);
  }

private:
  const Compilation &compilation;
};

void trackPattern(const Compilation &compilation, function_ref<void()> apply,
                  const tracing::Action &action) {
  const auto *applying = dyn_cast<ApplyPatternAction>(&action);
  if (!applying) {
    apply();
    return;
  }
  std::string description, outer = compilation.progress.pattern.str();
  llvm::raw_string_ostream stream(description);
  applying->print(stream);
  StringRef name = StringRef(description).split("pattern: ").second;
  compilation.progress.pattern.set(name);
  if (compilation.observer)
    compilation.observer->beforePattern(name, cast<Operation *>(action.getContextIRUnits()[0]));
  apply();
  compilation.progress.pattern.set(outer);
}

/// A pass that gives up leaves valid IR behind. One that leaves IR which MLIR's own verifier or
/// serializer rejects is at fault.
bool isStockRefusal(ModuleOp module, StringRef message, StringRef pass) {
  if (pass == "serialize-spirv")
    return message.contains("unhandled") || message.contains("unsupported") ||
           message.contains("unimplemented");
  return succeeded(verify(module));
}

llvm::Error runPipeline(ModuleOp module, const Compilation &compilation) {
  llvm::Expected<std::set<std::string>> optionalPasses =
      optionalPassesOf(module, compilation.options);
  if (!optionalPasses)
    return optionalPasses.takeError();
  MLIRContext *context = module.getContext();
  bool isStock = compilation.options.stockPipeline;
  PassManager passes(context);
  // mlir-opt verifies after each pass, so for stock that is part of what is tested.
  passes.enableVerifier(isStock);
  passes.addInstrumentation(std::make_unique<PassTracker>(compilation));
  (isStock ? lowering::addStockPipeline : lowering::addDevicePipeline)(
      passes, {compilation.target(), *optionalPasses, compilation.allowPushConstants});
  if (isStock || compilation.observer)
    context->registerActionHandler([&](function_ref<void()> apply, const tracing::Action &action) {
      trackPattern(compilation, apply, action);
    });
  llvm::scope_exit stopTracking([&] { context->registerActionHandler(nullptr); });

  FirstError error(context);
  if (succeeded(passes.run(module)))
    return llvm::Error::success();
  std::string pass = compilation.progress.pass.str();
  bool isRefusal = error.message().empty() ||
                   (isStock ? isStockRefusal(module, error.message(), pass)
                            : !StringRef(error.message()).contains("failed to legalize"));
  return llvm::make_error<Concluded>(
      CheckResult{isRefusal ? Verdict::Unsupported : Verdict::InvalidSpirv,
                  error.message().empty() ? "the pass " + pass + " failed" : error.message(),
                  Stage::Compile, pass});
}

llvm::Expected<OwningOpRef<ModuleOp>> lowerOrReuse(ModuleOp program,
                                                   const Compilation &compilation) {
  const CheckOptions &options = compilation.options;
  if (!options.binaries.empty())
    return parseProgram(*program.getContext(), "binaries.mlir", options.binaries);
  OwningOpRef<ModuleOp> copy = program.clone();
  if (llvm::Error error =
          (options.compilerCommand.empty() ? runPipeline : compileWithCommand)(*copy, compilation))
    return error;
  return copy;
}

} // namespace

std::string CompiledProgram::printBinaries() const {
  std::string text = "module {\n";
  for (const CompiledKernel &kernel : llvm::make_second_range(kernels))
    text += printed(kernel.binary) + "\n";
  return text + "}\n";
}

Target Compilation::target() const { return options.targetFor(deviceTarget); }

llvm::Expected<std::set<std::string>> optionalPassesOf(ModuleOp program,
                                                       const CheckOptions &options) {
  std::set<std::string> passes = options.optionalPasses;
  auto asked = program->getAttrOfType<ArrayAttr>(lowering::optional_pass::kAttribute);
  for (Attribute entry : asked ? asked.getValue() : ArrayRef<Attribute>()) {
    auto name = dyn_cast<StringAttr>(entry);
    if (!name || !llvm::is_contained(lowering::optional_pass::kAll, name.getValue()))
      return conclude(Verdict::BadInput, llvm::formatv("{0}: unknown optional pass {1}",
                                                       placeOf(program.getLoc()), entry));
    passes.insert(name.str());
  }
  return passes;
}

llvm::Expected<CompiledProgram> compile(ModuleOp program, const Compilation &compilation) {
  compilation.progress.enter(Stage::Compile);
  CompiledProgram compiled;
  if (llvm::Error error = lowerOrReuse(program, compilation).moveInto(compiled.module))
    return error;

  compilation.progress.enter(Stage::Validate);
  for (auto binary : compiled.module->getOps<gpu::BinaryOp>()) {
    std::vector<uint32_t> words = lowering::wordsOf(lowering::spirvOf(binary));
    if (compilation.observer)
      compilation.observer->beforeValidation(words);
    if (llvm::Error error =
            validate(words, compilation.deviceTarget, compilation.options.validatorPath))
      return error;
    // A binary that the program brought along has no kernel for the reference to run.
    if (auto source = binary->getAttrOfType<SymbolRefAttr>(lowering::attr::kSource))
      compiled.kernels[source] = {
          std::move(words), source.getLeafReference().str(),
          lowering::decodeTarget(binary->getAttr(lowering::attr::kTarget)).value_or(Target()),
          binary};
  }
  return compiled;
}

} // namespace vksmith::check
