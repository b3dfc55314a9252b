#include "conformance/spirv/Scalars.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace vksmith::spirv_eval {
namespace {

using llvm::SignExtend64;

/// Add, subtract, multiply, negate or shift left.
template <typename Wide>
bool overflows(Opcode code, Wide a, Wide b, Wide lowest, Wide highest) {
  Wide exact = -a;
  if (code == spv::OpIAdd)
    exact = a + b;
  else if (code == spv::OpISub)
    exact = a - b;
  else if (code == spv::OpIMul)
    exact = a * b;
  else if (code == spv::OpShiftLeftLogical)
    exact = a * (Wide{1} << b);
  return exact < lowest || exact > highest;
}

ScalarResult checkWrap(const ScalarOp &op, uint64_t a, uint64_t b, uint64_t wrapped) {
  if (op.noSignedWrap &&
      overflows<__int128>(op.code, SignExtend64(a, op.width), SignExtend64(b, op.width),
                          llvm::minIntN(op.width), llvm::maxIntN(op.width)))
    return undefinedBehaviour(Reason::SignedWrap);
  if (op.noUnsignedWrap && overflows<unsigned __int128>(op.code, a, b, 0, maskOf(op.width)))
    return undefinedBehaviour(Reason::UnsignedWrap);
  return {wrapped};
}

ScalarResult divide(const ScalarOp &op, uint64_t a, uint64_t b) {
  if (b == 0)
    return undefinedBehaviour(Reason::DivisionByZero);
  if (op.code == spv::OpUDiv || op.code == spv::OpUMod)
    return {op.code == spv::OpUDiv ? a / b : a % b};
  const int64_t x = SignExtend64(a, op.width), y = SignExtend64(b, op.width);
  if (x == llvm::minIntN(op.width) && y == -1)
    return undefinedBehaviour(Reason::DivisionOverflow);
  if (op.code == spv::OpSDiv)
    return {static_cast<uint64_t>(x / y)};
  return undefinedIf(x < 0 || y < 0, Reason::NegativeRemainder, x % y);
}

ScalarResult shift(const ScalarOp &op, uint64_t a, uint64_t count) {
  if (count >= op.width)
    return undefinedIf(true, Reason::ShiftTooWide, 0);
  if (op.code == spv::OpShiftLeftLogical)
    return checkWrap(op, a, count, a << count);
  return {op.code == spv::OpShiftRightLogical ? a >> count : SignExtend64(a, op.width) >> count};
}

ScalarResult bitField(const ScalarOp &op, const ScalarBits &operands) {
  const bool inserts = op.code == spv::OpBitFieldInsert;
  const uint64_t base = operands[0], offset = operands[1 + inserts], count = operands[2 + inserts];
  if (offset > op.width || count > op.width - offset)
    return undefinedIf(true, Reason::BitFieldOutside, 0);
  if (count == 0)
    return {inserts ? base : 0};
  if (inserts)
    return {(base & ~(maskOf(count) << offset)) | (operands[1] & maskOf(count)) << offset};
  const uint64_t field = base >> offset & maskOf(count);
  return {op.code == spv::OpBitFieldUExtract ? field : SignExtend64(field, count)};
}

std::optional<bool> compare(Opcode code, uint64_t a, uint64_t b, int64_t x, int64_t y) {
  switch (code) {
  case spv::OpIEqual:
  case spv::OpLogicalEqual:
    return a == b;
  case spv::OpINotEqual:
  case spv::OpLogicalNotEqual:
    return a != b;
  case spv::OpULessThan:
    return a < b;
  case spv::OpULessThanEqual:
    return a <= b;
  case spv::OpUGreaterThan:
    return a > b;
  case spv::OpUGreaterThanEqual:
    return a >= b;
  case spv::OpSLessThan:
    return x < y;
  case spv::OpSLessThanEqual:
    return x <= y;
  case spv::OpSGreaterThan:
    return x > y;
  case spv::OpSGreaterThanEqual:
    return x >= y;
  default:
    return std::nullopt;
  }
}

/// The ops that are defined on every operand.
std::optional<uint64_t> applyTotalOp(const ScalarOp &op, uint64_t a, uint64_t b) {
  const int64_t x = SignExtend64(a, op.width), y = SignExtend64(b, op.width);
  switch (op.code) {
  case spv::OpBitwiseAnd:
  case spv::OpLogicalAnd:
    return a & b;
  case spv::OpBitwiseOr:
  case spv::OpLogicalOr:
    return a | b;
  case spv::OpBitwiseXor:
    return a ^ b;
  case spv::OpNot:
  case spv::OpLogicalNot:
    return ~a;
  case spv::OpUConvert:
    return a;
  case spv::OpSConvert:
    return x;
  case spv::OpBitCount:
    return std::popcount(a);
  case spv::OpBitReverse:
    return llvm::reverseBits(a) >> (64 - op.width);
  case glsl(GLSLstd450SAbs):
    return x < 0 ? -a : a;
  case glsl(GLSLstd450SSign):
    return (x > 0) - (x < 0);
  case glsl(GLSLstd450SMin):
    return std::min(x, y);
  case glsl(GLSLstd450SMax):
    return std::max(x, y);
  case glsl(GLSLstd450UMin):
    return std::min(a, b);
  case glsl(GLSLstd450UMax):
    return std::max(a, b);
  case glsl(GLSLstd450FindILsb):
    return a == 0 ? -1 : std::countr_zero(a);
  case glsl(GLSLstd450FindUMsb):
    return 63 - std::countl_zero(a);
  case glsl(GLSLstd450FindSMsb):
    return 63 - std::countl_zero(static_cast<uint64_t>(x < 0 ? ~x : x));
  default:
    return compare(op.code, a, b, x, y);
  }
}

template <typename Number>
ScalarResult clamp(Number value, Number low, Number high) {
  return undefinedIf(low > high, Reason::CrossedClamp, std::min(std::max(value, low), high));
}

/// For an op that only moves the bits of its first `moved` operands, as the others direct.
uint64_t moveUndefined(ScalarOp op, llvm::ArrayRef<Scalar> operands, size_t moved) {
  op.noSignedWrap = op.noUnsignedWrap = false;
  ScalarBits masks = {};
  for (auto [index, operand] : llvm::enumerate(operands)) {
    if (index >= moved && operand.undefined != 0)
      return ~uint64_t{0};
    masks[index] = index < moved ? operand.undefined : operand.bits;
  }
  return applyIntegerOp(op, masks)->bits;
}

} // namespace

