// Trials of the atomics, on the element that an invocation is about to store to.
#include "lowering/forms/Rule.h"

namespace vksmith::forms {
namespace {

using namespace spv;

Value atomic(Trial &t, Op op, Value pointer, const Operands &values) {
  Operands operands = {pointer, t.word(t.dice.pick({ScopeDevice, ScopeWorkgroup})), t.word(0)};
  operands.append(values);
  if (op != OpAtomicStore)
    return t.emit(op, t.module.definitionOf(pointer.type())[1], operands);
  t.effect(op, operands);
  return {};
}

/// Null if the element's type has no atomics.
Value elementOf(Trial &t) {
  unsigned width = t.module.widthOf(t.site.stored().type());
  if (width == 64 && t.target.has(Feature::Int64Atomics))
    t.module.require(Feature::Int64Atomics);
  else if (width != 32)
    return {};
  return t.value(t.site.pointer().id);
}

Value resultOf(Op op, Value old, Value operand) {
  auto pick = [&](Op wins) { return select(operand.test(wins, {old}), operand, old); };
  switch (op) {
  case OpAtomicIAdd:
  case OpAtomicFAddEXT:
    return old + operand;
  case OpAtomicISub:
    return old - operand;
  case OpAtomicIIncrement:
    return old + 1;
  case OpAtomicIDecrement:
    return old - 1;
  case OpAtomicSMin:
    return pick(OpSLessThan);
  case OpAtomicSMax:
    return pick(OpSGreaterThan);
  case OpAtomicUMin:
  case OpAtomicFMinEXT:
    return select(operand < old, operand, old);
  case OpAtomicUMax:
  case OpAtomicFMaxEXT:
    return select(operand > old, operand, old);
  case OpAtomicAnd:
    return old & operand;
  case OpAtomicOr:
    return old | operand;
  case OpAtomicXor:
    return old ^ operand;
  case OpAtomicLoad:
    return old;
  default:
    return operand;
  }
}

Value isWrong(Trial &t, Op op, Value pointer, Value old, Value operand) {
  t.store(pointer, old);
  Operands values = {operand};
  Value expected = resultOf(op, old, operand);
  if (op == OpAtomicIIncrement || op == OpAtomicIDecrement || op == OpAtomicLoad)
    values.clear();
  if (op == OpAtomicCompareExchange) {
    Value comparator = old ^ (operand & 1);
    values = {t.word(0), operand, comparator};
    expected = select(comparator == old, operand, old);
  }
  Value got = atomic(t, op, pointer, values), isLeftWrong = t.load(pointer) != expected;
  return got ? isLeftWrong | (got != old) : isLeftWrong;
}

Application onIntegers(Op op) {
  return trying([=](Trial &t) {
    Value pointer = elementOf(t);
    if (!pointer)
      return Value();
    Id type = t.site.stored().type();
    Value old = t.anyWord().to(OpSConvert, type), operand = t.bits().to(OpSConvert, type);
    return isWrong(t, op, pointer, old, operand);
  });
}

/// Buffers are declared with integers, so the floats get a second variable on the same binding.
Application onFloats(Op op) {
  return trying([=](Trial &t) {
    Module &module = t.module;
    if (module.widthOf(t.site.stored().type()) != 32)
      return Value();
    Id array = module.declare(OpTypeRuntimeArray, 0, {module.floatType()});
    Id block = module.declare(OpTypeStruct, 0, {array});
    module.decorate(array, DecorationArrayStride, {literal(4)});
    module.decorate(block, DecorationBlock);
    module.add(
        module.annotations,
        {OpMemberDecorate, 0, 0, {block, literal(0), literal(DecorationOffset), literal(0)}});
    const Instruction &address = t.site.address();
    Id floats = module.addVariable(StorageClassStorageBuffer, block);
    for (Instruction annotation : Code(module.annotations))
      if (annotation[0] == address[0]) {
        annotation.operands[0] = floats;
        module.add(module.annotations, annotation);
      }
    Value pointer = t.chain(t.value(floats), module.floatType(), {address[1], address[2]});
    Value old = t.number(), operand = t.number();
    return isWrong(t, op, pointer, old, operand);
  });
}

Value fence(Trial &t) {
  uint32_t memory =
      t.dice.pick({MemorySemanticsUniformMemoryMask, MemorySemanticsWorkgroupMemoryMask});
  t.effect(OpMemoryBarrier, {t.word(t.dice.pick({ScopeDevice, ScopeWorkgroup})),
                             t.word(memory | MemorySemanticsAcquireReleaseMask)});
  return {};
}

} // namespace

Rules atomicRules() {
  return {{"atomics.load", onIntegers(OpAtomicLoad)},
          {"atomics.store", onIntegers(OpAtomicStore)},
          {"atomics.exchange", onIntegers(OpAtomicExchange)},
          {"atomics.compare-exchange", onIntegers(OpAtomicCompareExchange)},
          {"atomics.increment", onIntegers(OpAtomicIIncrement)},
          {"atomics.decrement", onIntegers(OpAtomicIDecrement)},
          {"atomics.add", onIntegers(OpAtomicIAdd)},
          {"atomics.sub", onIntegers(OpAtomicISub)},
          {"atomics.smin", onIntegers(OpAtomicSMin)},
          {"atomics.umin", onIntegers(OpAtomicUMin)},
          {"atomics.smax", onIntegers(OpAtomicSMax)},
          {"atomics.umax", onIntegers(OpAtomicUMax)},
          {"atomics.and", onIntegers(OpAtomicAnd)},
          {"atomics.or", onIntegers(OpAtomicOr)},
          {"atomics.xor", onIntegers(OpAtomicXor)},
          {"atomics.fence", trying(fence)},
          {"float-atomics.add", onFloats(OpAtomicFAddEXT), {Feature::FloatAtomicAdd}},
          {"float-atomics.min", onFloats(OpAtomicFMinEXT), {Feature::FloatAtomicMinMax}},
          {"float-atomics.max", onFloats(OpAtomicFMaxEXT), {Feature::FloatAtomicMinMax}}};
}

} // namespace vksmith::forms
