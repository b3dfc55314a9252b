// Sees patterns apply, through MLIR's action handler.
#pragma once

#include "conformance/verdict/Progress.h"

#include "mlir/IR/Operation.h"

namespace vksmith::transform {

/// MLIR gives no name to a pattern that is a plain function, such as an op's `canonicalize`.
std::string patternName(llvm::StringRef debugName, llvm::StringRef op, llvm::StringRef pass);

class PatternWatcher {
public:
  /// While it lives, `progress` has the pattern that is being tried.
  PatternWatcher(mlir::MLIRContext &context, Progress &progress);
  ~PatternWatcher() { context.registerActionHandler(nullptr); }
  PatternWatcher(const PatternWatcher &) = delete;
  PatternWatcher &operator=(const PatternWatcher &) = delete;

  std::function<void()> beforeAttempt = {};
  /// MLIR does not say whether a pattern matched, so this costs a look at the IR for each attempt.
  std::function<void(const std::string &pattern, llvm::StringRef op)> onFired = {};

private:
  void handle(llvm::function_ref<void()> apply, const mlir::tracing::Action &action);

  mlir::MLIRContext &context;
  Progress &progress;
  std::string pass;
};

} // namespace vksmith::transform
