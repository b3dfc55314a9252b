#include "lowering/device/KernelModule.h"
#include "lowering/types/Types.h"
#include "support/AnyOp.h"

namespace vksmith::lowering {

Value withSignednessOf(Type type, Value value, Emitter &emit) {
  return type == value.getType()
             ? value
             : emit.create<UnrealizedConversionCastOp>(type, value).getResult(0);
}

bool usesElements(Operation *root, function_ref<bool(Type)> matches) {
  auto holdsOne = [&](Type type) {
    return matches(getElementTypeOrSelf(getElementTypeOrSelf(type)));
  };
  return anyOpIn(root, [&](Operation *op) {
    return llvm::any_of(op->getResultTypes(), holdsOne) ||
           llvm::any_of(op->getOperandTypes(), holdsOne);
  });
}

void retypeElements(Operation *root, function_ref<bool(Type)> matches,
                    function_ref<IntegerType(Type)> integerFor) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Type type) -> std::optional<std::pair<Type, WalkResult>> {
    if (!matches(type) && !isa<gpu::MMAMatrixType>(type))
      return std::nullopt;
    return std::pair(matches(type) ? integerFor(type) : type, WalkResult::skip());
  });
  replacer.addReplacement(
      [&](TypedAttr constant) -> std::optional<std::pair<Attribute, WalkResult>> {
        Type element = getElementTypeOrSelf(constant.getType());
        if (!matches(element))
          return std::nullopt;
        IntegerType integer = integerFor(element);
        auto widened = [&](const APInt &bits) { return bits.zext(integer.getWidth()); };
        Attribute replaced = constant;
        if (auto number = dyn_cast<FloatAttr>(constant))
          replaced = IntegerAttr::get(integer, widened(number.getValue().bitcastToAPInt()));
        else if (auto whole = dyn_cast<IntegerAttr>(constant))
          replaced = IntegerAttr::get(integer, widened(whole.getValue()));
        else if (auto numbers = dyn_cast<DenseFPElementsAttr>(constant))
          replaced = numbers.bitcast(integer);
        else if (auto wholes = dyn_cast<DenseIntElementsAttr>(constant))
          replaced = wholes.mapValues(integer, widened);
        return std::pair(replaced, WalkResult::skip());
      });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  root->walk([](Operation *op) {
    if (isa<arith::BitcastOp, arith::ExtUIOp, arith::TruncIOp, UnrealizedConversionCastOp>(op) &&
        llvm::equal(op->getOperandTypes(), op->getResultTypes())) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    }
  });
}

Expansion generalize(memref::AtomicRMWOp op, Emitter &emit) {
  auto update = emit.create<memref::GenericAtomicRMWOp>(op.getMemref(), op.getIndices());
  OpBuilder::InsertionGuard guard(emit.builder);
  emit.builder.setInsertionPointToStart(&update.body().front());
  emit.create<memref::AtomicYieldOp>(
      Value(combine(op.getKind(), emit(update.getCurrentValue()), op.getValue())));
  return expandTo(update);
}

void emulateSmallTypes(KernelModule &kernel) {
  emulateSmallFloats(kernel.module);
  emulateOddIntegers(kernel.module);
}

} // namespace vksmith::lowering
