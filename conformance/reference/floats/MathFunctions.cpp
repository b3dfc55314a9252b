// Applies the bounds: in the format that the device computes in, and with C's special results
// where the pipeline keeps them.
#include "conformance/reference/floats/Bounds.h"
#include "conformance/reference/floats/Functions.h"
#include "conformance/reference/floats/Operation.h"
#include "conformance/reference/floats/Rewriting.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::reference::floats {
namespace {

using UnaryBound = Value (*)(const Value &);
/// A function of one operand ignores the second.
using Truth = llvm::function_ref<double(double, double)>;
using Bound = llvm::function_ref<Value(const Value &, const Value &)>;

/// f64 has f32's precision. Our lowering computes f16 in f32 too.
Format workingFormat(const Context &context) {
  return context.keepsMeaning ? Format::F32 : precisionOf(context.format);
}

Value inFormat(const Value &value, Format format) {
  if (value.format == format)
    return value;
  if (isOpen(value))
    return anything(format);
  return bounded(format,
                 rangeOf(value).flushed(value.format).roundedOutward(format).flushed(format));
}

Value inWorkingFormat(const Value &value, const Context &context) {
  return inFormat(context.rewritable ? value : settled(value), workingFormat(context));
}

bool isSpecial(const Range &range) {
  return range.isOnlyNan() || (range.isOneNumber() && (range.low == 0 || std::isinf(range.low)));
}

Range standIn(const Range &range) {
  return range.isOnlyNan() ? Range{NAN, NAN} : range.withEitherZero();
}

/// The truth lies so far past the largest finite number that no bound reaches back.
Value overflowed(const Range &truth, const Context &context) {
  const double largest = limitsOf(context.format).largest;
  if (truth.nan || truth.minAbs() / 2 <= largest)
    return anything(context.format);
  const Range range{context.nearest ? kInfinity : largest, kInfinity};
  return context.result(truth.low < 0 ? range.negated() : range);
}

/// C's result, for operands that have no bound.
Value specialResult(const Value &a, const Value &b, Truth truth, double ulps,
                    const Context &context) {
  const Range x = rangeOf(a), y = rangeOf(b);
  const Range seenX = rangeOf(inWorkingFormat(a, context)).flushed(workingFormat(context));
  const Range seenY = rangeOf(inWorkingFormat(b, context)).flushed(workingFormat(context));
  const auto isSteady = [](const Range &range, const Range &seen) {
    return isSpecial(range) || (range.isOneNumber() && seen.isFinite() && !seen.hasZero());
  };
  if (!isSteady(x, seenX) || !isSteady(y, seenY))
    return anything(context.format);
  // Rounding an f64 operand to f32 may take it across the edge of the domain.
  const Range range = atCorners(standIn(x), standIn(y), truth)
                          .with(atCorners(standIn(seenX), standIn(seenY), truth));
  if (range.nan)
    return range.hasNumbers() ? anything(context.format) : context.result(range);
  // Near 1 the logarithm's error is absolute, and pow's exponent can scale it past all bounds.
  const bool isUnbounded = x.maxAbs() <= 2 && y.maxAbs() > 0x1p19;
  if (!isSpecial(x) && !isSpecial(y))
    return isUnbounded ? anything(context.format) : overflowed(range, context);
  const Range widened = range.widenedByUlps(ulps, Format::F32).roundedOutward(context.format);
  return context.result((ulps == 0 ? range : widened).withEitherZero());
}

Value boundFunction(const Value &a, const Value &b, Truth truth, Bound bound, double specialUlps,
                    const Context &context) {
  const Value x = inWorkingFormat(a, context), y = inWorkingFormat(b, context);
  const bool areFinite = rangeOf(x).isFinite() && rangeOf(y).isFinite();
  const Value result = areFinite ? inFormat(bound(x, y), context.format) : anything(context.format);
  if (!isOpen(result))
    return context.uncovered().result(rangeOf(result));
  return context.uncovered().specials ? specialResult(a, b, truth, specialUlps, context) : result;
}

template <typename Libm>
Value evaluateUnary(const Value &x, Libm libm, UnaryBound bound, double specialUlps,
                    const Rules &rules) {
  return evaluate(x, witnessOf(libm, x), rules, [&](const Context &context) {
    return boundFunction(
        x, x, [&](double a, double) { return libm(a); },
        [&](const Value &a, const Value &) { return bound(a); }, specialUlps, context.flushing());
  });
}

template <typename Libm>
Value evaluateBinary(const Value *operands, Libm libm, Bound bound, double specialUlps,
                     const Rules &rules) {
  const Value &a = operands[0], &b = operands[1];
  return evaluate({a, b}, witnessOf(libm, a, b), rules, [&](const Context &context) {
    return boundFunction(a, b, libm, bound, specialUlps, context.flushing());
  });
}

#define LIBM(name) [](auto... xs) { return std::name(xs...); }

template <auto Libm, UnaryBound Limit>
Value unary(const Value *operands, const Rules &rules) {
  return evaluateUnary(operands[0], Libm, Limit, 0, rules);
}

template <auto Libm, UnaryBound Limit>
Value exponential(const Value *operands, const Rules &rules) {
  const Value &x = operands[0];
  // Vulkan's bound grows with the operand, so all that is left of it is that the result is tiny.
  if (isSentinel(x, fromDouble(x.format, 0), rules) && toDouble(x) < 0)
    return bounded(x.format, {-0.0, limitsOf(precisionOf(x.format)).minNormal});
  return unary<Libm, Limit>(operands, rules);
}

Value binaryLogarithm(const Value *operands, const Rules &rules) {
  const UnaryBound bound = rules.promises.keepsFloatMeaning ? bounds::log2 : bounds::log2ByAnyMeans;
  return evaluateUnary(operands[0], LIBM(log2), bound, 0, rules);
}

Value arcTangent(const Value *operands, const Rules &rules) {
  return evaluateUnary(operands[0], LIBM(atan), bounds::atan, bounds::arcTangentUlps(Format::F32),
                       rules);
}

Value angle(const Value *operands, const Rules &rules) {
  return evaluateBinary(operands, LIBM(atan2), bounds::atan2, bounds::arcTangentUlps(Format::F32),
                        rules);
}

Value power(const Value *operands, const Rules &rules) {
  // C makes 0^0 one. No special value is involved, so it holds without float controls too.
  const auto isZero = [](const Value &value) { return isExact(value) && toDouble(value) == 0; };
  if (isZero(operands[0]) && isZero(operands[1]))
    return fromDouble(operands[0].format, 1);
  return evaluateBinary(operands, LIBM(pow), bounds::pow, 0, rules);
}

constexpr auto kReciprocalRoot = [](auto x) { return 1 / std::sqrt(x); };

#define UNARY(name) {"math." #name, 1, unary<LIBM(name), bounds::name>}
constexpr Function kFunctions[] = {
    UNARY(sqrt),
    UNARY(cbrt),
    {"math.exp", 1, exponential<LIBM(exp), bounds::exp>},
    {"math.exp2", 1, exponential<LIBM(exp2), bounds::exp2>},
    UNARY(expm1),
    UNARY(log),
    UNARY(log10),
    UNARY(log1p),
    UNARY(sin),
    UNARY(cos),
    UNARY(tan),
    UNARY(asin),
    UNARY(acos),
    UNARY(sinh),
    UNARY(cosh),
    UNARY(tanh),
    UNARY(asinh),
    UNARY(acosh),
    UNARY(atanh),
    UNARY(erf),
    UNARY(erfc),
    {"math.rsqrt", 1, unary<kReciprocalRoot, bounds::rsqrt>},
    {"math.log2", 1, binaryLogarithm},
    {"math.atan", 1, arcTangent},
    {"math.atan2", 2, angle},
    {"math.powf", 2, power},
};
#undef UNARY
#undef LIBM

template <typename Number>
Number powerBySquaring(Number base, int64_t exponent, const Number &one) {
  Number result = one;
  const auto bits = static_cast<uint64_t>(exponent);
  for (uint64_t rest = exponent < 0 ? -bits : bits; rest != 0; rest /= 2) {
    if (rest & 1)
      result = result * base;
    base = base * base;
  }
  return exponent < 0 ? one / result : result;
}

Value boundIntegerPower(const Value &base, int64_t exponent, const Context &context) {
  const Value result = powerBySquaring(context.rewritable ? base : settled(base), exponent,
                                       fromDouble(base.format, 1));
  if (!isOpen(result))
    return context.rewritable ? result : settled(result);
  if (!context.uncovered().specials || context.rewritable || !isExact(base))
    return result;
  // The power, not its reciprocal, is what overflows; and a long chain of roundings has no bound.
  const Range range = context.operand(base);
  const bool mayOverflow = exponent > 0 && exponent < 1 / limitsOf(base.format).epsilon / 2;
  const auto truth = [&](double x) { return powerBySquaring(x, exponent, 1.0); };
  if (isSpecial(range))
    return context.result(atEnds(standIn(range), truth).withEitherZero());
  return mayOverflow ? overflowed(atEnds(range, truth), context) : result;
}

} // namespace

std::span<const Function> mathFunctions() { return kFunctions; }

Value powi(const Value &base, int64_t exponent, const Rules &rules) {
  const auto libm = [&](auto x) { return powerBySquaring(x, exponent, decltype(x){1}); };
  return evaluate(base, witnessOf(libm, base), rules, [&](const Context &context) {
    return boundIntegerPower(base, exponent, context.flushing());
  });
}

} // namespace vksmith::reference::floats
