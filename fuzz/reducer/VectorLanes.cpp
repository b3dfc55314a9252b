#include "fuzz/reducer/VectorLanes.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace vksmith::reducer {
namespace {

/// Where a static position starts, in row-major order.
int64_t firstLaneAt(VectorType type, ArrayRef<int64_t> position) {
  SmallVector<int64_t> strides = computeStrides(type.getShape());
  return linearize(position, ArrayRef(strides).take_front(position.size()));
}

std::optional<Lane> stepBack(Lane lane) {
  using Step = std::optional<Lane>;
  auto isStatic = [](auto op) {
    return llvm::all_of(op.getStaticPosition(), [](int64_t index) { return index >= 0; });
  };
  Operation *definition = lane.value.getDefiningOp();
  if (!definition)
    return std::nullopt;
  return TypeSwitch<Operation *, Step>(definition)
      .Case([&](vector::FromElementsOp op) { return Lane{op.getElements()[lane.index]}; })
      .Case([&](vector::ToElementsOp op) {
        return Lane{op.getSource(), cast<OpResult>(lane.value).getResultNumber()};
      })
      .Case([&](vector::ShapeCastOp op) { return Lane{op.getSource(), lane.index}; })
      .Case([&](vector::BroadcastOp op) -> Step {
        if (laneCountOf(op.getSourceType()) != 1)
          return std::nullopt;
        return Lane{op.getSource()};
      })
      .Case([&](vector::ExtractOp op) -> Step {
        if (!isStatic(op))
          return std::nullopt;
        return Lane{op.getSource(),
                    firstLaneAt(op.getSourceVectorType(), op.getStaticPosition()) + lane.index};
      })
      .Case([&](vector::InsertOp op) -> Step {
        if (!isStatic(op))
          return std::nullopt;
        int64_t inside = lane.index - firstLaneAt(op.getDestVectorType(), op.getStaticPosition());
        if (inside < 0 || inside >= laneCountOf(op.getValueToStoreType()))
          return Lane{op.getDest(), lane.index};
        return Lane{op.getValueToStore(), inside};
      })
      .Case([&](vector::ShuffleOp op) -> Step {
        if (op.getResultVectorType().getRank() != 1 || op.getMask()[lane.index] < 0)
          return std::nullopt;
        int64_t chosen = op.getMask()[lane.index], inFirst = laneCountOf(op.getV1().getType());
        return chosen < inFirst ? Lane{op.getV1(), chosen} : Lane{op.getV2(), chosen - inFirst};
      })
      .Default(Step());
}

} // namespace

int64_t laneCountOf(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

Lane originOf(Lane lane) {
  while (std::optional<Lane> earlier = stepBack(lane))
    lane = *earlier;
  return lane;
}

bool isLanewise(Operation *op) {
  return op && op->getNumResults() == 1 && op->getNumOperands() != 0 &&
         (op->hasTrait<OpTrait::Elementwise>() || op->getName().getDialectNamespace() == "index");
}

} // namespace vksmith::reducer
