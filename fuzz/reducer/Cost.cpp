#include "fuzz/reducer/Cost.h"

#include "fuzz/reducer/KernelLaunch.h"
#include "fuzz/reducer/VectorLanes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace vksmith::reducer {
namespace {

uint64_t weightOf(Operation *op) {
  // Renumbering a buffer's elements must not be charged for new addresses.
  if (op->hasTrait<OpTrait::ConstantLike>())
    return op->getResult(0).getType().isIndex() ? 0 : 1;
  uint64_t weight = 4;
  if (op->getNumOperands() == 0)
    weight = 2;
  else if (isa<memref::LoadOp>(op))
    weight = 3;
  // More than the extractions that redoing an op on scalars can add.
  for (Type type : op->getResultTypes())
    if (isa<VectorType>(type))
      weight += (isLanewise(op) ? 8 : 0) + laneCountOf(type);
  return weight;
}

uint64_t threadsOf(const KernelLaunch &kernel) {
  constexpr int64_t kAssumedSize = 1024;
  uint64_t threads = 1;
  for (unsigned axis = 0; axis < KernelLaunch::kAxes; ++axis)
    threads = llvm::SaturatingMultiply<uint64_t>(
        threads, std::max<int64_t>(kernel.knownSize(axis).value_or(kAssumedSize), 1));
  return threads;
}

uint64_t nonzeroElementsOf(memref::GlobalOp global) {
  auto contents = dyn_cast_or_null<DenseElementsAttr>(global.getInitialValueAttr());
  if (!contents || !contents.getElementType().isIntOrIndexOrFloat())
    return 0;
  if (isa<FloatType>(contents.getElementType()))
    return llvm::count_if(contents.getValues<APFloat>(),
                          [](const APFloat &value) { return !value.isPosZero(); });
  return llvm::count_if(contents.getValues<APInt>(),
                        [](const APInt &value) { return !value.isZero(); });
}

} // namespace

Cost costOf(ModuleOp module) {
  Cost cost;
  for (const KernelLaunch &kernel : KernelLaunch::allIn(module)) {
    cost.threads = llvm::SaturatingAdd(cost.threads, threadsOf(kernel));
    for (Value buffer : kernel.buffers())
      if (MemRefType type = kernel.staticTypeOf(buffer); type && !buffer.use_empty())
        cost.elementsInUse += type.getNumElements();
  }
  module.walk([&](Operation *op) {
    ++cost.opsAndArguments;
    for (Region &region : op->getRegions())
      cost.opsAndArguments += region.getNumArguments();
    if (isOnDevice(op))
      cost.kernelWeight += weightOf(op);
    if (auto global = dyn_cast<memref::GlobalOp>(op))
      cost.nonzeroInputs += nonzeroElementsOf(global);
  });
  return cost;
}

} // namespace vksmith::reducer
