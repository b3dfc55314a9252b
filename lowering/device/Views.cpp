#include "lowering/device/Views.h"
#include "support/Subviews.h"

#include "lowering/KernelInterface.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace vksmith::lowering {
namespace {

Expr toWord(const Split &split, OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return split.emit(split[value][0]).resize(split.emit.builder.getI32Type());
  return split.emit.i32(cast<IntegerAttr>(cast<Attribute>(index)).getInt());
}

Exprs toWords(const Split &split, ArrayRef<OpFoldResult> indices) {
  return llvm::map_to_vector<4>(indices, [&](OpFoldResult index) { return toWord(split, index); });
}

Value toIndex(Expr word) { return word.resize(word.emitter().builder.getIndexType()); }

View withoutDims(const View &view) { return {view.origin, view.base, view.offset, {}, {}}; }

/// Appends dimensions that lie one inside the other, the last with `innermostStride`.
void appendNested(View &view, ArrayRef<Expr> sizes, Expr innermostStride) {
  size_t first = view.strides.size();
  llvm::append_range(view.sizes, sizes);
  for (Expr size : llvm::reverse(sizes)) {
    view.strides.insert(view.strides.begin() + first, innermostStride);
    innermostStride = innermostStride * size;
  }
}

View subview(const Split &split, memref::SubViewOp op) {
  View source = View::of(split, op.getSource()), result = withoutDims(source);
  llvm::SmallBitVector dropped = droppedDimsOf(op);
  for (auto [dim, stride, start, size, step] : llvm::enumerate(
           source.strides, op.getMixedOffsets(), op.getMixedSizes(), op.getMixedStrides())) {
    result.offset = result.offset + toWord(split, start) * stride;
    if (dropped[dim])
      continue;
    result.sizes.push_back(toWord(split, size));
    result.strides.push_back(stride * toWord(split, step));
  }
  return result;
}

View reinterpret(const Split &split, memref::ReinterpretCastOp op) {
  View source = View::of(split, op.getSource());
  return {source.origin, source.base, toWord(split, op.getMixedOffsets()[0]),
          toWords(split, op.getMixedSizes()), toWords(split, op.getMixedStrides())};
}

View retype(const Split &split, memref::ViewOp op) {
  View source = View::of(split, op.getSource());
  Expr bytes = source.base + toWord(split, op.getByteShift());
  View result{
      source.origin, bytes.udiv(bytesOf(op.getType().getElementType())), split.emit.i32(0), {}, {}};
  appendNested(
      result,
      toWords(split, getMixedValues(op.getType().getShape(), op.getSizes(), op.getContext())),
      split.emit.i32(1));
  return result;
}

View expand(const Split &split, memref::ExpandShapeOp op) {
  View source = View::of(split, op.getSrc()), result = withoutDims(source);
  Exprs sizes = toWords(split, op.getMixedOutputShape());
  if (source.sizes.empty())
    appendNested(result, sizes, split.emit.i32(1));
  for (auto [group, stride] : llvm::zip(op.getReassociationIndices(), source.strides))
    appendNested(result, ArrayRef(sizes).slice(group.front(), group.size()), stride);
  return result;
}

View collapse(const Split &split, memref::CollapseShapeOp op) {
  View source = View::of(split, op.getSrc()), result = withoutDims(source);
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    Expr size = source.sizes[group.front()], stride = source.strides[group.front()];
    // The stride of a dimension of size 1 means nothing.
    for (int64_t dim : llvm::drop_begin(group)) {
      size = size * source.sizes[dim];
      stride = source.sizes[dim].eq(1).select(stride, source.strides[dim]);
    }
    result.sizes.push_back(size);
    result.strides.push_back(stride);
  }
  return result;
}

View transpose(const Split &split, memref::TransposeOp op) {
  View source = View::of(split, op.getIn()), result = withoutDims(source);
  for (unsigned dim = 0; dim < source.sizes.size(); ++dim) {
    result.sizes.push_back(source.sizes[op.getPermutation().getDimPosition(dim)]);
    result.strides.push_back(source.strides[op.getPermutation().getDimPosition(dim)]);
  }
  return result;
}

Value sizeAt(const Split &split, memref::DimOp op) {
  Exprs sizes = View::of(split, op.getSource()).sizes;
  if (std::optional<int64_t> dim = op.getConstantIndex();
      dim && static_cast<size_t>(*dim) < sizes.size())
    return toIndex(sizes[*dim]);
  Expr chosen = split.emit.i32(0);
  for (auto [dim, size] : llvm::enumerate(sizes))
    chosen = toWord(split, op.getIndex()).eq(dim).select(size, chosen);
  return toIndex(chosen);
}

