// Lowers a gpu dialect program to the LLVM dialect, with its kernels as SPIR-V inside.
// Usage: lower FILE [DEVICE]
#include <vksmith/lowering.h>

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

int main(int argc, char **argv) {
  if (argc < 2) {
    llvm::errs() << "usage: lower FILE [DEVICE]\n";
    return 2;
  }
  mlir::DialectRegistry registry;
  vksmith::registerDialects(registry);
  mlir::MLIRContext context(registry);

  vksmith::LoweringOptions options;
  options.device = argc > 2 ? argv[2] : "";
  mlir::PassManager passes(&context);
  if (llvm::Error error = vksmith::addDevicePipeline(passes, options)) {
    llvm::errs() << llvm::toString(std::move(error)) << '\n';
    return 2;
  }
  vksmith::addHostPipeline(passes, options);

  auto program = mlir::parseSourceFile<mlir::ModuleOp>(argv[1], &context);
  if (!program || failed(passes.run(*program)))
    return 1;
  program->print(llvm::outs());
  return 0;
}
