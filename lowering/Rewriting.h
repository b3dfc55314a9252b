// The two ways in which the device passes walk a kernel. Neither runs MLIR's folders, which
// take an index to be 64 bits wide.
#pragma once

#include "lowering/Emitter.h"

#include "mlir/Transforms/DialectConversion.h"

namespace vksmith::lowering {

/// What takes an op's place: its new results, or nothing if the op stays.
using Expansion = std::optional<Values>;

inline Expansion expandTo(Value result) { return Values{result}; }

/// Offers `expand` every op under `root`, and every op that it creates.
void expandOps(Operation *root, function_ref<Expansion(Operation *, Emitter &)> expand);

/// Keeps `expandOps` from offering this op again, for expansions that wrap the op they replace.
Expr markFinal(Expr result);
void clearFinalMarks(Operation *root);

/// One op in a conversion that splits values into parts.
struct Split {
  Operation *op;
  Emitter &emit;
  ArrayRef<ValueRange> operandParts;

  /// The parts of one of the op's operands.
  ValueRange operator[](Value operand) const;
};

/// The parts of each result.
using SplitResults = SmallVector<Values>;

/// Replaces each op that `isSplit` picks; by default, each with a type that `types` changes. Values
/// pass through scf ops by themselves.
LogicalResult splitValues(Operation *root, const TypeConverter &types,
                          function_ref<SplitResults(const Split &)> rewrite,
                          function_ref<bool(Operation *)> isSplit = nullptr);

} // namespace vksmith::lowering
