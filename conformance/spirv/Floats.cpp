// Floats are computed in f64 and rounded. For + - * / and sqrt that gives IEEE's result.
#include "conformance/spirv/Scalars.h"

#include "support/FloatSemantics.h"

#include <cmath>
#include <numbers>

namespace vksmith::spirv_eval {
namespace {

using llvm::APFloat;

/// The host has these, and is quicker than APFloat.
constexpr FloatFormat kFloat = formatOf(ElementType::F32), kDouble = formatOf(ElementType::F64);

uint64_t roundTo(double number, FloatFormat format, uint32_t rounding) {
  constexpr llvm::RoundingMode kModes[] = {APFloat::rmNearestTiesToEven, APFloat::rmTowardZero,
                                           APFloat::rmTowardPositive, APFloat::rmTowardNegative};
  APFloat value(number);
  bool isInexact = false;
  value.convert(semanticsOf(format), kModes[rounding], &isInexact);
  return value.bitcastToAPInt().getZExtValue();
}

uint64_t fromInteger(const ScalarOp &op, uint64_t bits) {
  APFloat value(semanticsOf(op.resultFormat));
  value.convertFromAPInt(llvm::APInt(op.width, bits), op.code == spv::OpConvertSToF,
                         APFloat::rmNearestTiesToEven);
  return value.bitcastToAPInt().getZExtValue();
}

ScalarResult toInteger(const ScalarOp &op, double number) {
  const bool isSigned = op.code == spv::OpConvertFToS;
  const double whole = std::trunc(number),
               end = std::ldexp(1.0, static_cast<int>(op.resultWidth) - isSigned);
  if (!(whole >= (isSigned ? -end : 0) && whole < end))
    return undefinedBehaviour(Reason::FloatTooLarge);
  return {isSigned ? static_cast<uint64_t>(static_cast<int64_t>(whole))
                   : static_cast<uint64_t>(whole)};
}

std::optional<bool> predicate(Opcode code, double x, double y) {
  switch (code) {
  case spv::OpIsNan:
    return std::isnan(x);
  case spv::OpIsInf:
    return std::isinf(x);
  case spv::OpFOrdEqual:
    return x == y;
  case spv::OpFOrdNotEqual:
    return x < y || x > y;
  case spv::OpFOrdLessThan:
    return x < y;
  case spv::OpFOrdLessThanEqual:
    return x <= y;
  case spv::OpFOrdGreaterThan:
    return x > y;
  case spv::OpFOrdGreaterThanEqual:
    return x >= y;
  case spv::OpFUnordEqual:
    return !(x < y || x > y);
  case spv::OpFUnordNotEqual:
    return x != y;
  case spv::OpFUnordLessThan:
    return !(x >= y);
  case spv::OpFUnordLessThanEqual:
    return !(x > y);
  case spv::OpFUnordGreaterThan:
    return !(x <= y);
  case spv::OpFUnordGreaterThanEqual:
    return !(x < y);
  default:
    return std::nullopt;
  }
}

/// These skip a NaN, and order -0 below +0.
double smaller(double x, double y) {
  return x == y && std::signbit(y) ? y : x == y ? x : std::fmin(x, y);
}
double larger(double x, double y) { return -smaller(-x, -y); }

double modulo(double x, double y) {
  const double rest = std::fmod(x, y);
  return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

std::optional<double> numberOf(Opcode code, double x, double y, double z) {
  switch (code) {
  case spv::OpFNegate:
    return -x;
  case spv::OpFAdd:
    return x + y;
  case spv::OpFSub:
    return x - y;
  case spv::OpFMul:
  case spv::OpVectorTimesScalar:
    return x * y;
  case spv::OpFDiv:
    return x / y;
  case spv::OpFRem:
    return std::fmod(x, y);
  case spv::OpFMod:
    return modulo(x, y);
  case glsl(GLSLstd450FMin):
  case glsl(GLSLstd450NMin):
    return smaller(x, y);
  case glsl(GLSLstd450FMax):
  case glsl(GLSLstd450NMax):
    return larger(x, y);
  case glsl(GLSLstd450FClamp):
  case glsl(GLSLstd450NClamp):
    return smaller(larger(x, y), z);
  case glsl(GLSLstd450FSign):
    return x == 0 || std::isnan(x) ? x : std::copysign(1.0, x);
  case glsl(GLSLstd450Fract):
    return x - std::floor(x);
  case glsl(GLSLstd450FMix):
    return x * (1 - z) + y * z;
  case glsl(GLSLstd450SmoothStep): {
    const double along = std::clamp((z - x) / (y - x), 0.0, 1.0);
    return along * along * (3 - 2 * along);
  }
  case glsl(GLSLstd450Radians):
    return x * std::numbers::pi / 180;
  case glsl(GLSLstd450Degrees):
    return x * 180 / std::numbers::pi;
  case spv::OpQuantizeToF16: {
    constexpr FloatFormat kHalf = formatOf(ElementType::F16);
    const double rounded = decodeFloat(encodeFloat(x, kHalf), kHalf);
    return std::abs(rounded) < std::ldexp(1.0, kHalf.minExponent()) ? std::copysign(0.0, x)
                                                                    : rounded;
  }
  case glsl(GLSLstd450Step):
    return y < x ? 0 : 1;
  case glsl(GLSLstd450Fma):
    return std::fma(x, y, z);
  case glsl(GLSLstd450InverseSqrt):
    return 1 / std::sqrt(x);
  case glsl(GLSLstd450Pow):
    return std::pow(x, y);
  case glsl(GLSLstd450Atan2):
    return std::atan2(x, y);
  default:
    break;
  }
  using Function = double (*)(double);
  static constexpr std::pair<GLSLstd450, Function> kLibm[] = {
      {GLSLstd450Round, ::round}, {GLSLstd450RoundEven, ::nearbyint},
      {GLSLstd450Trunc, ::trunc}, {GLSLstd450FAbs, ::fabs},
      {GLSLstd450Floor, ::floor}, {GLSLstd450Ceil, ::ceil},
      {GLSLstd450Sin, ::sin},     {GLSLstd450Cos, ::cos},
      {GLSLstd450Tan, ::tan},     {GLSLstd450Asin, ::asin},
      {GLSLstd450Acos, ::acos},   {GLSLstd450Atan, ::atan},
      {GLSLstd450Sinh, ::sinh},   {GLSLstd450Cosh, ::cosh},
      {GLSLstd450Tanh, ::tanh},   {GLSLstd450Asinh, ::asinh},
      {GLSLstd450Acosh, ::acosh}, {GLSLstd450Atanh, ::atanh},
      {GLSLstd450Exp, ::exp},     {GLSLstd450Exp2, ::exp2},
      {GLSLstd450Log, ::log},     {GLSLstd450Log2, ::log2},
      {GLSLstd450Sqrt, ::sqrt}};
  for (auto [instruction, function] : kLibm)
    if (code == glsl(instruction))
      return function(x);
  return std::nullopt;
}

/// Empty if the result is defined.
std::optional<Reason> whyUndefined(Opcode code, double x, double y, double z) {
  const auto offDomainIf = [](bool isOff) {
    return isOff ? std::optional(Reason::OffDomain) : std::nullopt;
  };
  const bool hasNan = std::isnan(x) || std::isnan(y) || std::isnan(z);
  const auto nanChoice = hasNan ? std::optional(Reason::ChoiceWithNan) : std::nullopt;
  switch (code) {
  case spv::OpFRem:
  case spv::OpFMod:
    return offDomainIf(y == 0);
  case glsl(GLSLstd450Pow):
    return offDomainIf(x < 0 || (x == 0 && y <= 0));
  case glsl(GLSLstd450Atan2):
    return offDomainIf(x == 0 && y == 0);
  case glsl(GLSLstd450SmoothStep):
    return offDomainIf(x >= y);
  case glsl(GLSLstd450Sqrt):
    return offDomainIf(x < 0);
  case glsl(GLSLstd450Log):
  case glsl(GLSLstd450Log2):
  case glsl(GLSLstd450InverseSqrt):
    return offDomainIf(x <= 0);
  case glsl(GLSLstd450Asin):
  case glsl(GLSLstd450Acos):
    return offDomainIf(std::abs(x) > 1);
  case glsl(GLSLstd450Acosh):
    return offDomainIf(x < 1);
  case glsl(GLSLstd450Atanh):
    return offDomainIf(std::abs(x) >= 1);
  case glsl(GLSLstd450Round):
    return std::abs(x - std::trunc(x)) == 0.5 ? std::optional(Reason::RoundedHalf) : std::nullopt;
  case glsl(GLSLstd450FMin):
  case glsl(GLSLstd450FMax):
    return nanChoice;
  case glsl(GLSLstd450FClamp):
    return hasNan ? nanChoice : offDomainIf(y > z);
  case glsl(GLSLstd450NClamp):
    return offDomainIf(y > z);
  default:
    return std::nullopt;
  }
}

} // namespace

double decodeFloat(uint64_t bits, FloatFormat format) {
  if (format == kFloat)
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  if (format == kDouble)
    return std::bit_cast<double>(bits);
  return APFloat(semanticsOf(format), llvm::APInt(format.width(), bits & maskOf(format.width())))
      .convertToDouble();
}

uint64_t encodeFloat(double number, FloatFormat format) {
  if (format == kFloat)
    return std::bit_cast<uint32_t>(static_cast<float>(number));
  if (format == kDouble)
    return std::bit_cast<uint64_t>(number);
  return roundTo(number, format, spv::FPRoundingModeRTE);
}

bool canPreserveSpecials(Opcode code) {
  switch (code) {
  case spv::OpFConvert:
  case spv::OpFNegate:
  case spv::OpFAdd:
  case spv::OpFSub:
  case spv::OpFMul:
  case spv::OpFDiv:
  case spv::OpVectorTimesScalar:
  case spv::OpDot:
  case spv::OpGroupNonUniformFMin:
  case spv::OpGroupNonUniformFMax:
    return true;
  default:
    return predicate(code, 0, 0).has_value();
  }
}

bool canPreserveDenormals(Opcode code) {
  constexpr GLSLstd450 kExtended[] = {
      GLSLstd450FAbs, GLSLstd450FSign, GLSLstd450FMin, GLSLstd450FMax, GLSLstd450FClamp,
      GLSLstd450FMix, GLSLstd450Fma,   GLSLstd450NMin, GLSLstd450NMax, GLSLstd450NClamp};
  return (canPreserveSpecials(code) && code != spv::OpFDiv) ||
         std::ranges::any_of(kExtended, [&](GLSLstd450 each) { return code == glsl(each); });
}

bool movesWithinRegisters(Opcode code) {
  return code == spv::OpSelect ||
         (code >= spv::OpVectorExtractDynamic && code <= spv::OpCopyObject);
}

std::optional<ScalarResult> applyFloatOp(const ScalarOp &op, const ScalarBits &operands) {
  if (op.code == spv::OpConvertSToF || op.code == spv::OpConvertUToF)
    return ScalarResult{fromInteger(op, operands[0])};
  if (op.format == FloatFormat())
    return std::nullopt;
  const double x = decodeFloat(operands[0], op.format);
  if (op.code == spv::OpConvertFToS || op.code == spv::OpConvertFToU)
    return toInteger(op, x);
  if (op.code == spv::OpFConvert)
    return ScalarResult{roundTo(x, op.resultFormat, op.rounding)};
  if (op.code == glsl(GLSLstd450Ldexp))
    return ScalarResult{encodeFloat(std::ldexp(x, static_cast<int32_t>(operands[1])), op.format)};
  const double y = decodeFloat(operands[1], op.format), z = decodeFloat(operands[2], op.format);
  if (const std::optional<bool> holds = predicate(op.code, x, y))
    return ScalarResult{*holds};
  const std::optional<double> number = numberOf(op.code, x, y, z);
  if (!number)
    return std::nullopt;
  const std::optional<Reason> why = whyUndefined(op.code, x, y, z);
  return undefinedIf(why.has_value(), why.value_or(Reason()), encodeFloat(*number, op.format));
}

} // namespace vksmith::spirv_eval
