// --pipeline=vksmith
#include "conformance/profile/Profile.h"
#include "conformance/toolchain/Implementations.h"
#include "conformance/toolchain/LinkedPipeline.h"
#include "lowering/KernelInterface.h"

#include "mlir/Pass/PassManager.h"

namespace vksmith::toolchain {
namespace {

using namespace mlir;

class OwnToolchain : public LinkedPipeline {
  std::string name() const override { return kOwnPipeline.str(); }
  std::string title() const override { return "vksmith's own pipeline"; }
  Traits traits() const override { return {.isTrusted = true, .takesForms = true}; }
  const Profile &profile() const override { return fullProfile(); }
  StringRef secondOpinion() const override { return kStockPipeline; }

  llvm::Error checkOptionalPass(StringRef pass) const override {
    return lowering::optional_pass::checkName(pass);
  }

  void addPasses(PassManager &passes, const lowering::DeviceOptions &options) const override {
    passes.enableVerifier(false);
    lowering::addDevicePipeline(passes, options);
  }

  bool isRefusal(ModuleOp, const Failure &) const override { return false; }

  lowering::KernelInterface interfaceOf(Operation *binary, TypeRange types) const override {
    return lowering::KernelInterface::readFrom(binary, types);
  }

  reference::Promises promises(const Target &target, FeatureSet declared) const override {
    reference::Promises promises = Toolchain::promises(target, declared);
    promises.keepsFloatMeaning = true;
    // Emulated, a narrow float is computed in f32 and rounded in integer arithmetic. An f64 that
    // cannot be taken apart as an i64 rounds twice on its way.
    reference::Promises::Floats emulated = promises.floatsOf(ElementType::F32);
    bool roundsOnce = target.has(Feature::Int64) || !target.has(Feature::Float64);
    emulated.roundsToNearest &= roundsOnce;
    // Its denormals are normal numbers in f32.
    emulated.preservesDenormals = roundsOnce;
    kFloatTypes.forEach([&](ElementType type) {
      if (widthOf(type) >= widthOf(ElementType::F32))
        return;
      // Most ops on a native one are computed in f32 too.
      promises.floatsOf(type).preservesSpecials &= target.has(Feature::PreserveSpecials32);
      if (isEmulated(type, target))
        promises.floatsOf(type) = emulated;
    });
    return promises;
  }
};

} // namespace

std::unique_ptr<Toolchain> createOwnToolchain() { return std::make_unique<OwnToolchain>(); }

} // namespace vksmith::toolchain
