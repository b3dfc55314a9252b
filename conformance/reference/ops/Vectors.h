// What the vector and affine families share.
#pragma once

#include "conformance/reference/ops/Layout.h"

namespace vksmith::reference {

/// Of one or more registers, in any order.
Reg emitCombine(Translator &t, const Combiner &combiner, ArrayRef<Reg> values);
/// Unsupported if `name` is no operator for `type`.
Combiner combinerNamed(Translator &t, StringRef name, Scalar type, uint8_t fastMath = 0);

/// The op, if the body is just one commutative op of its two arguments.
Operation *onlyOperatorIn(Translator &t, Region &body);

/// A vector whose first element is at `indices`, along the last dimensions of the memref. Or one
/// element of a memref of vectors.
Regs loadVector(Translator &t, Value memref, ArrayRef<Reg> indices, ArrayRef<int64_t> shape);
void storeVector(Translator &t, Value memref, ArrayRef<Reg> indices, Value vector);
/// The same place, in a view of rank one of a contiguous memref.
ElementAccess flattened(Translator &t, ElementAccess access);

Regs evaluateMap(Translator &t, AffineMap map, ValueRange operands);

} // namespace vksmith::reference
