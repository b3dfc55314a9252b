// Without SignedZeroInfNanPreserve even a load, a store or a select may lose Inf, NaN and the sign
// of zero. Floats of such a width therefore travel as 32-bit words, and are floats only in
// arithmetic.
#include "lowering/Workarounds.h"
#include "lowering/device/Arithmetic.h"
#include "lowering/device/FloatBits.h"
#include "lowering/device/FloatGuards.h"

#include "mlir/IR/Iterators.h"

namespace vksmith::lowering {
namespace {

class WordHolder {
public:
  explicit WordHolder(const KernelModule &kernel)
      : target(kernel.target), selectsByMasks(kernel.module->hasAttr(
                                   workaround::attributeFor(workaround::kSelectByMasks))) {}

  /// An emulated f16 is held as its bits anyway.
  bool holds(Type type) const {
    return isa<FloatType>(type) && isNative(type, target) && !hasSpecialsMode(type, target);
  }
  SplitResults split(const Split &split);

private:
  Values wordsOf(Expr value) const { return Values(llvm::map_range(toWords(value), asValue)); }
  static Value asValue(Expr expr) { return expr; }
  Value joined(const Split &split, Value operand) const;
  Values splitBitcast(const Split &split) const;
  SplitResults splitArithmetic(const Split &split);

  const Target &target;
  bool selectsByMasks;
  /// For the results of arithmetic, which the next such op takes as they are.
  DenseMap<Value, Value> computed;
};

Exprs exprsOf(Emitter &emit, ValueRange values) {
  return llvm::map_to_vector<4>(values, [&](Value value) { return emit(value); });
}

Values splitConstant(FloatAttr constant, Emitter &emit) {
  uint64_t bits = constant.getValue().bitcastToAPInt().getZExtValue();
  Values words = {emit.i32(static_cast<uint32_t>(bits))};
  if (widthOf(constant.getType()) > 32)
    words.push_back(emit.i32(static_cast<uint32_t>(bits >> 32)));
  return words;
}

Expr selectByMask(Expr condition, Expr ifTrue, Expr ifFalse) {
  return ifFalse ^ ((ifTrue ^ ifFalse) & condition.select(ifTrue.like(-1), 0));
}

Value WordHolder::joined(const Split &split, Value operand) const {
  if (!holds(operand.getType()))
    return split[operand][0];
  if (auto constant = operand.getDefiningOp<arith::ConstantOp>())
    return split.emit.create<arith::ConstantOp>(constant.getValue());
  if (Value known = computed.lookup(operand))
    return known;
  return fromWords(exprsOf(split.emit, split[operand]), operand.getType());
}

/// The other side is an integer, the same float, or the pair of words that `toWords` makes.
Values WordHolder::splitBitcast(const Split &split) const {
  Emitter &emit = split.emit;
  Type from = split.op->getOperand(0).getType(), to = split.op->getResult(0).getType();
  Values words = split.operandParts[0];
  if (isa<VectorType>(from))
    return {emit.create<spirv::CompositeExtractOp>(words[0], ArrayRef{0}),
            emit.create<spirv::CompositeExtractOp>(words[0], ArrayRef{1})};
  if (isa<VectorType>(to))
    return {emit.create<spirv::CompositeConstructOp>(to, words)};
  if (!holds(from))
    return wordsOf(emit(words[0]));
  return holds(to) ? words : Values{fromWords(exprsOf(emit, words), to)};
}

SplitResults WordHolder::splitArithmetic(const Split &split) {
  Values operands = llvm::map_to_vector(split.op->getOperands(),
                                        [&](Value operand) { return joined(split, operand); });
  Values results = rebuild(split.op, split.emit, operands, [](Type type) { return type; });
  SplitResults parts;
  for (auto [original, result] : llvm::zip(split.op->getResults(), results)) {
    computed[original] = result;
    parts.push_back(holds(result.getType()) ? wordsOf(split.emit(result)) : Values{result});
  }
  return parts;
}

SplitResults WordHolder::split(const Split &split) {
  if (auto constant = dyn_cast<arith::ConstantOp>(split.op))
    return {splitConstant(cast<FloatAttr>(constant.getValue()), split.emit)};
  if (isa<arith::BitcastOp, spirv::BitcastOp>(split.op))
    return {splitBitcast(split)};
  if (!isa<arith::SelectOp>(split.op))
    return splitArithmetic(split);
  Expr condition = split.emit(split.operandParts[0][0]);
  Values words;
  for (auto [ifTrue, ifFalse] : llvm::zip(split.operandParts[1], split.operandParts[2]))
    words.push_back(selectsByMasks
                        ? selectByMask(condition, split.emit(ifTrue), split.emit(ifFalse))
                        : condition.select(ifTrue, ifFalse));
  return {words};
}

/// Most results of arithmetic are never moved.
void eraseUnusedWords(Operation *root) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->use_empty() && isa<arith::BitcastOp, arith::ConstantOp, arith::ExtUIOp,
                               spirv::BitcastOp, spirv::CompositeExtractOp>(op))
      op->erase();
  });
}

} // namespace

void holdFloatsAsWords(KernelModule &kernel) {
  WordHolder holder(kernel);
  auto isHeld = [&](Type type) { return holder.holds(type); };
  DenseSet<Operation *> pending;
  kernel.function.walk([&](Operation *op) {
    if (llvm::any_of(op->getOperandTypes(), isHeld) || llvm::any_of(op->getResultTypes(), isHeld))
      pending.insert(op);
  });
  if (pending.empty())
    return;
  TypeConverter types;
  types.addConversion([&](Type type, SmallVectorImpl<Type> &parts) {
    if (isHeld(type))
      parts.append(llvm::divideCeil(widthOf(type), 32U), IntegerType::get(type.getContext(), 32));
    else
      parts.push_back(type);
    return success();
  });
  if (failed(splitValues(
          kernel.function, types, [&](const Split &split) { return holder.split(split); },
          [&](Operation *op) { return pending.contains(op); })))
    kernel.refuse(kernel.function) << "its floats cannot be held as words";
  eraseUnusedWords(kernel.function);
}

} // namespace vksmith::lowering
