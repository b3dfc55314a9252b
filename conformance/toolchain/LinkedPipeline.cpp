#include "conformance/toolchain/LinkedPipeline.h"

#include "conformance/input/Parsing.h"
#include "conformance/toolchain/Compile.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/ScopeExit.h"

namespace vksmith::toolchain {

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

} // namespace

llvm::Error LinkedPipeline::lower(ModuleOp program, const Compilation &compilation) const {
  llvm::Expected<std::set<std::string>> optionalPasses =
      optionalPassesOf(program, compilation.options);
  if (!optionalPasses)
    return optionalPasses.takeError();
  MLIRContext *context = program.getContext();
  PassManager passes(context);
  passes.addInstrumentation(std::make_unique<PassTracker>(compilation));
  addPasses(passes, {compilation.target(), *optionalPasses, compilation.allowPushConstants,
                     compilation.workarounds(), compilation.subgroups(),
                     compilation.options.assumptions.subgroupSize});
  // Naming each pattern takes time, which is worth it where crashes are expected.
  if (!traits().isTrusted || compilation.observer)
    context->registerActionHandler([&](function_ref<void()> apply, const tracing::Action &action) {
      trackPattern(compilation, apply, action);
    });
  llvm::scope_exit stopTracking([&] { context->registerActionHandler(nullptr); });

  input::FirstError error(context);
  if (succeeded(passes.run(program)))
    return llvm::Error::success();
  Failure failure = error.failure;
  // A pattern may print an error and decline, while the pass goes on to leave something invalid.
  if (input::FirstError invalid(context); !traits().isTrusted && failed(verify(program)))
    failure = invalid.failure;
  failure.stage = Stage::Compile;
  failure.pass = compilation.progress.pass.str();
  bool gaveUp = error.isStatedRefusal || isRefusal(program, failure);
  if (failure.detail.empty()) {
    failure.reason = Reason::PassFailed;
    failure.detail = failure.pass;
  }
  return conclude({gaveUp ? Verdict::Unsupported : Verdict::InvalidSpirv, failure});
}

Culprit LinkedPipeline::findCulprit(const Clues &clues) const {
  Culprit culprit{clues.failure.pass.empty() ? clues.neededPass : clues.failure.pass,
                  clues.failure.pattern};
  // A wrong result shows long after the pass that gave the suspect op its meaning.
  const auto converted = llvm::find_if(clues.replacements, [&](const Replacement &replacement) {
    return culprit.pass.empty()
               ? !llvm::is_contained(lowering::optional_pass::kAll, replacement.pass)
               : replacement.pass == culprit.pass;
  });
  if (converted != clues.replacements.end() && culprit.pattern.empty())
    return {converted->pass, converted->pattern};
  return culprit;
}

} // namespace vksmith::toolchain
