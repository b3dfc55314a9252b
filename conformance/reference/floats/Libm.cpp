#include "conformance/reference/floats/Libm.h"

#include "conformance/reference/floats/Operation.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::reference::floats {
namespace {

/// MLIR states no accuracy. Its folders call the C library, and its rewrites of powf into products
/// and roots round up to three times.
constexpr double kLibmUlps = 4;

using Truth = double (*)(double, double);

/// Where a function has its extremes over a range.
enum class Shape : uint8_t { Monotonic, Wave, Tangent, Power, Angle };

bool isPoint(const Range &range) { return !range.hasNumbers() || range.low == range.high; }

bool isSpecial(const Range &range) {
  return !range.hasNumbers() || (isPoint(range) && (range.low == 0 || std::isinf(range.low)));
}

/// Its ends, and what else a function may turn or jump at.
llvm::SmallVector<double, 5> landmarksOf(const Range &range) {
  llvm::SmallVector<double, 5> points;
  if (range.hasNumbers())
    points.push_back(range.low);
  if (isBelow(range.low, range.high))
    points.push_back(range.high);
  for (double point : {-0.0, 0.0, double{NAN}})
    if (range.contains(point))
      points.push_back(point);
  return points;
}

bool landmarksBound(Shape shape, Truth truth, const Range &x, const Range &y) {
  // The origin has no angle. C gives it one; MLIR's folder and its approximation give NaN.
  if (shape == Shape::Angle && x.hasZero() && y.hasZero())
    return false;
  if (isPoint(x) && isPoint(y))
    return true;
  switch (shape) {
  case Shape::Monotonic:
    return true;
  case Shape::Wave:
    return x.high - x.low < 1;
  case Shape::Tangent:
    return x.high - x.low < 1 && truth(x.low, 0) <= truth(x.high, 0);
  case Shape::Power:
    return x.low > 0 || isPoint(y);
  case Shape::Angle:
    return !x.hasZero() || y.low > 0;
  }
  return false;
}

/// None if the operands' ranges do not bound it. A function of one operand has it as both.
std::optional<Range> trueRange(Shape shape, Truth truth, const Range &x, const Range &y) {
  if (!landmarksBound(shape, truth, x, y))
    return std::nullopt;
  const bool isBinary = shape == Shape::Power || shape == Shape::Angle;
  Range range;
  for (double a : landmarksOf(x))
    for (double b : landmarksOf(isBinary ? y : Range::of(0)))
      range = range.with(truth(a, b));
  if (isPoint(x) && isPoint(y))
    return range;
  if (range.nan)
    return std::nullopt;
  // A wave bends by at most 1, so it strays only so far from a chord.
  return shape == Shape::Wave ? range.widened((x.high - x.low) * (x.high - x.low) / 8) : range;
}

Range roundedToNearest(const Range &range, Format format) {
  return {roundTo(format, {range.low}, Rounding::NearestEven),
          roundTo(format, {range.high}, Rounding::NearestEven), range.nan};
}

/// No error changes the sign.
Range withError(const Range &truth, double ulps, Format format) {
  Range range = truth.widenedByUlps(ulps, format);
  if (!std::signbit(truth.low))
    range.low = std::max(range.low, 0.0);
  if (std::signbit(truth.high))
    range.high = std::min(range.high, -0.0);
  return roundedToNearest(range, format);
}

Value boundFunction(Shape shape, Truth truth, double ulps, const Range &x, const Range &y,
                    const Context &context) {
  const std::optional<Range> range = trueRange(shape, truth, x, y);
  if (!range)
    return anything(context.format);
  // C's Annex F fixes the results for NaN, zeros and infinities that are 0, 1 or infinite.
  const bool isFixed = (isSpecial(x) || isSpecial(y)) && isPoint(*range) &&
                       (isSpecial(*range) || range->maxAbs() == 1);
  if (!range->hasNumbers() || isFixed)
    return context.result(*range);
  return context.result(withError(*range, ulps, context.format));
}

template <auto Libm, Shape FunctionShape, bool IsCorrectlyRounded = false>
Value libm(const Value *operands, const Rules &rules) {
  constexpr bool kIsBinary = FunctionShape == Shape::Power || FunctionShape == Shape::Angle;
  const Value &a = operands[0], &b = operands[kIsBinary];
  const Value witness = witnessOf(Libm, a, b);
  return evaluate({a, b}, witness, rules, [&](const Context &context) {
    // LLVM gives no bound for `afn`, and `reassoc` lets it merge calls, as in exp(a) * exp(b).
    if ((rules.fastMath & (Approximate | Reassoc)) ||
        (kIsBinary && (isSignalling(a) || isSignalling(b))))
      return anything(context.format);
    const double ulps = IsCorrectlyRounded && !context.rewritable ? 0 : kLibmUlps;
    const Value result =
        boundFunction(FunctionShape, Libm, ulps, context.operand(a), context.operand(b), context);
    return hull(result, witness);
  });
}

#define UNARY(name) [](auto x, auto) { return std::name(x); }
#define BINARY(name) [](auto x, auto y) { return std::name(x, y); }
#define MONOTONIC(name) {"math." #name, 1, libm<UNARY(name), Shape::Monotonic>}
constexpr Function kFunctions[] = {
    MONOTONIC(cbrt),
    MONOTONIC(exp),
    MONOTONIC(exp2),
    MONOTONIC(expm1),
    MONOTONIC(log),
    MONOTONIC(log2),
    MONOTONIC(log10),
    MONOTONIC(log1p),
    MONOTONIC(asin),
    MONOTONIC(acos),
    MONOTONIC(atan),
    MONOTONIC(sinh),
    MONOTONIC(cosh),
    MONOTONIC(tanh),
    MONOTONIC(asinh),
    MONOTONIC(acosh),
    MONOTONIC(atanh),
    MONOTONIC(erf),
    MONOTONIC(erfc),
    {"math.sqrt", 1, libm<UNARY(sqrt), Shape::Monotonic, true>},
    {"math.rsqrt", 1, libm<[](auto x, auto) { return 1 / std::sqrt(x); }, Shape::Monotonic>},
    {"math.sin", 1, libm<UNARY(sin), Shape::Wave>},
    {"math.cos", 1, libm<UNARY(cos), Shape::Wave>},
    {"math.tan", 1, libm<UNARY(tan), Shape::Tangent>},
    {"math.powf", 2, libm<BINARY(pow), Shape::Power>},
    {"math.atan2", 2, libm<BINARY(atan2), Shape::Angle>},
};
#undef MONOTONIC
#undef BINARY
#undef UNARY

/// An infinite end may have been an overflow that the approximation just avoids.
Range widenedBy(const Approximation &bound, Range range, Format format) {
  const double largest = limitsOf(format).largest;
  range.low = std::min(range.low, largest);
  range.high = std::max(range.high, -largest);
  const double absolute = bound.absolute + bound.epsilons * limitsOf(format).epsilon;
  const auto errorAt = [&](double end) {
    return std::isinf(end) ? 0 : absolute + bound.relative * std::abs(end);
  };
  const Range widened = range.widenedByUlps(bound.ulps, format);
  return Range{widened.low - errorAt(range.low), widened.high + errorAt(range.high), range.nan}
      .roundedOutward(format)
      .withEitherZero();
}

} // namespace

const Function *findLibmFunction(std::string_view opName) {
  const auto *found =
      llvm::find_if(kFunctions, [&](const Function &each) { return each.name == opName; });
  return found == std::end(kFunctions) ? nullptr : found;
}

Value approximated(const Value &result, llvm::ArrayRef<Value> operands,
                   const Approximation &bound) {
  if (isOpen(result) || isPoison(result))
    return result;
  const Range range = rangeOf(result);
  bool hasSpecial = false;
  for (const Value &operand : operands) {
    const Range x = rangeOf(operand);
    hasSpecial |= isSpecial(x);
    const bool isInside = x.isFinite() && x.low >= bound.least && x.high <= bound.most;
    if (!isInside && (!bound.keepsSpecials || x.isFinite() || !isSpecial(x)))
      return opened(result);
  }
  if (!bound.keepsSpecials && !range.isFinite())
    return opened(result);
  if (!range.hasNumbers() || (bound.keepsSpecials && hasSpecial && isSpecial(range)))
    return result;
  Value widened = bounded(result.format, widenedBy(bound, range, result.format));
  widened.bits = result.bits;
  return widened;
}

} // namespace vksmith::reference::floats
