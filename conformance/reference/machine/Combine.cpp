#include "conformance/reference/machine/Combine.h"

#include "llvm/ADT/StringMap.h"

namespace vksmith::reference {

std::optional<Operator> operatorNamed(llvm::StringRef name) {
  using enum Operator;
  static const llvm::StringMap<Operator> kByName = {{"add", Add},
                                                    {"addi", Add},
                                                    {"addf", Add},
                                                    {"mul", Multiply},
                                                    {"muli", Multiply},
                                                    {"mulf", Multiply},
                                                    {"minimumf", Minimum},
                                                    {"maximumf", Maximum},
                                                    {"minnumf", MinNum},
                                                    {"maxnumf", MaxNum},
                                                    {"mins", MinSigned},
                                                    {"minsi", MinSigned},
                                                    {"maxs", MaxSigned},
                                                    {"maxsi", MaxSigned},
                                                    {"minu", MinUnsigned},
                                                    {"minui", MinUnsigned},
                                                    {"maxu", MaxUnsigned},
                                                    {"maxui", MaxUnsigned},
                                                    {"and", And},
                                                    {"andi", And},
                                                    {"or", Or},
                                                    {"ori", Or},
                                                    {"xor", Xor},
                                                    {"xori", Xor}};
  auto found = kByName.find(name);
  return found == kByName.end() ? std::nullopt : std::optional(found->second);
}

static uint64_t apply(Operator op, uint64_t a, uint64_t b, unsigned width) {
  switch (op) {
  case Operator::Add:
    return a + b;
  case Operator::Multiply:
    return a * b;
  case Operator::MinSigned:
    return std::min(signedOf(a, width), signedOf(b, width));
  case Operator::MaxSigned:
    return std::max(signedOf(a, width), signedOf(b, width));
  case Operator::MinUnsigned:
    return std::min(a, b);
  case Operator::MaxUnsigned:
    return std::max(a, b);
  case Operator::And:
    return a & b;
  case Operator::Or:
    return a | b;
  case Operator::Xor:
    return a ^ b;
  case Operator::Minimum:
  case Operator::Maximum:
  case Operator::MinNum:
  case Operator::MaxNum:
    break;
  }
  llvm_unreachable("only floats have this operator");
}

floats::Fold Combiner::startFold(SimtMachine &machine, const Cell &first) const {
  static_assert(int(Operator::MaxNum) == int(floats::Fold::Kind::MaxNum));
  floats::Rules rules = machine.rulesWith(fastMath);
  if (op >= Operator::Minimum && picksAmongLanes)
    rules.promises.floatsOf(type.format).preservesSpecials = true;
  // DenormPreserve covers neither a subgroup's sum or product nor the float atomics, which another
  // toolchain may use for any reduction.
  if (!rules.promises.keepsFloatMeaning || (op < Operator::Minimum && picksAmongLanes))
    rules.promises.floatsOf(type.format).preservesDenormals = false;
  return {static_cast<floats::Fold::Kind>(op), machine.world.ranges.valueOf(first, type.format),
          rules};
}

Cell Combiner::combine(SimtMachine &machine, llvm::ArrayRef<Cell> values) const {
  Cell worst;
  for (const Cell &value : values)
    worst = worstOf(worst, value);
  if (!type.isFloat) {
    uint64_t bits = values[0].bits;
    for (const Cell &value : values.drop_front())
      bits = apply(op, bits, value.bits, type.width) & maskOf(type.width);
    return worst.withBits(bits);
  }
  if (worst.isUnusable())
    return worst;
  floats::Fold fold = startFold(machine, values[0]);
  for (const Cell &value : values.drop_front())
    fold.include(machine.world.ranges.valueOf(value, type.format));
  // Even one value goes through the instruction, which may flush it or give another NaN.
  if (values.size() == 1)
    fold.include(machine.world.ranges.valueOf(neutral(machine).value_or(values[0]), type.format));
  floats::Value total = fold.result();
  return worst.isOpen() && floats::isOpen(total) ? worst.withBits(total.bits)
                                                 : machine.world.ranges.keep(total, machine.site);
}

std::optional<Cell> Combiner::neutral(SimtMachine &machine) const {
  uint64_t ones = maskOf(type.width), signBit = ones ^ ones >> 1;
  switch (op) {
  case Operator::Add:
    // MLIR does not say which zero.
    return type.isFloat ? machine.world.ranges.hull({0}, {signBit}, type) : Cell{0};
  case Operator::Multiply:
    return Cell{type.isFloat ? floats::fromDouble(type.format, 1).bits : 1};
  case Operator::MinSigned:
    return Cell{ones >> 1};
  case Operator::MaxSigned:
    return Cell{signBit};
  case Operator::MinUnsigned:
  case Operator::And:
    return Cell{ones};
  case Operator::MaxUnsigned:
  case Operator::Or:
  case Operator::Xor:
    return Cell{0};
  case Operator::Minimum:
  case Operator::Maximum:
  case Operator::MinNum:
  case Operator::MaxNum:
    return std::nullopt;
  }
  llvm_unreachable("every operator is handled");
}

} // namespace vksmith::reference
