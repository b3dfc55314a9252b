// Writes instructions at one place of a function.
#pragma once

#include "lowering/forms/Module.h"

namespace vksmith::forms {

class Builder;

/// Its operators take integers to be unsigned. A plain number gets the type of the other operand.
struct Value {
  Builder *builder = nullptr;
  Id id = 0;

  explicit operator bool() const { return id != 0; }
  operator Operand() const { return id; }
  Id type() const;
  /// A constant of its type.
  Value like(double number) const;
  /// A member or a lane.
  Value operator[](uint32_t index) const;
  /// An instruction whose result has this value's type, with the value as its first operand.
  Value with(spv::Op op, const Operands &others = {}) const;
  Value with(GLSLstd450 instruction, const Operands &others = {}) const;
  /// The same, with a boolean for each lane.
  Value test(spv::Op op, const Operands &others = {}) const;
  Value to(spv::Op conversion, Id type) const;
  /// An integer, with zeros added or its upper bits dropped.
  Value resized(Id type) const;
};

#define VKSMITH_OPERATOR(symbol)                                                                   \
  Value operator symbol(Value a, Value b);                                                         \
  inline Value operator symbol(Value a, double b) { return a symbol a.like(b); }
VKSMITH_OPERATOR(+)
VKSMITH_OPERATOR(-)
VKSMITH_OPERATOR(*)
VKSMITH_OPERATOR(&)
VKSMITH_OPERATOR(|)
VKSMITH_OPERATOR(^)
VKSMITH_OPERATOR(<<)
VKSMITH_OPERATOR(>>)
VKSMITH_OPERATOR(==)
VKSMITH_OPERATOR(!=)
VKSMITH_OPERATOR(<)
VKSMITH_OPERATOR(>)
#undef VKSMITH_OPERATOR

/// The condition has as many lanes as the values.
Value select(Value condition, Value ifTrue, Value ifFalse);

class Builder {
public:
  Builder(Module &module, Function &function, std::list<Block>::iterator block, Code::iterator next)
      : module(module), function(function), block(block), next(next) {}
  /// After the variables.
  static Builder atEntry(Module &module, Function &function);
  /// In the empty body of a new function.
  static Builder inNewFunction(Module &module, Id resultType, llvm::ArrayRef<Id> parameterTypes);

  Value value(Id id) { return {this, id}; }
  Value emit(spv::Op op, Id type, const Operands &operands);
  void effect(spv::Op op, const Operands &operands = {});
  Value glsl(GLSLstd450 instruction, Id type, const Operands &operands);
  Value word(uint64_t number) { return value(module.constant(module.integerType(), number)); }
  Value real(double number);
  Value truth(bool holds) { return value(module.constant(module.boolType(), holds)); }
  Value vector(llvm::ArrayRef<Value> lanes);
  Value builtIn(spv::BuiltIn which, unsigned lanes = 1);
  Value parameter(unsigned position);
  Id functionId() const { return function.head.front().result; }

  Value variable(Id type);
  Value load(Value pointer);
  void store(Value pointer, Value stored) { effect(spv::OpStore, {pointer, stored}); }
  Value chain(Value pointer, Id pointee, const Operands &indices, spv::Op op = spv::OpAccessChain);

  Id label() const { return block->label; }
  /// After a terminator. The code that followed this place moves to the new block.
  void beginBlock(Id label);
  /// `body` may end its block, and then returns true.
  void ifThen(Value condition, llvm::function_ref<bool()> body);
  /// The last of the values that `step` makes, for each count below `end`.
  Value fold(Value end, Value initial, llvm::function_ref<Value(Value count, Value sofar)> step);
  /// False in every launch that vksmith makes, which no driver can know.
  Value never();
  /// The same value, by a way that no driver sees through.
  Value hidden(Value shown);

  Module &module;

private:
  Function &function;
  std::list<Block>::iterator block;
  Code::iterator next;
};

} // namespace vksmith::forms
