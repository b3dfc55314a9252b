#include "fuzz/reducer/Vectors.h"

#include "fuzz/reducer/KernelLaunch.h"
#include "fuzz/reducer/Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace vksmith::reducer {
namespace {

/// A lane is built as a tree, so shared operands multiply with the depth.
constexpr unsigned kMaxDepth = 6;
/// Of a longer vector, only the first lanes are tried.
constexpr int64_t kMaxLanesTried = 8;

Value extractLane(OpBuilder &builder, Lane lane) {
  auto type = cast<VectorType>(lane.value.getType());
  return vector::ExtractOp::create(builder, lane.value.getLoc(), lane.value,
                                   delinearize(lane.index, computeStrides(type.getShape())));
}

/// Redoes the op that defines `lane` on that lane alone: as scalars, or spread over `width` lanes.
Value redo(OpBuilder &builder, Lane lane, unsigned depth, std::optional<int64_t> width) {
  Operation *op = lane.value.getDefiningOp();
  auto typeFor = [&](Value value) -> Type {
    Type element = getElementTypeOrSelf(value);
    return width ? VectorType::get(*width, element) : element;
  };
  SmallVector<Value> operands(op->getOperands());
  for (Value &operand : operands) {
    if (!isa<VectorType>(operand.getType()))
      continue;
    operand = buildLane(builder, {operand, lane.index}, depth);
    if (width)
      operand = vector::BroadcastOp::create(builder, op->getLoc(), typeFor(operand), operand);
  }
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  copy->getResult(0).setType(typeFor(lane.value));
  return copy->getResult(0);
}

Value loadLane(vector::LoadOp load, int64_t offset) {
  // In the load's own place, since a later store may change the element.
  OpBuilder builder(load);
  SmallVector<Value> indices(load.getIndices());
  if (offset != 0)
    indices.back() =
        arith::AddIOp::create(builder, load.getLoc(), indices.back(), indexAt(load, offset));
  return memref::LoadOp::create(builder, load.getLoc(), load.getBase(), indices);
}

/// Adds an edit that replaces `value` by what `build` makes in front of its op.
void addReplacement(Edits &edits, Value value, std::function<Value(OpBuilder &)> build) {
  edits.emplace_back([value, build = std::move(build)]() mutable {
    OpBuilder builder(value.getDefiningOp());
    value.replaceAllUsesWith(build(builder));
  });
}

void narrowExtraction(Edits &edits, Value scalar, Lane origin) {
  for (unsigned depth : {kMaxDepth, 1U, 0U})
    addReplacement(edits, scalar,
                   [=](OpBuilder &builder) { return buildLane(builder, origin, depth); });
  // For a fault that needs a vector, of the fewest lanes that SPIR-V has.
  if (isa<VectorType>(origin.value.getType()) && isLanewise(origin.value.getDefiningOp()))
    addReplacement(edits, scalar, [=](OpBuilder &builder) {
      return extractLane(builder, {redo(builder, origin, kMaxDepth, 2)});
    });
}

/// Puts one lane of `source` in the place of `value`, in every lane if that is a vector.
void replaceByLanes(Edits &edits, Value value, Value source) {
  for (int64_t index = 0; index < std::min(laneCountOf(source.getType()), kMaxLanesTried); ++index)
    addReplacement(edits, value, [=](OpBuilder &builder) -> Value {
      Value scalar = buildLane(builder, {source, index}, 0);
      if (scalar.getType() == value.getType())
        return scalar;
      return vector::BroadcastOp::create(builder, value.getLoc(), value.getType(), scalar);
    });
}

} // namespace

Value buildLane(OpBuilder &builder, Lane lane, unsigned depth) {
  lane = originOf(lane);
  if (!isa<VectorType>(lane.value.getType()))
    return lane.value;
  Operation *op = lane.value.getDefiningOp();
  if (DenseElementsAttr dense; matchPattern(lane.value, m_Constant(&dense)))
    return constantAt(op, cast<TypedAttr>(dense.getValues<Attribute>()[lane.index]));
  if (depth != 0 && isLanewise(op))
    return redo(builder, lane, depth - 1, std::nullopt);
  if (auto load = dyn_cast_or_null<vector::LoadOp>(op);
      load && depth != 0 && load.getVectorType().getRank() == 1 && !load.getIndices().empty() &&
      load.getMemRefType().getElementType().isIntOrIndexOrFloat())
    return loadLane(load, lane.index);
  return extractLane(builder, lane);
}

Edits narrowVectors(Draft &draft) {
  Edits edits;
  for (Operation *op : deviceOpsBackwards(draft.module()))
    for (Value result : op->getResults()) {
      if (result.use_empty())
        continue;
      if (Lane origin = originOf({result});
          !isa<VectorType>(result.getType()) && origin.value != result) {
        narrowExtraction(edits, result, origin);
        continue;
      }
      if (isLanewise(op) || isa<vector::BroadcastOp>(op))
        continue;
      for (Value operand : op->getOperands())
        if ((isa<VectorType>(operand.getType()) || isa<VectorType>(result.getType())) &&
            !isa<BaseMemRefType>(operand.getType()) &&
            getElementTypeOrSelf(operand) == getElementTypeOrSelf(result))
          replaceByLanes(edits, result, operand);
    }
  return edits;
}

} // namespace vksmith::reducer
