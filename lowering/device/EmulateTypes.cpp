// Holds index, and each narrow type that the target lacks, in an i32: narrow integers
// zero-extended, floats as their bits. Their arithmetic is already expanded, so only moves and
// casts are left. Upstream's emulation leaves the upper bits unspecified, and so neither wraps nor
// rounds.
#include "lowering/device/Arithmetic.h"

namespace vksmith::lowering {
namespace {

Value convertConstant(arith::ConstantOp op, Emitter &emit) {
  auto real = dyn_cast<FloatAttr>(op.getValue());
  APInt bits =
      real ? real.getValue().bitcastToAPInt() : cast<IntegerAttr>(op.getValue()).getValue();
  return emit.i32(static_cast<int64_t>(bits.getZExtValue()));
}

Value convertCast(const Split &split, Type heldAs) {
  unsigned from = widthOf(split.op->getOperand(0).getType()),
           to = widthOf(split.op->getResult(0).getType());
  bool isSigned = isa<arith::ExtSIOp, arith::IndexCastOp>(split.op) && from < to;
  Expr value = split.emit(split.operandParts[0][0]);
  if (unsigned spare = value.width() - from; isSigned && spare != 0)
    value = (value << spare).ashr(spare);
  value = value.resize(heldAs, isSigned);
  return to < widthOf(heldAs) && (isSigned || from > to) ? value & llvm::maxUIntN(to) : value;
}

} // namespace

void emulateTypes(KernelModule &kernel) {
  holdFloatsAsWords(kernel);
  TypeConverter types;
  types.addConversion([&](Type type) -> Type {
    std::optional<ElementType> element = elementTypeOf(type);
    bool isWidened = type.isIndex() ||
                     (element && widthOf(*element) < 32 && isEmulated(*element, kernel.target));
    return isWidened ? IntegerType::get(type.getContext(), 32) : type;
  });
  auto convert = [&](const Split &split) -> SplitResults {
    if (auto constant = dyn_cast<arith::ConstantOp>(split.op))
      return {{convertConstant(constant, split.emit)}};
    if (isa<CastOpInterface>(split.op))
      return {{convertCast(split, types.convertType(split.op->getResult(0).getType()))}};
    Values operands =
        llvm::map_to_vector(split.operandParts, [](ValueRange parts) { return parts[0]; });
    return llvm::map_to_vector(
        rebuild(split.op, split.emit, operands, [&](Type type) { return types.convertType(type); }),
        [](Value result) { return Values{result}; });
  };
  if (failed(splitValues(kernel.function, types, convert)))
    kernel.refuse(kernel.function) << "its types cannot be emulated";
  kernel.function.walk([&](Operation *op) { checkWideTypes(kernel, op); });
}

} // namespace vksmith::lowering
