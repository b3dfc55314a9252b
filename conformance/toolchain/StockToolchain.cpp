// --pipeline=stock
#include "conformance/profile/Profile.h"
#include "conformance/toolchain/Implementations.h"
#include "conformance/toolchain/LinkedPipeline.h"
#include "conformance/toolchain/StockPipeline.h"
#include "lowering/ElementTypes.h"
#include "lowering/KernelInterface.h"
#include "lowering/TargetEnv.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::toolchain {
namespace {

using namespace mlir;

/// mlir-opt converts math in a pass of its own, which cannot hand on an emulated type.
bool suitsMathPass(Operation *math, const Target &device) {
  std::optional<ElementType> type =
      lowering::elementTypeOf(getElementTypeOrSelf(math->getOperand(0)));
  return type && type != ElementType::Index &&
         !lacksArithmetic(*type, lowering::targetOf(math, device));
}

/// mlir-runner launches no buffer of i1 or index.
bool suitsRunner(gpu::LaunchFuncOp launch) {
  return llvm::none_of(launch->getOperandTypes(), [](Type type) {
    return getElementTypeOrSelf(type).isInteger(1) ||
           (isa<MemRefType>(type) && getElementTypeOrSelf(type).isIndex());
  });
}

StandaloneTest testWithStockTools(const Reproduction &wanted, bool hasMath) {
  StandaloneTest test{"mlir-opt %s --pass-pipeline='" +
                          stockPipelineText({wanted.optionalPasses, hasMath, wanted.mustRun}) + "'",
                      "// CHECK-NOT: error\n",
                      "The program's RUN line does the same with stock tools."};
  if (wanted.mustRun) {
    test.command += " | mlir-runner --entry-point-result=void "
                    "--shared-libs=%mlir_vulkan_runtime,%mlir_runner_utils,%mlir_c_runner_utils";
    test.command += wanted.hasCheckLines ? " | FileCheck %s" : "";
    test.note += " If your MLIR was built without `libmlir_vulkan_runtime.so`, vksmith has a "
                 "library of that name.";
    return test;
  }
  const std::string translate = " | mlir-translate --no-implicit-module ";
  test.command += " | sed -n '/^  spirv.module/,/^  }/p'" + translate + "--serialize-spirv";
  if (wanted.optionalPasses.contains(lowering::optional_pass::kRoundTrip))
    test.command += translate + "--deserialize-spirv" + translate + "--serialize-spirv";
  test.command +=
      llvm::formatv(" | spirv-val --target-env vulkan1.{0} - 2>&1 | FileCheck %s --allow-empty",
                    wanted.deviceTarget.vulkanMinor);
  return test;
}

class StockToolchain : public LinkedPipeline {
  std::string name() const override { return kStockPipeline.str(); }
  std::string title() const override { return "stock MLIR's pipeline"; }
  Traits traits() const override { return {.isNoisy = true}; }
  const Profile &profile() const override { return stock22Profile(); }
  StringRef secondOpinion() const override { return kOwnPipeline; }

  llvm::Error checkOptionalPass(StringRef pass) const override {
    if (isStockOptionalPass(pass))
      return llvm::Error::success();
    return llvm::createStringError("the optional pass '" + pass +
                                   "' is only in vksmith's own pipeline");
  }

  void addPasses(PassManager &passes, const lowering::DeviceOptions &options) const override {
    // mlir-opt verifies after each pass, so that is part of what is tested.
    passes.enableVerifier(true);
    addStockPipeline(passes, options);
  }

  /// A pass that gives up leaves valid IR behind. The serializer says so only in words.
  bool isRefusal(ModuleOp program, const Failure &error) const override {
    if (error.detail.empty())
      return true;
    if (error.pass != kStockSerialization)
      return succeeded(verify(program));
    StringRef said = error.detail;
    return said.contains("unhandled") || said.contains("unsupported") ||
           said.contains("unimplemented");
  }

  lowering::KernelInterface interfaceOf(Operation *, TypeRange types) const override {
    return lowering::KernelInterface::upstream(types);
  }

  /// A wrong result shows long after the conversion, which one pattern did for the suspect op.
  Culprit findCulprit(const Clues &clues) const override {
    Culprit culprit = LinkedPipeline::findCulprit(clues);
    if (clues.neededPass.empty() && !clues.converter.empty() &&
        (culprit.pass.empty() || culprit.pass == kStockConversion))
      return {kStockConversion.str(), culprit.pattern.empty() ? clues.converter : culprit.pattern};
    return culprit;
  }

  std::string flagOfPass(StringRef pass) const override {
    if (pass == kStockConversion)
      return "test-convert-to-spirv";
    if (pass == lowering::optional_pass::kUnrollVectors)
      return "test-spirv-vector-unrolling";
    return pass == kStockSerialization ? "gpu-module-to-binary" : pass.str();
  }

  void prepareReproducer(ModuleOp program, const Target &target) const override {
    annotateForUpstream(program, target);
  }

  std::optional<StandaloneTest> standaloneTest(ModuleOp program,
                                               const Reproduction &wanted) const override {
    bool hasMath = false, suitsTools = true;
    program.walk([&](Operation *op) {
      if (isa<math::MathDialect>(op->getDialect())) {
        hasMath |= static_cast<bool>(op->getParentOfType<gpu::GPUModuleOp>());
        suitsTools &= suitsMathPass(op, wanted.deviceTarget);
      } else if (auto launch = dyn_cast<gpu::LaunchFuncOp>(op); launch && wanted.mustRun) {
        suitsTools &= suitsRunner(launch);
      }
    });
    return suitsTools ? std::optional(testWithStockTools(wanted, hasMath)) : std::nullopt;
  }
};

} // namespace

std::unique_ptr<Toolchain> createStockToolchain() { return std::make_unique<StockToolchain>(); }

} // namespace vksmith::toolchain
