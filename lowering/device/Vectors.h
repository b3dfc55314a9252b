// Shared by the files that split vectors into their elements, in row-major order.
#pragma once

#include "lowering/device/KernelModule.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace vksmith::lowering {

using Position = SmallVector<int64_t>;

/// Empty for a scalar.
inline ArrayRef<int64_t> shapeOf(Value value) {
  auto type = dyn_cast<VectorType>(value.getType());
  return type ? type.getShape() : ArrayRef<int64_t>();
}

inline int64_t flatIndex(ArrayRef<int64_t> position, ArrayRef<int64_t> shape) {
  int64_t index = 0;
  for (auto [at, size] : llvm::zip(position, shape))
    index = index * size + at;
  return index;
}

inline void forEachPosition(ArrayRef<int64_t> shape, function_ref<void(Position)> visit) {
  Position strides = computeStrides(shape);
  for (int64_t i = 0, count = ShapedType::getNumElements(shape); i < count; ++i)
    visit(delinearize(i, strides));
}

/// The elements of the op's first result.
inline Values buildElements(const Split &split, function_ref<Value(Position)> element) {
  Values elements;
  forEachPosition(shapeOf(split.op->getResult(0)),
                  [&](Position position) { elements.push_back(element(std::move(position))); });
  return elements;
}

inline Value elementAt(const Split &split, Value vector, ArrayRef<int64_t> position) {
  return split[vector][flatIndex(position, shapeOf(vector))];
}

/// Any op on vectors.
SplitResults splitIntoScalars(const Split &split);
/// Moves a vector.mask's mask into the op that it holds, which is then fit only to be split.
Expansion unwrapMask(Operation *op, Emitter &emit);

/// Each is empty for an op of another family.
std::optional<SplitResults> splitVectorMove(const Split &split);
std::optional<SplitResults> splitVectorAccess(const Split &split);

} // namespace vksmith::lowering
