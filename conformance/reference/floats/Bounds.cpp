#include "conformance/reference/floats/Bounds.h"

#include "conformance/reference/floats/Rewriting.h"

#include <numbers>

namespace vksmith::reference::floats::bounds {
namespace {

using std::numbers::pi;
using Truth = double (*)(double);

bool isHalf(const Value &x) { return x.format == Format::F16; }

Range argument(const Value &x) { return rangeOf(x).flushed(x.format); }

Value constantLike(const Value &x, double number) {
  return bounded(x.format, neighboursOf(x.format, {number}));
}

/// The result of a function of `x`. As in Vulkan's conformance tests, the ends round outward.
Value resultLike(const Value &x, const Range &range) {
  const Range rounded = range.roundedOutward(x.format).flushed(x.format).withEitherZero();
  return rangeOf(x).isFinite() && rounded.isFinite() ? bounded(x.format, rounded)
                                                     : anything(x.format);
}

Value withinUlps(const Value &x, Truth truth, double ulps) {
  return resultLike(x, atEnds(argument(x), truth).widenedByUlps(ulps, x.format));
}

Value inheritedMonotonic(const Value &formula, const Value &x, Truth truth) {
  return inherited(formula, atEnds(argument(x), truth));
}

Value exponential(const Value &x, Truth truth) {
  Value result = withinUlps(x, truth, (isHalf(x) ? 1 : 3) + 2 * argument(x).maxAbs());
  result.low = std::max(result.low, -0.0);
  return result;
}

Value logarithm(const Value &x, Truth truth) {
  const Range range = argument(x);
  if (range.low <= 0)
    return anything(x.format);
  const Range exact = atEnds(range, truth);
  Range result;
  if (range.low <= 2 && range.high >= 0.5)
    result = exact.widened(isHalf(x) ? 0x1p-7 : 0x1p-21);
  if (range.low < 0.5 || range.high > 2)
    result = result.with(exact.widenedByUlps(3, x.format));
  return resultLike(x, result);
}

Value scaledLogarithm(const Value &x, double scale, Truth truth) {
  return inheritedMonotonic(log(x) * constantLike(x, scale), x, truth);
}

Value wave(const Value &x, Truth truth) {
  const Range range = argument(x);
  if (range.maxAbs() > pi)
    return anything(x.format);
  Range exact = atEnds(range, truth);
  for (double extremum : {-pi / 2, 0.0, pi / 2})
    if (range.contains(extremum))
      exact = exact.with(truth(extremum));
  return resultLike(x, exact.widened(isHalf(x) ? 0x1p-7 : 0x1p-11));
}

Value otherLeg(const Value &x) { return sqrt(constantLike(x, 1) - x * x); }

Value sinhFormula(const Value &x) { return (exp(x) - exp(-x)) * constantLike(x, 0.5); }
Value coshFormula(const Value &x) { return (exp(x) + exp(-x)) * constantLike(x, 0.5); }

Value positivePower(const Value &x, const Value &y) {
  const auto truth = [](double base, double exponent) { return std::pow(base, exponent); };
  return inherited(exp2(y * log2(x)), atCorners(argument(x), argument(y), truth));
}

} // namespace

double arcTangentUlps(Format format) { return format == Format::F16 ? 5 : 4096; }

Value inherited(const Value &formula, const Range &truth) {
  if (isOpen(formula) || !truth.isFinite())
    return anything(formula.format);
  const Range range = rangeOf(formula);
  const double deviation = std::max({range.high - truth.high, truth.low - range.low, 0.0});
  return resultLike(formula, truth.widened(deviation).with(range));
}

Value exp(const Value &x) { return exponential(x, ::exp); }
Value exp2(const Value &x) { return exponential(x, ::exp2); }
Value expm1(const Value &x) { return inheritedMonotonic(exp(x) - constantLike(x, 1), x, ::expm1); }

Value log(const Value &x) { return logarithm(x, ::log); }
Value log2(const Value &x) { return logarithm(x, ::log2); }
Value log2ByAnyMeans(const Value &x) {
  return hull(log2(x), scaledLogarithm(x, std::numbers::log2e, ::log2));
}
Value log10(const Value &x) { return scaledLogarithm(x, std::numbers::log10e, ::log10); }
Value log1p(const Value &x) { return inheritedMonotonic(log(constantLike(x, 1) + x), x, ::log1p); }

Value rsqrt(const Value &x) {
  return withinUlps(x, [](double number) { return 1 / std::sqrt(number); }, 2);
}

Value sqrt(const Value &x) {
  const Value root = rsqrt(x);
  const Range quotient = atEnds(rangeOf(root), [](double number) { return 1 / number; });
  return inheritedMonotonic(resultLike(root, quotient.widenedByUlps(kDivisionUlps, x.format)), x,
                            ::sqrt);
}

Value cbrt(const Value &x) {
  if (argument(x).high < 0)
    return -cbrt(-x);
  const Value three = constantLike(x, 3);
  const Value guess = exp2(log2(x) / three);
  return inheritedMonotonic(guess - (guess - x / (guess * guess)) / three, x, ::cbrt);
}

Value pow(const Value &x, const Value &y) {
  if (argument(x).high >= 0)
    return positivePower(x, y);
  const Range exponent = argument(y);
  if (!exponent.isOneNumber() || exponent.low != std::trunc(exponent.low))
    return anything(x.format);
  const Value power = positivePower(-x, y);
  return std::fmod(exponent.low, 2) == 0 ? power : -power;
}

Value sin(const Value &x) { return wave(x, ::sin); }
Value cos(const Value &x) { return wave(x, ::cos); }
Value tan(const Value &x) { return inheritedMonotonic(sin(x) / cos(x), x, ::tan); }

Value asin(const Value &x) { return inheritedMonotonic(atan2(x, otherLeg(x)), x, ::asin); }
Value acos(const Value &x) { return inheritedMonotonic(atan2(otherLeg(x), x), x, ::acos); }
Value atan(const Value &x) { return withinUlps(x, ::atan, arcTangentUlps(x.format)); }

Value atan2(const Value &y, const Value &x) {
  const Range rise = argument(y).withEitherZero(), run = argument(x);
  const Range larger{std::max(rise.minAbs(), run.minAbs()), std::max(rise.maxAbs(), run.maxAbs())};
  if (!rise.isFinite() || !isBoundedDivisor(larger, x.format))
    return anything(x.format);
  const bool crossesCut = rise.hasZero() && run.low < 0;
  const Range exact =
      crossesCut ? Range{-pi, pi}
                 : atCorners(rise, run, [](double a, double b) { return std::atan2(a, b); });
  // Built from atan(min / max): the quotient's ULP is up to two of the angle's, and each of two
  // quadrant fix-ups rounds a constant and a difference.
  constexpr double kAroundArcTangent = 2 * kDivisionUlps + 4;
  return resultLike(x, exact.widenedByUlps(kAroundArcTangent, x.format)
                           .widenedByUlps(arcTangentUlps(x.format), x.format));
}

Value sinh(const Value &x) { return inheritedMonotonic(sinhFormula(x), x, ::sinh); }
Value cosh(const Value &x) {
  return inherited(coshFormula(x), atEnds(argument(x).absolute(), Truth{::cosh}));
}
Value tanh(const Value &x) { return inheritedMonotonic(sinh(x) / cosh(x), x, ::tanh); }

Value asinh(const Value &x) {
  return inheritedMonotonic(log(x + sqrt(x * x + constantLike(x, 1))), x, ::asinh);
}
Value acosh(const Value &x) {
  return inheritedMonotonic(log(x + sqrt(x * x - constantLike(x, 1))), x, ::acosh);
}
Value atanh(const Value &x) {
  const Value one = constantLike(x, 1);
  return inheritedMonotonic(constantLike(x, 0.5) * log((one + x) / (one - x)), x, ::atanh);
}

Value erf(const Value &x) {
  // MLIR's rational approximation in f32: its stated error, and the roundings of its two quartics
  // and their quotient, weighted by how far the quartics cancel.
  constexpr double kApproximation = 2.5e-7, kRoundings = 64;
  const double error = kApproximation + kRoundings * limitsOf(Format::F32).epsilon;
  return resultLike(x, atEnds(argument(x), Truth{::erf}).widened(error));
}

Value erfc(const Value &x) {
  // MLIR's approximation in f32 is a rational function times exp(-x^2). The square's rounding and
  // exp's bound give 3 + 3x^2, and the rest stays below 32 roundings. Beyond 11 it is zero.
  const Limits &limits = limitsOf(Format::F32);
  const double reach = std::clamp(argument(x).high, 0.0, 11.0);
  const double relative = (32 + 3 + 3 * reach * reach) * limits.epsilon;
  const Range exact = atEnds(argument(x), Truth{::erfc});
  return resultLike(
      x, Range{exact.low * (1 - relative), exact.high * (1 + relative)}.widened(limits.minNormal));
}

} // namespace vksmith::reference::floats::bounds
