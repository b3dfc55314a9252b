#include "conformance/reference/floats/Range.h"

namespace vksmith::reference::floats {
namespace {

constexpr uint64_t kHalfSign = 0x8000, kHalfInfinity = 0x7c00, kHalfFraction = 0x3ff;
/// How a half's fields lie in a double.
constexpr unsigned kFractionShift = 52 - 10;
constexpr uint64_t kBiasDifference = uint64_t{1023 - 15} << 10;

double decodeHalf(uint64_t bits) {
  const uint64_t absolute = bits & (kHalfSign - 1);
  double number = static_cast<double>(absolute) * 0x1p-24;
  if (absolute >= kHalfInfinity)
    number = std::bit_cast<double>(std::bit_cast<uint64_t>(kInfinity) | (absolute & kHalfFraction)
                                                                            << kFractionShift);
  else if (absolute > kHalfFraction)
    number = std::bit_cast<double>((absolute + kBiasDifference) << kFractionShift);
  return bits & kHalfSign ? -number : number;
}

uint64_t encodeHalf(double number) {
  const uint64_t sign = std::signbit(number) ? kHalfSign : 0;
  if (std::isnan(number))
    return sign | 0x7e00 | (std::bit_cast<uint64_t>(number) >> kFractionShift & kHalfFraction);
  const double absolute = roundTo(Format::F16, {std::abs(number)}, Rounding::NearestEven);
  if (std::isinf(absolute))
    return sign | kHalfInfinity;
  if (absolute < limitsOf(Format::F16).minNormal)
    return sign | static_cast<uint64_t>(absolute * 0x1p24);
  return sign | ((std::bit_cast<uint64_t>(absolute) >> kFractionShift) - kBiasDifference);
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
  default:
    return std::nearbyint(number);
  }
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
  return format == Format::F64 ? std::bit_cast<double>(bits) : decodeHalf(bits);
}

uint64_t encode(Format format, double number) {
  if (format == Format::F32)
    return std::bit_cast<uint32_t>(static_cast<float>(number));
  return format == Format::F64 ? std::bit_cast<uint64_t>(number) : encodeHalf(number);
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
