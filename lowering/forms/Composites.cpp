// Scalars that travel in vectors, structs and arrays.
#include "lowering/forms/Rule.h"

namespace vksmith::forms {
namespace {

using namespace spv;

bool isOnScalars(Site &s) {
  return s.module.lanesOf(s.old.type) == 1 &&
         llvm::all_of(s.operands(), [&](Value x) { return s.module.lanesOf(x.type()) == 1; });
}

/// The other lanes get the operands in the other order, where no operand can make that undefined.
Value inALane(Site &s) {
  if (!isOnScalars(s))
    return {};
  unsigned lanes = 2 + s.dice.below(3), own = s.dice.below(lanes);
  llvm::SmallVector<Value, 4> inputs = s.operands(), others = inputs;
  Op op = s.old.op;
  if (inputs.size() == 2 && inputs[0].type() == inputs[1].type() && (op < OpUDiv || op > OpFMod) &&
      (op < OpShiftRightLogical || op > OpShiftLeftLogical))
    std::swap(others[0], others[1]);
  for (auto [input, other] : llvm::zip(inputs, others)) {
    llvm::SmallVector<Value, 4> all(lanes, other);
    all[own] = input;
    input = s.vector(all);
  }
  return s.again(s, s.module.vectorType(s.old.type, lanes), inputs)[own];
}

/// A vector of four with the site's result in one lane, and other values around it.
Value surrounded(Site &s, unsigned own) {
  Value result = s.again();
  llvm::SmallVector<Value, 4> lanes(4, result.like(s.dice.below(2)));
  lanes[own] = result;
  return s.vector(lanes);
}

Value throughShuffles(Site &s) {
  if (!isOnScalars(s))
    return {};
  unsigned from = s.dice.below(4), lanes = 2 + s.dice.below(3), to = s.dice.below(lanes);
  Value vector = surrounded(s, from), other = vector.like(1);
  bool isSecond = s.dice.chance(50);
  Operands operands = {isSecond ? other : vector, isSecond ? vector : other};
  for (unsigned lane = 0; lane < lanes; ++lane)
    operands.push_back(literal(lane == to ? from + 4 * isSecond : s.dice.below(8)));
  return s.emit(OpVectorShuffle, s.module.vectorType(s.old.type, lanes), operands)[to];
}

/// Below `count`, and different from thread to thread.
Value someIndex(Site &s, uint32_t count) {
  return (s.builtIn(BuiltInLocalInvocationIndex) + s.dice.below(count))
      .with(OpUMod, {s.word(count)});
}

Value throughDynamicLanes(Site &s) {
  if (!isOnScalars(s))
    return {};
  unsigned lanes = 2 + s.dice.below(3);
  Value result = s.again(), index = someIndex(s, lanes);
  Value vector = s.value(s.module.constant(s.module.vectorType(s.old.type, lanes), 0));
  // Hidden, or a driver would pass the value straight on.
  return s.emit(OpVectorExtractDynamic, s.old.type,
                {vector.with(OpVectorInsertDynamic, {result, index}), s.hidden(index)});
}

struct Record {
  /// {word, the type, three of the type}
  explicit Record(Site &s)
      : array(s.module.arrayType(s.old.type, 3)),
        type(s.module.declare(OpTypeStruct, 0, {s.module.integerType(), s.old.type, array})) {}

  Id array, type;
};

Value throughInsertions(Site &s) {
  Record record(s);
  Operand position = literal(s.dice.below(3));
  Id empty = s.module.declare(s.dice.chance(50) ? OpConstantNull : OpUndef, record.type, {});
  Value filled = s.emit(OpCompositeInsert, record.type, {s.again(), empty, literal(2), position});
  filled = s.emit(OpCompositeInsert, record.type, {s.word(7), filled, literal(0)});
  return s.emit(OpCompositeExtract, s.old.type, {filled.with(OpCopyObject), literal(2), position});
}

Value wholeRecord(Site &s, const Record &record, unsigned position) {
  Value result = s.again(), other = result.like(1);
  Operands elements(3, other);
  elements[position] = result;
  return s.emit(OpCompositeConstruct, record.type,
                {s.word(7), other, s.emit(OpCompositeConstruct, record.array, elements)});
}

Value throughCopies(Site &s) {
  Record record(s);
  unsigned position = s.dice.below(3);
  Value first = s.variable(record.type), second = s.variable(record.type);
  s.store(first, wholeRecord(s, record, position));
  s.effect(OpCopyMemory, {second, first});
  return s.load(
      s.chain(second, s.old.type, {s.word(2), s.hidden(s.word(position))}, OpInBoundsAccessChain));
}

Value throughLogicalCopies(Site &s) {
  Record record(s), twin(s);
  unsigned position = s.dice.below(3);
  return wholeRecord(s, record, position).to(OpCopyLogical, twin.type)[2][position];
}

Value throughArrays(Site &s) {
  uint32_t length = s.dice.pick({2, 5, 16});
  Id array = s.module.arrayType(s.old.type, length);
  Id zeros = s.module.declare(OpConstantNull, array, {});
  bool isPrivate = s.dice.chance(50);
  Value memory = isPrivate ? s.value(s.module.addVariable(StorageClassPrivate, array, zeros))
                           : s.variable(array);
  if (!isPrivate)
    s.store(memory, s.value(zeros));
  Value index = someIndex(s, length);
  s.store(s.chain(memory, s.old.type, {index}), s.again());
  return s.load(s.chain(memory, s.old.type, {s.hidden(index)}));
}

/// For rules that fit any site, and would take eight of each kernel.
Application atSome(Value (*replacement)(Site &), uint32_t percent) {
  return replacing([=](Site &s) {
    return s.old.op == OpIAdd || s.dice.chance(percent) ? replacement(s) : Value();
  });
}

} // namespace

Rules compositeRules() {
  return {{"vectors.lanes", replacing(inALane)},
          {"vectors.shuffles", atSome(throughShuffles, 30)},
          {"vectors.dynamic-lanes", atSome(throughDynamicLanes, 30)},
          {"aggregates.insertions", atSome(throughInsertions, 30)},
          {"aggregates.copies", atSome(throughCopies, 20)},
          {"aggregates.logical-copies", atSome(throughLogicalCopies, 30), {}, 4},
          {"aggregates.arrays", atSome(throughArrays, 20)}};
}

} // namespace vksmith::forms
