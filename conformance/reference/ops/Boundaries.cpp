// Which boundary values a kernel's ops meet, as feedback for a fuzzer.
#include "conformance/reference/floats/Range.h"
#include "conformance/reference/ops/Translator.h"

#include <bit>
#include <cmath>

namespace vksmith::reference {
namespace {

Boundary integerBoundary(uint64_t bits, unsigned width) {
  uint64_t ones = maskOf(width);
  const std::pair<uint64_t, Boundary> known[] = {{0, Boundary::Zero},
                                                 {1, Boundary::One},
                                                 {ones, Boundary::MinusOne},
                                                 {ones / 2, Boundary::SignedMaximum},
                                                 {ones / 2 + 1, Boundary::SignedMinimum},
                                                 {width - 1, Boundary::WidthLessOne}};
  for (auto [value, boundary] : known)
    if (bits == value)
      return boundary;
  return std::has_single_bit(bits) ? Boundary::PowerOfTwo : Boundary::None;
}

Boundary floatBoundary(uint64_t bits, Scalar type) {
  double number = floats::toDouble(floats::fromBits(type.format, bits)), size = std::abs(number);
  if (!std::isfinite(number))
    return std::isnan(number) ? Boundary::NaN : Boundary::Infinity;
  if (size == 0)
    return std::signbit(number) ? Boundary::NegativeZero : Boundary::Zero;
  if (size == 1)
    return number < 0 ? Boundary::MinusOne : Boundary::One;
  if (size < floats::limitsOf(type.format).minNormal)
    return Boundary::Subnormal;
  return size - std::floor(size) == 0.5 ? Boundary::Tie : Boundary::None;
}

} // namespace

void watchOperands(Translator &t, Operation *op) {
  if (!llvm::is_contained({"arith", "index", "math"}, op->getName().getDialectNamespace()))
    return;
  for (OpOperand &operand : op->getOpOperands()) {
    Value value = operand.get();
    if (isa<BaseMemRefType>(value.getType()))
      continue;
    t.emit([op, position = operand.getOperandNumber(), type = t.scalarOf(value),
            elements = t.regs(value)](SimtMachine &machine, Lanes lanes) {
      uint32_t kinds = 0;
      for (Reg element : elements)
        for (Lane lane : lanes) {
          uint64_t bits = machine.at(element, lane).bits;
          kinds |= 1U << static_cast<unsigned>(type.isFloat ? floatBoundary(bits, type)
                                                            : integerBoundary(bits, type.width));
        }
      machine.world.options.onOperand(op, position, kinds);
    });
  }
}

} // namespace vksmith::reference
