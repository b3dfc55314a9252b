#include "conformance/input/BoundaryValues.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"

#include <cmath>

namespace vksmith::input {

using namespace mlir;

static APFloat rounded(APFloat number, const llvm::fltSemantics &format) {
  bool isRounded = false;
  number.convert(format, APFloat::rmNearestTiesToEven, &isRounded);
  return number;
}

BoundaryValues::BoundaryValues(Operation *function, uint64_t seed) : random(seed) {
  function->walk([&](Operation *op) {
    if (op->getNumResults() != 1)
      return;
    if (APInt integer; matchPattern(op->getResult(0), m_ConstantInt(&integer)))
      ownIntegers.push_back(integer.sextOrTrunc(64).getZExtValue());
    else if (APFloat real(0.0); matchPattern(op->getResult(0), m_ConstantFloat(&real)))
      if (double number = rounded(real, APFloat::IEEEdouble()).convertToDouble();
          std::isfinite(number))
        ownReals.push_back(number);
  });
}

bool BoundaryValues::canDraw(Type element) {
  auto real = dyn_cast<FloatType>(element);
  return !real || (APFloat::semanticsHasZero(real.getFloatSemantics()) &&
                   APFloat::semanticsHasSignedRepr(real.getFloatSemantics()));
}

uint64_t BoundaryValues::integer(unsigned width, Reach reach) {
  constexpr uint64_t kSmallCount = 8;
  if (reach >= Reach::One)
    return reach == Reach::One ? 1 : 0;
  if (reach != Reach::Boundaries)
    return below(reach == Reach::Small ? kSmallCount : 2);
  auto least = static_cast<uint64_t>(llvm::minIntN(width));
  const uint64_t ends[] = {0, 1, ~uint64_t{0}, least, ~least};
  const uint64_t nearEnds[] = {2, 3, ~uint64_t{1}, least + 1, ~least - 1, width - 1, width};
  uint64_t nudge = below(3) - 1, bits = random();
  switch (below(8)) {
  case 0:
    return nearEnds[bits % std::size(nearEnds)];
  case 1:
    return (below(2) ? uint64_t{1} : ~uint64_t{0}) * (uint64_t{1} << bits % width) + nudge;
  case 2:
    if (!ownIntegers.empty())
      return ownIntegers[bits % ownIntegers.size()] + nudge;
    [[fallthrough]];
  case 3:
    return llvm::SignExtend64(bits, 6);
  case 4:
    return bits;
  default:
    return ends[bits % std::size(ends)];
  }
}

APFloat BoundaryValues::real(const llvm::fltSemantics &format, Reach reach) {
  auto of = [&](double number) { return rounded(APFloat(number), format); };
  // Eighths add up exactly, in any order.
  if (reach != Reach::Boundaries)
    return of(static_cast<double>(1 + below(32)) / 8);
  double firstWhole = std::ldexp(1.0, static_cast<int>(APFloat::semanticsPrecision(format)) - 1);
  const double telling[] = {0.25, 0.5, 0.75, 1.5, 2, 2.5, 3, firstWhole - 0.5, firstWhole + 1};
  APFloat number = APFloat::getZero(format);
  switch (below(12)) {
  case 0:
    return APFloat::semanticsHasNaN(format) ? APFloat::getQNaN(format) : number;
  case 1:
    number = APFloat::semanticsHasInf(format) ? APFloat::getInf(format) : number;
    break;
  case 2:
    number = below(2) ? APFloat::getSmallest(format) : APFloat::getSmallestNormalized(format);
    break;
  case 3:
    number = APFloat::getLargest(format);
    break;
  case 4:
    number = of(1);
    break;
  case 5:
    number = of(std::ldexp(static_cast<double>(random() >> 11), -50));
    break;
  case 6:
    number = of(std::ldexp(1.0, static_cast<int>(below(64)) - 31));
    break;
  case 7:
    if (!ownReals.empty())
      return of(ownReals[below(ownReals.size())]);
    [[fallthrough]];
  case 8:
  case 9:
    number = of(telling[below(std::size(telling))]);
    break;
  default:
    break;
  }
  return below(2) ? -number : number;
}

DenseElementsAttr BoundaryValues::draw(ShapedType type, Reach reach) {
  Type element = type.getElementType();
  if (auto floatType = dyn_cast<FloatType>(element)) {
    std::vector<APFloat> reals(type.getNumElements(), APFloat(0.0));
    std::ranges::generate(reals, [&] { return real(floatType.getFloatSemantics(), reach); });
    return DenseElementsAttr::get(type, reals);
  }
  unsigned width = element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
  std::vector<APInt> integers(type.getNumElements());
  std::ranges::generate(integers, [&] {
    return APInt(width, integer(width, reach), /*isSigned=*/false, /*implicitTrunc=*/true);
  });
  return DenseElementsAttr::get(type, integers);
}

} // namespace vksmith::input
