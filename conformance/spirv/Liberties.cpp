// What Vulkan lets a driver do to floats beyond rounding them: see "Precision and Operation of
// SPIR-V Instructions".
#include "conformance/spirv/Interpreter.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace vksmith::spirv_eval {
namespace {

/// Stands for a result that may be anything. No program is likely to expect it.
constexpr double kJunk = 0.6875;

double smallestNormal(FloatFormat format) { return std::ldexp(1.0, format.minExponent()); }

/// Whether FDiv has no bound, or no result at all, even under SignedZeroInfNanPreserve.
bool isUnboundedQuotient(double x, double y, FloatFormat format) {
  if (std::isnan(x) || std::isnan(y))
    return false;
  const double least = std::max(smallestNormal(format), smallestNormal(formatOf(ElementType::F32)));
  return y == 0 ? x == 0 : std::abs(y) < least || std::abs(y) > 1 / least;
}

} // namespace

void Interpreter::replace(Scalar &value, uint64_t bits) {
  if (value.bits != bits && !outcome.firstLiberty)
    outcome.firstLiberty = textOf(current);
  value = {bits};
}

bool Interpreter::loosen(Scalar &value, FloatFormat format, bool keepsSpecials,
                         bool keepsDenormals) {
  if (value.undefined != 0)
    return false;
  double number = decodeFloat(value.bits, format);
  if (!std::isfinite(number))
    return !keepsSpecials;
  if (!keepsDenormals && std::abs(number) < smallestNormal(format))
    number = std::copysign(0.0, number);
  if (!keepsSpecials && number == 0 && liberties != Liberties::LoseSpecials)
    number = liberties == Liberties::NegativeZeros ? -0.0 : 0.0;
  replace(value, encodeFloat(number, format));
  return false;
}

void Interpreter::loosenMoved(const Type &type, Scalars values) {
  if (liberties == Liberties::None || !type.isFloat)
    return;
  for (Scalar &value : values)
    if (loosen(value, type.format, module.preservesSpecials(type.width), true))
      replace(value, encodeFloat(kJunk, type.format));
}

Scalar Interpreter::applyLoosely(Opcode instruction, const ScalarOp &op, const Type &operandType,
                                 const Type &resultType, Scalars operands) {
  const auto isUndefined = [](const Scalar &operand) { return operand.undefined != 0; };
  if (liberties == Liberties::None || !(operandType.isFloat || resultType.isFloat) ||
      llvm::any_of(operands, isUndefined))
    return apply(op, operands);
  const auto hasMode = [&](const Type &type) {
    return !type.isFloat || module.preservesSpecials(type.width);
  };
  const bool keepsSpecials =
      canPreserveSpecials(instruction) && hasMode(operandType) && hasMode(resultType);
  const auto loosenAs = [&](Scalar &value, const Type &type) {
    return type.isFloat &&
           loosen(value, type.format, keepsSpecials,
                  canPreserveDenormals(instruction) && module.preservesDenormals(type.width));
  };

  bool isLost = false;
  for (Scalar &operand : op.code == glsl(GLSLstd450Ldexp) ? operands.take_front() : operands)
    isLost |= loosenAs(operand, operandType);
  if (op.code == spv::OpFDiv)
    isLost |=
        isUnboundedQuotient(decodeFloat(operands[0].bits, operandType.format),
                            decodeFloat(operands[1].bits, operandType.format), operandType.format);
  Scalar result = apply(op, operands);
  // An undefined result gets a value too, for the reference to say whether it matters.
  isLost |= loosenAs(result, resultType) || isUndefined(result);
  if (isLost)
    replace(result, resultType.isFloat ? encodeFloat(kJunk, resultType.format) : result.bits ^ 1);
  return result;
}

} // namespace vksmith::spirv_eval
