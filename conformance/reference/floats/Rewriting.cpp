#include "conformance/reference/floats/Rewriting.h"

namespace vksmith::reference::floats {
namespace {

/// An exponent beyond every format's.
constexpr int kFar = 16000;

int16_t saturated(int exponent) { return static_cast<int16_t>(std::clamp(exponent, -kFar, kFar)); }

int lowestSetBit(double number) {
  if (number == 0)
    return kFar;
  const auto bits = std::bit_cast<uint64_t>(number);
  const int exponent = std::max(static_cast<int>(bits >> 52 & 0x7ff), 1) - 1075;
  return exponent + std::countr_zero(bits | uint64_t{1} << 52);
}

int exponentBelow(double number) { return number == 0 ? -kFar : std::ilogb(number); }

Range realRangeOf(const History &history) { return {history.low, history.high}; }

void setRealRange(History &history, const Range &range) {
  history.low = range.low;
  history.high = range.high;
}

History leaf(const Range &range, Format format) {
  History history;
  setRealRange(history, range);
  history.magnitude = range.maxAbs();
  history.ceiling = std::max(history.magnitude, 1.0);
  history.terms = history.addends = 1;
  history.quantum =
      saturated(lowestSetBit(range.isOneNumber() ? range.low : spacingAt(format, range.minAbs())));
  history.finest = std::min<int16_t>(history.quantum, 0);
  if (history.magnitude != 0)
    history.least = saturated(std::min(exponentBelow(range.minAbs()), 0));
  return history;
}

/// As the operand of an op that keeps denormals, or may flush them.
History historyOf(const Value &value, bool keepsDenormals = false) {
  History history = value.history;
  if (!hasHistory(value))
    history =
        leaf(keepsDenormals ? rangeOf(value) : rangeOf(value).flushed(value.format), value.format);
  history.keepsDenormals = keepsDenormals && (history.keepsDenormals || !hasHistory(value));
  return history;
}

/// Covers the terms of both, but for their values.
History worstOf(const History &a, const History &b) {
  History worst;
  worst.roundings = std::max(a.roundings, b.roundings);
  worst.innerSums = std::max(a.innerSums, b.innerSums);
  worst.quantum = std::min(a.quantum, b.quantum);
  worst.finest = std::min(a.finest, b.finest);
  worst.least = std::min(a.least, b.least);
  worst.divides = a.divides || b.divides;
  worst.keepsDenormals = a.keepsDenormals && b.keepsDenormals;
  return worst;
}

template <Real (*Exact)(double, double)>
Range combineRealRanges(const History &a, const History &b) {
  return atCorners(realRangeOf(a), realRangeOf(b),
                   [](double x, double y) { return neighboursOf(Format::F64, Exact(x, y)); });
}

/// Rounds up, so that a count keeps growing past a float's precision.
float addCounts(float a, float b) {
  return static_cast<float>(roundTo(Format::F32, {double{a} + b}, Rounding::Upward));
}

/// The most additions that a leaf passes in any order, if nothing is multiplied out.
float depthOf(const History &history) { return history.addends - 1 + history.innerSums; }

History sumOf(const History &a, const History &b) {
  History sum = worstOf(a, b);
  setRealRange(sum, combineRealRanges<exactSum>(a, b));
  sum.magnitude = a.magnitude + b.magnitude;
  sum.ceiling = a.ceiling + b.ceiling;
  sum.terms = addCounts(a.terms, b.terms);
  sum.addends = addCounts(a.addends, b.addends);
  return sum;
}

History productOf(const History &a, const History &b) {
  History product;
  setRealRange(product, combineRealRanges<exactProduct>(a, b));
  product.magnitude = a.magnitude * b.magnitude;
  product.ceiling = a.ceiling * b.ceiling;
  product.terms = a.terms * b.terms;
  product.addends = 1;
  product.innerSums = depthOf(a) + depthOf(b);
  product.roundings = a.roundings + b.roundings + 1;
  product.quantum = saturated(a.quantum + b.quantum);
  product.finest = saturated(a.finest + b.finest);
  product.least = saturated(a.least + b.least);
  product.divides = a.divides || b.divides;
  product.keepsDenormals = a.keepsDenormals && b.keepsDenormals;
  return product;
}

/// A new leaf. A driver may divide by each factor of the divisor in turn.
History reciprocalOf(const Value &divisor) {
  const History factors = historyOf(divisor);
  const Range range = rangeOf(divisor);
  const Range real = Range{1 / range.high, 1 / range.low}.widenedByUlps(1, Format::F64);
  History reciprocal = leaf(real, divisor.format);
  const double ulp =
      limitsOf(precisionOf(divisor.format)).epsilon / limitsOf(divisor.format).epsilon;
  reciprocal.roundings = static_cast<float>((factors.roundings + 1) * kDivisionUlps * ulp);
  // A factor is no smaller than the whole divided by the largest part.
  if (factors.roundings != 0)
    reciprocal.ceiling = std::max(reciprocal.ceiling, std::min(std::ldexp(1.0, -factors.least),
                                                               factors.ceiling / range.minAbs()));
  reciprocal.least = saturated(-exponentBelow(factors.ceiling) - 1);
  reciprocal.quantum = reciprocal.finest = -kFar;
  reciprocal.divides = true;
  return reciprocal;
}

/// What n roundings may do to a term: (1 + epsilon)^n - 1, which is below x + x^2 while
/// x = n * epsilon is at most 1.
double relativeError(const History &history, const Limits &limits) {
  const bool everyPartFits =
      history.magnitude == 0 || std::ilogb(history.magnitude) < history.quantum + limits.precision;
  if (everyPartFits)
    return 0;
  // Multiplying out makes code grow, and a driver does only so much of it.
  constexpr double kFreeAdditions = 4096, kGrowth = 16;
  const double additions =
      std::min(double{history.terms} - 1, std::max(kFreeAdditions, kGrowth * depthOf(history)));
  const double x = (additions + history.roundings) * limits.epsilon;
  return x <= 1 ? x + x * x : kInfinity;
}

/// Each op on a term may flush, or round to a denormal, and the term's other factors then scale the
/// loss.
double underflowError(const History &history, const Limits &limits) {
  const int lastExact =
      history.keepsDenormals ? limits.minExponent - limits.precision + 1 : limits.minExponent;
  const bool mayCancel = history.terms > 1;
  const bool mayUnderflow =
      history.finest < lastExact && (mayCancel || history.least <= limits.minExponent);
  // A product that keeps denormals may underflow once for each term.
  const double losses = (history.roundings + 1) * (history.keepsDenormals ? history.terms : 1);
  return mayUnderflow ? std::ldexp(losses * history.ceiling, lastExact) : 0;
}

Value valueOf(const History &history, Format format) {
  const Limits &limits = limitsOf(format);
  const double relative = relativeError(history, limits);
  // A product of divisors must stay normal too.
  const double largest = history.divides ? 1 / limits.minNormal : limits.largest;
  if (!(history.ceiling * (1 + relative) <= largest))
    return anything(format);
  const double error =
      relative * history.magnitude + (1 + relative) * underflowError(history, limits);
  Range range = realRangeOf(history);
  if (error != 0)
    range = Range{roundTo(format, exactSum(range.low, -error), Rounding::Downward),
                  roundTo(format, exactSum(range.high, error), Rounding::Upward)};
  if (!range.isFinite())
    return anything(format);
  Value value =
      bounded(format, (history.keepsDenormals ? range : range.flushed(format)).withEitherZero());
  value.history = history;
  return value;
}

bool areFinite(const Value &a, const Value &b) {
  return rangeOf(a).isFinite() && rangeOf(b).isFinite();
}

} // namespace

bool isBoundedDivisor(const Range &divisor, Format format) {
  const double minNormal = limitsOf(precisionOf(format)).minNormal;
  return divisor.minAbs() >= minNormal && divisor.maxAbs() <= 1 / minNormal;
}

History eitherHistory(const Value &a, const Value &b) {
  const History first = historyOf(a), second = historyOf(b);
  History either = worstOf(first, second);
  setRealRange(either, realRangeOf(first).with(realRangeOf(second)));
  either.magnitude = std::max(first.magnitude, second.magnitude);
  either.ceiling = std::max(first.ceiling, second.ceiling);
  either.terms = std::max(first.terms, second.terms);
  either.addends = std::max(first.addends, second.addends);
  return either;
}

History roundedFrom(const Range &source, const Value &value) {
  History history = leaf(source.with(rangeOf(value)), value.format);
  history.quantum = history.finest = -kFar;
  return history;
}

Value operator-(const Value &value) {
  if (value.kind >= Value::Kind::Open)
    return value;
  Value negated = bounded(value.format, rangeOf(value).negated());
  negated.history = value.history;
  setRealRange(negated.history, realRangeOf(value.history).negated());
  return negated;
}

Value rewritableSum(const Value &a, const Value &b, bool keepsDenormals) {
  return areFinite(a, b)
             ? valueOf(sumOf(historyOf(a, keepsDenormals), historyOf(b, keepsDenormals)), a.format)
             : anything(a.format);
}

Value rewritableProduct(const Value &a, const Value &b, bool keepsDenormals) {
  return areFinite(a, b)
             ? valueOf(productOf(historyOf(a, keepsDenormals), historyOf(b, keepsDenormals)),
                       a.format)
             : anything(a.format);
}

Value operator/(const Value &a, const Value &b) {
  if (!areFinite(a, b) || !isBoundedDivisor(rangeOf(b), b.format))
    return anything(a.format);
  return valueOf(productOf(historyOf(a), reciprocalOf(b)), a.format);
}

} // namespace vksmith::reference::floats
