// The float formats, rounding to them, and sets of numbers.
#pragma once

#include "conformance/reference/floats/Floats.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace vksmith::reference::floats {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Limits {
  int precision;   ///< With the hidden bit.
  int minExponent; ///< Of the smallest normal number.
  double minNormal, largest;
  double epsilon; ///< The relative error of rounding to either neighbour.
};

constexpr double powerOfTwo(int exponent) {
  return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52);
}

inline const Limits &limitsOf(Format format) {
  static constexpr auto kLimits = [] {
    std::array<Limits, kElementTable.size() + kSmallFloatTable.size()> limits = {};
    for (size_t position = 0; position < limits.size(); ++position) {
      if (!isFloat(static_cast<Format>(position)))
        continue;
      const FloatFormat layout = formatOf(static_cast<Format>(position));
      const double epsilon = powerOfTwo(-layout.fractionBits());
      const auto fraction = static_cast<double>(layout.largestBits() & layout.fractionMask());
      limits[position] = {layout.precision, layout.minExponent(), powerOfTwo(layout.minExponent()),
                          (1 + fraction * epsilon) * powerOfTwo(layout.maxExponent()), epsilon};
    }
    return limits;
  }();
  return kLimits[static_cast<size_t>(format)];
}

/// Vulkan promises f64 only f32's precision, wherever it does not ask for correct rounding.
inline Format precisionOf(Format format) { return format == Format::F64 ? Format::F32 : format; }

double decode(Format format, uint64_t bits);
/// Rounds to nearest-even.
uint64_t encode(Format format, double number);
inline uint64_t signBitOf(Format format) { return formatOf(format).signMask(); }
/// 0 for a format with only one kind of NaN.
inline uint64_t quietBitOf(Format format) {
  return formatOf(format).kind == FloatFormat::Kind::Ieee
             ? (formatOf(format).fractionMask() + 1) / 2
             : 0;
}

inline bool isSignalling(const Value &value) {
  return value.kind == Value::Kind::Bits && std::isnan(toDouble(value)) &&
         !(value.bits & quietBitOf(value.format));
}

/// The gap from `number` to the next larger magnitude, as if the exponent had no upper limit.
double spacingAt(Format format, double number);

/// A real number: the nearest double, and a residue that has the sign of what that misses.
struct Real {
  double nearest;
  double residue = 0;
};
Real exactSum(double a, double b);
Real exactProduct(double a, double b);
double roundTo(Format format, Real real, Rounding rounding);

/// Orders -0 below +0.
inline bool isBelow(double a, double b) {
  return a < b || (a == b && std::signbit(a) && !std::signbit(b));
}

/// The numbers from `low` to `high`, and perhaps NaN. It starts empty.
struct Range {
  double low = kInfinity, high = -kInfinity;
  bool nan = false;

  static Range of(double number) { return Range().with(number); }
  static Range zeros() { return {-0.0, 0.0}; }

  bool hasNumbers() const { return low <= high; }
  bool isOnlyNan() const { return nan && !hasNumbers(); }
  /// The two zeros count as one number.
  bool isOneNumber() const { return low == high && !nan; }
  bool hasZero() const { return low <= 0 && high >= 0; }
  bool hasInfinity() const { return low == -kInfinity || high == kInfinity; }
  bool isFinite() const { return !nan && !hasInfinity(); }
  bool contains(double number) const {
    return std::isnan(number) ? nan : !isBelow(number, low) && !isBelow(high, number);
  }
  double maxAbs() const { return std::max(std::abs(low), std::abs(high)); }
  double minAbs() const { return hasZero() ? 0 : std::min(std::abs(low), std::abs(high)); }

  Range with(double number) const {
    return std::isnan(number) ? Range{low, high, true} : with(Range{number, number});
  }
  Range with(const Range &other) const {
    return {isBelow(other.low, low) ? other.low : low,
            isBelow(high, other.high) ? other.high : high, nan || other.nan};
  }
  Range negated() const { return {-high, -low, nan}; }
  Range absolute() const { return hasNumbers() ? Range{minAbs(), maxAbs(), nan} : *this; }
  Range widened(double error) const { return {low - error, high + error, nan}; }
  Range withEitherZero() const { return hasZero() ? with(zeros()) : *this; }
  /// Any denormal may become a zero.
  Range flushed(Format format) const;
  Range roundedOutward(Format format) const;
  Range widenedByUlps(double count, Format format) const;
};

/// The hull of `function` at the corners, which is its range if it is monotonic in each operand.
template <typename Function>
Range atCorners(const Range &a, const Range &b, Function function) {
  Range result = Range().with(function(a.low, b.low));
  const bool aSpans = isBelow(a.low, a.high), bSpans = isBelow(b.low, b.high);
  if (aSpans)
    result = result.with(function(a.high, b.low));
  if (bSpans)
    result = result.with(function(a.low, b.high));
  if (aSpans && bSpans)
    result = result.with(function(a.high, b.high));
  return result;
}

template <typename Function>
Range atEnds(const Range &range, Function function) {
  return Range::of(function(range.low)).with(function(range.high));
}

/// One number if `real` is one of the format's.
Range neighboursOf(Format format, Real real);

/// Everything, for an open value.
Range rangeOf(const Value &value);
/// These two have no witness yet.
Value bounded(Format format, const Range &range);
inline Value anything(Format format) { return opened(fromBits(format, 0)); }
Value withWitness(Value value, uint64_t bits);

} // namespace vksmith::reference::floats
