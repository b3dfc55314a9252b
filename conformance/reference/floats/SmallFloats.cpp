#include "conformance/reference/floats/SmallFloats.h"

#include "conformance/reference/floats/Operation.h"
#include "conformance/reference/floats/Rewriting.h"

namespace vksmith::reference::floats {
namespace {

using Kind = FloatFormat::Kind;

/// vksmith's lowering converts in integer arithmetic, as LLVM's APFloat does.
bool followsApFloat(const Rules &rules) {
  return rules.promises.keepsFloatMeaning && !rules.promises.followsMlirAlone;
}

Value boundNarrowing(const Value &value, Rounding rounding, const Rules &rules,
                     const Context &context) {
  const Format to = context.format;
  const Kind kind = formatOf(to).kind;
  const bool isOurs = followsApFloat(rules);
  const Context from(rules, value.format);
  Range source =
      isOurs && from.specials && value.format != Format::F16 ? rangeOf(value) : from.operand(value);
  if (hasHistory(value))
    source = source.with(Range{value.history.low, value.history.high});
  if (source.nan && (kind == Kind::Finite || source.hasNumbers()))
    return anything(to);
  if (source.nan)
    return bounded(to, source);
  if (kind == Kind::Scale && (source.low < 0 || (source.low == 0 && !isOurs)))
    return anything(to);
  // No document says how a scale rounds, and upstream's expansion truncates.
  const bool isPinned =
      isOurs || (kind != Kind::Scale && (context.nearest || rounding != Rounding::Default));
  const Range range{roundTo(to, {source.low}, isPinned ? rounding : Rounding::Downward),
                    roundTo(to, {source.high}, isPinned ? rounding : Rounding::Upward)};
  // A pass may drop this conversion together with the one back.
  if (context.isIeee && context.rewritable && !(range.isOneNumber() && source.contains(range.low)))
    return anything(to);
  const Range stored = atEnds(range, [&](double number) { return decode(to, encode(to, number)); });
  if (kind != Kind::Ieee && range.hasInfinity() &&
      (!isOurs || (stored.nan && stored.hasNumbers()) || (stored.nan && !range.isOneNumber())))
    return anything(to);
  return bounded(to, isOurs || context.isIeee ? stored : stored.flushed(to).withEitherZero());
}

} // namespace

double decodeWithoutInfinity(Format format, uint64_t bits) {
  const FloatFormat layout = formatOf(format);
  const uint64_t absolute = bits & (layout.signMask() - 1);
  const double sign = layout.kind != Kind::Scale && (bits & layout.signMask()) ? -1 : 1;
  if (absolute > layout.largestBits() ||
      (layout.kind == Kind::NanForNegativeZero && absolute == 0 && sign < 0))
    return std::copysign(NAN, layout.kind == Kind::OneNan ? sign : 1);
  const int exponent = static_cast<int>(absolute >> layout.fractionBits()) - layout.bias();
  const uint64_t hiddenBit = exponent < layout.minExponent() ? 0 : layout.fractionMask() + 1;
  return sign * std::ldexp(static_cast<double>(hiddenBit + (absolute & layout.fractionMask())),
                           std::max(exponent, layout.minExponent()) - layout.fractionBits());
}

uint64_t encodeWithoutInfinity(Format format, double number) {
  const FloatFormat layout = formatOf(format);
  const Limits &limits = limitsOf(format);
  const uint64_t sign = std::signbit(number) && layout.kind != Kind::Scale ? layout.signMask() : 0;
  const double absolute = roundTo(format, {std::abs(number)}, Rounding::NearestEven);
  if (!std::isfinite(absolute))
    return sign | (layout.kind == Kind::Finite ? layout.largestBits() : layout.nanBits());
  if (absolute == 0)
    return layout.kind == Kind::NanForNegativeZero ? 0 : sign;
  const auto steps = static_cast<uint64_t>(absolute / spacingAt(format, absolute));
  if (absolute < limits.minNormal)
    return sign | steps;
  return sign |
         static_cast<uint64_t>(std::ilogb(absolute) + layout.bias()) << layout.fractionBits() |
         (steps & layout.fractionMask());
}

Value widenSmall(const Value &value, const Rules &rules) {
  return evaluate(value, fromDouble(Format::F32, toDouble(value)), rules,
                  [&](const Context &context) {
                    const Range range = rangeOf(value);
                    if (followsApFloat(rules) || context.isIeee)
                      return bounded(Format::F32, range);
                    return context.result(range.flushed(value.format));
                  });
}

Value narrowToSmall(const Value &value, Format to, Rounding rounding, const Rules &rules) {
  const Value witness = fromDouble(to, roundTo(to, {toDouble(value)}, rounding));
  return evaluate(value, witness, rules, [&](const Context &context) {
    return boundNarrowing(value, rounding, rules, context);
  });
}

} // namespace vksmith::reference::floats
