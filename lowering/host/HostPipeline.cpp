#include "lowering/StepPass.h"
#include "lowering/host/HostEmitter.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVMPass.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Affine/Transforms/Passes.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/Vector/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

namespace vksmith::lowering {
namespace {

std::unique_ptr<Pass> createLaunchPass() {
  return makePass("vksmith-lower-launches", "Turn gpu.launch_func into calls to the runtime",
                  lowerLaunches);
}
std::unique_ptr<Pass> createDeviceMemoryPass() {
  return makePass("vksmith-lower-device-memory",
                  "Turn the host's other gpu ops into calls to the runtime", lowerDeviceMemory);
}
std::unique_ptr<Pass> createExpansionPass() {
  return makePass("vksmith-expand-host-ops",
                  "Expand the host ops that upstream lowers wrongly or not at all", expandHostOps);
}
std::unique_ptr<Pass> createVulkanLaunchPass() {
  return makePass("convert-gpu-launch-to-vulkan-launch",
                  "Turn gpu.launch_func into vulkanLaunch calls that carry SPIR-V",
                  convertLaunchesToVulkanLaunch);
}
std::unique_ptr<Pass> createVulkanCallsPass() {
  return makePass("launch-func-to-vulkan",
                  "Expand vulkanLaunch calls into the explicit call sequence",
                  expandVulkanLaunches);
}

LogicalResult checkOnlyLlvmIsLeft(ModuleOp program) {
  WalkResult checked = program.walk([](Operation *op) -> WalkResult {
    if (isa<ModuleOp, UnrealizedConversionCastOp>(op) || isa<LLVM::LLVMDialect>(op->getDialect()))
      return success();
    return emitError(op->getLoc())
           << "cannot lower '" << op->getName()
           << "' in host code: upstream has no lowering to LLVM for it here";
  });
  return failure(checked.wasInterrupted());
}

} // namespace

std::vector<std::function<std::unique_ptr<Pass>()>> hostPasses() {
  return {createLaunchPass, createDeviceMemoryPass, createExpansionPass, createVulkanLaunchPass,
          createVulkanCallsPass};
}

void addHostPipeline(OpPassManager &passes, HostAbi abi) {
  passes.addPass(abi == HostAbi::VulkanCalls ? createVulkanLaunchPass() : createLaunchPass());
  passes.addPass(createDeviceMemoryPass());

  passes.addPass(affine::createAffineExpandIndexOpsPass());
  passes.addPass(createLowerAffinePass());
  passes.addNestedPass<func::FuncOp>(vector::createLowerVectorMaskPass());
  passes.addPass(createExpansionPass());
  passes.addNestedPass<func::FuncOp>(vector::createLowerVectorMultiReductionPass());
  passes.addPass(createConvertVectorToSCFPass());
  passes.addPass(memref::createExpandReallocPass());
  passes.addPass(memref::createExpandOpsPass());
  passes.addPass(memref::createExpandStridedMetadataPass());
  passes.addPass(createLowerAffinePass());
  passes.addPass(math::createMathExpandOpsPass({{"clampf"}}));
  passes.addPass(createConvertMathToFuncs());
  passes.addPass(createSCFToControlFlowPass());
  passes.addPass(createConvertVectorToLLVMPass());
  passes.addPass(createConvertMathToLLVMPass());
  passes.addPass(createConvertMathToLibmPass());
  passes.addPass(createConvertVectorToLLVMPass());
  passes.addPass(createFinalizeMemRefToLLVMConversionPass());
  passes.addPass(createArithToLLVMConversionPass());
  passes.addPass(createConvertIndexToLLVMPass());
  passes.addPass(createUBToLLVMConversionPass());
  passes.addPass(createConvertFuncToLLVMPass());
  passes.addPass(createConvertControlFlowToLLVMPass());
  passes.addPass(createReconcileUnrealizedCastsPass());
  if (abi == HostAbi::VulkanCalls)
    passes.addPass(createVulkanCallsPass());
  passes.addPass(makePass("vksmith-check-host", "", checkOnlyLlvmIsLeft));
}

} // namespace vksmith::lowering
