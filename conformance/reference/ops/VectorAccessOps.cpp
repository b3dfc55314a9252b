// Vector loads and stores, as one access for each element.
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace vksmith::reference {
namespace {

using ElementAccesses = std::vector<ElementAccess>;

void enable(Translator &t, ElementAccess &access, Reg condition) {
  access.enabled = access.enabled ? t.both(*access.enabled, condition) : condition;
}

ElementAccesses masked(Translator &t, ElementAccesses accesses, ArrayRef<Reg> mask) {
  for (auto [access, enabled] : llvm::zip(accesses, mask))
    enable(t, access, enabled);
  return accesses;
}

/// A memref of lower rank than the vector takes only vectors that are 1 long in the rest.
ElementAccesses contiguous(Translator &t, Value base, ArrayRef<Reg> start,
                           ArrayRef<int64_t> shape) {
  MemRef memref = scalarsOf(t, base);
  Regs indices(start);
  indices.resize(memref.sizes.size(), t.index(0));
  if (shape.size() > indices.size() && elementCount(shape.drop_back(indices.size())) != 1)
    t.unsupported("has a vector of higher rank than its memref");
  ElementAccesses accesses;
  for (const Position &position : positionsIn(shape)) {
    ElementAccess &access = accesses.emplace_back(ElementAccess{memref, indices, {}});
    for (auto [index, offset] : llvm::zip(llvm::reverse(access.indices), llvm::reverse(position)))
      index = t.add(index, t.index(offset));
  }
  return accesses;
}

template <typename Op>
ElementAccesses contiguousMasked(Translator &t, Op op) {
  return masked(t, contiguous(t, op.getBase(), t.regs(op.getIndices()), shapeOf(op.getMask())),
                t.regs(op.getMask()));
}

/// The offsets of a gather or scatter move along the last dimension. Where rows follow each other
/// they may pass into another, as those that upstream's vectorizer writes do.
template <typename Op>
ElementAccesses scattered(Translator &t, Op op) {
  if (op.getOffsets().empty())
    t.unsupported("needs a memref with a dimension");
  ElementAccess first{t.memref(op.getBase()), t.regs(op.getOffsets()), {}};
  if (auto type = dyn_cast<MemRefType>(op.getBaseType());
      type && type.areTrailingDimsContiguous(type.getRank()))
    first = flattened(t, first);
  ElementAccesses accesses;
  for (Reg offset : t.regs(op.getIndices()))
    accesses.emplace_back(first).indices.back() =
        t.add(first.indices.back(),
              t.resize(offset, t.scalarOf(op.getIndices()).width, t.indexWidth, true));
  return masked(t, masked(t, accesses, t.mask.value_or(Regs())), t.regs(op.getMask()));
}

/// The enabled elements lie side by side in memory.
template <typename Op>
ElementAccesses compressed(Translator &t, Op op) {
  if (op.getIndices().empty())
    t.unsupported("needs a memref with a dimension");
  ElementAccess next{t.memref(op.getBase()), t.regs(op.getIndices()), {}};
  ElementAccesses accesses;
  for (Reg enabled : t.regs(op.getMask())) {
    accesses.emplace_back(next).enabled = enabled;
    next.indices.back() = t.add(next.indices.back(), enabled);
  }
  return accesses;
}

/// A transfer's mask has the memref's order of dimensions, and none for a broadcast.
size_t maskOffset(AffineMap map, ArrayRef<int64_t> position, ArrayRef<int64_t> shape) {
  size_t offset = 0;
  for (unsigned dimension = 0; dimension < map.getNumDims(); ++dimension)
    for (auto [expr, index, size] : llvm::zip(map.getResults(), position, shape))
      if (expr.isFunctionOfDim(dimension))
        offset = offset * size + index;
  return offset;
}

ElementAccesses transferred(Translator &t, VectorTransferOpInterface op) {
  ElementAccess first{t.memref(op.getBase()), t.regs(op.getIndices()), {}};
  Regs mask = op.getMask() ? t.regs(op.getMask()) : t.mask.value_or(Regs());
  AffineMap map = op.getPermutationMap();
  ArrayRef<int64_t> shape = op.getVectorType().getShape();
  if (op.getShapedType().getElementType() != op.getVectorType().getElementType())
    t.unsupported("changes the element type");
  ElementAccesses accesses;
  for (const Position &position : positionsIn(shape)) {
    ElementAccess &access = accesses.emplace_back(first);
    if (!mask.empty())
      enable(t, access, mask[maskOffset(map, position, shape)]);
    for (auto [along, expr] : llvm::enumerate(map.getResults())) {
      auto dimension = dyn_cast<AffineDimExpr>(expr);
      if (!dimension)
        continue;
      Reg &index = access.indices[dimension.getPosition()];
      index = t.add(index, t.index(position[along]));
      if (!op.isDimInBounds(along))
        enable(t, access, t.isLess(index, first.memref.sizes[dimension.getPosition()]));
    }
  }
  return accesses;
}

/// The current op's alignment holds for its first address, or for each if they are scattered.
void applyAlignment(Translator &t, ElementAccesses &accesses) {
  Operation *op = t.world.opAt(t.site());
  auto alignment = op->getAttrOfType<IntegerAttr>("alignment");
  if (!alignment || !isa<vector::VectorDialect>(op->getDialect()))
    return;
  size_t count = isa<vector::GatherOp, vector::ScatterOp>(op) ? accesses.size() : 1;
  for (ElementAccess &access : MutableArrayRef(accesses).take_front(count))
    access.alignment = alignment.getInt();
}

Regs loadAll(Translator &t, ElementAccesses accesses, ArrayRef<Reg> otherwise) {
  applyAlignment(t, accesses);
  Regs elements;
  for (auto [index, access] : llvm::enumerate(accesses))
    elements.push_back(t.load(access, otherwise[index % otherwise.size()]));
  return elements;
}

void storeAll(Translator &t, ElementAccesses accesses, Value vector) {
  applyAlignment(t, accesses);
  for (auto [access, element] : llvm::zip(accesses, t.regs(vector)))
    t.store(access, element);
}

void plainLoad(Translator &t, vector::LoadOp op) {
  t.bind(op.getResult(),
         loadVector(t, op.getBase(), t.regs(op.getIndices()), shapeOf(op.getResult())));
}

void plainStore(Translator &t, vector::StoreOp op) {
  storeVector(t, op.getBase(), t.regs(op.getIndices()), op.getValueToStore());
}

template <typename Op, ElementAccesses (*accessesOf)(Translator &, Op)>
void loadWith(Translator &t, Op op) {
  t.bind(op.getResult(), loadAll(t, accessesOf(t, op), t.regs(op.getPassThru())));
}

template <typename Op, ElementAccesses (*accessesOf)(Translator &, Op)>
void storeWith(Translator &t, Op op) {
  storeAll(t, accessesOf(t, op), op.getValueToStore());
}

void transferRead(Translator &t, vector::TransferReadOp op) {
  t.bind(op.getResult(), loadAll(t, transferred(t, op), t.regs(op.getPadding())));
}

void transferWrite(Translator &t, vector::TransferWriteOp op) {
  storeAll(t, transferred(t, op), op.getValueToStore());
}

} // namespace

ElementAccess flattened(Translator &t, ElementAccess access) {
  Reg size = t.index(1), index = t.index(0);
  for (auto [length, at] : llvm::zip(access.memref.sizes, access.indices)) {
    size = t.multiply(size, length);
    index = t.add(t.multiply(index, length), at);
  }
  access.memref.sizes = {size};
  access.memref.strides = {t.index(1)};
  access.indices = {index};
  return access;
}

Regs loadVector(Translator &t, Value memref, ArrayRef<Reg> indices, ArrayRef<int64_t> shape) {
  return loadAll(t, contiguous(t, memref, indices, shape), t.constant(0));
}

void storeVector(Translator &t, Value memref, ArrayRef<Reg> indices, Value vector) {
  storeAll(t, contiguous(t, memref, indices, shapeOf(vector)), vector);
}

void addVectorAccessOps(Handlers &handlers) {
  handlers.add(plainLoad, plainStore, transferRead, transferWrite,
               loadWith<vector::MaskedLoadOp, contiguousMasked>,
               storeWith<vector::MaskedStoreOp, contiguousMasked>,
               loadWith<vector::GatherOp, scattered>, storeWith<vector::ScatterOp, scattered>,
               loadWith<vector::ExpandLoadOp, compressed>,
               storeWith<vector::CompressStoreOp, compressed>);
}

} // namespace vksmith::reference
