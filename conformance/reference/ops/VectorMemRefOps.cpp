// Memrefs of vectors. Their registers count in vectors, so views work as on any memref. Their
// memory holds scalars, and an access sees each vector as further dimensions.
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace vksmith::reference {

static VectorType vectorsIn(Type type) {
  auto memref = dyn_cast<BaseMemRefType>(type);
  return memref ? dyn_cast<VectorType>(memref.getElementType()) : nullptr;
}

static bool usesMemRefOfVectors(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), vectorsIn) ||
         llvm::any_of(op->getResultTypes(), vectorsIn);
}

/// Whether the op's handler knows of memrefs of vectors, or only hands memrefs on.
static bool takesMemRefsOfVectors(Operation *op) {
  if (isa<gpu::LaunchFuncOp, gpu::AllocOp, gpu::DeallocOp, gpu::MemcpyOp, gpu::HostRegisterOp,
          gpu::HostUnregisterOp, memref::GetGlobalOp, memref::ViewOp, memref::AssumeAlignmentOp>(
          op))
    return true;
  return isa<memref::AllocOp, memref::AllocaOp, memref::DeallocOp, memref::LoadOp, memref::StoreOp,
             memref::CopyOp, memref::CastOp, memref::MemorySpaceCastOp, memref::SubViewOp,
             memref::ExpandShapeOp, memref::CollapseShapeOp, memref::ReinterpretCastOp,
             memref::ExtractStridedMetadataOp, memref::DimOp, memref::RankOp, vector::TypeCastOp,
             vector::LoadOp, vector::StoreOp, affine::AffineLoadOp, affine::AffineStoreOp,
             arith::SelectOp, UnrealizedConversionCastOp, RegionBranchOpInterface, CallOpInterface>(
             op) &&
         !op->getName().getStringRef().starts_with("gpu.");
}

void checkMemRefsOfVectors(Translator &t, Operation *op) {
  if (usesMemRefOfVectors(op) && !takesMemRefsOfVectors(op))
    t.unsupported("is not supported on a memref of vectors");
}

MemRefType withScalarElements(Translator &t, MemRefType type) {
  VectorType vector = vectorsIn(type);
  if (!vector)
    return type;
  if (!type.getLayout().isIdentity())
    t.unsupported("allocates vectors with a layout");
  Position shape(type.getShape());
  llvm::append_range(shape, vector.getShape());
  return MemRefType::get(shape, vector.getElementType(), AffineMap(), type.getMemorySpace());
}

int64_t scalarsInElement(MemRefType type) {
  VectorType vector = vectorsIn(type);
  return vector ? vector.getNumElements() : 1;
}

MemRef scalarsOf(Translator &t, Value value) {
  MemRef memref = t.memref(value);
  VectorType vector = vectorsIn(value.getType());
  if (!vector)
    return memref;
  if (memref.rank)
    t.unsupported("accesses an unranked memref of vectors");
  int64_t length = t.registerCount(vector);
  memref.offset = t.multiply(memref.offset, t.index(length));
  for (Reg &stride : memref.strides)
    stride = t.multiply(stride, t.index(length));
  for (int64_t size : vector.getShape()) {
    memref.sizes.push_back(t.index(size));
    memref.strides.push_back(t.index(length /= size));
  }
  return memref;
}

namespace {

/// The same scalars, grouped in another way.
void typeCast(Translator &t, vector::TypeCastOp op) {
  MemRef source = t.memref(op.getMemref());
  MemRefType from = op.getMemRefType(), to = op.getResultMemRefType();
  if (!from.getLayout().isIdentity() || !to.hasStaticShape())
    t.unsupported("has a layout or a dynamic shape");
  MemRef result = freshLayout(t, to, sizesOf(t, to, {}));
  result.buffer = source.buffer;
  result.baseByte = source.baseByte;
  t.bind(op.getResult(), result.flatten());
}

} // namespace

void addVectorMemRefOps(Handlers &handlers) { handlers.add(typeCast); }

} // namespace vksmith::reference
