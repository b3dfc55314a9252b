// Tells whether IR has changed.
#pragma once

#include "mlir/IR/Operation.h"

namespace vksmith::transform {

/// The same for a copy, in the same context. Locations do not count. The IR may be invalid.
llvm::hash_code fingerprintOf(mlir::Operation *root);

/// Much quicker, but only for the very same ops.
uint64_t identityOf(mlir::Operation *root);

} // namespace vksmith::transform
