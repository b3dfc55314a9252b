#include "conformance/reference/floats/Range.h"
#include "conformance/reference/floats/Rewriting.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace vksmith::reference::floats {
namespace {

/// With the digits that tell any two numbers of the format apart.
std::string describeNumber(Format format, double number) {
  if (std::isnan(number))
    return "NaN";
  const int digits = 2 + static_cast<int>(formatOf(format).precision * std::log10(2.0));
  char text[32];
  std::snprintf(text, sizeof text, "%.*g", digits, number);
  return text;
}

double roundToShownDigits(Format format, double number) {
  return std::strtod(describeNumber(format, number).c_str(), nullptr);
}

} // namespace

Value fromDouble(Format format, double number) { return fromBits(format, encode(format, number)); }

double toDouble(const Value &value) { return decode(value.format, value.bits); }

Range rangeOf(const Value &value) {
  if (value.kind == Value::Kind::Bits)
    return Range::of(toDouble(value));
  if (value.kind == Value::Kind::Bounded)
    return {value.low, value.high, value.mayBeNan};
  return {-kInfinity, kInfinity, true};
}

Value bounded(Format format, const Range &range) {
  Value value = fromBits(format, 0);
  value.kind = Value::Kind::Bounded;
  value.low = range.low;
  value.high = range.high;
  value.mayBeNan = range.nan;
  return value;
}

Value withWitness(Value value, uint64_t bits) {
  value.bits = bits;
  if (value.kind == Value::Kind::Bounded && !value.mayBeNan && !isBelow(value.low, value.high) &&
      rangeOf(value).contains(toDouble(value)))
    value.kind = Value::Kind::Bits;
  return value;
}

bool isExact(const Value &value) {
  const Range range = rangeOf(value);
  return range.isOneNumber() || range.isOnlyNan();
}

bool permits(const Value &value, uint64_t gotBits) {
  if (value.kind != Value::Kind::Bits)
    return rangeOf(value).contains(decode(value.format, gotBits));
  // Even a move may quiet a signalling NaN.
  return gotBits == value.bits ||
         (std::isnan(toDouble(value)) && gotBits == (value.bits | quietBitOf(value.format)));
}

std::string describeBits(Format format, uint64_t bits) {
  char hex[32];
  std::snprintf(hex, sizeof hex, " (0x%0*" PRIx64 ")", static_cast<int>(widthOf(format) / 4), bits);
  return describeNumber(format, decode(format, bits)) + hex;
}

std::string describePermitted(const Value &value) {
  if (isOpen(value) || isPoison(value))
    return "anything";
  const Range range = rangeOf(value);
  if (range.isOnlyNan())
    return value.kind == Value::Kind::Bits ? describeBits(value.format, value.bits) : "NaN";
  std::string text = describeNumber(value.format, range.low);
  if (isBelow(range.low, range.high))
    text = "[" + text + ", " + describeNumber(value.format, range.high) + "]";
  return range.nan ? text + " or NaN" : text;
}

double shownNumber(Format format, uint64_t bits) {
  return roundToShownDigits(format, decode(format, bits));
}

std::vector<double> shownBounds(const Value &value) {
  const Range range = rangeOf(value);
  if (range.isOnlyNan())
    return {std::numeric_limits<double>::quiet_NaN()};
  std::vector<double> bounds = {roundToShownDigits(value.format, range.low)};
  if (isBelow(range.low, range.high))
    bounds.push_back(roundToShownDigits(value.format, range.high));
  return bounds;
}

Value hull(const Value &chosen, const Value &other) {
  if (isPoison(chosen) && isPoison(other))
    return chosen;
  if (chosen.kind >= Value::Kind::Open || other.kind >= Value::Kind::Open)
    return opened(chosen);
  if (isPlain(chosen) && isPlain(other) && chosen.bits == other.bits)
    return chosen;
  const Range range = rangeOf(chosen).with(rangeOf(other));
  Value either = withWitness(bounded(chosen.format, range), chosen.bits);
  if (range.isFinite() && (hasHistory(chosen) || hasHistory(other)))
    either.history = eitherHistory(chosen, other);
  return either;
}

} // namespace vksmith::reference::floats
