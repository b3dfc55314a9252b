// The host's vector accesses that upstream's lowering to LLVM gets wrong or refuses.
#include "lowering/device/Vectors.h"
#include "lowering/host/HostEmitter.h"

namespace vksmith::lowering {
namespace {

/// LLVM packs a vector of i1 into bits, where a memref gives each a byte. Above rank one, upstream
/// is sure to lower only transfers.
bool needsSplitting(Operation *op) {
  if (!isa<vector::LoadOp, vector::StoreOp, vector::MaskedLoadOp, vector::MaskedStoreOp,
           vector::ExpandLoadOp, vector::CompressStoreOp, vector::GatherOp, vector::ScatterOp,
           vector::TransferReadOp, vector::TransferWriteOp>(op))
    return false;
  MemRefType memory;
  int64_t rank = 0;
  for (Type type : llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes())) {
    if (auto memref = dyn_cast<MemRefType>(type))
      memory = memref;
    if (auto vector = dyn_cast<VectorType>(type)) {
      if (vector.isScalable())
        return false;
      rank = std::max(rank, vector.getRank());
    }
  }
  if (!memory || isa<VectorType>(memory.getElementType()))
    return false;
  return memory.getElementType().isInteger(1) || (rank > 1 && !isa<VectorTransferOpInterface>(op));
}

Values elementsOf(Emitter &emit, Value value) {
  if (!isa<VectorType>(value.getType()))
    return {value};
  Values elements;
  forEachPosition(shapeOf(value), [&](const Position &position) {
    elements.push_back(emit.create<vector::ExtractOp>(value, position));
  });
  return elements;
}

Expansion splitAccess(Operation *op, Emitter &emit) {
  if (!needsSplitting(op))
    return std::nullopt;
  SmallVector<Values> operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return elementsOf(emit, operand); });
  SmallVector<ValueRange> parts(operands.begin(), operands.end());
  SplitResults results = splitVectorAccess({op, emit, parts}).value_or(SplitResults());
  if (results.empty())
    return Values();
  return expandTo(emit.create<vector::FromElementsOp>(op->getResult(0).getType(), results[0]));
}

} // namespace

LogicalResult splitHostAccesses(ModuleOp program) {
  expandOps(program, splitAccess);
  return success();
}

} // namespace vksmith::lowering
