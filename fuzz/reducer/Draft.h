// A copy of the program under edit, and the removal of the code that the edits leave dead.
#pragma once

#include "fuzz/reducer/KnownValues.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/SetVector.h"

namespace vksmith::reducer {

// Nearly every name in this library is MLIR's.
using namespace mlir;

/// Whether `op` itself, its regions aside, does more than compute its results.
bool hasOwnEffect(Operation *op);

/// The operands that a block argument, or a result of structured control flow, takes its value
/// from. The initial value comes first. Empty for any other value.
SmallVector<OpOperand *> sourcesOf(Value value);

/// Edits erase nothing, so that any run of them can be applied together. They reroute uses and
/// call `drop`, and `sweep` then removes what is no longer needed.
class Draft {
public:
  /// `known` is about `original`, and serves all its drafts.
  Draft(ModuleOp original, KnownValues &known);

  ModuleOp module() const { return *copy; }
  Operation *copyOf(Operation *original) const { return copies.lookup(original); }
  /// The one value that it had before any edit. Null if unknown. Not to be asked after `sweep`.
  TypedAttr knownValueOf(Value value);

  /// Lets `op` and all inside it go, effects and all, unless a result is still needed.
  void drop(Operation *op);
  void drop(Value value) { unusedValues.remove(value); }
  void sweep();

  /// What was dead before any edit stays until it is dropped, since it may cause the failure.
  ArrayRef<Operation *> alreadyDeadOps() const { return unusedOps.getArrayRef(); }
  ArrayRef<Value> alreadyDeadValues() const { return unusedValues.getArrayRef(); }

private:
  class Liveness;

  KnownValues &known;
  IRMapping copies;
  /// Filled on demand, since few steps ask.
  DenseMap<Value, Value> originals;
  OwningOpRef<ModuleOp> copy;
  bool isSwept = false;
  DenseSet<Operation *> dropped;
  SetVector<Operation *> unusedOps;
  SetVector<Value> unusedValues;
};

} // namespace vksmith::reducer
