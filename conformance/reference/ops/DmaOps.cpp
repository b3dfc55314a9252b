// DMA. A transfer is made at once, which is one of the orders that its wait allows.
#include "conformance/reference/ops/ControlFlow.h"
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace vksmith::reference {
namespace {

/// Where a transfer begins, in a view of rank one.
ElementAccess startOf(Translator &t, Value memref, Regs indices) {
  auto type = cast<MemRefType>(memref.getType());
  if (!type.areTrailingDimsContiguous(type.getRank()))
    t.unsupported("transfers a memref that is not contiguous");
  return flattened(t, {t.memref(memref), std::move(indices), {}});
}

/// The stride is that of the memory space with the lower number.
bool stridesSource(Translator &t, Value source, Value target) {
  auto numberOf = [&](Value memref) {
    auto type = cast<MemRefType>(memref.getType());
    if (type.getMemorySpace() && !isa<IntegerAttr>(type.getMemorySpace()))
      t.unsupported("has a stride, and a memory space that is not a number");
    return type.getMemorySpaceAsInt();
  };
  if (numberOf(source) == numberOf(target))
    t.unsupported("has a stride, and only one memory space");
  return numberOf(source) < numberOf(target);
}

template <typename DmaOp>
void transfer(Translator &t, DmaOp op, Regs sourceIndices, Regs targetIndices) {
  ElementAccess from = startOf(t, op.getSrcMemRef(), std::move(sourceIndices));
  ElementAccess to = startOf(t, op.getDstMemRef(), std::move(targetIndices));
  if (from.memref.element != to.memref.element)
    t.unsupported("changes the element type");
  LoopBounds bounds{t.index(0), t.reg(op.getNumElements()), t.index(1), t.indexWidth};
  emitLoops(t, bounds, {}, [&](ArrayRef<Reg> in) {
    Reg read = in[0], written = in[0];
    if (op.isStrided()) {
      auto spread = [](uint64_t index, uint64_t chunk, uint64_t stride) {
        return chunk ? index / chunk * stride + index % chunk : Bits();
      };
      (stridesSource(t, op.getSrcMemRef(), op.getDstMemRef()) ? read : written) = t.compute(
          t.indexWidth, spread, in[0], t.reg(op.getNumElementsPerStride()), t.reg(op.getStride()));
    }
    from.indices[0] = t.add(from.indices[0], read);
    to.indices[0] = t.add(to.indices[0], written);
    t.store(to, t.load(from));
    return Regs();
  });
}

void start(Translator &t, memref::DmaStartOp op) {
  transfer(t, op, t.regs(op.getSrcIndices()), t.regs(op.getDstIndices()));
}

void affineStart(Translator &t, affine::AffineDmaStartOp op) {
  transfer(t, op, evaluateMap(t, op.getSrcMap(), op.getSrcIndices()),
           evaluateMap(t, op.getDstMap(), op.getDstIndices()));
}

} // namespace

void addDmaOps(Handlers &handlers) {
  handlers.add(start, affineStart);
  handlers.add({"memref.dma_wait", "affine.dma_wait"}, ignore);
}

} // namespace vksmith::reference
