#include "conformance/input/SyntheticData.h"

#include "mlir/IR/BuiltinTypes.h"

#include <cmath>
#include <random>

namespace vksmith::input {

using namespace mlir;

namespace {

/// The standard fixes this engine's output, and not that of its distributions.
using Random = std::mt19937_64;

uint64_t variedInteger(Random &random, unsigned width) {
  auto minimum = static_cast<uint64_t>(llvm::minIntN(width));
  const uint64_t boundaries[] = {0, 1, ~uint64_t{0}, minimum, ~minimum};
  uint64_t bits = random();
  switch (random() % 4) {
  case 0:
    return boundaries[bits % std::size(boundaries)];
  case 1:
    return llvm::SignExtend64(bits, std::min(width, 6U));
  default:
    return llvm::SignExtend64(bits, width);
  }
}

APInt floatBits(FloatType type, DataStyle style, Random &random) {
  double unit = std::ldexp(static_cast<double>(random() >> 11), -53);
  APFloat number(style == DataStyle::Varied ? 16 * unit - 8 : 0.25 + 0.75 * unit);
  if (!APFloat::semanticsHasSignedRepr(type.getFloatSemantics()))
    number.clearSign();
  bool isRounded = false;
  number.convert(type.getFloatSemantics(), APFloat::rmNearestTiesToEven, &isRounded);
  return number.bitcastToAPInt();
}

} // namespace

DenseElementsAttr synthesizeData(ShapedType type, DataStyle style, uint64_t small, uint64_t seed) {
  Random random(seed);
  Type element = type.getElementType();
  unsigned width = element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
  std::vector<APInt> values(type.getNumElements());
  if (auto floatType = dyn_cast<FloatType>(element)) {
    std::ranges::generate(values, [&] { return floatBits(floatType, style, random); });
    return DenseElementsAttr::get(type.clone(IntegerType::get(type.getContext(), width)), values)
        .bitcast(element);
  }
  for (auto [position, value] : llvm::enumerate(values)) {
    uint64_t bits = style == DataStyle::Zero ? 0 : position;
    if (style == DataStyle::Varied)
      bits = variedInteger(random, element.isIndex() ? 32 : width);
    else if (style == DataStyle::Small)
      bits = 1 + random() % small;
    value = APInt(width, bits, /*isSigned=*/false, /*implicitTrunc=*/true);
  }
  if (style == DataStyle::Shuffled)
    llvm::shuffle(values.begin(), values.end(), random);
  return DenseElementsAttr::get(type, values);
}

DenseElementsAttr splatOf(ShapedType type, StringRef text) {
  Type element = type.getElementType();
  if (isa<FloatType>(element)) {
    double number = 0;
    const llvm::fltSemantics &semantics = cast<FloatType>(element).getFloatSemantics();
    return text.getAsDouble(number) ||
                   (!std::isfinite(number) && !APFloat::semanticsHasNaN(semantics)) ||
                   (std::signbit(number) && !APFloat::semanticsHasSignedRepr(semantics))
               ? nullptr
               : DenseElementsAttr::get(type, FloatAttr::get(element, number));
  }
  unsigned width = element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
  int64_t number = 0;
  if (text.getAsInteger(text.contains_insensitive('x') ? 0 : 10, number) ||
      !(llvm::isIntN(width, number) || llvm::isUIntN(width, number)))
    return nullptr;
  return DenseElementsAttr::get(type,
                                APInt(width, number, /*isSigned=*/false, /*implicitTrunc=*/true));
}

} // namespace vksmith::input
