// Addition, multiplication, division and the folds over them.
#include "conformance/reference/floats/Operation.h"
#include "conformance/reference/floats/Rewriting.h"

#include <functional>

namespace vksmith::reference::floats {
namespace {

/// The common case: exact, ordinary operands and a result that the rules pin to the witness.
bool isPinned(const Value &a, const Value &b, const Value &witness, const Rules &rules) {
  if (a.kind != Value::Kind::Bits || b.kind != Value::Kind::Bits || rules.fastMath != 0)
    return false;
  if (rules.host)
    return true;
  if (rules.promises.followsMlirAlone)
    return !std::isnan(toDouble(witness));
  const Limits &limits = limitsOf(a.format);
  const auto isOrdinary = [&](const Value &value) {
    const double absolute = std::abs(toDouble(value));
    return absolute > limits.minNormal && absolute <= limits.largest;
  };
  return rules.promises.keepsFloatMeaning && rules.promises.floatsOf(a.format).roundsToNearest &&
         isOrdinary(witness) && isOrdinary(a) && isOrdinary(b);
}

/// `corner` gives the results for two numbers, and is monotonic in each wherever it has no NaN.
template <typename Corner>
Value boundByCorners(const Range &x, const Range &y, const Context &context, Corner corner) {
  if (x.isOnlyNan() || y.isOnlyNan())
    return context.result(Range::of(NAN));
  Range range = atCorners(x, y, corner);
  if (range.nan && (x.low != x.high || y.low != y.high))
    return anything(context.format);
  range.nan |= x.nan || y.nan;
  return context.result(range);
}

Value boundSum(const Value &a, const Value &b, const Context &context) {
  if (context.rewritable)
    return rewritableSum(a, b, context.denormals);
  return boundByCorners(context.operand(a), context.operand(b), context, [&](double x, double y) {
    // The sign of x - x depends on the rounding mode.
    const Range sum = context.rounded(exactSum(x, y));
    return context.nearest || std::signbit(x) == std::signbit(y) ? sum : sum.withEitherZero();
  });
}

Value boundProduct(const Value &a, const Value &b, const Context &context) {
  if (context.rewritable)
    return rewritableProduct(a, b, context.denormals);
  const Range left = context.operand(a), right = context.operand(b);
  const bool mayBeNan =
      (left.hasZero() && right.hasInfinity()) || (left.hasInfinity() && right.hasZero());
  Value product = boundByCorners(left, right, context, [&](double x, double y) {
    return context.rounded(exactProduct(x, y));
  });
  product.mayBeNan |= mayBeNan;
  return product;
}

Range quotientAt(double x, double y, Format format) {
  const double quotient = x / y;
  if (x == 0 || y == 0 || std::isinf(x) || std::isinf(y))
    return Range::of(quotient);
  // A bound that passes the largest finite number permits both that number and Inf.
  const double largest = limitsOf(format).largest;
  Range range = Range::of(std::clamp(quotient, -largest, largest))
                    .widenedByUlps(kDivisionUlps, precisionOf(format));
  return range.flushed(precisionOf(format)).roundedOutward(format);
}

Value roundedQuotient(const Value &a, const Value &b, const Context &context) {
  const Range dividend = context.operand(a), divisor = context.operand(b);
  if (divisor.hasZero() && isBelow(divisor.low, divisor.high))
    return anything(context.format);
  // A double has over twice the bits of a narrower format, so rounding twice does no harm.
  Value quotient = boundByCorners(dividend, divisor, context,
                                  [&](double x, double y) { return context.rounded({x / y}); });
  quotient.mayBeNan |= divisor.hasZero() && dividend.hasZero();
  return quotient;
}

Value boundQuotient(const Value &a, const Value &b, const Context &context) {
  if (context.rewritable)
    return a / b;
  if (context.isIeee)
    return roundedQuotient(a, b, context);
  const Range dividend = context.operand(a), divisor = context.operand(b);
  const bool isSpecial =
      divisor.isOnlyNan() || divisor.maxAbs() == 0 || std::isinf(divisor.minAbs());
  const bool zeroOverZero = divisor.hasZero() && dividend.hasZero();
  if (!isSpecial && !isBoundedDivisor(divisor, context.format))
    return anything(context.format);
  Value quotient = boundByCorners(dividend, divisor, context, [&](double x, double y) {
    return quotientAt(x, y, context.format);
  });
  quotient.mayBeNan |= zeroOverZero;
  return quotient;
}

/// A narrow format may also be computed in f32, as the witness is.
Value roundedFma(const Range &x, const Range &y, const Range &z, const Context &context) {
  if (x.isOnlyNan() || y.isOnlyNan() || z.isOnlyNan())
    return context.result(Range::of(NAN));
  const bool arePoints = x.low == x.high && y.low == y.high && z.low == z.high;
  if (!arePoints && (x.hasInfinity() || y.hasInfinity() || z.hasInfinity()))
    return anything(context.format);
  const auto fused = [&](double a, double b, double c) {
    if (context.format == Format::F64)
      return Range::of(std::fma(a, b, c));
    const Real exact = exactSum(a * b, c);
    return context.rounded(exact).with(
        context.rounded({roundTo(Format::F32, exact, Rounding::NearestEven)}));
  };
  Range range{.nan = x.nan || y.nan || z.nan};
  for (double c : {z.low, z.high})
    range = range.with(atCorners(x, y, [&](double a, double b) { return fused(a, b, c); }));
  return context.result(range);
}

/// Vulkan's Fma inherits from a multiplication and an addition, fused or not.
Value boundFma(const Value &a, const Value &b, const Value &c, const Value &fused,
               const Context &context) {
  const auto formula = [&](const Value &x, const Value &y, const Value &z) {
    return rewritableSum(rewritableProduct(x, y, context.denormals), z, context.denormals);
  };
  if (context.rewritable)
    return formula(a, b, c);
  if (context.isIeee)
    return roundedFma(context.operand(a), context.operand(b), context.operand(c), context);
  if (rangeOf(a).isFinite() && rangeOf(b).isFinite() && rangeOf(c).isFinite())
    return settled(formula(settled(a), settled(b), settled(c)));
  const Value product = boundProduct(a, b, context);
  if (isOpen(product) || !isExact(a) || !isExact(b))
    return anything(context.format);
  return hull(boundSum(product, c, context), fused);
}

/// The f32 of a matrix product's inner loop, where `boundFma` would build three histories. It
/// gives that function's interval, or a narrower one where both steps are exact.
std::optional<Value> boundOrdinaryFma(const Value &a, const Value &b, const Value &c,
                                      const Rules &rules) {
  if (a.format != Format::F32 || rules.host || rules.fastMath != 0 ||
      !rules.promises.keepsFloatMeaning || rules.promises.followsMlirAlone || !isPlain(a) ||
      !isPlain(b) || c.kind > Value::Kind::Bounded || c.mayBeNan)
    return std::nullopt;
  const auto singleOf = [](const Value &value) {
    return std::bit_cast<float>(static_cast<uint32_t>(value.bits));
  };
  const auto isOrdinary = [](double number) {
    return std::abs(number) > 0x1p-30 && std::abs(number) < 0x1p30;
  };
  const float x = singleOf(a), y = singleOf(b), z = singleOf(c);
  const bool isPoint = c.kind == Value::Kind::Bits;
  const double product = double{x} * y, low = isPoint ? z : c.low, high = isPoint ? z : c.high;
  if (!isOrdinary(x) || !isOrdinary(y) || !isOrdinary(low) || !isOrdinary(high) || low * high < 0)
    return std::nullopt;
  const Real sum = exactSum(product, z);
  const auto nearest = static_cast<float>(sum.nearest);
  if (isPoint && sum.residue == 0 && nearest == sum.nearest && nearest != 0 &&
      static_cast<float>(product) == product)
    return fromBits(Format::F32, std::bit_cast<uint32_t>(nearest));
  constexpr double kTwoRoundings = 2 * 0x1p-23;
  const double error = (kTwoRoundings + kTwoRoundings * kTwoRoundings) *
                       (std::abs(product) + std::max(std::abs(low), std::abs(high)));
  const double least = product + low - error, most = product + high + error;
  if (!isOrdinary(least) || !isOrdinary(most) || least * most < 0)
    return std::nullopt;
  const auto outward = [](double number, bool grows) {
    const auto rounded = static_cast<float>(number);
    const bool isShort =
        grows ? std::abs(rounded) < std::abs(number) : std::abs(rounded) > std::abs(number);
    return std::bit_cast<float>(std::bit_cast<int32_t>(rounded) + isShort * (grows ? 1 : -1));
  };
  Value result = bounded(Format::F32, {outward(least, least < 0), outward(most, most > 0)});
  result.bits = std::bit_cast<uint32_t>(std::fma(x, y, z));
  return result;
}

using Bound = Value (*)(const Value &, const Value &, const Context &);

/// `contract` lets an op merge with a flagged neighbour. One that has no such operand is IEEE's,
/// and only passes its expression on.
Value boundByFlags(Bound bound, const Value &a, const Value &b, bool mayStandAlone,
                   const Context &context) {
  const Value rewritten = bound(a, b, context);
  if (!context.isIeee || !context.rewritable || !mayStandAlone || hasHistory(a) || hasHistory(b))
    return rewritten;
  if (isOpen(rewritten) && rangeOf(a).isFinite() && rangeOf(b).isFinite())
    return rewritten;
  Context strict = context;
  strict.rewritable = false;
  Value rounded = bound(a, b, strict);
  rounded.history = rewritten.history;
  return rounded;
}

} // namespace

Value add(const Value &a, const Value &b, const Rules &rules) {
  const Value witness = witnessOf(std::plus(), a, b);
  if (isPinned(a, b, witness, rules) || isSentinel(a, b, rules) || isSentinel(b, a, rules))
    return witness;
  return evaluate({a, b}, witness, rules, [&](const Context &context) {
    return boundByFlags(boundSum, a, b, !(rules.fastMath & Reassoc), context);
  });
}

Value subtract(const Value &a, const Value &b, const Rules &rules) {
  const Value witness = witnessOf(std::minus(), a, b);
  if (isPinned(a, b, witness, rules) || isSentinel(a, b, rules) || isSentinel(b, a, rules))
    return witness;
  return evaluate({a, b}, witness, rules, [&](const Context &context) {
    return boundByFlags(boundSum, a, -b, !(rules.fastMath & Reassoc), context);
  });
}

Value multiply(const Value &a, const Value &b, const Rules &rules) {
  const Value witness = witnessOf(std::multiplies(), a, b);
  if (isPinned(a, b, witness, rules))
    return witness;
  return evaluate({a, b}, witness, rules, [&](const Context &context) {
    return boundByFlags(boundProduct, a, b, !(rules.fastMath & Reassoc), context);
  });
}

Value divide(const Value &a, const Value &b, const Rules &rules) {
  return evaluate({a, b}, witnessOf(std::divides(), a, b), rules, [&](Context context) {
    context.rewritable |= context.isIeee && (rules.fastMath & Approximate);
    return boundByFlags(boundQuotient, a, b,
                        !(rules.fastMath & (Reassoc | Reciprocal | Approximate)),
                        context.flushing());
  });
}

Value fma(const Value &a, const Value &b, const Value &c, const Rules &rules) {
  if (std::optional<Value> result = boundOrdinaryFma(a, b, c, rules))
    return *result;
  const Value witness = witnessOf([](auto... xs) { return std::fma(xs...); }, a, b, c);
  return evaluate({a, b, c}, witness, rules,
                  [&](const Context &context) { return boundFma(a, b, c, witness, context); });
}

Fold::Fold(Kind kind, const Value &first, const Rules &rules) : rules(rules), total(first) {
  constexpr std::string_view kOps[] = {"arith.addf",     "arith.mulf",    "arith.minimumf",
                                       "arith.maximumf", "arith.minnumf", "arith.maxnumf"};
  combine = findFunction(kOps[static_cast<size_t>(kind)]);
  this->rules.fastMath |= Reassoc;
}

void Fold::include(const Value &value) {
  const Value operands[] = {total, value};
  total = combine->evaluate(operands, rules);
}

Value Fold::result() const { return total; }

} // namespace vksmith::reference::floats
