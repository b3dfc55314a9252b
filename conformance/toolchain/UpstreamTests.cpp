#include "conformance/toolchain/UpstreamTests.h"

#include "lowering/Pipeline.h"
#include "support/AnyOp.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::toolchain {

using namespace mlir;

constexpr const char *kNote = "The program's RUN line does the same without vksmith.";

bool suitsRunner(ModuleOp program) {
  auto isUnsuitable = [](Type type) {
    return getElementTypeOrSelf(type).isInteger(1) ||
           (isa<MemRefType>(type) && getElementTypeOrSelf(type).isIndex());
  };
  return !anyOpIn(program, [&](Operation *op) {
    return isa<gpu::LaunchFuncOp>(op) && llvm::any_of(op->getOperandTypes(), isUnsuitable);
  });
}

StandaloneTest testByRunning(const std::string &command, const Reproduction &wanted) {
  return {command +
              " | mlir-runner --entry-point-result=void "
              "--shared-libs=%mlir_vulkan_runtime,%mlir_runner_utils,%mlir_c_runner_utils" +
              (wanted.failure.evidence.checkLines.empty() ? "" : " | FileCheck %s"),
          "",
          kNote + std::string(" If your MLIR was built without `libmlir_vulkan_runtime.so`, "
                              "vksmith has a library of that name.")};
}

StandaloneTest testByValidating(const std::string &command, const Reproduction &wanted) {
  const std::string translate = " | mlir-translate --no-implicit-module ";
  std::string line = command + translate + "--serialize-spirv";
  if (wanted.optionalPasses.contains(lowering::optional_pass::kRoundTrip))
    line += translate + "--deserialize-spirv" + translate + "--serialize-spirv";
  line += llvm::formatv(" | spirv-val --target-env vulkan1.{0} - 2>&1 | FileCheck %s --allow-empty",
                        wanted.deviceTarget.vulkanMinor);
  return {line, "// CHECK-NOT: error\n", kNote};
}

StandaloneTest testByExiting(const std::string &command) {
  return {command + " > /dev/null", "", kNote};
}

} // namespace vksmith::toolchain
