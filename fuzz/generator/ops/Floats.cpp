// Float arithmetic, tests and conversions.
#include "fuzz/generator/KernelBuilder.h"

#include <cmath>

namespace vksmith::generator {
namespace {

Values specials(KernelBuilder &k, const Type &type, size_t count) {
  bool goesToExtremes = k.dice.chance(30);
  auto one = [&](Dice &data) {
    return goesToExtremes ? extremeFloat(data, type.element) : specialFloat(data);
  };
  return k.drawnTogether(Types(count, type),
                         [&](Dice &data) { return Tuple{one(data), one(data), one(data)}; });
}

Values operands(KernelBuilder &k, const Type &type, size_t count) {
  Values values;
  bool staysExact = k.dice.chance(50);
  while (values.size() < count)
    values.push_back(staysExact ? k.tameOperand(type) : k.operand(type));
  return values;
}

/// Of any size that the type has, and never zero, so that its sign and bits are decided.
Value anyNormal(KernelBuilder &k, const Type &type) {
  FloatFormat format = formatOf(type.element);
  return k.drawn(type, [&](Dice &data) {
    return floatOfMagnitude(data, type.element, format.minExponent(), format.maxExponent());
  });
}

/// The greatest number of `element` below 2^`exponent`, or the type's own limit.
double justBelowPower(int exponent, ElementType element) {
  FloatFormat format = formatOf(element);
  return std::ldexp(1 - std::ldexp(1, -format.precision),
                    std::min(exponent, format.maxExponent() + 1));
}

/// Whether the target has an integer as wide as the float, or one that it can hold it in.
bool canTakeApart(const KernelBuilder &k, ElementType element) {
  return widthOf(element) < 64 || k.config.has(Feature::Int64);
}

void convertToInteger(KernelBuilder &k, std::string_view op, ElementType element) {
  ElementType to = *k.config.pickElement(k.dice, k.config.conversionTargets());
  Type type = k.anyType(element);
  bool isSigned = op == "arith.fptosi";
  int bits = static_cast<int>(widthOf(to)) - isSigned;
  if (to != I1 && k.config.allows(Construct::ComputedFloatToInteger) &&
      (isSigned || k.config.permits("math.absf", element)) && k.dice.chance(40)) {
    Value value = k.tameOperand(type);
    return k.offer(k.convert(op, isSigned ? value : k.apply("math.absf", {value}), to));
  }
  double high = justBelowPower(bits, element);
  double low = !isSigned ? 0 : -std::ldexp(1, std::min(bits, formatOf(element).maxExponent()));
  Value fitting = k.drawn(type, [&](Dice &data) {
    double scale = data.chance(50) ? 1 : std::ldexp(1, -data.between(0, std::min(bits, 60)));
    return floatBetween(data, element, low * scale, high * scale);
  });
  k.offer(k.convert(op, fitting, to));
}

} // namespace

void emitFloatArithmetic(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = op == "vector.fma" ? Type(element, k.dice.pick(k.config.shapes)) : k.anyType(element);
  size_t count = op.ends_with("fma") ? 3 : 2;
  if (k.wantsSpecials(element))
    return k.output(k.apply(op, specials(k, type, count)));
  Values in = operands(k, type, count);
  bool adds = op == "arith.addf" || op == "arith.subf";
  FloatFacts facts = adds ? in[0].facts.plus(in[1].facts) : in[0].facts.times(in[1].facts);
  if (count == 3)
    facts = facts.plus(in[2].facts);
  facts = facts.roundedTo(element);
  const char *flags = "";
  if (op != "vector.fma" && k.dice.chance(k.config.flagPercent))
    flags = facts.isExact ? k.dice.pick({" fastmath<reassoc>", " fastmath<fast>"})
                          : k.dice.pick({" fastmath<nnan,ninf>", " fastmath<contract>"});
  if (adds && facts.isExact && in[0].name != in[1].name)
    for (const Value &value : in)
      k.markShown(value);
  k.offer(k.apply(op, in, flags), facts);
}

void emitFloatDivision(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = k.anyType(element);
  bool isRemainder = op == "arith.remf";
  // A remainder takes a pass for every few powers of two between its operands.
  bool hasWideRange = formatOf(element).maxExponent() > formatOf(F32).maxExponent();
  if (isRemainder &&
      (!canTakeApart(k, element) || !k.spendLoopPasses((hasWideRange ? 200 : 35) * type.lanes())))
    return;
  if (k.wantsSpecials(element))
    return k.output(k.apply(op, specials(k, type, 2)));
  if (isRemainder && k.config.allows(Construct::FullRangeRemainders) && k.dice.chance(30))
    return k.output(k.apply(op, {anyNormal(k, type), anyNormal(k, type)}));
  Value dividend = isRemainder ? k.exactOperand(type) : k.operand(type);
  Value divisor;
  if (!isRemainder && k.config.allows(Construct::ComputedDivisors) &&
      k.config.permits("math.absf", element) && k.config.permits("arith.addf", element) &&
      k.dice.chance(30))
    divisor = k.apply("arith.addf",
                      {k.apply("math.absf", {k.operand(type)}), k.constant(type, fromDouble(1))});
  else
    divisor = k.drawn(type, [&](Dice &data) { return floatOfMagnitude(data, element, -2, 3); });
  k.offer(k.apply(op, {dividend, divisor}),
          FloatFacts::upTo(isRemainder ? 3 : dividend.facts.high + 3));
}

void emitFloatChoice(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = k.anyType(element);
  bool isSpecial = k.wantsSpecials(element);
  Values in = isSpecial ? specials(k, type, 2) : operands(k, type, 2);
  Values results;
  if (op == "math.clampf") {
    Values bounds = k.drawnTogether({type, type}, [](Dice &data) {
      int low = data.between(-16, 8);
      return Tuple{fromDouble(low / 4.0), fromDouble(data.between(low, 16) / 4.0)};
    });
    results = {k.define(type, "math.clampf $0 to [$1] : #r", {in[0], bounds})};
    in[1].facts = kPlainFacts;
  } else {
    for (const std::string &sibling : k.withSiblings(op, emitFloatChoice, element))
      results.push_back(k.apply(sibling, in));
  }
  for (const Value &result : results)
    isSpecial ? k.output(result) : k.offer(result, in[0].facts.either(in[1].facts));
}

void emitFloatSign(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = k.anyType(element);
  bool isSpecial = k.wantsSpecials(element);
  Values in = {isSpecial ? specials(k, type, 1)[0] : k.operand(type)};
  if (op == "math.copysign")
    in.push_back(anyNormal(k, type));
  if (op == "arith.negf")
    k.markShown(in[0]);
  Value result = k.apply(op, in);
  isSpecial ? k.output(result) : k.offer(result, in[0].facts);
}

void emitFloatTest(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = k.anyType(element);
  bool compares = op == "arith.cmpf";
  int variants = compares ? k.drawVariantCount(24) : 0;
  bool isSpecial = k.wantsSpecials(element) ||
                   (k.config.mix.floatTestsFavourSpecials && k.config.keepsSpecials(element) &&
                    (!compares || (variants > 0 && k.dice.chance(60))));
  // Only a denormal leaves a test undecided, and only then do the results need a slot each.
  bool isDecided =
      !isSpecial ||
      (variants > 0 && k.config.allows(Construct::SpecialComparisonsInUse) && k.dice.chance(80));
  Values in;
  if (isSpecial && isDecided)
    in = {k.drawn(type, specialFloat), k.drawn(type, specialFloat)};
  else
    in = isSpecial ? specials(k, type, compares ? 2 : 1) : Values{k.exactOperand(type)};
  if (compares && !isSpecial)
    in.push_back(k.exactOperand(type));
  std::set<std::string_view> predicates;
  for (; variants >= 0; --variants)
    predicates.insert(k.dice.pick({"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt",
                                   "uge", "ult", "ule", "une", "uno", "true", "false"}));
  auto show = [&](const Value &result) { isDecided ? k.offer(result) : k.output(result); };
  if (compares)
    for (std::string_view predicate : predicates)
      show(k.compare(predicate, in[0], in[1]));
  else
    for (const std::string &sibling : k.withSiblings(op, emitFloatTest, element))
      show(k.define(type.with(I1), "$0 $1 : #1", {sibling, in[0]}));
}

void emitRounding(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = k.anyType(element);
  // Ties, the number just below a half, and where the spacing reaches one.
  auto drawHard = [&](Dice &data) {
    int precision = formatOf(element).precision;
    if (data.chance(50))
      return floatOfMagnitude(data, element, data.pick({-3, precision - 3}), precision + 1);
    double tie = data.pick({0.5, 1.5, 2.5, justBelowPower(-1, element)});
    return fromDouble(data.chance(50) ? -tie : tie);
  };
  bool isSpecial = k.wantsSpecials(element), isExact = !isSpecial && k.dice.chance(50);
  Value value = isSpecial ? specials(k, type, 1)[0]
                : isExact ? k.exactOperand(type)
                          : k.drawn(type, drawHard);
  for (const std::string &sibling : k.withSiblings(op, emitRounding, element)) {
    Value result = k.apply(sibling, {value});
    isExact ? k.offer(result, {true, std::max(value.facts.high, 0), 0}) : k.output(result);
  }
}

void emitToFloat(KernelBuilder &k, std::string_view op, ElementType element) {
  std::optional<ElementType> to = k.config.pickElement(k.dice, kFloatTypes);
  if (!to)
    return;
  Type type = k.anyType(element);
  int width = static_cast<int>(widthOf(element));
  bool isSigned = op == "arith.sitofp";
  Value value;
  std::vector<std::string> ops = {std::string(op)};
  if (width > 8 && k.dice.chance(30)) {
    value = k.bounded(type, isSigned ? -16 : 0, 16);
    width = 4;
  } else if (width > 8 && formatOf(*to).maxExponent() < width) {
    value = k.bounded(type, isSigned ? -16000 : 0, 16000);
    width = 14;
  } else {
    value = k.operand(type);
    ops = k.withSiblings(op, emitToFloat, element);
  }
  for (const std::string &name : ops)
    k.offer(k.convert(name, value, *to), FloatFacts{true, width, 0}.roundedTo(*to));
}

void emitToInteger(KernelBuilder &k, std::string_view op, ElementType element) {
  convertToInteger(k, op, element);
  for (int count = k.drawVariantCount(3); count > 0; --count)
    convertToInteger(k, op, element);
}

void emitFloatResize(KernelBuilder &k, std::string_view op, ElementType element) {
  bool narrows = op == "arith.truncf";
  unsigned width = widthOf(element);
  std::optional<ElementType> to =
      k.config.pickElement(k.dice, narrows ? withWidth(kFloatTypes, 1, width - 1)
                                           : withWidth(kFloatTypes, width + 1, 64));
  if (!to)
    return;
  Type type = k.anyType(element);
  if (k.wantsSpecials(element) && k.config.keepsSpecials(*to))
    return k.output(k.convert(op, specials(k, type, 1)[0], *to));
  if (!narrows || k.dice.chance(30)) {
    Value value = narrows ? k.tameOperand(type) : k.operand(type);
    k.markShown(value);
    return k.offer(k.convert(op, value, *to));
  }
  const char *mode = "";
  if (k.config.allows(Construct::RoundingModes) && canTakeApart(k, element) && k.dice.chance(50))
    mode = k.dice.pick(
        {" to_nearest_even", " downward", " upward", " toward_zero", " to_nearest_away"});
  int precision = formatOf(*to).precision;
  Value value = k.drawn(type, [&](Dice &data) {
    Number number = floatOfMagnitude(data, element, -6, 6);
    // Keeping one bit more than fits makes every other number a tie.
    return data.chance(40) ? number >> (52 - precision) << (52 - precision) : number;
  });
  k.offer(k.define(type.with(*to), "$0 $1$2 : #1 to #r", {op, value, mode}), FloatFacts::upTo(6));
}

void emitBitcast(KernelBuilder &k, std::string_view op, ElementType element) {
  unsigned width = widthOf(element);
  std::optional<ElementType> to = k.config.pickElement(
      k.dice, withWidth(isFloat(element) ? kIntegerTypes : kFloatTypes, width, width));
  if (!to)
    return;
  Type type = k.anyType(element);
  if (isFloat(element))
    return k.offer(k.convert(op, anyNormal(k, type), *to));
  // With these two bits of the exponent unequal, the number is normal.
  Value bits = k.drawn(type, [&](Dice &data) {
    uint64_t top = uint64_t{3} << (width - 3);
    uint64_t rest = data.bits(width) & ~top;
    return wrap(rest | uint64_t{1} << (width - data.between(2, 3)), element);
  });
  k.output(k.convert(op, bits, *to));
}

} // namespace vksmith::generator
