#include "conformance/input/SyntheticBuffer.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

namespace vksmith::input {

using namespace mlir;

bool canMakeUp(Type type) {
  Type element = getElementTypeOrSelf(type);
  bool isNumber =
      element.isIndex() || (element.isIntOrFloat() && element.getIntOrFloatBitWidth() - 1 < 64);
  if (auto memref = dyn_cast<MemRefType>(type))
    return isNumber && memref.isStrided() &&
           llvm::all_of(memref.getStridesAndOffset().first, [](int64_t stride) {
             return stride >= 0 || ShapedType::isDynamic(stride);
           });
  auto vector = dyn_cast<VectorType>(type);
  return isNumber && (vector ? !vector.isScalable() : type == element);
}

BufferLayout::BufferLayout(MemRefType type, const DynamicParts &parts, ArrayRef<int64_t> known)
    : type(type), sizes(known.empty() ? type.getShape() : known) {
  std::tie(strides, offset) = type.getStridesAndOffset();
  for (auto [axis, size] : llvm::enumerate(sizes))
    if (ShapedType::isDynamic(size))
      size = parts.size + static_cast<int64_t>(axis) * parts.growth;
  int64_t slack = type.getLayout().isIdentity() ? 0 : parts.slack;
  offset = ShapedType::isDynamic(offset) ? slack : offset;
  for (bool isDynamic : {false, true}) {
    for (auto [size, stride] : llvm::reverse(llvm::zip_equal(sizes, strides))) {
      if (ShapedType::isDynamic(stride) != isDynamic)
        continue;
      stride = isDynamic ? std::min<uint64_t>(extent, INT64_MAX - slack) + slack : stride;
      extent =
          llvm::SaturatingMultiplyAdd<uint64_t>(std::max<int64_t>(size - 1, 0), stride, extent);
    }
  }
  extent = llvm::SaturatingAdd<uint64_t>(extent, offset);
}

RankedTensorType BufferLayout::contentsType() const {
  return type.getLayout().isIdentity()
             ? RankedTensorType::get(sizes, type.getElementType())
             : RankedTensorType::get(static_cast<int64_t>(extent), type.getElementType());
}

Value addGlobal(ImplicitLocOpBuilder &builder, SymbolTable &symbols, const Twine &name,
                DenseElementsAttr contents, Attribute memorySpace) {
  auto type = MemRefType::get(contents.getType().getShape(), contents.getElementType(), AffineMap(),
                              memorySpace);
  OpBuilder detached(builder.getContext());
  StringAttr unique =
      symbols.insert(memref::GlobalOp::create(detached, builder.getLoc(), name.str(),
                                              builder.getStringAttr("private"), type, contents,
                                              /*constant=*/false, /*alignment=*/nullptr),
                     symbols.lookup("main")->getIterator());
  return memref::GetGlobalOp::create(builder, type, unique.getValue());
}

Value addBuffer(ImplicitLocOpBuilder &builder, SymbolTable &symbols, const Twine &name,
                DenseElementsAttr contents, const BufferLayout &layout) {
  MemRefType type = layout.type;
  Value buffer = addGlobal(builder, symbols, name, contents, type.getMemorySpace());
  if (!type.getLayout().isIdentity()) {
    auto strided = StridedLayoutAttr::get(builder.getContext(), layout.offset, layout.strides);
    buffer = memref::ReinterpretCastOp::create(
        builder,
        MemRefType::get(layout.sizes, type.getElementType(), strided, type.getMemorySpace()),
        buffer, layout.offset, layout.sizes, layout.strides);
  }
  return buffer.getType() == type ? buffer : memref::CastOp::create(builder, type, buffer);
}

} // namespace vksmith::input
