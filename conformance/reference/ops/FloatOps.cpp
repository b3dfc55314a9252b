// The float ops of arith and math. What they may give is decided in floats/.
#include "conformance/reference/floats/Libm.h"
#include "conformance/reference/ops/Translator.h"
#include "conformance/reference/refinement/Recorder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace vksmith::reference {
namespace {

Cell toCell(SimtMachine &machine, const floats::Value &value) {
  return machine.world.ranges.keep(value, machine.site);
}
Cell toCell(SimtMachine &machine, floats::Integer integer) { return cellOf(integer, machine.site); }

/// A register with `function(values, rules)`. Poison keeps the op that it came from.
template <typename Function>
Reg onFloats(Translator &t, ArrayRef<Reg> operands, Scalar type, uint8_t fastMath,
             Function function) {
  Reg result = t.newRegister();
  t.emit([=, operands = Regs(operands)](SimtMachine &machine, Lanes lanes) {
    floats::Rules rules = machine.rulesWith(fastMath);
    std::array<floats::Value, 3> values;
    for (Lane lane : lanes) {
      Cell worst;
      for (size_t index = 0; index < operands.size(); ++index) {
        const Cell &cell = machine.at(operands[index], lane);
        worst = worstOf(worst, cell);
        // Part of an uninitialised word may have been written, so its witness goes on.
        values[index] =
            machine.world.ranges.valueOf(cell.isUnusable() ? Cell{cell.bits} : cell, type.format);
      }
      auto value = function(values.data(), rules);
      Cell cell = worst.isUnusable() ? worst : toCell(machine, value);
      machine.at(result, lane) =
          (worst.isOpen() && cell.isOpen() ? worst : cell).withBits(value.bits);
    }
  });
  return result;
}

Scalar computedTypeOf(Scalar type) {
  return isSmallFloat(type.format) ? Scalar::ofFloat(floats::Format::F32) : type;
}

Regs inComputedType(Translator &t, ArrayRef<Reg> operands, Scalar type) {
  return llvm::map_to_vector<8>(
      operands, [&](Reg each) { return convertFloat(t, each, type, computedTypeOf(type)); });
}

template <typename Function>
void elementwiseOnFloats(Translator &t, Operation *op, Function function) {
  Scalar type = t.scalarOf(op->getOperand(0));
  uint8_t fastMath = fastMathOf(op);
  t.elementwise(op, [&](ArrayRef<Reg> in) {
    return onFloats(t, inComputedType(t, in, type), computedTypeOf(type), fastMath, function);
  });
}

void bindFunction(Translator &t, Operation *op, StringRef name, unsigned result) {
  Scalar type = t.scalarOf(op->getResult(result));
  uint8_t fastMath = fastMathOf(op);
  t.elementwise(
      op, [&](ArrayRef<Reg> in) { return applyFloatFunction(t, name, in, type, fastMath); },
      result);
}

void function(Translator &t, Operation *op) {
  bindFunction(t, op, op->getName().getStringRef(), 0);
}

void sineAndCosine(Translator &t, Operation *op) {
  bindFunction(t, op, "math.sin", 0);
  bindFunction(t, op, "math.cos", 1);
}

void compare(Translator &t, arith::CmpFOp op) {
  auto predicate = static_cast<unsigned>(op.getPredicate());
  elementwiseOnFloats(t, op, [=](const floats::Value *in, const floats::Rules &rules) {
    return floats::compare(predicate, in[0], in[1], rules);
  });
}

Handlers::Handler classify(floats::Class wanted) {
  return [=](Translator &t, Operation *op) {
    auto test = [=](const floats::Value *in, const floats::Rules &rules) {
      return floats::classify(wanted, in[0], rules);
    };
    t.elementwise(op, [&](ArrayRef<Reg> in) {
      return onFloats(t, in, t.scalarOf(op->getOperand(0)), fastMathOf(op), test);
    });
  };
}

void toInteger(Translator &t, Operation *op) {
  unsigned width = t.scalarOf(op->getResult(0)).width;
  bool isSigned = isa<arith::FPToSIOp>(op);
  elementwiseOnFloats(t, op, [=](const floats::Value *in, const floats::Rules &rules) {
    return floats::toInteger(in[0], width, isSigned, rules);
  });
}

void fromInteger(Translator &t, Operation *op) {
  unsigned width = t.scalarOf(op->getOperand(0)).width;
  floats::Format format = t.scalarOf(op->getResult(0)).format;
  bool isSigned = isa<arith::SIToFPOp>(op);
  t.elementwise(op, [&](ArrayRef<Reg> in) {
    return t.produce([=, operand = in[0]](SimtMachine &machine, Lane lane) {
      Cell cell = machine.at(operand, lane);
      uint64_t bits = isSigned ? signedOf(cell.bits, width) : cell.bits;
      floats::Value value = floats::fromInteger(bits, isSigned, format, machine.rulesWith(0));
      return cell.state == State::Exact ? toCell(machine, value) : cell.withBits(value.bits);
    });
  });
}

void powerByInteger(Translator &t, math::FPowIOp op) {
  Scalar type = t.scalarOf(op.getType());
  floats::Format format = computedTypeOf(type).format;
  unsigned width = t.scalarOf(op.getRhs()).width;
  uint8_t fastMath = fastMathOf(op);
  t.elementwise(op, [&](ArrayRef<Reg> in) {
    Reg baseReg = inComputedType(t, in[0], type)[0];
    Reg power = t.produce([=, exponentReg = in[1]](SimtMachine &machine, Lane lane) {
      Cell base = machine.at(baseReg, lane), exponent = machine.at(exponentReg, lane);
      if (Cell worst = worstOf(base, exponent); worst.isUnusable())
        return worst.withBits(0);
      Cell result = toCell(machine, floats::powi(machine.world.ranges.valueOf(base, format),
                                                 signedOf(exponent.bits, width),
                                                 machine.rulesWith(fastMath)));
      return exponent.isOpen() ? result.opened() : result;
    });
    return convertFloat(t, power, computedTypeOf(type), type, floats::Rounding::Default, fastMath);
  });
}

floats::Rounding roundingOf(Operation *op) {
  auto mode = op->getAttrOfType<arith::RoundingModeAttr>("roundingmode");
  return mode ? static_cast<floats::Rounding>(mode.getValue()) : floats::Rounding::Default;
}

/// As their documentation expands them: the scale becomes a power of two, and is applied in the
/// wider type.
void convertWithScale(Translator &t, Operation *op) {
  bool extends = isa<arith::ScalingExtFOp>(op);
  Scalar from = t.scalarOf(op->getOperand(0)), to = t.scalarOf(op->getResult(0));
  Scalar wide = extends ? to : from, power = Scalar::ofFloat(floats::Format::F8E8M0FNU);
  uint8_t fastMath = fastMathOf(op);
  t.elementwise(op, [&](ArrayRef<Reg> in) {
    Reg scale =
        convertFloat(t, convertFloat(t, in[1], t.scalarOf(op->getOperand(1)), power), power, wide);
    Reg scaled = applyFloatFunction(t, extends ? "arith.mulf" : "arith.divf",
                                    {convertFloat(t, in[0], from, wide), scale}, wide, fastMath);
    // A quotient by a power of two is as exact as the product with its inverse.
    if (!extends)
      scaled = t.produce([=, quotient = scaled, dividend = convertFloat(t, in[0], from, wide)](
                             SimtMachine &machine, Lane lane) {
        Ranges &ranges = machine.world.ranges;
        const Cell &bounded = machine.at(quotient, lane), &divisor = machine.at(scale, lane);
        const floats::Rules rules = machine.rulesWith(fastMath);
        if (bounded.state != State::Ranged || divisor.state != State::Exact ||
            isSmallFloat(wide.format) || !rules.promises.keepsFloatMeaning)
          return bounded;
        double inverse = 1 / floats::toDouble(floats::fromBits(wide.format, divisor.bits));
        floats::Value factor = floats::fromDouble(wide.format, inverse);
        if (floats::toDouble(factor) != inverse)
          return bounded;
        return toCell(machine,
                      floats::multiply(ranges.valueOf(machine.at(dividend, lane), wide.format),
                                       factor, rules));
      });
    return convertFloat(t, scaled, wide, to, roundingOf(op), fastMath);
  });
}

void convert(Translator &t, Operation *op) {
  floats::Rounding rounding = roundingOf(op);
  Scalar from = t.scalarOf(op->getOperand(0)), to = t.scalarOf(op->getResult(0));
  t.elementwise(op, [&](ArrayRef<Reg> in) {
    return convertFloat(t, in[0], from, to, rounding, fastMathOf(op));
  });
}

void bitcast(Translator &t, arith::BitcastOp op) {
  if (isa<BaseMemRefType>(op.getType()))
    t.unsupported("of a memref is not supported");
  Scalar from = t.scalarOf(op.getIn());
  bool keepsType = from == t.scalarOf(op.getType());
  t.elementwise(op,
                [&](ArrayRef<Reg> in) { return keepsType ? in[0] : floatToBits(t, in[0], from); });
}

} // namespace

