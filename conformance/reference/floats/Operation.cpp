#include "conformance/reference/floats/Operation.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::reference::floats {

Context::Context(const Rules &rules, Format format) : format(format) {
  // The best device's results include the host's.
  static constexpr Promises kBest = {};
  isIeee = rules.promises.followsMlirAlone;
  const Promises &promises = rules.host || isIeee ? kBest : rules.promises;
  const Promises::Floats &floats = promises.floatsOf(format);
  keepsMeaning = promises.keepsFloatMeaning;
  specials = floats.preservesSpecials;
  signedZeros = specials && !(rules.fastMath & NoSignedZero);
  denormals = floats.preservesDenormals || isIeee;
  rewritable = !keepsMeaning || (rules.fastMath & (Reassoc | Contract | Reciprocal));
  nearest = isIeee || (floats.roundsToNearest && !rewritable);
}

Range Context::rounded(Real exact, Rounding rounding) const {
  const Range neighbours = neighboursOf(format, exact);
  const bool isPinned = nearest || rounding != Rounding::Default;
  const Range range = isPinned ? Range::of(roundTo(format, exact, rounding)) : neighbours;
  // A tiny result may flush even if it would round up to a normal number.
  const bool isTiny = neighbours.maxAbs() > 0 && neighbours.minAbs() < limitsOf(format).minNormal;
  return isTiny && !denormals ? range.with(Range::zeros()) : range;
}

Context Context::uncovered() const {
  Context context = *this;
  context.specials &= keepsMeaning;
  context.signedZeros &= keepsMeaning;
  return context;
}

Context Context::flushing() const {
  Context context = *this;
  context.denormals = isIeee;
  return context;
}

Integer::Kind checkFlags(const Value &value, const Rules &rules) {
  if (isPoison(value))
    return Integer::Kind::Poison;
  if (!(rules.fastMath & (NoNan | NoInf)))
    return Integer::Kind::Known;
  const Range range = rangeOf(value);
  const bool violates =
      ((rules.fastMath & NoNan) && range.nan) || ((rules.fastMath & NoInf) && range.hasInfinity());
  if (!violates)
    return Integer::Kind::Known;
  return isExact(value) ? Integer::Kind::Poison : Integer::Kind::Open;
}

bool isSentinel(const Value &value, const Value &other, const Rules &rules) {
  if (rules.promises.keepsFloatMeaning || rules.promises.followsMlirAlone || rules.host ||
      (rules.fastMath & ~Reassoc) != 0 || value.kind != Value::Kind::Bits ||
      !std::isinf(toDouble(value)) || other.kind >= Value::Kind::Open)
    return false;
  // Larger terms could add up to the other infinity first.
  const Range range = rangeOf(other);
  return range.isFinite() && range.maxAbs() <= std::sqrt(limitsOf(other.format).largest);
}

Value evaluate(llvm::ArrayRef<Value> operands, const Value &witness, const Rules &rules,
               llvm::function_ref<Value(const Context &)> bound) {
  Integer::Kind fault = Integer::Kind::Known;
  for (const Value &operand : operands)
    fault = std::max(fault, checkFlags(operand, rules));
  if (fault == Integer::Kind::Poison)
    return poison(witness.format);

  const auto isBits = [](const Value &operand) { return operand.kind == Value::Kind::Bits; };
  const auto isUndefined = [&](const Value &operand) {
    return isOpen(operand) ||
           (!rangeOf(operand).isFinite() && !Context(rules, operand.format).specials);
  };
  Value result = witness;
  if (fault == Integer::Kind::Open || llvm::any_of(operands, isUndefined))
    return opened(witness);
  if (!rules.host || !llvm::all_of(operands, isBits))
    result = withWitness(bound(Context(rules, witness.format)), witness.bits);

  fault = checkFlags(result, rules);
  if (fault == Integer::Kind::Poison)
    return poison(witness.format);
  return fault == Integer::Kind::Open ? opened(result) : result;
}

} // namespace vksmith::reference::floats
