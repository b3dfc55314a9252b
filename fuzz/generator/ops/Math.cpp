// Math functions, on arguments for which Vulkan bounds the error.
#include "fuzz/generator/KernelBuilder.h"

#include <cmath>

namespace vksmith::generator {
namespace {

struct Domain {
  std::string_view op;
  /// Exact in f16, and clear of where the function's "inherited from" formula can reach NaN.
  double low, high;
  /// The result's magnitude stays below 2^resultHigh.
  int resultHigh;
};

constexpr double kTiny = 1.0 / 256, kNearOne = 31.0 / 32;
constexpr Domain kDomains[] = {
    {"math.sqrt", kTiny, 1000, 6},
    {"math.rsqrt", kTiny, 1000, 5},
    {"math.cbrt", -1000, 1000, 4},
    {"math.exp", -8, 8, 12},
    {"math.exp2", -8, 8, 9},
    {"math.expm1", -8, 8, 12},
    {"math.log", kTiny, 1000, 3},
    {"math.log2", kTiny, 1000, 4},
    {"math.log10", kTiny, 1000, 2},
    {"math.log1p", -kNearOne, 100, 3},
    {"math.sin", -3.125, 3.125, 1},
    {"math.cos", -3.125, 3.125, 1},
    {"math.sincos", -3.125, 3.125, 1},
    {"math.tan", -1.375, 1.375, 3},
    {"math.asin", -kNearOne, kNearOne, 1},
    {"math.acos", -kNearOne, kNearOne, 2},
    {"math.atan", -128, 128, 1},
    {"math.sinh", -8, 8, 11},
    {"math.cosh", -8, 8, 11},
    {"math.tanh", -8, 8, 1},
    {"math.asinh", -4, 16, 2},
    {"math.acosh", 1.125, 100, 3},
    {"math.atanh", -kNearOne, kNearOne, 2},
    {"math.erf", -8, 8, 1},
    {"math.erfc", -8, 8, 2},
};

Value argumentIn(KernelBuilder &k, const Type &type, double low, double high) {
  bool mayClamp = k.config.allows(Construct::ComputedMathArguments) &&
                  k.config.permits("arith.maximumf", type.element) &&
                  k.config.permits("arith.minimumf", type.element);
  if (!mayClamp || k.dice.chance(65))
    return k.drawn(type, [&](Dice &data) { return floatBetween(data, type.element, low, high); });
  Value value = k.operand(type);
  double reach = std::ldexp(1, value.facts.high);
  if (-reach < low)
    value = k.apply("arith.maximumf", {value, k.constant(type, fromDouble(low))});
  if (reach > high)
    value = k.apply("arith.minimumf", {value, k.constant(type, fromDouble(high))});
  return value;
}

/// Vulkan's functions promise nothing for these, so a compiler must handle them itself.
bool wantsSpecialArguments(KernelBuilder &k, ElementType element) {
  return k.config.allows(Construct::SpecialMathArguments) && k.wantsSpecials(element) &&
         k.config.keepsSpecials(F32);
}

} // namespace

void emitFunction(KernelBuilder &k, std::string_view op, ElementType element) {
  const Domain *domain = std::ranges::find(kDomains, op, &Domain::op);
  VKSMITH_ASSERT(domain != std::end(kDomains), "each math function has a domain");
  Type type = k.anyType(element);
  bool isSpecial = wantsSpecialArguments(k, element);
  Value argument =
      isSpecial ? k.drawn(type, specialFloat) : argumentIn(k, type, domain->low, domain->high);
  for (const Value &result :
       k.defineAll(Types(op == "math.sincos" ? 2 : 1, type), "$0 $1 : #1", {op, argument}))
    isSpecial ? k.output(result) : k.offer(result, FloatFacts::upTo(domain->resultHigh));
}

void emitPower(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = k.anyType(element);
  auto drawBase = [&](Dice &data) { return floatOfMagnitude(data, element, -2, 2); };
  if (op == "math.fpowi") {
    Type exponent = type.with(*k.config.pickElement(k.dice, kWords));
    if (k.spendLoopPasses((widthOf(exponent.element) + 1) * type.lanes()))
      k.offer(k.define(type, "math.fpowi $0, $1 : #0, #1",
                       {k.drawn(type, drawBase), k.bounded(exponent, -5, 5)}),
              FloatFacts::upTo(11));
    return;
  }
  if (wantsSpecialArguments(k, element))
    return k.output(k.apply(op, {k.drawn(type, specialFloat), k.drawn(type, specialFloat)}));
  Values operands = k.drawnTogether({type, type}, [&](Dice &data) {
    if (data.chance(10))
      return Tuple{fromDouble(0), fromDouble(data.between(0, 2))};
    Number base = drawBase(data);
    bool isWhole = std::bit_cast<double>(base) < 0 || data.chance(20);
    return Tuple{base,
                 isWhole ? fromDouble(data.between(-4, 4)) : floatBetween(data, element, -4, 4)};
  });
  k.offer(k.apply(op, operands), FloatFacts::upTo(9));
}

void emitAtan2(KernelBuilder &k, std::string_view op, ElementType element) {
  Type type = k.anyType(element);
  if (wantsSpecialArguments(k, element))
    return k.output(k.apply(op, {k.drawn(type, specialFloat), k.drawn(type, specialFloat)}));
  auto draw = [&](Dice &data) { return floatOfMagnitude(data, element, -4, 5); };
  k.offer(k.apply(op, {k.drawn(type, draw), k.drawn(type, draw)}), FloatFacts::upTo(2));
}

} // namespace vksmith::generator
