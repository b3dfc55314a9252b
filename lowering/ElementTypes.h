// Between MLIR's scalar types and the table of target/ElementType.h.
#pragma once

#include "target/ElementType.h"

#include "mlir/IR/BuiltinTypes.h"

namespace vksmith::lowering {

/// Empty for a type that the table lacks, such as i7, si32 or a vector, and for no type.
std::optional<ElementType> elementTypeOf(mlir::Type type);

mlir::Type mlirTypeOf(ElementType type, mlir::MLIRContext *context);

/// Empty unless it is one of kSmallFloatTable.
std::optional<ElementType> smallFloatOf(mlir::Type type);

/// An integer of at most 64 bits that the table lacks, such as i4 or si8.
bool isOddInteger(mlir::Type type);

/// Of a float type that either table has.
FloatFormat formatOf(mlir::Type type);

/// Narrower than f32, in which all but its basic arithmetic is computed.
bool isNarrowFloat(mlir::Type type);

} // namespace vksmith::lowering