SplitResults metadata(const Split &split, memref::ExtractStridedMetadataOp op) {
  View view = View::of(split, op.getSource());
  SplitResults results = {{view.origin, view.base, split.emit.i32(0)}, {toIndex(view.offset)}};
  for (Expr number : llvm::concat<Expr>(view.sizes, view.strides))
    results.push_back({toIndex(number)});
  return results;
}

Values choose(const Split &split, arith::SelectOp op) {
  Values parts;
  for (auto [left, right] : llvm::zip(split[op.getTrueValue()], split[op.getFalseValue()]))
    parts.push_back(split.emit(split[op.getCondition()][0]).select(left, right));
  return parts;
}

/// MLIR's own goes by way of affine expressions, which takes longer than the rest of a load.
std::pair<SmallVector<int64_t>, int64_t> stridesAndOffsetOf(MemRefType type) {
  if (type.getLayout().isIdentity() && type.hasStaticShape())
    return {computeStrides(type.getShape()), 0};
  return type.getStridesAndOffset();
}

} // namespace

View View::of(const Split &split, Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  ValueRange parts = split[memref];
  auto [strides, offset] = stridesAndOffsetOf(type);
  auto part = [&](size_t index, int64_t known) {
    return ShapedType::isStatic(known) ? split.emit.i32(known) : split.emit(parts[index]);
  };
  View view{split.emit(parts[0]), split.emit(parts[1]), part(2, offset), {}, {}};
  for (auto [dim, size, stride] : llvm::enumerate(type.getShape(), strides)) {
    view.sizes.push_back(part(3 + dim, size));
    view.strides.push_back(part(3 + type.getRank() + dim, stride));
  }
  return view;
}

View View::whole(Emitter &emit, int64_t origin, MemRefType type) {
  auto [strides, offset] = stridesAndOffsetOf(type);
  auto word = [&](int64_t known) { return emit.i32(ShapedType::isStatic(known) ? known : 0); };
  return {emit.i32(origin), emit.i32(0), word(offset),
          llvm::map_to_vector<4>(type.getShape(), word), llvm::map_to_vector<4>(strides, word)};
}

Values View::parts() const {
  Values all = {origin, base, offset};
  llvm::append_range(all, sizes);
  llvm::append_range(all, strides);
  return all;
}

Expr View::address(const Split &split, ValueRange indices) const {
  Expr sum = base + offset;
  for (auto [index, stride] : llvm::zip(indices, strides))
    sum = toWord(split, index) * stride + sum;
  return sum;
}

std::optional<SplitResults> splitViewOp(const Split &split) {
  auto one = [](const Values &parts) { return SplitResults{parts}; };
  return TypeSwitch<Operation *, std::optional<SplitResults>>(split.op)
      .Case([&](memref::SubViewOp op) { return one(subview(split, op).parts()); })
      .Case([&](memref::ReinterpretCastOp op) { return one(reinterpret(split, op).parts()); })
      .Case([&](memref::ViewOp op) { return one(retype(split, op).parts()); })
      .Case([&](memref::ExpandShapeOp op) { return one(expand(split, op).parts()); })
      .Case([&](memref::CollapseShapeOp op) { return one(collapse(split, op).parts()); })
      .Case([&](memref::TransposeOp op) { return one(transpose(split, op).parts()); })
      .Case([&](memref::DimOp op) { return one({sizeAt(split, op)}); })
      .Case([&](memref::RankOp op) {
        return one({split.emit.index(cast<MemRefType>(op.getMemref().getType()).getRank())});
      })
      .Case([&](memref::ExtractStridedMetadataOp op) { return metadata(split, op); })
      .Case([&](memref::ExtractAlignedPointerAsIndexOp op) {
        return one({toIndex(View::of(split, op.getSource()).origin)});
      })
      .Case([&](arith::SelectOp op) { return one(choose(split, op)); })
      .Case<memref::CastOp, memref::MemorySpaceCastOp, memref::AssumeAlignmentOp,
            memref::DistinctObjectsOp>([&](Operation *op) {
        return llvm::map_to_vector(op->getOperands(),
                                   [&](Value memref) { return View::of(split, memref).parts(); });
      })
      .Default([](Operation *) { return std::nullopt; });
}

} // namespace vksmith::lowering
