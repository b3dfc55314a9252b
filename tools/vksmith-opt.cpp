// mlir-opt with vksmith's passes and pipelines.
#include "vksmith/lowering.h"

#include "mlir/Conversion/Passes.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/SPIRV/Transforms/Passes.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ToolOutputFile.h"

namespace {

/// As MlirOptMain does with two paths, except that a byte order mark is skipped.
mlir::LogicalResult optimize(llvm::StringRef inputPath, llvm::StringRef outputPath,
                             mlir::DialectRegistry &registry,
                             const mlir::MlirOptMainConfig &config) {
  std::string problem;
  std::unique_ptr<llvm::MemoryBuffer> input = mlir::openInputFile(inputPath, &problem);
  std::unique_ptr<llvm::ToolOutputFile> output =
      input ? mlir::openOutputFile(outputPath, &problem) : nullptr;
  if (!output) {
    llvm::errs() << problem << '\n';
    return mlir::failure();
  }
  if (llvm::StringRef text = input->getBuffer(); text.consume_front("\xEF\xBB\xBF"))
    input = llvm::MemoryBuffer::getMemBufferCopy(text, input->getBufferIdentifier());
  if (mlir::failed(mlir::MlirOptMain(output->os(), std::move(input), registry, config)))
    return mlir::failure();
  output->keep();
  return mlir::success();
}

} // namespace

int main(int argc, char **argv) {
  vksmith::registerPasses();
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
  vksmith::registerDialects(registry);
  auto [input, output] = mlir::registerAndParseCLIOptions(
      argc, argv,
      "vksmith's lowering, pass by pass\n\nExample: vksmith-opt saxpy.mlir --vksmith-pipeline\n",
      registry);
  auto config = mlir::MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, input, output, registry));
  llvm::InitLLVM crashReports(argc, argv);
  return mlir::asMainReturnCode(optimize(input, output, registry, config));
}
