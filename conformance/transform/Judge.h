// Holds what a step made against the program that it was given.
#pragma once

#include "conformance/reference/Refinement.h"
#include "conformance/verdict/Progress.h"

#include "mlir/IR/BuiltinOps.h"

namespace vksmith::transform {

struct Judgement {
  /// Pass, Mismatch, InvalidIr, or Unsupported if the reference cannot tell.
  CheckResult result;
  /// Of a program that passed.
  reference::Behaviour behaviour = {};
};

/// Concludes InvalidIr.
llvm::Error requireValid(mlir::ModuleOp program);

struct Judge {
  Judgement operator()(mlir::ModuleOp rewritten) const;

  const reference::Behaviour &source;
  reference::ObservingOptions options;
  Progress &progress;
};

} // namespace vksmith::transform
