#pragma once

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

namespace vksmith::lowering {

/// Nests each run of many hundred branches and loops in groups, so that no block has many
/// dominators.
void groupLongRuns(mlir::spirv::ModuleOp module);

} // namespace vksmith::lowering
