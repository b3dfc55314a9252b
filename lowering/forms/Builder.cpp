#include "lowering/forms/Builder.h"

#include "llvm/ADT/APFloat.h"

namespace vksmith::forms {

using namespace spv;

static Op byType(Value value, Op onIntegers, Op onFloats, Op onBooleans = OpNop) {
  const Module &module = value.builder->module;
  return module.hasElements(value.type(), OpTypeInt)     ? onIntegers
         : module.hasElements(value.type(), OpTypeFloat) ? onFloats
                                                         : onBooleans;
}

static Operands after(Operand first, const Operands &others) {
  Operands all = {first};
  all.append(others);
  return all;
}

static Id floatConstant(Module &module, Id type, double number) {
  using llvm::APFloat;
  unsigned width = module.widthOf(type);
  APFloat value(number);
  bool isRounded = false;
  value.convert(width == 16   ? APFloat::IEEEhalf()
                : width == 32 ? APFloat::IEEEsingle()
                              : APFloat::IEEEdouble(),
                APFloat::rmNearestTiesToEven, &isRounded);
  return module.constant(type, value.bitcastToAPInt().getZExtValue());
}

Id Value::type() const { return builder->module.typeOf(id); }

Value Value::like(double number) const {
  Module &module = builder->module;
  return builder->value(module.hasElements(type(), OpTypeFloat)
                            ? floatConstant(module, type(), number)
                            : module.constant(type(), static_cast<int64_t>(number)));
}

Value Value::operator[](uint32_t index) const {
  const Instruction &composite = builder->module.definitionOf(type());
  return builder->emit(OpCompositeExtract, composite[composite.op == OpTypeStruct ? index : 0],
                       {id, literal(index)});
}

Value Value::with(Op op, const Operands &others) const {
  return builder->emit(op, type(), after(id, others));
}

Value Value::with(GLSLstd450 instruction, const Operands &others) const {
  return builder->glsl(instruction, type(), after(id, others));
}

Value Value::test(Op op, const Operands &others) const {
  Module &module = builder->module;
  return builder->emit(op, module.vectorType(module.boolType(), module.lanesOf(type())),
                       after(id, others));
}

Value Value::to(Op conversion, Id type) const {
  return type == this->type() ? *this : builder->emit(conversion, type, {id});
}

Value Value::resized(Id type) const { return to(OpUConvert, type); }

Value operator+(Value a, Value b) { return a.with(byType(a, OpIAdd, OpFAdd), {b}); }
Value operator-(Value a, Value b) { return a.with(byType(a, OpISub, OpFSub), {b}); }
Value operator*(Value a, Value b) { return a.with(byType(a, OpIMul, OpFMul), {b}); }
Value operator&(Value a, Value b) {
  return a.with(byType(a, OpBitwiseAnd, OpNop, OpLogicalAnd), {b});
}
Value operator|(Value a, Value b) {
  return a.with(byType(a, OpBitwiseOr, OpNop, OpLogicalOr), {b});
}
Value operator^(Value a, Value b) {
  return a.with(byType(a, OpBitwiseXor, OpNop, OpLogicalNotEqual), {b});
}
Value operator<<(Value a, Value b) { return a.with(OpShiftLeftLogical, {b}); }
Value operator>>(Value a, Value b) { return a.with(OpShiftRightLogical, {b}); }
Value operator==(Value a, Value b) {
  return a.test(byType(a, OpIEqual, OpFOrdEqual, OpLogicalEqual), {b});
}
Value operator!=(Value a, Value b) {
  return a.test(byType(a, OpINotEqual, OpFUnordNotEqual, OpLogicalNotEqual), {b});
}
Value operator<(Value a, Value b) { return a.test(byType(a, OpULessThan, OpFOrdLessThan), {b}); }
Value operator>(Value a, Value b) {
  return a.test(byType(a, OpUGreaterThan, OpFOrdGreaterThan), {b});
}

Value select(Value condition, Value ifTrue, Value ifFalse) {
  return condition.builder->emit(OpSelect, ifTrue.type(), {condition, ifTrue, ifFalse});
}

Builder Builder::atEntry(Module &module, Function &function) {
  auto entry = function.blocks.begin();
  return {module, function, entry, llvm::find_if(entry->code, [](const Instruction &instruction) {
            return instruction.op != OpVariable && instruction.op != OpNop;
          })};
}

Builder Builder::inNewFunction(Module &module, Id resultType, llvm::ArrayRef<Id> parameterTypes) {
  Id type = module.declare(OpTypeFunction, 0, after(resultType, Operands(parameterTypes)));
  Function &function = module.functions.emplace_back();
  module.add(function.head, {OpFunction, resultType, module.newId(), {literal(0), type}});
  for (Id parameterType : parameterTypes)
    module.add(function.head, {OpFunctionParameter, parameterType, module.newId()});
  function.blocks.push_back({module.newId()});
  return atEntry(module, function);
}

Value Builder::emit(Op op, Id type, const Operands &operands) {
  return value(module.add(block->code, next, {op, type, module.newId(), operands}).result);
}

void Builder::effect(Op op, const Operands &operands) {
  module.add(block->code, next, {op, 0, 0, operands});
}

Value Builder::glsl(GLSLstd450 instruction, Id type, const Operands &operands) {
  return emit(OpExtInst, type, after(module.glslSet(), after(literal(instruction), operands)));
}

Value Builder::real(double number) {
  return value(floatConstant(module, module.floatType(), number));
}

Value Builder::vector(llvm::ArrayRef<Value> lanes) {
  return lanes.size() == 1
             ? lanes.front()
             : emit(OpCompositeConstruct, module.vectorType(lanes.front().type(), lanes.size()),
                    Operands(lanes));
}

Value Builder::builtIn(BuiltIn which, unsigned lanes) {
  return load(value(module.builtIn(which, module.vectorType(module.integerType(), lanes))));
}

Value Builder::parameter(unsigned position) {
  return value(std::next(function.head.begin(), position + 1)->result);
}

Value Builder::variable(Id type) {
  Code &entry = function.blocks.front().code;
  Id pointer = module.pointerType(StorageClassFunction, type);
  return value(module
                   .add(entry, entry.begin(),
                        {OpVariable, pointer, module.newId(), {literal(StorageClassFunction)}})
                   .result);
}

Value Builder::load(Value pointer) {
  return emit(OpLoad, module.definitionOf(pointer.type())[1], {pointer});
}

Value Builder::chain(Value pointer, Id pointee, const Operands &indices, Op op) {
  auto storage = static_cast<StorageClass>(module.definitionOf(pointer.type())[0]);
  return emit(op, module.pointerType(storage, pointee), after(pointer, indices));
}

void Builder::beginBlock(Id label) {
  auto earlier = block;
  block = function.blocks.insert(std::next(block), Block{label});
  block->code.splice(block->code.end(), earlier->code, next, earlier->code.end());
  next = block->code.begin();
  if (block->code.empty())
    return;
  for (Block &successor : function.blocks)
    if (llvm::is_contained(block->code.back().operands, Operand(successor.label)))
      for (Instruction &phi : successor.code)
        if (phi.op == OpPhi)
          std::ranges::replace(phi.operands, Operand(earlier->label), Operand(label));
}

void Builder::ifThen(Value condition, llvm::function_ref<bool()> body) {
  Id taken = module.newId(), merge = module.newId();
  effect(OpSelectionMerge, {merge, literal(0)});
  effect(OpBranchConditional, {condition, taken, merge});
  beginBlock(taken);
  if (!body())
    effect(OpBranch, {merge});
  beginBlock(merge);
}

Value Builder::fold(Value end, Value initial, llvm::function_ref<Value(Value, Value)> step) {
  Id header = module.newId(), body = module.newId(), latch = module.newId(), exit = module.newId();
  Id entry = label();
  effect(OpBranch, {header});
  beginBlock(header);
  Value count = emit(OpPhi, end.type(), {end.like(0), entry});
  Instruction &countPhi = *std::prev(next);
  Value sofar = emit(OpPhi, initial.type(), {initial, entry});
  Instruction &valuePhi = *std::prev(next);
  Value goesOn = count < end;
  effect(OpLoopMerge, {exit, latch, literal(0)});
  effect(OpBranchConditional, {goesOn, body, exit});
  beginBlock(body);
  valuePhi.operands.append({step(count, sofar), latch});
  effect(OpBranch, {latch});
  beginBlock(latch);
  countPhi.operands.append({count + 1, latch});
  effect(OpBranch, {header});
  beginBlock(exit);
  return sofar;
}

Value Builder::never() {
  // Each is a legal size, and together they are far past the limit on a launch.
  Value grid = builtIn(BuiltInNumWorkgroups, 3);
  return (grid[1] & grid[2]) == 0xffff;
}

Value Builder::hidden(Value shown) {
  llvm::SmallVector<Value, 4> conditions(module.lanesOf(shown.type()), never());
  Value other = module.widthOf(shown.type()) == 0 ? shown.with(OpLogicalNot) : shown.like(43);
  return select(vector(conditions), other, shown);
}

} // namespace vksmith::forms
