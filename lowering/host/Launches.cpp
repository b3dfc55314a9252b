// gpu.launch_func becomes a call to vksmithLaunch.
#include "lowering/device/Modules.h"
#include "lowering/host/HostEmitter.h"

namespace vksmith::lowering {
namespace {

void lowerLaunch(gpu::LaunchFuncOp launch, gpu::BinaryOp binary) {
  HostEmitter emit(launch);
  ValueRange arguments = launch.getKernelOperands();
  KernelInterface interface = KernelInterface::readFrom(binary, arguments.getTypes());

  Values buffers;
  for (const KernelInterface::Buffer &buffer : interface.buffers) {
    Value memref = arguments[buffer.argument];
    buffers.append({emit.i64(buffer.set), emit.i64(buffer.binding),
                    emit.layoutOf(memref).alignedPointer,
                    emit.boundElements(interface, memref) * bytesOf(getElementTypeOrSelf(memref))});
  }
  Value parameters = emit.spill(emit.parameterWords(interface, arguments));
  Value parameterBytes = emit.i64(interface.parameterWords * int64_t{sizeof(uint32_t)});
  if (interface.parameterBinding) {
    buffers.append({emit.i64(0), emit.i64(*interface.parameterBinding),
                    emit.create<LLVM::PtrToIntOp>(emit.builder.getI64Type(), parameters),
                    parameterBytes});
    parameterBytes = emit.i64(0);
  }

  gpu::KernelDim3 grid = launch.getGridSizeOperandValues(),
                  block = launch.getBlockSizeOperandValues();
  Values sizes;
  for (Value size : {grid.x, grid.y, grid.z, block.x, block.y, block.z})
    sizes.push_back(emit.toI64(size));
  StringRef spirv = spirvOf(binary);
  emit.call("vksmithLaunch", Values{emit.constantBytes(spirv), emit.i64(std::ssize(spirv)),
                                    emit.constantBytes(launch.getKernelName().str() + '\0'),
                                    emit.spill(sizes), emit.spill(buffers),
                                    emit.i64(std::ssize(buffers) / 4), parameters, parameterBytes});
  eraseWithTokens(launch);
}

} // namespace

LogicalResult lowerLaunches(ModuleOp program) {
  return replaceLaunches(program, [](gpu::LaunchFuncOp launch, gpu::BinaryOp binary) {
    lowerLaunch(launch, binary);
    return success();
  });
}

} // namespace vksmith::lowering