uint8_t fastMathOf(Operation *op) {
  auto flags = op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
  return flags ? static_cast<uint8_t>(flags.getValue()) : 0;
}

Reg floatToBits(Translator &t, Reg value, Scalar type) {
  if (!type.isFloat)
    return value;
  return onFloats(t, value, type, 0, [](const floats::Value *in, const floats::Rules &) {
    return floats::toBits(in[0]);
  });
}

Reg convertFloat(Translator &t, Reg value, Scalar from, Scalar to, floats::Rounding rounding,
                 uint8_t fastMath) {
  if (from == to)
    return value;
  return onFloats(t, value, from, fastMath,
                  [=](const floats::Value *in, const floats::Rules &rules) {
                    return floats::convert(in[0], to.format, rounding, rules);
                  });
}

Reg applyFloatFunction(Translator &t, StringRef name, ArrayRef<Reg> operands, Scalar type,
                       uint8_t fastMath) {
  const floats::Function *function =
      t.world.followsMlirAlone() ? floats::findLibmFunction(name) : nullptr;
  if (!function)
    function = floats::findFunction(name);
  if (!function || function->arity != operands.size())
    t.unsupported("is not an op that the reference can run");
  Scalar computed = computedTypeOf(type);
  Reg result =
      onFloats(t, inComputedType(t, operands, type), computed, fastMath, function->evaluate);
  return convertFloat(t, result, computed, type, floats::Rounding::Default, fastMath);
}

