// Uses all of vksmith/lowering.h. Usage: lower FILE defaults|options|by-name|bad-option
#include <vksmith/lowering.h>

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  mlir::DialectRegistry registry;
  vksmith::registerDialects(registry);
  mlir::MLIRContext context(registry);
  mlir::PassManager passes(&context, "builtin.module");

  std::string way = argv[2];
  if (way == "defaults") {
    llvm::cantFail(vksmith::addDevicePipeline(passes));
    vksmith::addHostPipeline(passes);
  } else if (way == "by-name") {
    vksmith::registerPasses();
    vksmith::registerPasses();
    if (failed(mlir::parsePassPipeline("vksmith-pipeline", passes)))
      return 1;
  } else {
    vksmith::LoweringOptions options{"reference", {"int8"}, {"canonicalize"}, false};
    options.usesVulkanCalls = true;
    options.without.emplace_back("int16");
    options.passes.emplace_back(way == "options" ? "spirv-opt" : "none-such");
    options.device = "reference";
    if (llvm::Error error = vksmith::addDevicePipeline(passes, options)) {
      llvm::errs() << llvm::toString(std::move(error)) << '\n';
      return 2;
    }
    vksmith::addHostPipeline(passes, options);
  }

  mlir::OwningOpRef<mlir::Operation *> program = mlir::parseSourceFile(argv[1], &context);
  if (!program || failed(passes.run(*program)))
    return 1;
  program.get()->print(llvm::outs());
  return 0;
}
