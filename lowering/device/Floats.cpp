// Float ops whose result MLIR fixes exactly, and conversions.
#include "lowering/Workarounds.h"
#include "lowering/device/Arithmetic.h"
#include "lowering/device/FloatBits.h"
#include "lowering/device/FloatGuards.h"

namespace vksmith::lowering {
namespace {

/// Computes a narrow float's op in f32. For + - * / and sqrt, rounding twice gives the same result.
Values promote(Operation *op, Emitter &emit) {
  Type f32 = emit.builder.getF32Type();
  Values operands = op->getOperands();
  for (Value &operand : operands)
    if (isNarrowFloat(operand.getType()))
      operand = emit(operand).as<arith::ExtFOp>(f32);
  Values results =
      rebuild(op, emit, operands, [&](Type type) { return isNarrowFloat(type) ? f32 : type; });
  for (auto [result, type] : llvm::zip(results, op->getResultTypes()))
    result = emit(result).as<arith::TruncFOp>(type);
  return results;
}

Expansion truncate(arith::TruncFOp op, Emitter &emit, KernelModule &kernel) {
  Expr x = emit(op.getIn());
  Type narrow = op.getType();
  std::optional<arith::RoundingMode> mode = op.getRoundingmode();
  if (!mode && isNative(narrow, kernel.target))
    return guardFloatOp(op, emit, kernel.target);
  if (!mode && x.type().isF64() && !kernel.target.has(Feature::Int64))
    return expandTo(x.as<arith::TruncFOp>(emit.builder.getF32Type()).as<arith::TruncFOp>(narrow));
  if (x.type().isF64())
    kernel.require(Feature::Int64, op);
  return expandTo(fromWords(
      roundToBits(x, narrow, mode.value_or(arith::RoundingMode::to_nearest_even)), narrow));
}

/// Out of range is poison in MLIR, which is harmless if unused, but undefined behaviour in SPIR-V.
template <typename Op>
Expr toInteger(Op op, Emitter &emit, const Target &target) {
  constexpr bool kSigned = std::is_same_v<Op, arith::FPToSIOp>;
  Type result = op.getType(),
       computed = isNative(result, target) ? result : emit.builder.getI32Type();
  double limit = std::ldexp(1.0, static_cast<int>(widthOf(computed)) - kSigned),
         lowest = kSigned ? -limit : 0;
  Expr x = emit(op.getIn());
  if (!hasSpecialsMode(x.type(), target))
    x = isFiniteByBits(x).select(x, 0);
  x = (x > lowest).select(x, lowest);
  return markFinal((x < limit).select(x, 0).template as<Op>(computed)).resize(result);
}

/// GLSL's FMin and FMax promise nothing for NaN or for the sign of zero.
Expr extreme(Expr a, Expr b, bool isMax, bool nanWins) {
  Expr takeA = isMax ? a > b : a < b;
  if (!nanWins)
    return (takeA | b.isNan()).select(a, b);
  return (takeA | a.isNan() | (a.eq(b) & signBitIsSet(isMax ? b : a))).select(a, b);
}

/// Without SignedZeroInfNanPreserve, a comparison with Inf or NaN has no defined result. Our own
/// expansions bring in such constants, to test for overflow or to stand for a masked-off element.
std::optional<Expr> compareByBits(Operation *op, Emitter &emit) {
  Expr a = emit(op->getOperand(0)), b = emit(op->getOperands().back());
  if (isa<arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp, arith::MinNumFOp>(op)) {
    Expr takeA =
        isa<arith::MaximumFOp, arith::MaxNumFOp>(op) ? isBelowByBits(b, a) : isBelowByBits(a, b);
    return (takeA | isNanByBits(isa<arith::MaximumFOp, arith::MinimumFOp>(op) ? a : b))
        .select(a, b);
  }
  auto compare = dyn_cast<arith::CmpFOp>(op);
  if (!compare || !matchPattern(compare.getRhs(), m_PosInfFloat()))
    return std::nullopt;
  if (compare.getPredicate() == arith::CmpFPredicate::OEQ)
    return isInfiniteByBits(a) & ~signBitIsSet(a);
  if (compare.getPredicate() == arith::CmpFPredicate::OLT)
    return isFiniteByBits(a) | (isInfiniteByBits(a) & signBitIsSet(a));
  return std::nullopt;
}

/// A narrow float's op may be computed in f32.
bool computesSpecials(Type type, const Target &target) {
  return hasSpecialsMode(type, target) &&
         (!isNarrowFloat(type) || target.has(Feature::PreserveSpecials32));
}

/// Keeps zeros, Inf, NaN and large values away from `rounded`, which GLSL promises nothing for.
Expr keepWhole(Expr x, Expr rounded) {
  double firstWithoutFraction = std::ldexp(1.0, formatOf(x.type()).fractionBits());
  return (magnitude(x) < firstWithoutFraction).select(withSignOf(rounded, x), x);
}

Expr roundEvenByFloor(Expr x) {
  auto floorOf = [](Expr value) { return markFinal(value.apply<math::FloorOp>()); };
  Expr below = floorOf(magnitude(x)), rest = magnitude(x) - below, half = below * 0.5;
  Expr goesUp = (rest > 0.5) | (rest.eq(0.5) & (floorOf(half) < half));
  return keepWhole(x, goesUp.select(below + 1, below));
}

Expr roundHalfAway(Expr x) {
  Expr size = magnitude(x), whole = markFinal(size.apply<math::FloorOp>());
  return keepWhole(x, (size - whole >= 0.5).select(whole + 1, whole));
}

/// Exact, by long division of the significands. FRem may be off by a whole divisor.
Expr remainder(Expr x, Expr y) {
  FloatFormat format = formatOf(x.type());
  int64_t fraction = format.fractionBits(), hiddenBit = int64_t{1} << fraction;
  int64_t infinity = format.exponentMask();
  Expr xBits = magnitude(x).bits(), yBits = magnitude(y).bits();
  auto exponentOf = [&](Expr bits) { return bits.lshr(fraction).apply<arith::MaxUIOp>(1); };
  auto significandOf = [&](Expr bits) {
    return bits.slt(hiddenBit).select(bits, (bits & (hiddenBit - 1)) | hiddenBit);
  };
  Expr invalid = xBits.sge(infinity) | yBits.sgt(infinity) | yBits.eq(0);
  Expr divisor = significandOf(yBits).apply<arith::MaxUIOp>(1), exponent = exponentOf(yBits);
  Expr rest = x.emitter().loop(
      Values{significandOf(xBits).urem(divisor), invalid.select(0, exponentOf(xBits) - exponent)},
      [](Exprs state) { return state[1].sgt(0); },
      [&](Exprs state) {
        Expr shift = state[1].apply<arith::MinSIOp>(x.width() - fraction - 1);
        return Values{(state[0] << shift).urem(divisor), state[1] - shift};
      })[0];
  Expr scale = exponent.resize(x.emitter().builder.getI32Type()) - (format.bias() + fraction);
  Expr result = withSignOf(scaleByPowerOfTwo(rest.as<arith::UIToFPOp>(x.type()), scale), x);
  return invalid.select(kNan, xBits.slt(yBits).select(x, result));
}

/// The predicates that Vulkan has no instruction for.
std::optional<Expr> compareWithoutOrder(arith::CmpFOp op, Emitter &emit) {
  using Predicate = arith::CmpFPredicate;
  Predicate predicate = op.getPredicate();
  if (predicate == Predicate::AlwaysTrue || predicate == Predicate::AlwaysFalse)
    return emit.boolean(predicate == Predicate::AlwaysTrue);
  if (predicate != Predicate::ORD && predicate != Predicate::UNO)
    return std::nullopt;
  Expr unordered = emit(op.getLhs()).isNan() | emit(op.getRhs()).isNan();
  return predicate == Predicate::UNO ? unordered : ~unordered;
}

Expr isNormal(Expr x) {
  double smallest = std::ldexp(1.0, formatOf(x.type()).minExponent());
  Expr size = magnitude(
      isNarrowFloat(x.type()) ? x.as<arith::ExtFOp>(x.emitter().builder.getF32Type()) : x);
  return (size >= smallest) & (size < kInfinity);
}

Expr powerOfInteger(Expr base, Expr exponent) {
  if (exponent.width() < 32)
    exponent = exponent.resize(base.emitter().builder.getI32Type(), true);
  Expr power = raiseToMagnitude(base, exponent);
  return exponent.slt(0).select(base.like(1) / power, power);
}

Expansion expandExactOp(Operation *op, Emitter &emit, KernelModule &kernel) {
  Expr x = emit(op->getOperand(0)), y = emit(op->getOperands().back());
  if (isa<math::RoundEvenOp>(op) && x.type().isF64() &&
      kernel.module->hasAttr(workaround::attributeFor(workaround::kRoundEvenByFloor)))
    return expandTo(roundEvenByFloor(x));
  using Result = std::optional<Expr>;
  Result result =
      TypeSwitch<Operation *, Result>(op)
          .Case([&](arith::FPToSIOp cast) { return toInteger(cast, emit, kernel.target); })
          .Case([&](arith::FPToUIOp cast) { return toInteger(cast, emit, kernel.target); })
          .Case([&](arith::MaximumFOp) { return extreme(x, y, true, true); })
          .Case([&](arith::MinimumFOp) { return extreme(x, y, false, true); })
          .Case([&](arith::MaxNumFOp) { return extreme(x, y, true, false); })
          .Case([&](arith::MinNumFOp) { return extreme(x, y, false, false); })
          .Case([&](math::ClampFOp clamp) {
            return x.apply<arith::MaximumFOp>(clamp.getMin())
                .apply<arith::MinimumFOp>(clamp.getMax());
          })
          .Case([&](arith::RemFOp) {
            if (x.type().isF64())
              kernel.require(Feature::Int64, op);
            return remainder(x, y);
          })
          .Case([&](math::AbsFOp) { return magnitude(x); })
          .Case([&](math::CopySignOp) { return withSignOf(x, y); })
          .Case<math::FloorOp, math::CeilOp, math::RoundEvenOp>(
              [&](auto rounding) { return keepWhole(x, markFinal(x.apply<decltype(rounding)>())); })
          .Case([&](math::TruncOp) {
            return keepWhole(x, markFinal(magnitude(x).apply<math::FloorOp>()));
          })
          .Case([&](math::RoundOp) { return roundHalfAway(x); })
          .Case([&](math::IsInfOp) { return magnitude(x).eq(kInfinity); })
          .Case([&](math::IsFiniteOp) { return magnitude(x) < kInfinity; })
          .Case([&](math::FPowIOp) { return powerOfInteger(x, y); })
          .Default([](Operation *) { return std::nullopt; });
  return result ? expandTo(*result) : expandMathFunction(op, emit);
}

} // namespace

Expansion expandFloatOp(Operation *op, Emitter &emit, KernelModule &kernel) {
  Expr x = emit(op->getOperand(0));
  Type result = op->getResult(0).getType();
  if (auto truncation = dyn_cast<arith::TruncFOp>(op))
    return truncate(truncation, emit, kernel);
  if (isa<arith::ExtFOp>(op)) {
    if (!isNarrowFloat(x.type()) || isNative(x.type(), kernel.target))
      return std::nullopt;
    return expandTo(decodeNarrowFloat(toWords(x)[0], x.type()).as<arith::ExtFOp>(result));
  }
  if (isa<math::IsNormalOp>(op))
    return expandTo(isNormal(x));
  if (auto compare = dyn_cast<arith::CmpFOp>(op))
    if (std::optional<Expr> answer = compareWithoutOrder(compare, emit))
      return expandTo(*answer);
  if (x.isFloat() && !computesSpecials(x.type(), kernel.target))
    if (std::optional<Expr> answer = compareByBits(op, emit))
      return expandTo(*answer);
  if (!x.isFloat() && !isNative(x.type(), kernel.target))
    return rebuild(op, emit, Value(x.resize(emit.builder.getI32Type(), isa<arith::SIToFPOp>(op))),
                   [](Type type) { return type; });

  bool isBasic = isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp, arith::NegFOp,
                     arith::CmpFOp, arith::SIToFPOp, arith::UIToFPOp>(op);
  Type real = x.isFloat() ? x.type() : result;
  if (isNarrowFloat(real) && !(isBasic && isNative(real, kernel.target)))
    return promote(op, emit);
  return isBasic || isa<math::FmaOp>(op) ? guardFloatOp(op, emit, kernel.target)
                                         : expandExactOp(op, emit, kernel);
}

} // namespace vksmith::lowering
