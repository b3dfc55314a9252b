#include "lowering/device/FloatGuards.h"

#include "lowering/ElementTypes.h"
#include "lowering/device/Arithmetic.h"
#include "lowering/device/FloatBits.h"

#include "mlir/IR/Matchers.h"

namespace vksmith::lowering {
namespace {

Expr instructionFor(Operation *op, Emitter &emit) {
  return markFinal(emit(rebuild(op, emit, op->getOperands(), [](Type type) { return type; })[0]));
}

bool assumesFinite(Operation *op) {
  arith::FastMathFlagsAttr flags = cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr();
  return flags && arith::bitEnumContainsAll(flags.getValue(), arith::FastMathFlags::nnan |
                                                                  arith::FastMathFlags::ninf);
}

/// SignedZeroInfNanPreserve does not cover Fma. A product with Inf or NaN is one of those itself.
Expr guardFma(Expr a, Expr b, Expr c, Expr fused) {
  Expr infinity = withSignOf(a.like(kInfinity), highWord(a) ^ highWord(b));
  Expr product = (a.ne(0) & b.ne(0)).select(infinity, kNan);
  return (isFiniteByBits(a) & isFiniteByBits(b))
      .select(isFiniteByBits(c).select(fused, c), product + c);
}

/// FDiv has no result for 0 / 0, and no bound for an infinite divisor.
Expr guardQuotient(Expr x, Expr y, Expr quotient) {
  Expr zero = withSignOf(x.like(0), highWord(x) ^ highWord(y));
  return isInfiniteByBits(y).select(isFiniteByBits(x).select(zero, kNan),
                                    (x.eq(0) & y.eq(0)).select(kNan, quotient));
}

Expansion guardDivision(arith::DivFOp op, Emitter &emit) {
  if (APFloat divisor(0.0);
      matchPattern(op.getRhs(), m_ConstantFloat(&divisor)) && divisor.isFiniteNonZero())
    return std::nullopt;
  Value result = instructionFor(op, emit);
  auto vector = dyn_cast<VectorType>(op.getType());
  if (!vector)
    return expandTo(guardQuotient(emit(op.getLhs()), emit(op.getRhs()), emit(result)));
  Values elements;
  for (int32_t i = 0; i < vector.getNumElements(); ++i) {
    auto at = [&](Value whole) {
      return emit(emit.create<spirv::CompositeExtractOp>(whole, ArrayRef(i)));
    };
    Expr x = at(op.getLhs()), y = at(op.getRhs()), quotient = at(result);
    elements.push_back(guardQuotient(x, y, quotient));
  }
  return expandTo(emit.create<spirv::CompositeConstructOp>(vector, elements));
}

/// SignedZeroInfNanPreserve does not cover a conversion from an integer, which overflows an f16.
Expr guardOverflow(Expr integer, bool isSigned, Expr converted) {
  constexpr int64_t kLargestHalf = 65504, kLastToRoundToIt = 65519;
  if (!converted.type().isF16() || integer.width() - isSigned < 16)
    return converted;
  auto isWithin = [&](int64_t limit) {
    return isSigned ? (integer + limit).ult(2 * limit + 1) : integer.ult(limit + 1);
  };
  Expr beyond = isWithin(kLastToRoundToIt).select(converted.like(kLargestHalf), kInfinity);
  return isWithin(kLargestHalf).select(converted, beyond);
}

/// NoContraction binds only arithmetic, so a driver may merge a conversion with the next one and
/// skip its rounding. It cannot once the result's bits are used. Taking the sign from the operand
/// uses them, and also settles the sign of a zero.
Expr guardConversion(Operation *op, Emitter &emit) {
  Expr x = emit(op->getOperand(0)), converted = instructionFor(op, emit);
  bool isSigned = !isa<arith::UIToFPOp>(op);
  if (!x.isFloat())
    converted = guardOverflow(x, isSigned, converted);
  return isSigned ? withSignOf(converted, x) : magnitude(converted);
}

} // namespace

bool hasSpecialsMode(Type type, const Target &target) {
  std::optional<ElementType> element = elementTypeOf(type);
  return element && preservesSpecials(*element, target.features);
}

Expansion guardFloatOp(Operation *op, Emitter &emit, const Target &target) {
  if (isa<arith::TruncFOp, arith::SIToFPOp, arith::UIToFPOp>(op))
    return expandTo(guardConversion(op, emit));
  // Without the mode no instruction would do better.
  if (!isa<math::FmaOp, arith::DivFOp>(op) || assumesFinite(op) ||
      !hasSpecialsMode(getElementTypeOrSelf(op->getResult(0)), target))
    return std::nullopt;
  if (auto division = dyn_cast<arith::DivFOp>(op))
    return guardDivision(division, emit);
  return expandTo(guardFma(emit(op->getOperand(0)), emit(op->getOperand(1)),
                           emit(op->getOperand(2)), instructionFor(op, emit)));
}

void leaveUnguarded(Operation *op) {
  if (!isa<math::FmaOp, arith::DivFOp>(op))
    return;
  OpBuilder builder(op);
  Emitter emit(builder, op->getLoc());
  markFinal(emit(op->getResult(0)));
}

} // namespace vksmith::lowering
