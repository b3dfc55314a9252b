#include "lowering/device/Barriers.h"

#include "support/AnyOp.h"

namespace vksmith::lowering {
namespace {

bool mayWriteBuffer(Operation *root) {
  auto isInBuffer = [](Type type) {
    auto pointer = dyn_cast<spirv::PointerType>(type);
    return pointer && pointer.getStorageClass() == spirv::StorageClass::StorageBuffer;
  };
  return anyOpIn(root, [&](Operation *op) {
    return !isa<spirv::LoadOp, spirv::KHRCooperativeMatrixLoadOp, spirv::AccessChainOp>(op) &&
           llvm::any_of(op->getOperandTypes(), isInBuffer);
  });
}

} // namespace

void lightenBarriers(KernelModule &kernel) {
  using Semantics = spirv::MemorySemantics;
  IRRewriter rewriter(kernel.function.getContext());
  Operation *last = nullptr;
  // Every thread runs each of these ops once, so a barrier may go between two of them.
  for (Operation &op : kernel.function.front()) {
    if (mayWriteBuffer(&op))
      break;
    op.walk([&](gpu::BarrierOp barrier) {
      if (!barrier->getParentOfType<scf::WhileOp>())
        return;
      last = &op;
      rewriter.setInsertionPoint(barrier);
      rewriter.replaceOpWithNewOp<spirv::ControlBarrierOp>(
          barrier, spirv::Scope::Workgroup, spirv::Scope::Workgroup,
          Semantics::AcquireRelease | Semantics::WorkgroupMemory);
    });
  }
  if (!last)
    return;
  rewriter.setInsertionPointAfter(last);
  gpu::BarrierOp::create(rewriter, last->getLoc());
}

} // namespace vksmith::lowering
