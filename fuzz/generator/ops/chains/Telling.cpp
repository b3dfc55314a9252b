#include "fuzz/generator/ops/chains/Telling.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>

namespace vksmith::generator {
namespace {

using llvm::APFloat;

const llvm::fltSemantics &semanticsOf(ElementType element) {
  return element == F16   ? APFloat::IEEEhalf()
         : element == F32 ? APFloat::IEEEsingle()
                          : APFloat::IEEEdouble();
}

APFloat converted(double value, ElementType element, std::string_view mode = {}) {
  APFloat::roundingMode rounding = llvm::StringSwitch<APFloat::roundingMode>(mode)
                                       .Case("downward", APFloat::rmTowardNegative)
                                       .Case("upward", APFloat::rmTowardPositive)
                                       .Case("toward_zero", APFloat::rmTowardZero)
                                       .Case("to_nearest_away", APFloat::rmNearestTiesToAway)
                                       .Default(APFloat::rmNearestTiesToEven);
  APFloat number(value);
  bool losesInfo = false;
  (void)number.convert(semanticsOf(element), rounding, &losesInfo);
  return number;
}

Number neighbour(double value, ElementType element, bool isBelow) {
  APFloat number = converted(value, element);
  (void)number.next(isBelow);
  return roundedTo(number.convertToDouble(), element);
}

Number tellingInteger(Dice &dice, ElementType element) {
  Number width = widthOf(element), least = minimumOf(element), most = maximumOf(element);
  uint64_t power = 1;
  switch (dice.below(8)) {
  case 0:
  case 1:
  case 2:
    return wrap(dice.pick({0, 1, -1}), element);
  case 3:
    return wrap(dice.pick<Number>({2, 2, -2, 3, -3, 4, 5, 7, 8, width - 1, width}), element);
  case 4:
  case 5:
    return dice.pick({least, least, most, most, least + 1, most - 1, least / 2, most / 2 + 1});
  case 6:
    power <<= dice.pick({7, 8, 15, 16, 31, 32}) % width;
    break;
  default:
    power <<= dice.below(width);
  }
  uint64_t near = power + dice.pick({0, 0, -1, -1, 1});
  return wrap(dice.chance(30) ? -near : near, element);
}

/// Where a type of integers ends, or where one of floats runs out of fractions.
Number nearPower(Dice &dice, ElementType element) {
  FloatFormat format = formatOf(element);
  int exponent = dice.pick({-1, 0, 7, 8, 11, 15, 16, 24, 31, 32, 53, 63, 64, format.precision,
                            format.precision - 1, format.precision - 1});
  double power = std::ldexp(dice.chance(35) ? -1 : 1, std::min(exponent, format.maxExponent()));
  if (dice.chance(40))
    return neighbour(power, element, dice.chance(50));
  return roundedTo(power + dice.pick({0.0, 0.0, 1.0, -1.0, 0.5, -0.5}), element);
}

Number tellingFloat(Dice &dice, ElementType element) {
  switch (dice.below(8)) {
  case 0:
  case 1:
    return fromDouble(dice.pick({0.0, -0.0, 1.0, -1.0}));
  case 2:
  case 3:
    return fromDouble(dice.pick({0.5, -0.5, 2.0, -2.0, 3.0, 0.25, 0.75, -0.75, 1.5, -2.5, 10.0}));
  case 4:
    return fromDouble(dice.pick<double>({NAN, INFINITY, -INFINITY}));
  case 5:
    return extremeFloat(dice, element);
  default:
    return nearPower(dice, element);
  }
}

} // namespace

Number tellingNumber(Dice &dice, ElementType element) {
  if (element == I1)
    return -dice.below(2);
  return isFloat(element) ? tellingFloat(dice, element) : tellingInteger(dice, element);
}

Number anyNumber(Dice &dice, ElementType element) {
  if (dice.chance(isFloat(element) ? 40 : 20))
    return tellingNumber(dice, element);
  if (!isFloat(element) || dice.chance(30))
    return plainNumber(dice, element);
  FloatFormat format = formatOf(element);
  int reach = dice.pick({2, 4, 8, std::min(format.maxExponent(), 70), format.maxExponent()});
  return floatOfMagnitude(dice, element, 1 - reach, reach);
}

Number relatedNumber(Dice &dice, Number number, ElementType element) {
  if (dice.chance(45))
    return number;
  if (isFloat(element)) {
    auto value = std::bit_cast<double>(number);
    return dice.chance(50) ? neighbour(value, element, dice.chance(50))
                           : roundedTo(dice.pick({-value, -value, 1 / value}), element);
  }
  auto bits = static_cast<uint64_t>(number);
  return wrap(dice.pick({bits + 1, bits - 1, -bits, ~bits, bits * 2, maximumOf(element) - bits,
                         uint64_t{1} << bits % widthOf(element)}),
              element);
}

Number roundedTo(double value, ElementType element, std::string_view mode) {
  if (std::isnan(value))
    return fromDouble(NAN);
  return fromDouble(element == F64 ? value : converted(value, element, mode).convertToDouble());
}

Number bitsOfFloat(double value, ElementType element) {
  return converted(value, element).bitcastToAPInt().getSExtValue();
}

double floatOfBits(Number bits, ElementType element) {
  return APFloat(semanticsOf(element), llvm::APInt(widthOf(element), unsignedOf(bits, element)))
      .convertToDouble();
}

} // namespace vksmith::generator
