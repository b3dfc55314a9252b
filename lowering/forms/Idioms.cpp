// Instructions that the lowering writes, as others that give the same for every operand.
#include "lowering/forms/Rule.h"

namespace vksmith::forms {
namespace {

using namespace spv;

struct Comparison {
  Op op, swapped, negated;
};

constexpr Comparison kComparisons[] = {
    {OpIEqual, OpIEqual, OpINotEqual},
    {OpINotEqual, OpINotEqual, OpIEqual},
    {OpULessThan, OpUGreaterThan, OpUGreaterThanEqual},
    {OpULessThanEqual, OpUGreaterThanEqual, OpUGreaterThan},
    {OpUGreaterThan, OpULessThan, OpULessThanEqual},
    {OpUGreaterThanEqual, OpULessThanEqual, OpULessThan},
    {OpSLessThan, OpSGreaterThan, OpSGreaterThanEqual},
    {OpSLessThanEqual, OpSGreaterThanEqual, OpSGreaterThan},
    {OpSGreaterThan, OpSLessThan, OpSLessThanEqual},
    {OpSGreaterThanEqual, OpSLessThanEqual, OpSLessThan},
    {OpFOrdEqual, OpFOrdEqual, OpFUnordNotEqual},
    {OpFUnordEqual, OpFUnordEqual, OpFOrdNotEqual},
    {OpFOrdNotEqual, OpFOrdNotEqual, OpFUnordEqual},
    {OpFUnordNotEqual, OpFUnordNotEqual, OpFOrdEqual},
    {OpFOrdLessThan, OpFOrdGreaterThan, OpFUnordGreaterThanEqual},
    {OpFUnordLessThan, OpFUnordGreaterThan, OpFOrdGreaterThanEqual},
    {OpFOrdGreaterThan, OpFOrdLessThan, OpFUnordLessThanEqual},
    {OpFUnordGreaterThan, OpFUnordLessThan, OpFOrdLessThanEqual},
    {OpFOrdLessThanEqual, OpFOrdGreaterThanEqual, OpFUnordGreaterThan},
    {OpFUnordLessThanEqual, OpFUnordGreaterThanEqual, OpFOrdGreaterThan},
    {OpFOrdGreaterThanEqual, OpFOrdLessThanEqual, OpFUnordLessThan},
    {OpFUnordGreaterThanEqual, OpFUnordLessThanEqual, OpFOrdLessThan},
};

Value compareOtherwise(Site &s) {
  const auto *row = std::ranges::find(kComparisons, s.old.op, &Comparison::op);
  if (row == std::end(kComparisons))
    return {};
  return s.dice.chance(50) ? s.operand(1).test(row->swapped, {s.operand(0)})
                           : s.operand(0).test(row->negated, {s.operand(1)}).with(OpLogicalNot);
}

Value negate(Site &s) {
  if (s.old.op == OpISub)
    return s.operand(0) + s.operand(1).with(OpSNegate);
  if (s.old.op == OpIAdd)
    return s.operand(0) - s.operand(1).with(OpSNegate);
  if (s.old.op != OpFSub && s.old.op != OpFAdd)
    return {};
  Value negated = s.operand(1).with(OpFNegate);
  Value result = s.old.op == OpFSub ? s.operand(0) + negated : s.operand(0) - negated;
  for (Value each : {negated, result})
    s.module.decorate(each.id, DecorationNoContraction);
  return result;
}

Value complement(Site &s) {
  bool isLogical = s.old.op == OpLogicalAnd || s.old.op == OpLogicalOr;
  auto inverse = [&](Value x) { return x.with(isLogical ? OpLogicalNot : OpNot); };
  if (s.old.op == OpBitwiseAnd || s.old.op == OpLogicalAnd)
    return inverse(inverse(s.operand(0)) | inverse(s.operand(1)));
  if (s.old.op == OpBitwiseOr || s.old.op == OpLogicalOr)
    return inverse(inverse(s.operand(0)) & inverse(s.operand(1)));
  if (s.old.op == OpBitwiseXor)
    return inverse(s.operand(0) ^ inverse(s.operand(1)));
  return s.old.op == OpISub ? inverse(inverse(s.operand(0)) + s.operand(1)) : Value();
}

Value anyOrAll(Site &s) {
  if ((s.old.op != OpLogicalAnd && s.old.op != OpLogicalOr) || s.module.lanesOf(s.old.type) != 1)
    return {};
  return s.vector(s.operands()).to(s.old.op == OpLogicalAnd ? OpAll : OpAny, s.old.type);
}

Value clampToOneSide(Site &s) {
  unsigned width = s.module.widthOf(s.old.type);
  bool isSigned = s.isGlsl(GLSLstd450SMin) || s.isGlsl(GLSLstd450SMax);
  auto end = [&](uint64_t bits) { return s.module.constant(s.old.type, bits); };
  GLSLstd450 clamp = isSigned ? GLSLstd450SClamp : GLSLstd450UClamp;
  if (s.isGlsl(GLSLstd450SMin) || s.isGlsl(GLSLstd450UMin))
    return s.operand(0).with(clamp, {end(isSigned ? llvm::minIntN(width) : 0), s.operand(1)});
  if (s.isGlsl(GLSLstd450SMax) || s.isGlsl(GLSLstd450UMax))
    return s.operand(0).with(clamp, {s.operand(1), end(isSigned ? llvm::maxIntN(width) : ~0ULL)});
  return {};
}

/// Vulkan has bit fields only in 32 bits. A shift that is too wide has no defined value either way.
bool isWordShift(const Site &s) {
  return s.old.op >= OpShiftRightLogical && s.old.op <= OpShiftLeftLogical &&
         s.module.widthOf(s.old.type) == 32 && s.module.widthOf(s.module.typeOf(s.old[1])) == 32;
}

Value shiftByField(Site &s) {
  if (!isWordShift(s) || s.module.lanesOf(s.old.type) != 1)
    return {};
  Value x = s.operand(0), offset = s.operand(1), count = offset.like(32) - offset;
  if (s.old.op == OpShiftLeftLogical)
    return x.like(0).with(OpBitFieldInsert, {x, offset, count});
  return x.with(s.old.op == OpShiftRightLogical ? OpBitFieldUExtract : OpBitFieldSExtract,
                {offset, count});
}

Value maskByField(Site &s) {
  if (s.old.op != OpBitwiseAnd || s.module.widthOf(s.old.type) != 32)
    return {};
  const Instruction &mask = s.module.definitionOf(s.old[1]);
  if (mask.op != OpConstant || !llvm::isMask_32(mask[0]))
    return {};
  return s.operand(0).with(OpBitFieldUExtract, {s.word(0), s.word(std::popcount(mask[0]))});
}

Value shiftInReverse(Site &s) {
  if (!isWordShift(s) || s.old.op == OpShiftRightArithmetic)
    return {};
  Value reversed = s.operand(0).with(OpBitReverse);
  return (s.old.op == OpShiftLeftLogical ? reversed >> s.operand(1) : reversed << s.operand(1))
      .with(OpBitReverse);
}

Value onSignedTypes(Site &s) {
  Module &module = s.module;
  if (llvm::is_contained({OpUDiv, OpUMod, OpUConvert, OpConvertFToU}, s.old.op))
    return {};
  auto signedType = [&](Id type) {
    return module.hasElements(type, OpTypeInt)
               ? module.vectorType(module.integerType(module.widthOf(type), true),
                                   module.lanesOf(type))
               : type;
  };
  llvm::SmallVector<Value, 4> inputs = s.operands();
  if (!module.hasElements(inputs.back().type(), OpTypeInt) &&
      !module.hasElements(s.old.type, OpTypeInt))
    return {};
  for (Value &input : inputs)
    input = input.to(OpBitcast, signedType(input.type()));
  return s.again(s, signedType(s.old.type), inputs).to(OpBitcast, s.old.type);
}

} // namespace

Rules idiomRules() {
  return {{"idioms.comparisons", replacing(compareOtherwise)},
          {"idioms.negation", replacing(negate)},
          {"idioms.complement", replacing(complement)},
          {"idioms.any-all", replacing(anyOrAll)},
          {"idioms.one-sided-clamp", replacing(clampToOneSide)},
          {"bit-fields.shifts", replacing(shiftByField)},
          {"bit-fields.masks", replacing(maskByField)},
          {"bit-fields.reversed-shifts", replacing(shiftInReverse)},
          {"signed-types.operands", replacing(onSignedTypes)}};
}

} // namespace vksmith::forms
