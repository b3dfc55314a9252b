#include "conformance/reference/ops/Layout.h"

namespace vksmith::reference {

std::optional<int64_t> elementCount(ArrayRef<int64_t> shape) {
  int64_t count = 1;
  for (int64_t size : shape)
    if (size < 0 || llvm::MulOverflow(count, size, count))
      return std::nullopt;
  return count;
}

ArrayRef<int64_t> shapeOf(Value value) {
  auto vector = dyn_cast<VectorType>(value.getType());
  return vector ? vector.getShape() : ArrayRef<int64_t>();
}

std::vector<Position> positionsIn(ArrayRef<int64_t> shape) {
  std::vector<Position> positions(elementCount(shape).value_or(0), Position(shape.size()));
  for (size_t index = 0; index < positions.size(); ++index)
    for (size_t rest = index, dimension = shape.size(); dimension-- > 0; rest /= shape[dimension])
      positions[index][dimension] = rest % shape[dimension];
  return positions;
}

size_t offsetOf(ArrayRef<int64_t> position, ArrayRef<int64_t> shape) {
  size_t offset = 0;
  for (auto [index, size] : llvm::zip(position, shape))
    offset = offset * size + index;
  return offset;
}

Regs sizesOf(Translator &t, MemRefType type, ValueRange dynamic) {
  Regs sizes;
  size_t next = 0;
  for (int64_t size : type.getShape())
    sizes.push_back(ShapedType::isDynamic(size) ? t.reg(dynamic[next++]) : t.index(size));
  return sizes;
}

MemRef freshLayout(Translator &t, MemRefType type, ArrayRef<Reg> sizes) {
  t.registerCount(type);
  auto [strides, offset] = type.getStridesAndOffset();
  MemRef memref;
  memref.baseByte = t.index(0);
  memref.offset = t.index(ShapedType::isDynamic(offset) ? 0 : offset);
  memref.sizes.assign(sizes);
  memref.strides.resize(sizes.size());
  for (size_t dimension = sizes.size(); dimension-- > 0;) {
    if (!ShapedType::isDynamic(strides[dimension]))
      memref.strides[dimension] = t.index(strides[dimension]);
    else if (dimension + 1 == sizes.size())
      memref.strides[dimension] = t.index(1);
    else
      memref.strides[dimension] = t.multiply(memref.strides[dimension + 1], sizes[dimension + 1]);
  }
  memref.element = t.scalarOf(type);
  return memref;
}

} // namespace vksmith::reference
