// Ops whose result has another type than their operand: conversions and predicates.
#include "conformance/reference/floats/Operation.h"
#include "conformance/reference/floats/Rewriting.h"
#include "conformance/reference/floats/SmallFloats.h"

#include "llvm/Support/MathExtras.h"

namespace vksmith::reference::floats {
namespace {

enum Relation : unsigned { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

/// The relations for which an arith::CmpFPredicate holds.
unsigned relationsOf(unsigned predicate) {
  constexpr unsigned kOrdered[] = {Equal, Greater,      Greater | Equal,
                                   Less,  Less | Equal, Less | Greater};
  constexpr unsigned kFirstOrdered = 1, kOrd = 7, kFirstUnordered = 8, kUno = 14;
  if (predicate < kFirstOrdered)
    return 0;
  if (predicate < kOrd)
    return kOrdered[predicate - kFirstOrdered];
  if (predicate == kOrd)
    return Less | Equal | Greater;
  if (predicate < kUno)
    return kOrdered[predicate - kFirstUnordered] | Unordered;
  return predicate == kUno ? Unordered : Less | Equal | Greater | Unordered;
}

unsigned possibleRelations(const Range &x, const Range &y) {
  unsigned possible = x.nan || y.nan ? Unordered : 0U;
  if (!x.hasNumbers() || !y.hasNumbers())
    return possible;
  possible |= x.low < y.high ? Less : 0U;
  possible |= x.high > y.low ? Greater : 0U;
  return possible | (x.low <= y.high && y.low <= x.high ? Equal : 0U);
}

/// The host does not flush.
Range seenBy(const Rules &rules, const Value &value) {
  const bool keepsDenormals = rules.host || Context(rules, value.format).denormals;
  return keepsDenormals ? rangeOf(value) : rangeOf(value).flushed(value.format);
}

Integer::Kind checkOperand(const Value &value, const Rules &rules) {
  const bool isUndefined =
      isOpen(value) || (!rangeOf(value).isFinite() && !Context(rules, value.format).specials);
  return std::max(checkFlags(value, rules),
                  isUndefined ? Integer::Kind::Open : Integer::Kind::Known);
}

Integer answer(bool witness, bool isDecided, Integer::Kind operands) {
  return {witness, std::max(operands, isDecided ? Integer::Kind::Known : Integer::Kind::Open)};
}

bool isOfClass(Class wanted, double number, Format format) {
  switch (wanted) {
  case Class::Nan:
    return std::isnan(number);
  case Class::Infinite:
    return std::isinf(number);
  case Class::Finite:
    return std::isfinite(number);
  case Class::Normal:
    return std::isfinite(number) && std::abs(number) >= limitsOf(format).minNormal;
  }
  return false;
}

Value boundConversion(const Value &value, Rounding rounding, const Rules &rules,
                      const Context &context) {
  const Context from(rules, value.format);
  Range source = from.operand(value);
  // The conversion that made the operand may be elided together with this one.
  if (hasHistory(value) && (context.rewritable || !context.isIeee))
    source = source.with(Range{value.history.low, value.history.high});
  Range range{.nan = source.nan};
  if (source.hasNumbers())
    range = range.with(context.rounded({source.low}, rounding))
                .with(context.rounded({source.high}, rounding));
  const bool isInexact = source.low < range.low || source.high > range.high;
  const bool mayBeElided = context.isIeee && context.rewritable && (source.isFinite() || isInexact);
  if ((!from.specials || mayBeElided) && !range.isFinite())
    return anything(context.format);
  Value result = context.result(range);
  if (context.rewritable && isInexact && range.isFinite())
    result.history = roundedFrom(source, result);
  return result;
}

Real realOf(uint64_t magnitude, bool negative) {
  // Each half is exact in a double.
  const uint64_t lowHalf = magnitude & 0xffffffff;
  const Real real =
      exactSum(static_cast<double>(magnitude - lowHalf), static_cast<double>(lowHalf));
  return negative ? Real{-real.nearest, -real.residue} : real;
}

} // namespace

Integer compare(unsigned predicate, const Value &a, const Value &b, const Rules &rules) {
  const unsigned holds = relationsOf(predicate);
  const Range x = seenBy(rules, a), y = seenBy(rules, b);
  unsigned possible = possibleRelations(x, y);
  // A driver may move terms from one side to the other.
  if ((hasHistory(a) || hasHistory(b)) && x.isFinite() && y.isFinite())
    possible |= possibleRelations(rangeOf(rewritableSum(a, -b, Context(rules, a.format).denormals)),
                                  Range::zeros());
  const unsigned witness = possibleRelations(Range::of(toDouble(a)), Range::of(toDouble(b)));
  return answer(witness & holds, !(possible & holds) || !(possible & ~holds),
                std::max(checkOperand(a, rules), checkOperand(b, rules)));
}

Integer classify(Class wanted, const Value &value, const Rules &rules) {
  const bool witness = isOfClass(wanted, toDouble(value), value.format);
  const Range range = rangeOf(value).absolute();
  bool isDecided = !range.nan || isOfClass(wanted, NAN, value.format) == witness;
  // Each class is one stretch of magnitudes, and only the normal numbers lie between two others.
  for (double magnitude : {range.low, range.high, limitsOf(value.format).minNormal})
    if (range.contains(magnitude))
      isDecided &= isOfClass(wanted, magnitude, value.format) == witness;
  return answer(witness, isDecided, checkOperand(value, rules));
}

Value convert(const Value &value, Format to, Rounding rounding, const Rules &rules) {
  if (isSmallFloat(value.format)) {
    const Value single = widenSmall(value, rules);
    return to == Format::F32 ? single : convert(single, to, rounding, rules);
  }
  if (isSmallFloat(to))
    return narrowToSmall(value, to, rounding, rules);
  const Value witness = fromDouble(to, roundTo(to, {toDouble(value)}, rounding));
  return evaluate(value, witness, rules, [&](const Context &context) {
    return boundConversion(value, rounding, rules, context);
  });
}

Value fromInteger(uint64_t bits, bool isSigned, Format to, const Rules &rules) {
  const bool negative = isSigned && static_cast<int64_t>(bits) < 0;
  const Real exact = realOf(negative ? -bits : bits, negative);
  if (isSmallFloat(to)) {
    // Of the two f32 around it, the odd one rounds as the integer itself would.
    const Range around = neighboursOf(Format::F32, exact);
    const Value below = fromDouble(Format::F32, around.low);
    return narrowToSmall(below.bits & 1 ? below : fromDouble(Format::F32, around.high), to,
                         Rounding::Default, rules);
  }
  const Value witness = fromDouble(to, roundTo(to, exact, Rounding::NearestEven));
  return evaluate({}, witness, rules, [&](const Context &context) {
    return context.uncovered().result(context.rounded(exact));
  });
}

Integer toInteger(const Value &value, unsigned width, bool isSigned, const Rules &rules) {
  const double end = std::ldexp(1.0, static_cast<int>(width) - isSigned);
  const double first = isSigned ? -end : 0;
  const double witness = std::trunc(toDouble(value));
  const bool fits = witness >= first && witness < end;
  Integer result;
  if (fits)
    result.bits = (witness < 0 ? static_cast<uint64_t>(static_cast<int64_t>(witness))
                               : static_cast<uint64_t>(witness)) &
                  llvm::maskTrailingOnes<uint64_t>(width);

  const Range range = rangeOf(value);
  const double low = std::trunc(range.low), high = std::trunc(range.high);
  // MLIR does not say what a float that does not fit gives. The witness is what x86 gives.
  if (!fits && rules.promises.followsMlirAlone)
    result = {uint64_t{1} << (width - 1), Integer::Kind::Open};
  else if (low >= end || high < first)
    result.kind = Integer::Kind::Poison;
  else if (range.nan || low != high)
    result.kind = Integer::Kind::Open;
  result.kind = std::max(result.kind, checkFlags(value, rules));
  return result;
}

Integer toBits(const Value &value) {
  if (isPoison(value))
    return {0, Integer::Kind::Poison};
  return {value.bits, value.kind == Value::Kind::Bits ? Integer::Kind::Known : Integer::Kind::Open};
}

} // namespace vksmith::reference::floats
