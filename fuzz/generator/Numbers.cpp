#include "fuzz/generator/Numbers.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <charconv>
#include <cmath>

namespace vksmith::generator {
namespace {

/// Rounds toward zero. Only exact library functions are used, so that all platforms agree.
double truncatedTo(double value, Element element) {
  FloatFormat format = formatOf(element);
  int exponent = 0;
  double whole = std::trunc(std::ldexp(std::frexp(value, &exponent), format.precision));
  if (whole == 0 || exponent <= format.minExponent)
    return 0;
  return std::ldexp(whole, exponent - format.precision);
}

double fraction(Dice &dice) { return std::ldexp(static_cast<double>(dice.bits(52)), -52); }

std::string nonFiniteLiteral(double value, Element element) {
  unsigned width = widthOf(element), fractionBits = formatOf(element).precision - 1;
  uint64_t bits = llvm::maxUIntN(width - 1) >> fractionBits << fractionBits;
  if (std::isnan(value))
    bits |= uint64_t{1} << (fractionBits - 1);
  else if (value < 0)
    bits |= uint64_t{1} << (width - 1);
  return "0x" + llvm::utohexstr(bits);
}

std::string floatLiteral(double value, Element element) {
  if (!std::isfinite(value))
    return nonFiniteLiteral(value, element);
  char digits[32];
  std::string text(digits,
                   element == F64
                       ? std::to_chars(digits, std::end(digits), value).ptr
                       : std::to_chars(digits, std::end(digits), static_cast<float>(value)).ptr);
  if (text.find('.') == std::string::npos)
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

void appendNested(std::string &text, std::span<const Number> numbers,
                  std::span<const int64_t> shape, Element element) {
  if (shape.empty()) {
    text += literal(numbers.front(), element);
    return;
  }
  size_t stride = numbers.size() / shape.front();
  for (size_t at = 0; at < numbers.size(); at += stride) {
    text += at == 0 ? "[" : ", ";
    appendNested(text, numbers.subspan(at, stride), shape.subspan(1), element);
  }
  text += ']';
}

uint64_t storedBits(Number number, Element element) {
  auto value = std::bit_cast<double>(number);
  if (element == F32)
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  if (element != F16)
    return number;
  llvm::APFloat half(value);
  bool losesInfo = false;
  half.convert(llvm::APFloat::IEEEhalf(), llvm::APFloat::rmNearestTiesToEven, &losesInfo);
  return half.bitcastToAPInt().getZExtValue();
}

} // namespace

Number wrap(uint64_t bits, Element element) { return llvm::SignExtend64(bits, widthOf(element)); }
uint64_t unsignedOf(Number number, Element element) {
  return number & llvm::maxUIntN(widthOf(element));
}
Number minimumOf(Element element) { return llvm::minIntN(widthOf(element)); }
Number maximumOf(Element element) { return llvm::maxIntN(widthOf(element)); }

Number anyInteger(Dice &dice, Element element) {
  unsigned width = widthOf(element);
  switch (element == I1 ? 5 : dice.below(6)) {
  case 0:
    return dice.between(-8, 8);
  case 1:
    return dice.pick<Number>({0, 1, -1, minimumOf(element), minimumOf(element), maximumOf(element),
                              minimumOf(element) + 1, maximumOf(element) - 1});
  case 2: {
    uint64_t power = uint64_t{1} << dice.below(width);
    uint64_t near = power + dice.between(-1, 1);
    return wrap(dice.chance(30) ? -near : near, element);
  }
  case 3:
    return wrap(dice.bits(dice.between(1, width)), element);
  default:
    return wrap(dice.bits(width), element);
  }
}

Number plainNumber(Dice &dice, Element element) {
  return isFloat(element) ? fromDouble(dice.between(-32, 32) / 4.0) : anyInteger(dice, element);
}

Number floatBetween(Dice &dice, Element element, double low, double high) {
  double value = low + (high - low) * fraction(dice);
  switch (dice.below(8)) {
  case 0:
    value = std::trunc(value * 2) / 2;
    break;
  case 1:
    value = dice.pick({low, high, 0.0, 1.0, -1.0});
    break;
  case 2:
    value = std::ldexp(value, -dice.between(1, 8));
    break;
  default:
    break;
  }
  return fromDouble(truncatedTo(std::clamp(value, low, high), element));
}

Number floatOfMagnitude(Dice &dice, Element element, int low, int high) {
  double significand = dice.chance(30) ? 1 + dice.below(4) / 4.0 : 1 + fraction(dice);
  double value = truncatedTo(std::ldexp(significand, dice.between(low, high - 1)), element);
  return fromDouble(dice.chance(50) ? -value : value);
}

Number specialFloat(Dice &dice) {
  return fromDouble(
      dice.pick<double>({1, -1, 2, -0.5, 3, 0.0, -0.0, NAN, NAN, INFINITY, -INFINITY}));
}

Number extremeFloat(Dice &dice, Element element) {
  if (dice.chance(60))
    return specialFloat(dice);
  auto [precision, minExponent, maxExponent] = formatOf(element);
  double value = dice.pick({std::ldexp(2 - std::ldexp(1, 1 - precision), maxExponent),
                            std::ldexp(1, minExponent), std::ldexp(1, minExponent - 1),
                            std::ldexp(1, minExponent + 1 - precision)});
  return fromDouble(dice.chance(50) ? -value : value);
}

std::string literal(Number number, Element element) {
  if (isFloat(element))
    return floatLiteral(std::bit_cast<double>(number), element);
  if (element == I1)
    return number != 0 ? "true" : "false";
  return std::to_string(number);
}

std::string denseLiteral(std::span<const Number> numbers, const Shape &shape, Element element) {
  std::string text = "dense<";
  appendNested(text, numbers, llvm::all_equal(numbers) ? Shape() : shape, element);
  return text + ">";
}

std::string bufferLiteral(std::span<const Number> numbers, const Shape &shape, Element element) {
  constexpr size_t kMostInDecimal = 100;
  if (numbers.size() <= kMostInDecimal || element == I1 || llvm::all_equal(numbers))
    return denseLiteral(numbers, shape, element);
  unsigned width = element == Index ? 64 : widthOf(element);
  std::string bytes;
  for (Number number : numbers)
    for (uint64_t bits = storedBits(number, element), at = 0; at < width; at += 8)
      bytes += static_cast<char>(bits >> at);
  return "dense<\"0x" + llvm::toHex(bytes) + "\">";
}

} // namespace vksmith::generator
