// Tells the runtime of each allocation, in a program whose kernels may reach past their arguments.
// A view may come to a launch through calls, loops and choices, where its origin cannot be traced.
#include "lowering/host/HostEmitter.h"

namespace vksmith::lowering {
namespace {

void note(Value memref, Operation *before, bool isLive) {
  HostEmitter emit(before);
  Value bytes = emit.i64(0);
  if (auto type = dyn_cast<MemRefType>(memref.getType()); isLive) {
    if (!type || !type.isStrided() || !type.getElementType().isIntOrIndexOrFloat())
      return;
    bytes = emit.layoutOf(memref).extent() * bytesOf(type.getElementType());
  }
  Value start = emit.toI64(emit.create<memref::ExtractAlignedPointerAsIndexOp>(memref));
  emit.call("vksmithNoteAllocation", Values{emit.toPointer(start), bytes});
}

bool reinterprets(ModuleOp program) {
  bool any = false;
  program.walk([&](gpu::LaunchFuncOp launch) {
    if (auto binary = program.lookupSymbol<gpu::BinaryOp>(launch.getKernelModuleName()))
      any |= KernelInterface::readFrom(binary, launch.getKernelOperands().getTypes()).reinterprets;
  });
  return any;
}

} // namespace

void noteAllocations(ModuleOp program) {
  if (!reinterprets(program))
    return;
  program.walk<WalkOrder::PreOrder>([](Operation *op) {
    if (isa<gpu::GPUModuleOp>(op))
      return WalkResult::skip();
    if (isa<memref::DeallocOp, memref::ReallocOp>(op))
      note(op->getOperand(0), op, /*isLive=*/false);
    if (auto release = dyn_cast<gpu::DeallocOp>(op))
      note(release.getMemref(), op, /*isLive=*/false);
    if (isa<memref::AllocOp, memref::AllocaOp, memref::ReallocOp, memref::GetGlobalOp,
            gpu::AllocOp>(op))
      note(op->getResult(0), op->getNextNode(), /*isLive=*/true);
    return WalkResult::advance();
  });
}

} // namespace vksmith::lowering
