#include "conformance/transform/PatternWatcher.h"

#include "conformance/transform/Fingerprint.h"

#include "mlir/Rewrite/PatternApplicator.h"
#include "llvm/ADT/SmallString.h"

namespace vksmith::transform {

using namespace mlir;

std::string patternName(StringRef debugName, StringRef op, StringRef pass) {
  if (debugName.empty() || debugName.ends_with("FnPattern"))
    return (op + (pass == "canonicalize" ? "::canonicalize" : "::rewrite")).str();
  std::string name = debugName.str();
  for (StringRef noise : {"(anonymous namespace)::", "{anonymous}::", "mlir::"})
    for (size_t at = 0; (at = name.find(noise, at)) != std::string::npos;)
      name.erase(at, noise.size());
  return name;
}

PatternWatcher::PatternWatcher(MLIRContext &context, Progress &progress)
    : context(context), progress(progress), pass(progress.pass.str()) {
  context.registerActionHandler(
      [this](function_ref<void()> apply, const tracing::Action &action) { handle(apply, action); });
}

void PatternWatcher::handle(function_ref<void()> apply, const tracing::Action &action) {
  const auto *applying = dyn_cast<ApplyPatternAction>(&action);
  if (!applying) {
    apply();
    return;
  }
  auto *op = cast<Operation *>(action.getContextIRUnits()[0]);
  // The op may be gone afterwards, but not its name or its function.
  StringRef opName = op->getName().getStringRef();
  Operation *scope = onFired ? op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>() : nullptr;
  SmallString<128> description;
  llvm::raw_svector_ostream stream(description);
  applying->print(stream);
  std::string name = patternName(description.str().split("pattern: ").second, opName, pass);
  if (beforeAttempt)
    beforeAttempt();
  uint64_t before = scope ? identityOf(scope) : 0;

  std::string outer = progress.pattern.str();
  progress.pattern.set(name);
  apply();
  progress.pattern.set(outer);
  if (scope && identityOf(scope) != before)
    onFired(name, opName);
}

} // namespace vksmith::transform
