// A memref as numbers, and the ops that only change those numbers.
#pragma once

#include "lowering/Rewriting.h"

namespace vksmith::lowering {

/// All are i32 and count elements.
struct View {
  Expr origin; ///< Which allocation, by number.
  Expr base;   ///< Where the aligned pointer lies in it.
  Expr offset;
  Exprs sizes, strides;

  static size_t partCount(MemRefType type) { return 3 + 2 * type.getRank(); }
  /// The view of an operand. Whatever its type fixes is a constant.
  static View of(const Split &split, Value memref);
  /// A view of all of an allocation. What the type leaves open is 0.
  static View whole(Emitter &emit, int64_t origin, MemRefType type);

  Values parts() const;
  Expr address(const Split &split, ValueRange indices) const;
};

/// Empty for an op that is no view op.
std::optional<SplitResults> splitViewOp(const Split &split);

} // namespace vksmith::lowering
