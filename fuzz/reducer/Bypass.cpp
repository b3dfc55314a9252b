#include "fuzz/reducer/Bypass.h"

#include "fuzz/reducer/KernelLaunch.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace vksmith::reducer {

static Value buildChoice(Operation *place, TypedAttr value) {
  // Any launch may have such a block, and no small one does.
  constexpr int64_t kFarBlock = 60'000;
  OpBuilder builder(place);
  Location loc = place->getLoc();
  Value holds = arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::ne,
                                      gpu::BlockIdOp::create(builder, loc, gpu::Dimension::x),
                                      indexAt(place, kFarBlock));
  if (auto vector = dyn_cast<VectorType>(value.getType()))
    holds = vector::BroadcastOp::create(builder, loc, vector.clone(builder.getI1Type()), holds);
  TypedAttr zero = builder.getZeroAttr(value.getType());
  return arith::SelectOp::create(
      builder, loc, holds, constantAt(place, value),
      constantAt(place, value == zero ? builder.getOneAttr(value.getType()) : zero));
}

static Value build(StandIn standIn, Operation *place, TypedAttr value) {
  if (standIn != StandIn::BroadcastChoice)
    return standIn == StandIn::Choice ? buildChoice(place, value) : constantAt(place, value);
  auto splat = dyn_cast<SplatElementsAttr>(value);
  if (!splat)
    return nullptr;
  Value element = buildChoice(place, splat.getSplatValue<TypedAttr>());
  OpBuilder builder(place);
  return vector::BroadcastOp::create(builder, place->getLoc(), value.getType(), element);
}

OwningOpRef<ModuleOp> bypass(ModuleOp program, Operation *op, StandIn standIn, bool takesAnyValue) {
  if (op->use_empty() || hasOwnEffect(op) || op->hasTrait<OpTrait::ConstantLike>())
    return nullptr;
  program.getContext()->loadDialect<arith::ArithDialect, vector::VectorDialect>();
  KnownValues known(program);
  Draft draft(program, known);
  Operation *copy = draft.copyOf(op);
  for (Value result : copy->getResults()) {
    if (result.use_empty())
      continue;
    TypedAttr value = draft.knownValueOf(result);
    if (!value && takesAnyValue && !isa<BaseMemRefType>(result.getType()))
      value = Builder(copy).getZeroAttr(result.getType());
    if (!value)
      return nullptr;
    Value other = build(standIn, copy, value);
    if (!other)
      return nullptr;
    result.replaceAllUsesWith(other);
  }
  draft.sweep();
  return draft.module().clone();
}

} // namespace vksmith::reducer
