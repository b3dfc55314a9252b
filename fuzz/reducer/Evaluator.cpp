#include "fuzz/reducer/Evaluator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace vksmith::reducer {
namespace {

using Bits = std::optional<APInt>;
constexpr unsigned kIndexWidth = 32;

unsigned widthOf(Type type) { return type.isIndex() ? kIndexWidth : type.getIntOrFloatBitWidth(); }

Bits bitsIn(Attribute attribute, int64_t position) {
  if (auto dense = dyn_cast<DenseElementsAttr>(attribute)) {
    if (position >= dense.getNumElements())
      return std::nullopt;
    attribute = dense.getValues<Attribute>()[position];
  }
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue().sextOrTrunc(widthOf(integer.getType()));
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return real.getValue().bitcastToAPInt();
  return std::nullopt;
}

APFloat floatOf(Type type, const APInt &bits) {
  return {cast<FloatType>(type).getFloatSemantics(), bits};
}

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

Bits divide(Operation *op, const APInt &a, const APInt &b) {
  using llvm::APIntOps::RoundingSDiv;
  using llvm::APIntOps::RoundingUDiv;
  if (b.isZero())
    return std::nullopt;
  return TypeSwitch<Operation *, Bits>(op)
      .Case<arith::DivUIOp, index::DivUOp>([&](auto) { return a.udiv(b); })
      .Case<arith::DivSIOp, index::DivSOp>([&](auto) { return a.sdiv(b); })
      .Case<arith::RemUIOp, index::RemUOp>([&](auto) { return a.urem(b); })
      .Case<arith::RemSIOp, index::RemSOp>([&](auto) { return a.srem(b); })
      .Case<arith::CeilDivUIOp, index::CeilDivUOp>(
          [&](auto) { return RoundingUDiv(a, b, APInt::Rounding::UP); })
      .Case<arith::CeilDivSIOp, index::CeilDivSOp>(
          [&](auto) { return RoundingSDiv(a, b, APInt::Rounding::UP); })
      .Case<arith::FloorDivSIOp, index::FloorDivSOp>(
          [&](auto) { return RoundingSDiv(a, b, APInt::Rounding::DOWN); })
      .Default(Bits());
}

Bits applyToIntegers(Operation *op, const APInt &a, const APInt &b) {
  return TypeSwitch<Operation *, Bits>(op)
      .Case<arith::AddIOp, index::AddOp>([&](auto) { return a + b; })
      .Case<arith::SubIOp, index::SubOp>([&](auto) { return a - b; })
      .Case<arith::MulIOp, index::MulOp>([&](auto) { return a * b; })
      .Case<arith::AndIOp, index::AndOp>([&](auto) { return a & b; })
      .Case<arith::OrIOp, index::OrOp>([&](auto) { return a | b; })
      .Case<arith::XOrIOp, index::XOrOp>([&](auto) { return a ^ b; })
      .Case<arith::ShLIOp, index::ShlOp>([&](auto) { return a.shl(b); })
      .Case<arith::ShRUIOp, index::ShrUOp>([&](auto) { return a.lshr(b); })
      .Case<arith::ShRSIOp, index::ShrSOp>([&](auto) { return a.ashr(b); })
      .Case<arith::MinUIOp, index::MinUOp>([&](auto) { return a.ult(b) ? a : b; })
      .Case<arith::MinSIOp, index::MinSOp>([&](auto) { return a.slt(b) ? a : b; })
      .Case<arith::MaxUIOp, index::MaxUOp>([&](auto) { return a.ugt(b) ? a : b; })
      .Case<arith::MaxSIOp, index::MaxSOp>([&](auto) { return a.sgt(b) ? a : b; })
      .Case([&](arith::CmpIOp compare) {
        return APInt(1, arith::applyCmpPredicate(compare.getPredicate(), a, b));
      })
      .Default([&](Operation *) { return divide(op, a, b); });
}

Bits applyToFloats(Operation *op, const APFloat &a, const APFloat &b) {
  return TypeSwitch<Operation *, Bits>(op)
      .Case([&](arith::AddFOp) { return (a + b).bitcastToAPInt(); })
      .Case([&](arith::SubFOp) { return (a - b).bitcastToAPInt(); })
      .Case([&](arith::MulFOp) { return (a * b).bitcastToAPInt(); })
      .Case([&](arith::DivFOp) { return (a / b).bitcastToAPInt(); })
      .Case([&](arith::CmpFOp compare) {
        return APInt(1, arith::applyCmpPredicate(compare.getPredicate(), a, b));
      })
      .Default(Bits());
}

Bits convert(Operation *op, const APInt &a) {
  Type from = getElementTypeOrSelf(op->getOperand(0)), to = getElementTypeOrSelf(op->getResult(0));
  return TypeSwitch<Operation *, Bits>(op)
      .Case<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp>(
          [&](auto) { return a.sextOrTrunc(widthOf(to)); })
      .Case<arith::ExtUIOp, arith::TruncIOp, arith::BitcastOp, arith::IndexCastUIOp,
            index::CastUOp>([&](auto) { return a.zextOrTrunc(widthOf(to)); })
      .Case([&](arith::NegFOp) { return (-floatOf(from, a)).bitcastToAPInt(); })
      .Case<arith::SIToFPOp, arith::UIToFPOp>([&](auto) {
        APFloat result(cast<FloatType>(to).getFloatSemantics());
        result.convertFromAPInt(a, isa<arith::SIToFPOp>(op), APFloat::rmNearestTiesToEven);
        return result.bitcastToAPInt();
      })
      .Case<arith::ExtFOp, arith::TruncFOp>([&](auto) {
        APFloat result = floatOf(from, a);
        bool isInexact = false;
        result.convert(cast<FloatType>(to).getFloatSemantics(), APFloat::rmNearestTiesToEven,
                       &isInexact);
        return result.bitcastToAPInt();
      })
      .Default(Bits());
}

Bits apply(Operation *op, ArrayRef<APInt> operands) {
  Type type = getElementTypeOrSelf(op->getOperand(0));
  if (isa<arith::SelectOp>(op))
    return operands[operands[0].isOne() ? 1 : 2];
  if (operands.size() == 1)
    return convert(op, operands[0]);
  if (operands.size() != 2 || op->getOperand(0).getType() != op->getOperand(1).getType())
    return std::nullopt;
  if (isa<FloatType>(type))
    return applyToFloats(op, floatOf(type, operands[0]), floatOf(type, operands[1]));
  return applyToIntegers(op, operands[0], operands[1]);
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

std::optional<LaunchQuery> launchQueryOf(Value value) {
  using Kind = LaunchQuery::Kind;
  using Query = std::optional<LaunchQuery>;
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    unsigned number = argument.getArgNumber();
    if (!isa<gpu::LaunchOp>(argument.getOwner()->getParentOp()) ||
        !argument.getOwner()->isEntryBlock() || number >= 2 * Kernel::kAxes)
      return std::nullopt;
    return LaunchQuery{number < Kernel::kAxes ? Kind::Id : Kind::Size, number % Kernel::kAxes};
  }
  auto ask = [](Kind kind, unsigned firstAxis) {
    return [=](auto op) {
      return LaunchQuery{kind, firstAxis + static_cast<unsigned>(op.getDimension())};
    };
  };
  return TypeSwitch<Operation *, Query>(value.getDefiningOp())
      .Case<gpu::BlockIdOp>(ask(Kind::Id, 0))
      .Case<gpu::GridDimOp>(ask(Kind::Size, 0))
      .Case<gpu::ThreadIdOp>(ask(Kind::Id, Kernel::kFirstBlockAxis))
      .Case<gpu::BlockDimOp>(ask(Kind::Size, Kernel::kFirstBlockAxis))
      .Case<gpu::GlobalIdOp>(ask(Kind::GlobalId, Kernel::kFirstBlockAxis))
      .Default(Query());
}

TypedAttr Evaluator::constantFor(Value value) {
  Type element = getElementTypeOrSelf(value);
  auto vector = dyn_cast<VectorType>(value.getType());
  if (!vector && !value.getType().isIntOrIndexOrFloat())
    return {};
  SmallVector<Attribute> lanes;
  for (int64_t index = 0; index < laneCountOf(value.getType()); ++index) {
    Bits bits = bitsOf({value, index});
    if (!bits)
      return {};
    if (isa<FloatType>(element))
      lanes.push_back(FloatAttr::get(element, floatOf(element, *bits)));
    else
      lanes.push_back(IntegerAttr::get(element, element.isIndex() ? bits->sext(64) : *bits));
  }
  return cast<TypedAttr>(vector ? DenseElementsAttr::get(vector, lanes) : lanes.front());
}

std::optional<int64_t> Evaluator::integerOf(Value value) {
  Bits bits = bitsOf({value});
  return bits ? bits->trySExtValue() : std::nullopt;
}

std::optional<int64_t> Evaluator::positionIn(Value buffer, ValueRange indices) {
  MemRefType type = kernel.staticTypeOf(buffer);
  if (!type)
    return std::nullopt;
  int64_t position = 0;
  for (auto [index, size] : llvm::zip(indices, type.getShape())) {
    std::optional<int64_t> value = integerOf(index);
    if (!value || *value < 0 || *value >= size)
      return std::nullopt;
    position = position * size + *value;
  }
  return position;
}

Bits Evaluator::bitsOf(Lane lane) {
  lane = originOf(lane);
  std::pair key(lane.value, lane.index);
  if (auto [found, isNew] = known.try_emplace(key); !isNew)
    return found->second;
  Bits bits = compute(lane);
  return known[key] = bits;
}

Bits Evaluator::compute(Lane lane) {
  if (Attribute constant; matchPattern(lane.value, m_Constant(&constant)))
    return bitsIn(constant, lane.index);
  if (std::optional<LaunchQuery> query = launchQueryOf(lane.value))
    return answer(*query);
  if (Value host = kernel.hostValueOf(lane.value); host && host != lane.value)
    return bitsOf({host, lane.index});
  Operation *op = lane.value.getDefiningOp();
  if (auto read = dyn_cast_or_null<memref::LoadOp>(op))
    return load(read.getMemRef(), read.getIndices(), lane.index);
  if (auto read = dyn_cast_or_null<vector::LoadOp>(op); read && read.getVectorType().getRank() == 1)
    return load(read.getBase(), read.getIndices(), lane.index);
  if (!isLanewise(op))
    return std::nullopt;
  SmallVector<APInt> operands;
  for (Value operand : op->getOperands()) {
    Bits bits = bitsOf({operand, isa<VectorType>(operand.getType()) ? lane.index : 0});
    if (!bits)
      return std::nullopt;
    operands.push_back(*bits);
  }
  return apply(op, operands);
}

Bits Evaluator::answer(LaunchQuery query) {
  std::optional<int64_t> size = sizeOf(query.axis);
  if (size && query.kind == LaunchQuery::Kind::Size)
    return APInt(64, *size).trunc(kIndexWidth);
  if (size != 1 || (query.kind == LaunchQuery::Kind::GlobalId &&
                    sizeOf(query.axis - Kernel::kFirstBlockAxis) != 1))
    return std::nullopt;
  return APInt::getZero(kIndexWidth);
}

Bits Evaluator::load(Value buffer, ValueRange indices, int64_t offset) {
  auto [cached, isNew] = inputs.try_emplace(buffer);
  if (isNew && !mayBeWritten(buffer))
    cached->second = kernel.initialContentsOf(buffer);
  DenseElementsAttr contents = cached->second;
  if (!contents)
    return std::nullopt;
  std::optional<int64_t> position = positionIn(buffer, indices);
  return position ? bitsIn(contents, *position + offset) : std::nullopt;
}

} // namespace vksmith::reducer
