// Instructions that move into functions of their own.
#include "lowering/forms/Rule.h"

namespace vksmith::forms {
namespace {

using namespace spv;

Value call(Builder &caller, Id type, const Builder &callee, llvm::ArrayRef<Value> arguments) {
  Operands operands = {callee.functionId()};
  operands.append(arguments.begin(), arguments.end());
  return caller.emit(OpFunctionCall, type, operands);
}

Builder functionFor(Module &module, Id resultType, llvm::ArrayRef<Value> arguments) {
  return Builder::inNewFunction(module, resultType,
                                llvm::map_to_vector(arguments, std::mem_fn(&Value::type)));
}

Value byValues(Site &s) {
  llvm::SmallVector<Value, 4> arguments = s.operands(), parameters;
  Builder callee = functionFor(s.module, s.old.type, arguments);
  for (unsigned position = 0; position < arguments.size(); ++position)
    parameters.push_back(callee.parameter(position));
  callee.effect(OpReturnValue, {s.again(callee, s.old.type, parameters)});
  return call(s, s.old.type, callee, arguments);
}

/// The result replaces the first operand where their types agree.
Value byPointers(Site &s) {
  llvm::SmallVector<Value, 4> pointers, loaded;
  for (Value operand : s.operands())
    s.store(pointers.emplace_back(s.variable(operand.type())), operand);
  size_t count = pointers.size(), out = s.operand(0).type() == s.old.type ? 0 : count;
  if (out == count)
    pointers.push_back(s.variable(s.old.type));
  Id nothing = s.module.declare(OpTypeVoid, 0, {});
  Builder callee = functionFor(s.module, nothing, pointers);
  for (unsigned position = 0; position < count; ++position)
    loaded.push_back(callee.load(callee.parameter(position)));
  callee.store(callee.parameter(out), s.again(callee, s.old.type, loaded));
  callee.effect(OpReturn);
  call(s, nothing, callee, pointers);
  return s.load(pointers[out]);
}

/// Gives the lesser of two words from one of two returns.
Value returnEarly(Trial &t) {
  Value a = t.anyWord(), b = t.bits();
  Builder callee = functionFor(t.module, a.type(), {a, b});
  callee.ifThen(callee.parameter(0) < callee.parameter(1), [&] {
    callee.effect(OpReturnValue, {callee.parameter(0)});
    return true;
  });
  callee.effect(OpReturnValue, {callee.parameter(1)});
  return call(t, a.type(), callee, {a, b}) != select(a < b, a, b);
}

/// Finds the lowest set bit of four, by a return from inside a loop.
Value returnFromLoop(Trial &t) {
  Value x = t.below(4);
  Builder callee = functionFor(t.module, x.type(), {x});
  Value end = callee.fold(callee.word(4), callee.word(0), [&](Value count, Value sofar) {
    callee.ifThen((callee.parameter(0) >> count & 1) != 0, [&] {
      callee.effect(OpReturnValue, {count});
      return true;
    });
    return sofar + 1;
  });
  callee.effect(OpReturnValue, {end});
  Value ended = x | 16;
  return call(t, x.type(), callee, {x}) != ((ended ^ (ended - 1)) >> 1).with(OpBitCount);
}

} // namespace

Rules functionRules() {
  return {{"functions.values", replacing(byValues)},
          {"functions.pointers", replacing(byPointers)},
          {"exits.return", trying(returnEarly)},
          {"exits.return-from-loop", trying(returnFromLoop)}};
}

} // namespace vksmith::forms
