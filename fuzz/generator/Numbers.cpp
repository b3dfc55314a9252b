#include "fuzz/generator/Numbers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <charconv>
#include <cmath>

namespace vksmith::generator {
namespace {

/// Rounds toward zero. Only exact library functions are used, so that all platforms agree.
double truncatedTo(double value, ElementType element) {
  FloatFormat format = formatOf(element);
  int exponent = 0;
  double whole = std::trunc(std::ldexp(std::frexp(value, &exponent), format.precision));
  if (whole == 0 || exponent <= format.minExponent())
    return 0;
  return std::ldexp(whole, exponent - format.precision);
}

double fraction(Dice &dice) { return std::ldexp(static_cast<double>(dice.bits(52)), -52); }

/// A NaN becomes the positive quiet one.
uint64_t bitsOf(double value, FloatFormat format) {
  if (std::isnan(value))
    return format.exponentMask() | uint64_t{1} << (format.fractionBits() - 1);
  uint64_t sign = std::signbit(value) ? format.signMask() : 0;
  if (std::isinf(value))
    return sign | format.exponentMask();
  if (value == 0)
    return sign;
  int exponent = std::max(std::ilogb(value), format.minExponent());
  double significand = std::ldexp(std::fabs(value), format.fractionBits() - exponent);
  VKSMITH_ASSERT(exponent <= format.maxExponent() && significand == std::trunc(significand),
                 "a number is drawn to fit its type");
  // A normal number's hidden bit adds the one that its exponent's field still lacks.
  uint64_t field = exponent - format.minExponent();
  return sign | ((field << format.fractionBits()) + static_cast<uint64_t>(significand));
}

std::string floatLiteral(double value, ElementType element) {
  if (!std::isfinite(value))
    return "0x" + llvm::utohexstr(bitsOf(value, formatOf(element)));
  char digits[32];
  std::string text(digits,
                   formatOf(element).precision > formatOf(F32).precision
                       ? std::to_chars(digits, std::end(digits), value).ptr
                       : std::to_chars(digits, std::end(digits), static_cast<float>(value)).ptr);
  if (text.find('.') == std::string::npos)
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

void appendNested(std::string &text, std::span<const Number> numbers,
                  std::span<const int64_t> shape, ElementType element) {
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

uint64_t storedBits(Number number, ElementType element) {
  return isFloat(element) ? bitsOf(std::bit_cast<double>(number), formatOf(element)) : number;
}

} // namespace

Number wrap(uint64_t bits, ElementType element) {
  return llvm::SignExtend64(bits, widthOf(element));
}
uint64_t unsignedOf(Number number, ElementType element) {
  return number & llvm::maxUIntN(widthOf(element));
}
Number minimumOf(ElementType element) { return llvm::minIntN(widthOf(element)); }
Number maximumOf(ElementType element) { return llvm::maxIntN(widthOf(element)); }

Number anyInteger(Dice &dice, ElementType element) {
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

Number plainNumber(Dice &dice, ElementType element) {
  return isFloat(element) ? fromDouble(dice.between(-32, 32) / 4.0) : anyInteger(dice, element);
}

Number floatBetween(Dice &dice, ElementType element, double low, double high) {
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

Number floatOfMagnitude(Dice &dice, ElementType element, int low, int high) {
  double significand = dice.chance(30) ? 1 + dice.below(4) / 4.0 : 1 + fraction(dice);
  double value = truncatedTo(std::ldexp(significand, dice.between(low, high - 1)), element);
  return fromDouble(dice.chance(50) ? -value : value);
}

Number specialFloat(Dice &dice) {
  return fromDouble(
      dice.pick<double>({1, -1, 2, -0.5, 3, 0.0, -0.0, NAN, NAN, INFINITY, -INFINITY}));
}

Number extremeFloat(Dice &dice, ElementType element) {
  if (dice.chance(60))
    return specialFloat(dice);
  FloatFormat format = formatOf(element);
  int precision = format.precision, minExponent = format.minExponent();
  double value = dice.pick({std::ldexp(2 - std::ldexp(1, 1 - precision), format.maxExponent()),
                            std::ldexp(1, minExponent), std::ldexp(1, minExponent - 1),
                            std::ldexp(1, minExponent + 1 - precision)});
  return fromDouble(dice.chance(50) ? -value : value);
}

std::string literal(Number number, ElementType element) {
  if (isFloat(element))
    return floatLiteral(std::bit_cast<double>(number), element);
  if (element == I1)
    return number != 0 ? "true" : "false";
  return std::to_string(number);
}

std::string denseLiteral(std::span<const Number> numbers, const Shape &shape, ElementType element) {
  std::string text = "dense<";
  appendNested(text, numbers, llvm::all_equal(numbers) ? Shape() : shape, element);
  return text + ">";
}

std::string bufferLiteral(std::span<const Number> numbers, const Shape &shape,
                          ElementType element) {
  constexpr size_t kMostInDecimal = 100;
  if (numbers.size() <= kMostInDecimal || element == I1 || llvm::all_equal(numbers))
    return denseLiteral(numbers, shape, element);
  unsigned width = 8 * bytesOf(element);
  std::string bytes;
  for (Number number : numbers)
    for (uint64_t bits = storedBits(number, element), at = 0; at < width; at += 8)
      bytes += static_cast<char>(bits >> at);
  return "dense<\"0x" + llvm::toHex(bytes) + "\">";
}

} // namespace vksmith::generator
