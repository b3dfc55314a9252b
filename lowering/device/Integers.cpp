#include "lowering/device/Arithmetic.h"
#include "support/Debug.h"

namespace vksmith::lowering {

bool readsSigned(Operation *op) {
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return llvm::is_contained({arith::CmpIPredicate::slt, arith::CmpIPredicate::sle,
                               arith::CmpIPredicate::sgt, arith::CmpIPredicate::sge},
                              compare.getPredicate());
  return isa<arith::DivSIOp, arith::CeilDivSIOp, arith::FloorDivSIOp, arith::RemSIOp,
             arith::ShRSIOp, arith::MinSIOp, arith::MaxSIOp, arith::MulSIExtendedOp, math::AbsIOp,
             math::IPowIOp>(op);
}

namespace {

/// Computes in 32 bits what the device cannot compute in the op's own type.
Values widen(Operation *op, Emitter &emit) {
  Type narrow = op->getOperand(0).getType(), word = emit.builder.getI32Type();
  Values operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
    return emit(operand).resize(word, readsSigned(op));
  });
  if (isa<arith::CmpIOp>(op))
    return rebuild(op, emit, operands, [](Type type) { return type; });
  // Built anew, since no flag of the narrow op says anything of the wide one.
  Value result = emit.builder.create({emit.location, op->getName(), operands, word})->getResult(0);
  return {emit(result).resize(narrow)};
}

/// SRem is undefined on negative operands, and upstream's SAbs form fails on the minimum.
Expr signedRemainder(Expr dividend, Expr divisor) {
  Expr remainder = dividend.apply<math::AbsIOp>().urem(divisor.apply<math::AbsIOp>());
  return dividend.slt(0).select(-remainder, remainder);
}

Values multiplyExtended(Expr a, Expr b, bool isSigned) {
  if (a.width() < 32) {
    Type word = a.emitter().builder.getI32Type();
    Expr product = a.resize(word, isSigned) * b.resize(word, isSigned);
    return {product.resize(a.type()), product.lshr(a.width()).resize(a.type())};
  }
  // Drivers need not offer the 64-bit instruction's high half, so multiply halves.
  Expr aLow = a & UINT32_MAX, aHigh = a.lshr(32), bLow = b & UINT32_MAX, bHigh = b.lshr(32);
  Expr inner = aHigh * bLow + (aLow * bLow).lshr(32), outer = aLow * bHigh + (inner & UINT32_MAX);
  Expr high = aHigh * bHigh + inner.lshr(32) + outer.lshr(32);
  if (isSigned)
    high = high - a.slt(0).select(b, 0) - b.slt(0).select(a, 0);
  return {a * b, high};
}

/// Vulkan counts bits only in words.
Expr countOnes(Expr x) {
  Type word = x.emitter().builder.getI32Type();
  Expr count = x.resize(word).apply<math::CtPopOp>();
  if (x.width() == 64)
    count = count + x.lshr(32).resize(word).apply<math::CtPopOp>();
  return count.resize(x.type());
}

Expr countLeadingZeros(Expr x) {
  Type word = x.emitter().builder.getI32Type();
  Expr low = x.resize(word).apply<math::CountLeadingZerosOp>();
  if (x.width() < 64)
    return (low - (32 - x.width())).resize(x.type());
  Expr high = x.lshr(32).resize(word);
  return high.eq(0).select(low + 32, high.apply<math::CountLeadingZerosOp>()).resize(x.type());
}

Expr power(Expr base, Expr exponent) {
  // With a negative exponent, only 1 and -1 give anything but 0.
  Expr survives = exponent.sge(0) | base.eq(1) | base.eq(-1);
  return survives.select(raiseToMagnitude(base, exponent), 0);
}

/// For the index dialect's binary ops.
StringRef arithTwinOf(Operation *op) {
  static const llvm::StringMap<StringRef> kTwins = {
      {"index.add", "arith.addi"},
      {"index.sub", "arith.subi"},
      {"index.mul", "arith.muli"},
      {"index.divs", "arith.divsi"},
      {"index.divu", "arith.divui"},
      {"index.ceildivs", "arith.ceildivsi"},
      {"index.ceildivu", "arith.ceildivui"},
      {"index.floordivs", "arith.floordivsi"},
      {"index.rems", "arith.remsi"},
      {"index.remu", "arith.remui"},
      {"index.mins", "arith.minsi"},
      {"index.minu", "arith.minui"},
      {"index.maxs", "arith.maxsi"},
      {"index.maxu", "arith.maxui"},
      {"index.shl", "arith.shli"},
      {"index.shrs", "arith.shrsi"},
      {"index.shru", "arith.shrui"},
      {"index.and", "arith.andi"},
      {"index.or", "arith.ori"},
      {"index.xor", "arith.xori"},
  };
  StringRef twin = kTwins.lookup(op->getName().getStringRef());
  VKSMITH_ASSERT(!twin.empty(), "each index op of the support table has an expansion");
  return twin;
}

} // namespace

Expansion expandIndexOp(Operation *op, Emitter &emit) {
  Type result = op->getResult(0).getType();
  if (isa<index::ConstantOp, index::BoolConstantOp>(op))
    return expandTo(emit.create<arith::ConstantOp>(op->getAttrOfType<TypedAttr>("value")));
  if (isa<index::SizeOfOp>(op))
    return expandTo(emit.index(widthOf(result)));
  if (isa<index::CastSOp, index::CastUOp>(op))
    return expandTo(emit(op->getOperand(0)).resize(result, isa<index::CastSOp>(op)));
  if (auto compare = dyn_cast<index::CmpOp>(op)) {
    auto predicate =
        arith::symbolizeCmpIPredicate(index::stringifyIndexCmpPredicate(compare.getPred()));
    return expandTo(
        emit.create<arith::CmpIOp>(predicate.value(), compare.getLhs(), compare.getRhs()));
  }
  OperationState state(emit.location, arithTwinOf(op), op->getOperands(), result);
  return expandTo(emit.builder.create(state)->getResult(0));
}

Expansion expandIntegerOp(Operation *op, Emitter &emit, const Target &target) {
  Expr a = emit(op->getOperand(0)), b = emit(op->getOperands().back());
  bool isWord = a.width() == 32;
  if (isa<CastOpInterface>(op) ||
      (a.width() == 1 && isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op)))
    return std::nullopt;
  if (isa<math::CountTrailingZerosOp>(op))
    return expandTo(((a - 1) & ~a).apply<math::CtPopOp>());
  if (!isWord) {
    if (isa<math::CtPopOp>(op))
      return expandTo(countOnes(a));
    if (isa<math::CountLeadingZerosOp>(op))
      return expandTo(countLeadingZeros(a));
    if (isa<arith::AddUIExtendedOp>(op)) {
      Expr sum = a + b;
      return Values{sum, sum.ult(a)};
    }
    if (isa<arith::MulSIExtendedOp, arith::MulUIExtendedOp>(op))
      return multiplyExtended(a, b, readsSigned(op));
    if (!isNative(a.type(), target))
      return widen(op, emit);
  }
  if (isa<arith::RemSIOp>(op))
    return expandTo(signedRemainder(a, b));
  if (isa<math::IPowIOp>(op))
    return expandTo(power(a, b));
  return std::nullopt;
}

} // namespace vksmith::lowering
