// The part of a made-up @main that calls one plain function and prints what comes of it.
#pragma once

#include "conformance/input/SyntheticBuffer.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace vksmith::input {

/// The arguments of one call.
struct InputSet {
  /// The elements of each. A memref has those of its whole allocation.
  llvm::SmallVector<mlir::DenseElementsAttr> arguments;
  DynamicParts dynamicParts;

  bool operator==(const InputSet &) const = default;
};

inline bool takesBuffers(mlir::func::FuncOp function) {
  return llvm::any_of(function.getArgumentTypes(), llvm::IsaPred<mlir::MemRefType>);
}

/// At the end of @main: one loop over tables of inputs, or for memrefs a call for each set.
void appendCalls(mlir::func::FuncOp callee, llvm::ArrayRef<InputSet> sets,
                 mlir::SymbolTable &symbols);

} // namespace vksmith::input