void approximate(Translator &t, Operation *op) {
  const Approximation *bound = t.world.recorder->approximationOf(op->getName().getStringRef());
  for (OpResult result : bound ? op->getResults() : op->getResults().take_front(0)) {
    Scalar type = t.scalarOf(result);
    if (!type.isFloat)
      continue;
    if (isSmallFloat(type.format))
      t.unsupported("is approximated in a type for which no error is stated");
    Regs elements = t.regs(result);
    for (auto [index, element] : llvm::enumerate(elements)) {
      SmallVector<std::pair<Reg, floats::Format>, 2> operands;
      for (Value operand : op->getOperands())
        if (Scalar from = t.scalarOf(operand); from.isFloat)
          operands.emplace_back(t.regs(operand)[index], from.format);
      element = t.produce([=, exact = element](SimtMachine &machine, Lane lane) {
        const Ranges &ranges = machine.world.ranges;
        const Cell &cell = machine.at(exact, lane);
        SmallVector<floats::Value, 2> values;
        for (auto [reg, format] : operands)
          values.push_back(ranges.valueOf(machine.at(reg, lane), format));
        return cell.isUnusable()
                   ? cell
                   : toCell(machine, floats::approximated(ranges.valueOf(cell, type.format), values,
                                                          *bound));
      });
    }
    t.bind(result, elements);
  }
}

void addFloatOps(Handlers &handlers) {
  handlers.add({"arith.addf", "arith.subf",     "arith.mulf",     "arith.divf",     "arith.remf",
                "arith.negf", "arith.minimumf", "arith.maximumf", "arith.minnumf",  "arith.maxnumf",
                "vector.fma", "math.absf",      "math.copysign",  "math.clampf",    "math.fma",
                "math.ceil",  "math.floor",     "math.round",     "math.roundeven", "math.trunc",
                "math.sqrt",  "math.rsqrt",     "math.cbrt",      "math.exp",       "math.exp2",
                "math.expm1", "math.log",       "math.log2",      "math.log10",     "math.log1p",
                "math.powf",  "math.sin",       "math.cos",       "math.tan",       "math.asin",
                "math.acos",  "math.atan",      "math.atan2",     "math.sinh",      "math.cosh",
                "math.tanh",  "math.asinh",     "math.acosh",     "math.atanh",     "math.erf",
                "math.erfc"},
               function);
  handlers.add({"math.sincos"}, sineAndCosine);
  handlers.add({"math.isnan"}, classify(floats::Class::Nan));
  handlers.add({"math.isinf"}, classify(floats::Class::Infinite));
  handlers.add({"math.isfinite"}, classify(floats::Class::Finite));
  handlers.add({"math.isnormal"}, classify(floats::Class::Normal));
  handlers.add({"arith.fptosi", "arith.fptoui"}, toInteger);
  handlers.add({"arith.sitofp", "arith.uitofp"}, fromInteger);
  handlers.add({"arith.extf", "arith.truncf"}, convert);
  handlers.add({"arith.scaling_extf", "arith.scaling_truncf"}, convertWithScale);
  handlers.add(compare, powerByInteger, bitcast);
}

} // namespace vksmith::reference
