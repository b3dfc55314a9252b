// llvm::any_of, for nested ops.
#pragma once

#include "mlir/IR/Operation.h"

namespace vksmith {

/// Whether `holds` is true of `root`, or of an op inside it.
inline bool anyOpIn(mlir::Operation *root, llvm::function_ref<bool(mlir::Operation *)> holds) {
  auto visit = [&](mlir::Operation *op) {
    return holds(op) ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
  };
  return root->walk(visit).wasInterrupted();
}

template <typename... Ops>
bool containsOp(mlir::Operation *root) {
  return anyOpIn(root, [](mlir::Operation *op) { return llvm::isa<Ops...>(op); });
}

} // namespace vksmith
