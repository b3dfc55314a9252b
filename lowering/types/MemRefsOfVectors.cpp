#include "lowering/KernelInterface.h"
#include "lowering/Refusal.h"
#include "lowering/device/KernelModule.h"
#include "lowering/types/Types.h"
#include "support/AnyOp.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace vksmith::lowering {
namespace {

VectorType vectorsIn(Type type) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  return memref ? dyn_cast<VectorType>(memref.getElementType()) : nullptr;
}

/// Null unless the op has a memref of vectors.
VectorType vectorsOf(Operation *op) {
  for (Type type : llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()))
    if (VectorType vector = vectorsIn(type))
      return vector;
  return nullptr;
}

MemRefType flattened(MemRefType type) {
  VectorType vector = vectorsIn(type);
  SmallVector<int64_t> shape(type.getShape());
  llvm::append_range(shape, vector.getShape());
  MemRefLayoutAttrInterface layout;
  if (!type.getLayout().isIdentity()) {
    auto scaled = [&](int64_t count) {
      return ShapedType::isDynamic(count) ? count : count * vector.getNumElements();
    };
    auto [outer, offset] = type.getStridesAndOffset();
    SmallVector<int64_t> strides = llvm::map_to_vector(outer, scaled);
    strides.append(computeStrides(vector.getShape()));
    layout = StridedLayoutAttr::get(type.getContext(), scaled(offset), strides);
  }
  return MemRefType::get(shape, vector.getElementType(), layout, type.getMemorySpace());
}

/// An op whose memrefs have been retyped, and that still counts in vectors.
class Adapter {
public:
  Adapter(Operation *op, VectorType vector, Emitter &emit) : op(op), vector(vector), emit(emit) {}

  Expansion adapt() {
    return TypeSwitch<Operation *, Expansion>(op)
        .Case([&](memref::LoadOp load) { return read(load.getMemref(), load.getIndices()); })
        .Case([&](vector::LoadOp load) { return read(load.getBase(), load.getIndices()); })
        .Case([&](memref::StoreOp store) { return write(store.getMemref(), store.getIndices()); })
        .Case([&](vector::StoreOp store) { return write(store.getBase(), store.getIndices()); })
        .Case([&](vector::TypeCastOp cast) { return expandTo(castTo(cast->getOperand(0))); })
        .Case([&](memref::RankOp rank) {
          return expandTo(emit.index(cast<MemRefType>(rank.getMemref().getType()).getRank() -
                                     vector.getRank()));
        })
        .Case([&](memref::SubViewOp view) { return subview(view); })
        .Case([&](memref::ReinterpretCastOp cast) {
          return expandTo(reinterpret(resultType(), cast.getSource(),
                                      scaled(cast.getMixedOffsets())[0], cast.getMixedSizes(),
                                      scaled(cast.getMixedStrides())));
        })
        .Case([&](memref::ExtractStridedMetadataOp metadata) { return describe(metadata); })
        .Case([&](memref::CollapseShapeOp collapse) {
          return expandTo(emit.create<memref::CollapseShapeOp>(
              resultType(), collapse.getSrc(), extended(collapse.getReassociationIndices())));
        })
        .Case([&](memref::ExpandShapeOp expand) {
          return expandTo(emit.create<memref::ExpandShapeOp>(
              resultType(), expand.getSrc(), extended(expand.getReassociationIndices()),
              followedBy(expand.getMixedOutputShape(), vector.getShape())));
        })
        .Default([](Operation *) { return std::nullopt; });
  }

private:
  using Mixed = SmallVector<OpFoldResult>;

  MemRefType resultType() const { return cast<MemRefType>(op->getResult(0).getType()); }

  Mixed followedBy(Mixed outer, ArrayRef<int64_t> inner) const {
    llvm::append_range(outer, getAsIndexOpFoldResult(op->getContext(), inner));
    return outer;
  }

  Mixed scaled(Mixed counts) const {
    for (OpFoldResult &count : counts)
      if (auto value = dyn_cast<Value>(count))
        count =
            Value(emit.create<arith::MulIOp>(value, Value(emit.index(vector.getNumElements()))));
      else
        count = emit.builder.getIndexAttr(*getConstantIntValue(count) * vector.getNumElements());
    return counts;
  }

  Values withZeros(ValueRange indices) const {
    Values all = indices;
    all.append(vector.getRank(), emit.index(0));
    return all;
  }

  Expansion read(Value memref, ValueRange indices) const {
    return expandTo(emit.create<vector::LoadOp>(vector, memref, withZeros(indices)));
  }

  Expansion write(Value memref, ValueRange indices) const {
    emit.create<vector::StoreOp>(op->getOperand(0), memref, withZeros(indices));
    return Values();
  }

