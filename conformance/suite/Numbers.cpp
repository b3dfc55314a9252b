#include "conformance/suite/Numbers.h"

#include "support/FloatSemantics.h"

#include "llvm/ADT/StringExtras.h"

#include <charconv>
#include <cmath>
#include <numbers>

namespace vksmith::suite {
namespace {

using llvm::APFloat;

constexpr uint64_t kSetSize = 37;

APFloat rounded(double value, ElementType type) {
  APFloat result(value);
  bool isInexact = false;
  result.convert(semanticsOf(formatOf(type)), APFloat::rmNearestTiesToEven, &isInexact);
  return result;
}

Number floatOf(double value, ElementType type) {
  return {.real = rounded(value, type).convertToDouble()};
}

Number integerOf(uint64_t bits, ElementType type) {
  return {.integer = llvm::SignExtend64(bits, widthOf(type))};
}

uint64_t scrambled(uint64_t position) {
  uint64_t bits = (position + 1) * 0x9E3779B97F4A7C15;
  return bits ^ (bits >> 29);
}

Numbers floatBoundaries(ElementType type) {
  const llvm::fltSemantics &semantics = semanticsOf(formatOf(type));
  double ulp = std::ldexp(1, -formatOf(type).fractionBits());
  double largest = APFloat::getLargest(semantics).convertToDouble();
  double normal = APFloat::getSmallestNormalized(semantics).convertToDouble();
  double infinity = std::numeric_limits<double>::infinity();
  Numbers numbers;
  for (double value : {0.0,
                       -0.0,
                       1.0,
                       -1.0,
                       0.5,
                       -0.75,
                       1.5,
                       2.0,
                       -2.5,
                       -3.0,
                       0.1,
                       100.0,
                       std::numbers::pi,
                       1 + ulp,
                       0.5 - ulp / 4,
                       1 / ulp + 1,
                       normal,
                       -normal * ulp,
                       largest,
                       -largest,
                       infinity,
                       -infinity,
                       std::nan("")})
    numbers.push_back(floatOf(value, type));
  return numbers;
}

Numbers integerBoundaries(ElementType type) {
  if (widthOf(type) == 1)
    return {{0}, {-1}};
  uint64_t least = uint64_t{1} << (widthOf(type) - 1), half = uint64_t{1} << (widthOf(type) / 2);
  Numbers numbers;
  for (uint64_t bits : std::initializer_list<uint64_t>{
           0, 1, 2, 3, 6, -1ULL, -2ULL, -7ULL, widthOf(type) - 1, half - 1, half, least - 2,
           least - 1, least, least + 1, 0x5555555555555555, 0xAAAAAAAAAAAAAAAA})
    numbers.push_back(integerOf(bits, type));
  return numbers;
}

Number floatOfSet(llvm::StringRef name, uint64_t position, ElementType type) {
  uint64_t noise = scrambled(position);
  if (name == "terms")
    return {.real = static_cast<double>(noise % 9) - 4};
  if (name == "factors")
    return {.real = (noise % 3 == 0 ? -1 : 1) * (position % 13 == 2   ? 2
                                                 : position % 13 == 7 ? 0.5
                                                                      : 1)};
  return floatOf(static_cast<double>(noise % 4001) / 8 - 250, type);
}

Number integerOfSet(llvm::StringRef name, uint64_t position, ElementType type) {
  uint64_t noise = scrambled(position);
  bool hasBit = widthOf(type) == 1 ? position % 19 == 5 : position % 3 == 0;
  uint64_t bit = uint64_t{hasBit} << (noise % widthOf(type));
  if (name == "sparse")
    return integerOf(bit, type);
  if (name == "dense" || (name == "factors" && widthOf(type) == 1))
    return integerOf(~bit, type);
  return integerOf(name == "factors" ? noise | 1 : noise, type);
}

} // namespace

Numbers boundariesOf(ElementType type) {
  return isFloat(type) ? floatBoundaries(type) : integerBoundaries(type);
}

Numbers edgesOf(ElementType type) {
  Numbers numbers = boundariesOf(type);
  if (!isFloat(type)) {
    for (unsigned shift = 2; shift < widthOf(type); ++shift)
      for (int step : {-1, 0, 1, 3})
        numbers.push_back(integerOf((uint64_t{1} << shift) + step, type));
    // Either side of f16's overflow, and a value that rounds wrongly to f32 by way of f64.
    for (uint64_t bits : {65519ULL, 65520ULL, -2049ULL, (1ULL << 60) + (1ULL << 36) + 1})
      numbers.push_back(integerOf(bits, type));
    return numbers;
  }
  for (int bits : {7, 8, 15, 16, 31, 32, 63, 64}) {
    double limit = std::ldexp(1, bits);
    for (double value : {limit - 0.5, limit * (1 - 0x1p-24), limit * (1 - 0x1p-53), -limit})
      numbers.push_back(floatOf(value, type));
  }
  for (double value : {-0.5, 2.5, 3.5, -1.5, 0.9, -0.001, 7.25, 10.0, -27.0, 65519.0, 65520.0,
                       1 + 0x1p-11, -1 - 0x3p-11, 1 + 0x1p-11 + 0x1p-40, 1 + 0x1p-24, -1 - 0x3p-24})
    numbers.push_back(floatOf(value, type));
  return numbers;
}

Numbers setNamed(llvm::StringRef name, ElementType type) {
  Numbers numbers;
  for (uint64_t position = 0; position < kSetSize; ++position)
    numbers.push_back((isFloat(type) ? floatOfSet : integerOfSet)(name, position, type));
  if (name == "any" || (name == "terms" && !isFloat(type)))
    for (auto [position, boundary] : llvm::enumerate(boundariesOf(type)))
      numbers[position * 10 % kSetSize] = boundary;
  return numbers;
}

std::string literalOf(Number number, ElementType type) {
  if (!isFloat(type))
    return std::to_string(widthOf(type) == 1 ? number.integer & 1 : number.integer);
  if (!std::isfinite(number.real))
    return "0x" + llvm::utohexstr(rounded(number.real, type).bitcastToAPInt().getZExtValue());
  char digits[32];
  std::string text(digits, std::to_chars(digits, std::end(digits), number.real).ptr);
  // MLIR reads a number with no point as an integer.
  if (text.find('.') == std::string::npos)
    text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

} // namespace vksmith::suite
