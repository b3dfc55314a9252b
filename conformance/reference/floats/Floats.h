// Floats as a Vulkan device may compute them: one witness, and the set of results that the rules
// permit around it. See docs/floats.md.
#pragma once

#include "conformance/reference/Reference.h"

#include <string_view>

namespace vksmith::reference::floats {

/// A float type of the table, which says how its bits are laid out.
using Format = ElementType;

/// The bits of arith::FastMathFlags.
enum FastMath : uint8_t {
  Reassoc = 1,
  NoNan = 2,
  NoInf = 4,
  NoSignedZero = 8,
  Reciprocal = 16,
  Contract = 32,
  Approximate = 64,
};

/// What holds for one op.
struct Rules {
  Promises promises;
  uint8_t fastMath = 0;
  /// Host code: plain IEEE and libm. Results are exact unless an operand is not.
  bool host = false;
};

/// The expression behind a value, as far as a driver may rewrite it.
struct History {
  double low = 0, high = 0; ///< Its value without any rounding.
  double magnitude = 0;     ///< Its value with every term made absolute.
  double ceiling = 0;       ///< No part of it is larger, in any order.
  float terms = 0;          ///< Once it is multiplied out. Zero: there is no history.
  float addends = 0;        ///< Of its outermost sum, as it is written.
  float innerSums = 0;      ///< The most additions that a leaf passes inside one of those.
  float roundings = 0;      ///< Within one term.
  int16_t quantum = 0;      ///< Every term is a multiple of 2^quantum.
  int16_t finest = 0;       ///< Every part, in any order, is a multiple of 2^finest.
  int16_t least = 0;        ///< No product of its leaves lies between zero and 2^least.
  bool divides = false;
  bool keepsDenormals = false; ///< None of its ops may flush.
};

/// Copy it to move it. Beyond `bits` and `format`, ask the functions below.
struct Value {
  enum class Kind : uint8_t {
    Bits,    ///< Exactly `bits`, even if they are a NaN.
    Bounded, ///< Any number from `low` to `high`, where -0 < +0, and any NaN if `mayBeNan`.
    Open,
    Poison,
  };
  uint64_t bits = 0; ///< The witness: what IEEE nearest-even and libm give.
  double low = 0, high = 0;
  History history;
  Format format = Format::F32;
  Kind kind = Kind::Bits;
  bool mayBeNan = false;
};

inline Value fromBits(Format format, uint64_t bits) {
  Value value;
  value.bits = bits;
  value.format = format;
  return value;
}
/// Rounds to nearest-even.
Value fromDouble(Format format, double number);
inline Value opened(Value value) {
  value = fromBits(value.format, value.bits);
  value.kind = Value::Kind::Open;
  return value;
}
inline Value poison(Format format) {
  Value value = fromBits(format, 0);
  value.kind = Value::Kind::Poison;
  return value;
}
/// The witness.
double toDouble(const Value &value);

inline bool isPoison(const Value &value) { return value.kind == Value::Kind::Poison; }
inline bool isOpen(const Value &value) { return value.kind == Value::Kind::Open; }
/// One number is permitted (a zero of either sign counts as one), or only NaN.
bool isExact(const Value &value);
/// `fromBits` would give it back, so memory need keep nothing but its bits. A driver may forward a
/// store to a load and rewrite across it, so keep every other value whole until the launch ends.
inline bool isPlain(const Value &value) {
  return value.kind == Value::Kind::Bits && value.history.terms == 0;
}
/// The value once its launch has ended, when nothing can rewrite it any more.
inline Value settled(Value value) {
  value.history = {};
  return value;
}

bool permits(const Value &value, uint64_t gotBits);
/// "1.5 (0x3fc00000)".
std::string describeBits(Format format, uint64_t bits);
/// "1.5", "[1.25, 1.75] or NaN", "anything".
std::string describePermitted(const Value &value);
/// The number that `describeBits` shows, and the one or two that `describePermitted` does.
double shownNumber(Format format, uint64_t bits);
std::vector<double> shownBounds(const Value &value);

/// Either value, with the witness of the first: a select on an open condition.
Value hull(const Value &chosen, const Value &other);

/// An op whose operands and result all have one format.
struct Function {
  std::string_view name;
  unsigned arity;
  Value (*evaluate)(const Value *operands, const Rules &rules);
};
/// By op name: "arith.addf", "math.exp", "vector.fma". Null for any other op, and for those with
/// functions of their own below. math.sincos is math.sin and math.cos.
const Function *findFunction(std::string_view opName);

Value add(const Value &a, const Value &b, const Rules &rules);
Value subtract(const Value &a, const Value &b, const Rules &rules);
Value multiply(const Value &a, const Value &b, const Rules &rules);
Value divide(const Value &a, const Value &b, const Rules &rules);
Value fma(const Value &a, const Value &b, const Value &c, const Rules &rules);
/// math.fpowi.
Value powi(const Value &base, int64_t exponent, const Rules &rules);

/// An integer or boolean result.
struct Integer {
  enum class Kind : uint8_t { Known, Open, Poison };
  uint64_t bits = 0; ///< The witness, zero-extended.
  Kind kind = Kind::Known;
};

/// `predicate` is the number of an arith::CmpFPredicate.
Integer compare(unsigned predicate, const Value &a, const Value &b, const Rules &rules);
enum class Class : uint8_t { Nan, Infinite, Finite, Normal };
Integer classify(Class wanted, const Value &value, const Rules &rules);

/// The first five are the numbers of arith::RoundingMode.
enum class Rounding : uint8_t { NearestEven, Downward, Upward, TowardZero, NearestAway, Default };
/// arith.extf and arith.truncf.
Value convert(const Value &value, Format to, Rounding rounding, const Rules &rules);
/// `bits` is sign-extended to 64 bits if `isSigned`, and zero-extended if not.
Value fromInteger(uint64_t bits, bool isSigned, Format to, const Rules &rules);
Integer toInteger(const Value &value, unsigned width, bool isSigned, const Rules &rules);
/// arith.bitcast to an integer. The other way is `fromBits`.
Integer toBits(const Value &value);

/// Combines values in an order that nobody knows: a reduction, or the atomics on one element.
class Fold {
public:
  enum class Kind : uint8_t { Add, Multiply, Minimum, Maximum, MinNum, MaxNum };

  Fold(Kind kind, const Value &first, const Rules &rules);
  void include(const Value &value);
  /// Of everything so far, under any order and grouping. The witness goes from left to right.
  Value result() const;

private:
  const Function *combine;
  Rules rules;
  Value total;
};

} // namespace vksmith::reference::floats