  Value castTo(Value memref) const {
    return memref.getType() == resultType() ? memref
                                            : emit.create<memref::CastOp>(resultType(), memref);
  }

  Expansion subview(memref::SubViewOp view) const {
    SmallVector<int64_t> zeros(vector.getRank(), 0), ones(vector.getRank(), 1);
    return expandTo(emit.create<memref::SubViewOp>(
        resultType(), view.getSource(), followedBy(view.getMixedOffsets(), zeros),
        followedBy(view.getMixedSizes(), vector.getShape()),
        followedBy(view.getMixedStrides(), ones)));
  }

  Value reinterpret(MemRefType type, Value source, OpFoldResult offset, const Mixed &sizes,
                    const Mixed &strides) const {
    return emit.create<memref::ReinterpretCastOp>(
        type, source, offset, followedBy(sizes, vector.getShape()),
        followedBy(strides, computeStrides(vector.getShape())));
  }

  Expansion describe(memref::ExtractStridedMetadataOp old) const {
    auto scalars = emit.create<memref::ExtractStridedMetadataOp>(old->getOperand(0));
    auto inVectors = [&](Value count) -> Value {
      return emit(count).apply<arith::DivSIOp>(vector.getNumElements());
    };
    size_t rank = old.getSizes().size();
    Values results = {
        reinterpret(resultType(), scalars.getBaseBuffer(), emit.builder.getIndexAttr(0), {}, {}),
        inVectors(scalars.getOffset())};
    llvm::append_range(results, scalars.getSizes().take_front(rank));
    llvm::append_range(results, llvm::map_range(scalars.getStrides().take_front(rank), inVectors));
    return results;
  }

  SmallVector<ReassociationIndices> extended(ArrayRef<ReassociationIndices> outer) const {
    SmallVector<ReassociationIndices> groups(outer);
    int64_t next = groups.empty() ? 0 : groups.back().back() + 1;
    for (int64_t axis = 0; axis < vector.getRank(); ++axis)
      groups.push_back({next + axis});
    return groups;
  }

  Operation *op;
  VectorType vector;
  Emitter &emit;
};

/// The ops that would mean something else on scalars, and that the Adapter does not know.
bool isBeyondAdapting(Operation *op) {
  auto collapse = dyn_cast<memref::CollapseShapeOp>(op);
  auto expand = dyn_cast<memref::ExpandShapeOp>(op);
  return llvm::any_of(op->getResultTypes(), llvm::IsaPred<UnrankedMemRefType>) ||
         (collapse && collapse.getReassociation().empty()) ||
         (expand && expand.getReassociation().empty()) ||
         isa<memref::TransposeOp, memref::ReshapeOp, memref::ReallocOp>(op) ||
         op->getName().getStringRef().starts_with("gpu.subgroup_mma") ||
         (isa<vector::VectorDialect>(op->getDialect()) &&
          !isa<vector::LoadOp, vector::StoreOp, vector::TypeCastOp>(op));
}

} // namespace

bool isPackedInVectors(Type element) {
  return element.isIntOrFloat() && element.getIntOrFloatBitWidth() != 8 * bytesOf(element);
}

bool isMemRefOfPaddedVectors(Type type) {
  VectorType vector = vectorsIn(type);
  return vector && (isPackedInVectors(vector.getElementType()) ||
                    (vector.getRank() != 0 && !llvm::isPowerOf2_64(vector.getShape().back())));
}

bool hasMemRefOfPaddedVectors(Operation *root) {
  return anyOpIn(root, [](Operation *op) {
    return llvm::any_of(op->getResultTypes(), isMemRefOfPaddedVectors);
  });
}

LogicalResult flattenMemRefsOfVectors(Operation *root) {
  SmallVector<std::pair<Operation *, VectorType>> users;
  root->walk([&](Operation *op) {
    if (VectorType vector = vectorsOf(op))
      users.emplace_back(op, vector);
  });
  if (users.empty())
    return success();
  for (Operation *op : llvm::make_first_range(users))
    if (isBeyondAdapting(op))
      return emitRefusal(op->getLoc())
             << "cannot lower '" << op->getName() << "' on a memref of vectors";
  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> std::optional<Type> {
    return vectorsIn(type) && type.isStrided() ? std::optional(flattened(type)) : std::nullopt;
  });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  for (auto [op, vector] : users) {
    OpBuilder builder(op);
    Emitter emit(builder, op->getLoc());
    if (Expansion results = Adapter(op, vector, emit).adapt()) {
      op->replaceAllUsesWith(*results);
      op->erase();
    }
  }
  return success();
}

void flattenMemRefs(KernelModule &kernel) {
  if (failed(flattenMemRefsOfVectors(kernel.module)))
    kernel.refuse(kernel.function) << "its memrefs of vectors cannot be flattened";
}

} // namespace vksmith::lowering
