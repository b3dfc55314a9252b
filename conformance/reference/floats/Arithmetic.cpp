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

Value boundQuotient(const Value &a, const Value &b, const Context &context) {
  if (context.rewritable)
    return a / b;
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

/// Vulkan's Fma inherits from a multiplication and an addition, fused or not.
Value boundFma(const Value &a, const Value &b, const Value &c, const Value &fused,
               const Context &context) {
  const auto formula = [&](const Value &x, const Value &y, const Value &z) {
    return rewritableSum(rewritableProduct(x, y, context.denormals), z, context.denormals);
  };
  if (context.rewritable)
    return formula(a, b, c);
  if (rangeOf(a).isFinite() && rangeOf(b).isFinite() && rangeOf(c).isFinite())
    return settled(formula(settled(a), settled(b), settled(c)));
  const Value product = boundProduct(a, b, context);
  if (isOpen(product) || !isExact(a) || !isExact(b))
    return anything(context.format);
  return hull(boundSum(product, c, context), fused);
}

} // namespace

Value add(const Value &a, const Value &b, const Rules &rules) {
  const Value witness = witnessOf(std::plus(), a, b);
  if (isPinned(a, b, witness, rules))
    return witness;
  return evaluate({a, b}, witness, rules,
                  [&](const Context &context) { return boundSum(a, b, context); });
}

Value subtract(const Value &a, const Value &b, const Rules &rules) {
  const Value witness = witnessOf(std::minus(), a, b);
  if (isPinned(a, b, witness, rules))
    return witness;
  return evaluate({a, b}, witness, rules,
                  [&](const Context &context) { return boundSum(a, -b, context); });
}

Value multiply(const Value &a, const Value &b, const Rules &rules) {
  const Value witness = witnessOf(std::multiplies(), a, b);
  if (isPinned(a, b, witness, rules))
    return witness;
  return evaluate({a, b}, witness, rules,
                  [&](const Context &context) { return boundProduct(a, b, context); });
}

Value divide(const Value &a, const Value &b, const Rules &rules) {
  return evaluate({a, b}, witnessOf(std::divides(), a, b), rules,
                  [&](const Context &context) { return boundQuotient(a, b, context.flushing()); });
}

Value fma(const Value &a, const Value &b, const Value &c, const Rules &rules) {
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
