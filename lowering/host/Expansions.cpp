// The host ops that upstream's lowering to LLVM gets wrong or refuses.
#include "lowering/device/Vectors.h"
#include "lowering/host/HostEmitter.h"
#include "lowering/types/Types.h"
#include "support/AnyOp.h"

namespace vksmith::lowering {
namespace {

/// LLVM packs the bits of a vector's elements, where a memref gives each whole bytes. Above rank
/// one, upstream is sure to lower only transfers.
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
  return isPackedInVectors(memory.getElementType()) ||
         (rank > 1 && !isa<VectorTransferOpInterface>(op));
}

/// Small floats are emulated one by one, and upstream lowers no scan.
bool computesOnlyAsScalars(Operation *op) {
  auto isVectorOfSmallFloats = [](Type type) {
    return isa<VectorType>(type) && smallFloatOf(getElementTypeOrSelf(type));
  };
  bool computes = isa<vector::ReductionOp, vector::MultiDimReductionOp, vector::ContractionOp,
                      vector::OuterProductOp, vector::FMAOp>(op) ||
                  (isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) &&
                   !isa<arith::ConstantOp, arith::SelectOp, arith::BitcastOp>(op));
  bool scalesVector = isa<arith::ScalingExtFOp, arith::ScalingTruncFOp>(op) &&
                      isa<VectorType>(op->getResult(0).getType());
  return isa<vector::ScanOp>(op) || scalesVector ||
         (computes && (llvm::any_of(op->getOperandTypes(), isVectorOfSmallFloats) ||
                       llvm::any_of(op->getResultTypes(), isVectorOfSmallFloats)));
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

Expansion splitOp(Operation *op, Emitter &emit) {
  SmallVector<Values> operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return elementsOf(emit, operand); });
  SmallVector<ValueRange> parts(operands.begin(), operands.end());
  Values results;
  for (auto [type, elements] : llvm::zip(op->getResultTypes(), splitIntoScalars({op, emit, parts})))
    results.push_back(isa<VectorType>(type) ? emit.create<vector::FromElementsOp>(type, elements)
                                            : elements[0]);
  return results;
}

/// Upstream's own lowering comes after that of scf, which cannot add blocks to a scope.
Values inlineScope(memref::AllocaScopeOp op, Emitter &emit) {
  Value stack = emit.create<LLVM::StackSaveOp>(emit.builder.getType<LLVM::LLVMPointerType>());
  Values results = emit.inlineCopy(op.getBodyRegion().front(), {});
  emit.create<LLVM::StackRestoreOp>(stack);
  return results;
}

Expansion expandHostOp(Operation *op, Emitter &emit) {
  if (needsSplitting(op) || computesOnlyAsScalars(op))
    return splitOp(op, emit);
  if (auto mask = dyn_cast<vector::MaskOp>(op);
      mask && mask.getMaskableOp() && computesOnlyAsScalars(mask.getMaskableOp()))
    return unwrapMask(op, emit);
  if (auto scope = dyn_cast<memref::AllocaScopeOp>(op))
    return inlineScope(scope, emit);
  // A kernel may take one that it never uses, and a launch refuses an index that does not fit.
  if (isa<ub::PoisonOp>(op) && op->getResult(0).getType().isIndex())
    return expandTo(emit.index(0));
  if (isa<math::IsInfOp, math::IsNormalOp>(op) && shapeOf(op->getResult(0)).size() <= 1)
    return expandTo(
        emit.create<LLVM::IsFPClass>(op->getResult(0).getType(), op->getOperand(0),
                                     isa<math::IsInfOp>(op) ? llvm::fcInf : llvm::fcNormal));
  return std::nullopt;
}

} // namespace

LogicalResult expandHostOps(ModuleOp program) {
  // Otherwise upstream's layout is ours, and libraries may be handed such memrefs.
  if ((containsOp<vector::TypeCastOp>(program) || hasMemRefOfPaddedVectors(program)) &&
      failed(flattenMemRefsOfVectors(program)))
    return failure();
  expandOps(program, expandHostOp);
  emulateSmallFloats(program);
  return success();
}

} // namespace vksmith::lowering
