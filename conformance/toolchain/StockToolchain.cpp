// --pipeline=stock
#include "conformance/profile/Profile.h"
#include "conformance/toolchain/Implementations.h"
#include "conformance/toolchain/LinkedPipeline.h"
#include "conformance/toolchain/StockPipeline.h"
#include "conformance/toolchain/UpstreamTests.h"
#include "lowering/ElementTypes.h"
#include "lowering/KernelInterface.h"
#include "lowering/TargetEnv.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"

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

StandaloneTest testWithStockTools(const Reproduction &wanted, bool hasMath) {
  std::string command = "mlir-opt %s --pass-pipeline='" +
                        stockPipelineText({wanted.optionalPasses, hasMath, wanted.mustRun()}) + "'";
  if (wanted.mustRun())
    return testByRunning(command, wanted);
  return testByValidating(command + " | sed -n '/^  spirv.module/,/^  }/p'", wanted);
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
    return saysItIsLacking(error.detail);
  }

  lowering::KernelInterface interfaceOf(Operation *, TypeRange types) const override {
    return lowering::KernelInterface::upstream(types);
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
    bool hasMath = false, suitsTools = !wanted.mustRun() || suitsRunner(program);
    program.walk([&](Operation *op) {
      if (isa<math::MathDialect>(op->getDialect())) {
        hasMath |= static_cast<bool>(op->getParentOfType<gpu::GPUModuleOp>());
        suitsTools &= suitsMathPass(op, wanted.deviceTarget);
      }
    });
    return suitsTools ? std::optional(testWithStockTools(wanted, hasMath)) : std::nullopt;
  }
};

} // namespace

std::unique_ptr<Toolchain> createStockToolchain() { return std::make_unique<StockToolchain>(); }

} // namespace vksmith::toolchain
