// An op on integers of an odd width is computed in 32 or 64 bits, and its results are cut back.
#include "lowering/KernelInterface.h"
#include "lowering/device/Arithmetic.h"
#include "lowering/types/Types.h"

namespace vksmith::lowering {
namespace {

bool hasOddWidth(Type type) { return isOddInteger(type) && !integerOfWidth(widthOf(type)); }

Type computedTypeOf(Type type) {
  return hasOddWidth(type) ? IntegerType::get(type.getContext(), widthOf(type) < 32 ? 32 : 64)
                           : type;
}

/// What a buffer has above the element's own bits counts for nothing.
Expr extend(Expr x, bool isSigned) {
  if (!hasOddWidth(x.type()))
    return x;
  Expr wide = markFinal(x.as<arith::ExtUIOp>(computedTypeOf(x.type())));
  unsigned spare = wide.width() - x.width();
  return isSigned ? (wide << spare).ashr(spare) : wide & llvm::maxUIntN(x.width());
}

Expr cutBack(Expr wide, Type to) {
  return hasOddWidth(to) ? markFinal((wide & llvm::maxUIntN(widthOf(to))).as<arith::TruncIOp>(to))
                         : wide;
}

bool takesSigned(Operation *op) {
  using Kind = gpu::AllReduceOperation;
  if (auto kind = op->getAttrOfType<gpu::AllReduceOperationAttr>("op"))
    return kind.getValue() == Kind::MINSI || kind.getValue() == Kind::MAXSI;
  return readsSigned(op) || isa<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp, arith::SIToFPOp,
                                math::FPowIOp, gpu::PrintfOp>(op);
}

Expansion expand(Operation *op, Emitter &emit) {
  if (llvm::none_of(op->getOperandTypes(), hasOddWidth) &&
      llvm::none_of(op->getResultTypes(), hasOddWidth))
    return std::nullopt;
  if (auto atomic = dyn_cast<memref::AtomicRMWOp>(op))
    return generalize(atomic, emit);
  auto reduction = dyn_cast<gpu::AllReduceOp>(op);
  bool computes =
      (isa<arith::ArithDialect, math::MathDialect, index::IndexDialect>(op->getDialect()) &&
       !isa<arith::ConstantOp, arith::SelectOp, arith::BitcastOp>(op)) ||
      isa<gpu::SubgroupReduceOp, gpu::PrintfOp>(op) || (reduction && reduction.getOp());
  if (!computes)
    return std::nullopt;
  bool isSigned = takesSigned(op);
  Values operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) -> Value { return extend(emit(operand), isSigned); });
  Expr a = emit(operands.front()), b = emit(operands.back());
  Type type = op->getNumResults() == 0 ? Type() : op->getResult(0).getType();
  unsigned width = widthOf(op->getOperand(0).getType());
  if (isa<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp, arith::IndexCastOp, arith::IndexCastUIOp,
          index::CastSOp, index::CastUOp>(op))
    return expandTo(cutBack(a.resize(computedTypeOf(type), isSigned), type));
  if (isa<math::CountLeadingZerosOp>(op))
    return expandTo(cutBack(a.apply<math::CountLeadingZerosOp>() - (a.width() - width), type));
  if (isa<math::CountTrailingZerosOp>(op))
    return expandTo(cutBack((a | int64_t{1} << width).apply<math::CountTrailingZerosOp>(), type));
  if (isa<arith::AddUIExtendedOp>(op))
    return Values{cutBack(a + b, type), (a + b).lshr(width).ne(0)};
  Operation *wide = emit.builder.clone(*op);
  wide->setOperands(operands);
  // No flag of the narrow op says anything of the wide one.
  if (auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(wide))
    wide->setAttr(
        flags.getIntegerOverflowAttrName(),
        emit.builder.getAttr<arith::IntegerOverflowFlagsAttr>(arith::IntegerOverflowFlags::none));
  for (Value result : wide->getResults())
    result.setType(computedTypeOf(result.getType()));
  Values results = wide->getResults();
  if (isa<arith::MulSIExtendedOp, arith::MulUIExtendedOp>(op))
    results[1] = emit(results[1]) << (a.width() - width) | emit(results[0]).lshr(width);
  for (auto [result, narrow] : llvm::zip(results, op->getResultTypes()))
    result = cutBack(emit(result), narrow);
  return results;
}

} // namespace

void emulateOddIntegers(Operation *root) {
  if (!usesElements(root, isOddInteger))
    return;
  expandOps(root, expand);
  clearFinalMarks(root);
  retypeElements(root, isOddInteger, [](Type type) {
    return IntegerType::get(type.getContext(), widthOf(type) == 1 ? 1 : 8 * bytesOf(type));
  });
}

} // namespace vksmith::lowering
