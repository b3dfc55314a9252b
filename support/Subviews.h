// Which dimensions a rank-reducing memref.subview drops.
#pragma once

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace vksmith {

/// SubViewOp::getDroppedDims takes each step to be 1, and crashes where no dimension then fits.
/// Among dimensions that look alike, this too drops the first.
inline llvm::SmallBitVector droppedDimsOf(mlir::memref::SubViewOp op) {
  mlir::MemRefType reduced = op.getType();
  mlir::MemRefType full = mlir::memref::SubViewOp::inferResultType(
      op.getSourceType(), op.getStaticOffsets(), op.getStaticSizes(), op.getStaticStrides());
  llvm::SmallVector<int64_t> fullStrides = full.getStridesAndOffset().first,
                             keptStrides = reduced.getStridesAndOffset().first;
  llvm::SmallBitVector dropped;
  // Where no choice explains the strides, the sizes alone decide.
  for (bool heedsStrides : {true, false}) {
    dropped = llvm::SmallBitVector(full.getRank());
    int64_t kept = reduced.getRank();
    for (int64_t axis : llvm::reverse(llvm::seq(full.getRank()))) {
      bool fits = kept != 0 && reduced.getDimSize(kept - 1) == 1 &&
                  (!heedsStrides || keptStrides[kept - 1] == fullStrides[axis]);
      if (full.getDimSize(axis) == 1 && !fits)
        dropped.set(axis);
      else if (kept-- == 0 || reduced.getDimSize(kept) != full.getDimSize(axis))
        kept = -1;
      if (kept < 0)
        break;
    }
    if (kept == 0)
      break;
  }
  return dropped;
}

} // namespace vksmith
