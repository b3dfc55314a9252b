// Trials of the single instructions for idioms on integers.
#include "lowering/forms/Rule.h"

namespace vksmith::forms {
namespace {

using namespace spv;

Value isLess(Value a, Value b, bool isSigned) {
  return a.test(isSigned ? OpSLessThan : OpULessThan, {b});
}

Value withPair(Op op, Value a, Value b) {
  Id pair = a.builder->module.declare(OpTypeStruct, 0, {a.type(), a.type()});
  return a.builder->emit(op, pair, {a, b});
}

Value carry(Trial &t) {
  Value a = t.anyWord(), b = t.bits(), got = withPair(OpIAddCarry, a, b), sum = a + b;
  return (got[0] != sum) | (got[1] != select(sum < a, a.like(1), a.like(0)));
}

Value borrow(Trial &t) {
  Value a = t.below(3), b = t.below(3), got = withPair(OpISubBorrow, a, b);
  return (got[0] != a - b) | (got[1] != select(a < b, a.like(1), a.like(0)));
}

/// Vulkan defines these two only for operands that are not negative.
Application remainder(Op op) {
  return trying([=](Trial &t) {
    Value a = t.anyWord() >> 1, b = t.below(t.dice.pick({3, 12, 30})) + 1;
    return a.with(op, {b}) != a - a.with(OpUDiv, {b}) * b;
  });
}

Value sign(Trial &t) {
  Value x = t.dice.chance(50) ? t.signedBelow(3) : t.anyWord();
  return x.with(GLSLstd450SSign) !=
         select(isLess(x, x.like(0), true), x.like(-1), select(x == 0, x.like(0), x.like(1)));
}

Application clamp(bool isSigned) {
  return trying([=](Trial &t) {
    Value x = t.anyWord(), a = t.bits(), b = t.bits(), inOrder = isLess(a, b, isSigned);
    Value low = select(inOrder, a, b), high = select(inOrder, b, a);
    return x.with(isSigned ? GLSLstd450SClamp : GLSLstd450UClamp, {low, high}) !=
           select(isLess(x, low, isSigned), low, select(isLess(high, x, isSigned), high, x));
  });
}

Application highestBit(bool isSigned) {
  return trying([=](Trial &t) {
    Value bits = t.anyWord(),
          x = bits.with(isSigned ? OpShiftRightArithmetic : OpShiftRightLogical, {t.below(5)});
    Value found = x.with(isSigned ? GLSLstd450FindSMsb : GLSLstd450FindUMsb);
    Value magnitude = isSigned ? x ^ x.with(OpShiftRightArithmetic, {t.word(31)}) : x;
    return select(magnitude == 0, found != -1, (found > 31) | ((magnitude >> (found & 31)) != 1));
  });
}

Value lowestBit(Trial &t) {
  Value bits = t.anyWord(), x = bits << t.below(5), found = x.with(GLSLstd450FindILsb);
  return select(x == 0, found != -1,
                (found > 31) | ((x & (x.like(0) - x)) != (x.like(1) << (found & 31))));
}

Value logicalEquality(Trial &t) {
  Value a = t.below(1), b = t.below(1);
  return select((a != 0).with(OpLogicalEqual, {b != 0}), a, a ^ 1) != b;
}

Application vote(Op op) {
  return trying([=](Trial &t) {
    llvm::SmallVector<Value, 4> lanes(2 + t.dice.below(3));
    for (Value &lane : lanes)
      lane = op == OpAll ? t.below(2) != 0 : t.below(2) == 0;
    Value expected = lanes.front();
    for (Value lane : llvm::drop_begin(lanes))
      expected = op == OpAll ? expected & lane : expected | lane;
    return t.vector(lanes).to(op, expected.type()) != expected;
  });
}

Value reverse(Trial &t) {
  Value x = t.anyWord(), expected = x;
  for (auto [mask, shift] : {std::pair{0x5555'5555U, 1},
                             {0x3333'3333, 2},
                             {0x0f0f'0f0f, 4},
                             {0x00ff'00ff, 8},
                             {0xffff, 16}})
    expected = (expected >> shift & mask) | (expected & mask) << shift;
  return x.with(OpBitReverse) != expected;
}

/// Any field, the empty one and the whole word among them.
struct Field {
  explicit Field(Trial &t) : count(t.below(6).with(OpUMod, {t.word(33)})) {
    offset = t.below(6).with(OpUMod, {count.like(33) - count});
    ones = select(count == 32, count.like(-1), (count.like(1) << (count & 31)) - 1);
  }

  Value count, offset, ones;
};

Value insert(Trial &t) {
  Value base = t.anyWord(), part = t.bits();
  Field field(t);
  Value shift = field.offset & 31, mask = field.ones << shift;
  return base.with(OpBitFieldInsert, {part, field.offset, field.count}) !=
         (base ^ ((base ^ part << shift) & mask));
}

Application extract(bool isSigned) {
  return trying([=](Trial &t) {
    Value base = t.anyWord();
    Field field(t);
    Value expected = base >> (field.offset & 31) & field.ones, top = field.ones ^ field.ones >> 1;
    return base.with(isSigned ? OpBitFieldSExtract : OpBitFieldUExtract,
                     {field.offset, field.count}) != (isSigned ? (expected ^ top) - top : expected);
  });
}

Value byteOf(Value word, unsigned position, bool isSigned) {
  return (word << (24 - 8 * position))
      .with(isSigned ? OpShiftRightArithmetic : OpShiftRightLogical, {word.like(24)});
}

/// `sum` is small, so only an accumulator of its sign can overflow.
Value saturatedSum(Value sum, Value accumulator, bool isSigned) {
  Value total = sum + accumulator;
  if (!isSigned)
    return select(total < accumulator, total.like(-1), total);
  Value overflows = isLess((total ^ sum) & (total ^ accumulator), total.like(0), true);
  return select(overflows, (accumulator >> 31) + INT32_MAX, total);
}

Application dotProduct(Op op, bool isPacked) {
  return trying([=](Trial &t) {
    bool accumulates = op >= OpSDotAccSat;
    bool isFirstSigned = op != OpUDot && op != OpUDotAccSat;
    bool isSecondSigned = op == OpSDot || op == OpSDotAccSat;
    Value a = t.anyWord(), b = t.bits(), expected = a.like(0);
    llvm::SmallVector<Value, 4> left, right;
    for (unsigned lane = 0, lanes = isPacked ? 4 : 2 + t.dice.below(3); lane < lanes; ++lane) {
      left.push_back(byteOf(a, lane, isFirstSigned));
      right.push_back(byteOf(b, lane, isSecondSigned));
      expected = expected + left.back() * right.back();
    }
    Operands operands = isPacked ? Operands{a, b} : Operands{t.vector(left), t.vector(right)};
    if (accumulates) {
      // Near an end of its range.
      Value accumulator = t.signedBelow(17) + (isFirstSigned ? INT32_MAX : 0);
      operands.push_back(accumulator);
      expected = saturatedSum(expected, accumulator, isFirstSigned);
    }
    if (isPacked)
      operands.push_back(literal(PackedVectorFormatPackedVectorFormat4x8Bit));
    return t.emit(op, a.type(), operands) != expected;
  });
}

} // namespace

Rules integerRules() {
  constexpr FeatureSet kPacked = {Feature::PackedDotProduct},
                       kVectors = {Feature::PackedDotProduct, Feature::VectorDotProduct};
  return {{"idioms.add-carry", trying(carry)},
          {"idioms.sub-borrow", trying(borrow)},
          {"idioms.srem", remainder(OpSRem)},
          {"idioms.smod", remainder(OpSMod)},
          {"idioms.logical-equal", trying(logicalEquality)},
          {"idioms.any", vote(OpAny)},
          {"idioms.all", vote(OpAll)},
          {"glsl.ssign", trying(sign)},
          {"glsl.sclamp", clamp(true)},
          {"glsl.uclamp", clamp(false)},
          {"glsl.find-smsb", highestBit(true)},
          {"glsl.find-umsb", highestBit(false)},
          {"glsl.find-lsb", trying(lowestBit)},
          {"bit-fields.reverse", trying(reverse)},
          {"bit-fields.insert", trying(insert)},
          {"bit-fields.sextract", extract(true)},
          {"bit-fields.uextract", extract(false)},
          {"dot-products.sdot", dotProduct(OpSDot, true), kPacked},
          {"dot-products.udot", dotProduct(OpUDot, true), kPacked},
          {"dot-products.sudot", dotProduct(OpSUDot, true), kPacked},
          {"dot-products.sdot-saturated", dotProduct(OpSDotAccSat, true), kPacked},
          {"dot-products.udot-saturated", dotProduct(OpUDotAccSat, true), kPacked},
          {"dot-products.sudot-saturated", dotProduct(OpSUDotAccSat, true), kPacked},
          {"dot-products.sdot-of-vectors", dotProduct(OpSDot, false), kVectors},
          {"dot-products.udot-of-vectors", dotProduct(OpUDotAccSat, false), kVectors}};
}

} // namespace vksmith::forms
