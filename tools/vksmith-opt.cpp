// mlir-opt with vksmith's passes and pipelines.
#include "lowering/Pipeline.h"
#include "runtime/DeviceInfo.h"

#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/SPIRV/Transforms/Passes.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"

namespace {

using namespace vksmith;

llvm::Expected<Target> findTarget(llvm::StringRef selector) {
  if (selector.equals_insensitive("reference"))
    return Target();
  auto devices = runtime::listDevices();
  if (!devices)
    return llvm::createStringError(devices.error().message +
                                   ". With device=reference, none is needed");
  runtime::Result<size_t> index = runtime::selectDevice(*devices, selector);
  if (!index)
    return llvm::createStringError(index.error().message);
  return (*devices)[*index].target;
}

} // namespace

int main(int argc, char **argv) {
  lowering::registerPasses(findTarget);
  // Upstream's passes that belong between ours.
  mlir::registerTransformsPasses();
  mlir::registerGpuKernelOutliningPass();
  mlir::spirv::registerSPIRVPasses();
  mlir::registerSCFToControlFlowPass();
  mlir::registerArithToLLVMConversionPass();
  mlir::registerConvertControlFlowToLLVMPass();
  mlir::registerConvertFuncToLLVMPass();
  mlir::registerConvertVectorToLLVMPass();
  mlir::registerFinalizeMemRefToLLVMConversionPass();
  mlir::registerReconcileUnrealizedCastsPass();
  mlir::DialectRegistry registry;
  lowering::registerDialects(registry);
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "vksmith's lowering, pass by pass\n", registry));
}
