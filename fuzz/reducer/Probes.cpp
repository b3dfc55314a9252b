// Finds the first value that goes wrong, by storing earlier values in place of the output.
#include "fuzz/reducer/Slot.h"
#include "fuzz/reducer/Steps.h"
#include "fuzz/reducer/Vectors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

namespace vksmith::reducer {
namespace {

/// With no more candidates than this, each is tried: a wrong value can hide behind a right one.
constexpr size_t kFewCandidates = 12;
constexpr int64_t kMaxLanesTried = 4;

/// A new buffer of a narrow type would bring in its emulation, and with it other faults.
bool canBeStored(Type element, const Slot &slot) {
  if (element == getElementTypeOrSelf(slot.buffer) || element.isIndex() || element.isInteger(1))
    return true;
  return element.isIntOrFloat() && element.getIntOrFloatBitWidth() >= 32;
}

void storeInstead(Draft &draft, const Slot &slot, Lane lane) {
  SmallVector<Value> indices = slot.hoistIndices();
  Location loc = lane.value.getLoc();
  OpBuilder builder(loc.getContext());
  builder.setInsertionPointAfterValue(lane.value);
  Value value = isa<VectorType>(lane.value.getType()) ? buildLane(builder, lane, 0) : lane.value;
  Value buffer = slot.buffer;
  if (value.getType() != getElementTypeOrSelf(buffer)) {
    if (value.getType().isIndex())
      value = arith::IndexCastOp::create(builder, loc, builder.getI32Type(), value);
    else if (value.getType().isInteger(1))
      value = arith::ExtUIOp::create(builder, loc, builder.getI32Type(), value);
  }
  if (value.getType() != getElementTypeOrSelf(buffer))
    buffer = slot.kernel.addBuffer(
        cast<DenseElementsAttr>(builder.getZeroAttr(slot.shapedLike(value.getType()))), true);
  memref::StoreOp::create(builder, loc, value, buffer, indices);
  draft.drop(slot.store);
}

/// `root` and all the values that it is computed from.
SetVector<Value> sliceOf(Value root) {
  SetVector<Value> slice;
  slice.insert(root);
  for (size_t next = 0; next < slice.size(); ++next) {
    Value value = slice[next];
    SmallVector<OpOperand *> sources = sourcesOf(value);
    for (OpOperand *source : sources)
      slice.insert(source->get());
    if (Operation *op = value.getDefiningOp())
      slice.insert_range(op->getOperands());
  }
  return slice;
}

/// The order of a bisection in which every probe so far has come out right. Each next probe
/// covers about half of the values that are still suspect.
SmallVector<Value> inBisectionOrder(ArrayRef<Value> candidates) {
  SmallVector<BitVector> covered;
  for (Value candidate : candidates) {
    SetVector<Value> slice = sliceOf(candidate);
    BitVector &bits = covered.emplace_back();
    for (Value other : candidates)
      bits.push_back(slice.contains(other));
  }
  SetVector<Value> order;
  for (BitVector suspects(candidates.size(), true); suspects.any();) {
    auto imbalance = [&](unsigned candidate) {
      BitVector common = covered[candidate];
      common &= suspects;
      return std::abs(2 * static_cast<int>(common.count()) - static_cast<int>(suspects.count()));
    };
    unsigned best =
        *llvm::min_element(llvm::to_vector(suspects.set_bits()),
                           [&](unsigned a, unsigned b) { return imbalance(a) < imbalance(b); });
    order.insert(candidates[best]);
    suspects.reset(covered[best]);
  }
  if (candidates.size() <= kFewCandidates)
    order.insert_range(candidates);
  return {order.begin(), order.end()};
}

SmallVector<Value> candidatesFor(const Slot &slot) {
  SmallVector<Value> candidates;
  slot.kernel.body().walk([&](Operation *op) {
    if (op->hasTrait<OpTrait::ConstantLike>() || slot.isAddressArithmetic(op))
      return;
    for (Value result : op->getResults())
      if (!result.use_empty() && !isa<BaseMemRefType>(result.getType()) &&
          canBeStored(getElementTypeOrSelf(result), slot))
        candidates.push_back(result);
  });
  return candidates;
}

} // namespace

Edits storeIntermediates(Draft &draft) {
  Edits edits;
  for (const KernelLaunch &kernel : KernelLaunch::allIn(draft.module())) {
    std::shared_ptr<const Slot> slot = Slot::find(kernel);
    if (!slot)
      continue;
    for (Value value : inBisectionOrder(candidatesFor(*slot)))
      for (int64_t index = 0; index < std::min(laneCountOf(value.getType()), kMaxLanesTried);
           ++index)
        edits.emplace_back([=, &draft] { storeInstead(draft, *slot, {value, index}); });
  }
  return edits;
}

} // namespace vksmith::reducer
