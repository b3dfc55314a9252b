// Between MLIR's scalar types and the table of target/ElementType.h.
#pragma once

#include "target/ElementType.h"

#include "mlir/IR/BuiltinTypes.h"

namespace vksmith::lowering {

/// Empty for a type that the table lacks, such as i7, si32 or a vector, and for no type.
std::optional<ElementType> elementTypeOf(mlir::Type type);

mlir::Type mlirTypeOf(ElementType type, mlir::MLIRContext *context);

} // namespace vksmith::lowering