std::optional<ScalarResult> applyIntegerOp(const ScalarOp &op, const ScalarBits &operands) {
  const uint64_t a = operands[0], b = operands[1], c = operands[2];
  switch (op.code) {
  case spv::OpIAdd:
    return checkWrap(op, a, b, a + b);
  case spv::OpISub:
    return checkWrap(op, a, b, a - b);
  case spv::OpIMul:
    return checkWrap(op, a, b, a * b);
  case spv::OpSNegate:
    return checkWrap(op, a, b, -a);
  case spv::OpUDiv:
  case spv::OpUMod:
  case spv::OpSDiv:
  case spv::OpSRem:
  case spv::OpSMod:
    return divide(op, a, b);
  case spv::OpShiftLeftLogical:
  case spv::OpShiftRightLogical:
  case spv::OpShiftRightArithmetic:
    return shift(op, a, b);
  case spv::OpBitFieldInsert:
  case spv::OpBitFieldSExtract:
  case spv::OpBitFieldUExtract:
    return bitField(op, operands);
  case glsl(GLSLstd450UClamp):
    return clamp(a, b, c);
  case glsl(GLSLstd450SClamp):
    return clamp(SignExtend64(a, op.width), SignExtend64(b, op.width), SignExtend64(c, op.width));
  default:
    const std::optional<uint64_t> bits = applyTotalOp(op, a, b);
    return bits ? std::optional(ScalarResult{*bits}) : std::nullopt;
  }
}

uint64_t spreadUndefined(const ScalarOp &op, llvm::ArrayRef<Scalar> operands) {
  const Scalar &a = operands.front(), &b = operands.back();
  const uint64_t either = a.undefined | b.undefined;
  switch (op.code) {
  case spv::OpBitwiseAnd:
  case spv::OpLogicalAnd:
    return either & (a.bits | a.undefined) & (b.bits | b.undefined);
  case spv::OpBitwiseOr:
  case spv::OpLogicalOr:
    return either & (~a.bits | a.undefined) & (~b.bits | b.undefined);
  case spv::OpBitwiseXor:
  case spv::OpNot:
    return either;
  case spv::OpIAdd:
  case spv::OpISub:
  case spv::OpIMul:
  case spv::OpSNegate:
    // Carries run upward only.
    return either | -either;
  case spv::OpIEqual:
  case spv::OpINotEqual:
    return ((a.bits ^ b.bits) & ~either) == 0;
  case spv::OpShiftLeftLogical:
  case spv::OpShiftRightLogical:
  case spv::OpShiftRightArithmetic:
  case spv::OpUConvert:
  case spv::OpSConvert:
  case spv::OpBitReverse:
  case spv::OpBitFieldSExtract:
  case spv::OpBitFieldUExtract:
    return moveUndefined(op, operands, 1);
  case spv::OpBitFieldInsert:
    return moveUndefined(op, operands, 2);
  default:
    return ~uint64_t{0};
  }
}

} // namespace vksmith::spirv_eval
