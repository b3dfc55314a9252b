#include "conformance/reference/floats/Range.h"

#include "conformance/reference/floats/SmallFloats.h"

#include "llvm/Support/ErrorHandling.h"

namespace vksmith::reference::floats {
namespace {

constexpr FloatFormat kDouble = formatOf(Format::F64);

/// How the fields of a narrower format lie in a double.
int fractionShift(const FloatFormat &layout) { return kDouble.precision - layout.precision; }
uint64_t biasDifference(const FloatFormat &layout) {
  return static_cast<uint64_t>(kDouble.bias() - layout.bias()) << layout.fractionBits();
}
double leastSubnormal(const FloatFormat &layout) {
  return powerOfTwo(layout.minExponent() - layout.fractionBits());
}

/// For a format that C++ has no type for. Inlined, so that a constant format costs no look-ups.
[[gnu::always_inline]] inline double decodeNarrow(Format format, uint64_t bits) {
  const FloatFormat layout = formatOf(format);
  const uint64_t absolute = bits & (layout.signMask() - 1);
  double number = 0;
  if (absolute >= layout.exponentMask())
    number = std::bit_cast<double>(kDouble.exponentMask() | (absolute & layout.fractionMask())
                                                                << fractionShift(layout));
  else if (absolute > layout.fractionMask())
    number = std::bit_cast<double>((absolute + biasDifference(layout)) << fractionShift(layout));
  else
    number = static_cast<double>(absolute) * leastSubnormal(layout);
  return bits & layout.signMask() ? -number : number;
}

[[gnu::always_inline]] inline uint64_t encodeNarrow(Format format, double number) {
  const FloatFormat layout = formatOf(format);
  const uint64_t sign = std::signbit(number) ? layout.signMask() : 0;
  if (std::isnan(number))
    return sign | layout.exponentMask() | quietBitOf(format) |
           (std::bit_cast<uint64_t>(number) >> fractionShift(layout) & layout.fractionMask());
  const double absolute = roundTo(format, {std::abs(number)}, Rounding::NearestEven);
  if (std::isinf(absolute))
    return sign | layout.exponentMask();
  if (absolute < limitsOf(format).minNormal)
    return sign | static_cast<uint64_t>(absolute / leastSubnormal(layout));
  return sign |
         ((std::bit_cast<uint64_t>(absolute) >> fractionShift(layout)) - biasDifference(layout));
}

double otherNeighbour(Real real) {
  return std::nextafter(real.nearest, std::copysign(kInfinity, real.residue));
}

double roundToInteger(double number, Rounding rounding) {
  switch (rounding) {
  case Rounding::Downward:
    return std::floor(number);
  case Rounding::Upward:
    return std::ceil(number);
  case Rounding::TowardZero:
    return std::trunc(number);
  case Rounding::NearestAway:
    return std::round(number);
  case Rounding::NearestEven:
  case Rounding::Default:
    return std::nearbyint(number);
  }
  llvm_unreachable("every rounding is handled");
}

/// Whether a directed rounding moves a number of this sign toward zero.
bool shrinks(Rounding rounding, bool negative) {
  return rounding == Rounding::TowardZero ||
         rounding == (negative ? Rounding::Upward : Rounding::Downward);
}

double roundToDouble(Real real, Rounding rounding) {
  if (real.residue == 0 || rounding > Rounding::TowardZero || rounding == Rounding::NearestEven)
    return real.nearest;
  const bool negative = std::signbit(real.nearest);
  const bool liesInside = std::signbit(real.residue) != negative;
  return liesInside == shrinks(rounding, negative) ? otherNeighbour(real) : real.nearest;
}

} // namespace

double decode(Format format, uint64_t bits) {
  if (format == Format::F32)
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (format == Format::F16)
    return decodeNarrow(Format::F16, bits);
  if (formatOf(format).kind != FloatFormat::Kind::Ieee)
    return decodeWithoutInfinity(format, bits);
  return format == Format::F64 ? std::bit_cast<double>(bits) : decodeNarrow(format, bits);
}

uint64_t encode(Format format, double number) {
  if (format == Format::F32)
    return std::bit_cast<uint32_t>(static_cast<float>(number));
  if (format == Format::F16)
    return encodeNarrow(Format::F16, number);
  if (formatOf(format).kind != FloatFormat::Kind::Ieee)
    return encodeWithoutInfinity(format, number);
  return format == Format::F64 ? std::bit_cast<uint64_t>(number) : encodeNarrow(format, number);
}

double spacingAt(Format format, double number) {
  const Limits &limits = limitsOf(format);
  const auto binade =
      std::bit_cast<double>(std::bit_cast<uint64_t>(number) & std::bit_cast<uint64_t>(kInfinity));
  return std::max(binade, limits.minNormal) * limits.epsilon;
}

Real exactSum(double a, double b) {
  const double sum = a + b;
  if (!std::isfinite(sum))
    return {sum, std::isfinite(a) && std::isfinite(b) ? -sum : 0};
  if (std::abs(a) < std::abs(b))
    std::swap(a, b);
  return {sum, b - (sum - a)};
}

Real exactProduct(double a, double b) {
  const double product = a * b;
  if (!std::isfinite(product))
    return {product, std::isfinite(a) && std::isfinite(b) ? -product : 0};
  if (std::abs(product) > 0x1p-900)
    return {product, std::fma(a, b, -product)};
  if (product == 0)
    return {product, a == 0 || b == 0 ? 0 : std::copysign(1.0, product)};
  // Scaled, so that the residue does not underflow.
  if (std::abs(a) > std::abs(b))
    std::swap(a, b);
  return {product, std::fma(a * 0x1p600, b, -product * 0x1p600)};
}

double roundTo(Format format, Real real, Rounding rounding) {
  if (format == Format::F64)
    return roundToDouble(real, rounding);
  if (!std::isfinite(real.nearest))
    return real.nearest;
  // Rounding to odd first makes the second rounding correct.
  const bool isOdd = std::bit_cast<uint64_t>(real.nearest) & 1;
  const double number = real.residue == 0 || isOdd ? real.nearest : otherNeighbour(real);
  const double spacing = spacingAt(format, number);
  const double rounded = roundToInteger(number / spacing, rounding) * spacing;
  const double largest = limitsOf(format).largest;
  if (std::abs(rounded) <= largest)
    return rounded;
  return std::copysign(shrinks(rounding, number < 0) ? largest : kInfinity, number);
}

Range neighboursOf(Format format, Real real) {
  return Range::of(roundTo(format, real, Rounding::Downward))
      .with(roundTo(format, real, Rounding::Upward));
}

Range Range::flushed(Format format) const {
  const double minNormal = limitsOf(format).minNormal;
  const bool hasDenormal = (low < minNormal && high > 0) || (high > -minNormal && low < 0);
  return hasDenormal ? with(zeros()) : *this;
}

Range Range::roundedOutward(Format format) const {
  return {roundTo(format, {low}, Rounding::Downward), roundTo(format, {high}, Rounding::Upward),
          nan};
}

Range Range::widenedByUlps(double count, Format format) const {
  // Just inside an end the spacing may double.
  const auto errorAt = [&](double end) {
    return count * std::min(2 * spacingAt(format, end), spacingAt(format, maxAbs()));
  };
  return {std::isinf(low) ? low : low - errorAt(low),
          std::isinf(high) ? high : high + errorAt(high), nan};
}

} // namespace vksmith::reference::floats
