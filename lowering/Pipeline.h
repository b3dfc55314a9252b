// The pipelines: from the gpu dialect to gpu.binary, and from host code to LLVM.
#pragma once

#include "target/Matrices.h"

#include "llvm/Support/Error.h"

#include <functional>
#include <set>
#include <string>

namespace mlir {
class DialectRegistry;
class OpPassManager;
class Operation;
} // namespace mlir

namespace vksmith::lowering {

/// Steps that a pipeline can run without, as --passes and a program name them.
namespace optional_pass {
inline constexpr const char *kCanonicalize = "canonicalize";
inline constexpr const char *kRewriteInserts = "spirv-rewrite-inserts";
inline constexpr const char *kWebGpuPrepare = "spirv-webgpu-prepare";
inline constexpr const char *kSpirvOpt = "spirv-opt";
inline constexpr const char *kCanonicalizeGl = "spirv-canonicalize-gl";
inline constexpr const char *kUnrollVectors = "unroll-vectors";
inline constexpr const char *kRoundTrip = "round-trip";
inline constexpr const char *kAll[] = {kCanonicalize,   kRewriteInserts, kWebGpuPrepare, kSpirvOpt,
                                       kCanonicalizeGl, kUnrollVectors,  kRoundTrip};
/// Refuses a name that our pipeline has no pass for, since it would test nothing.
llvm::Error checkName(llvm::StringRef name);
/// An array of names on a program's module, which asks for them.
inline constexpr const char *kAttribute = "vksmith.passes";
} // namespace optional_pass

struct DeviceOptions {
  Target target;
  std::set<std::string> optionalPasses = {};
  bool allowPushConstants = true;
  /// Of those in Workarounds.h.
  std::set<std::string> workarounds = {};
  SubgroupOffers subgroups = {};
  /// To ask the device for, if it can be asked. 0 leaves the choice to each kernel.
  uint32_t subgroupSize = 0;
};

enum class HostAbi : uint8_t { Vksmith, VulkanCalls };

void registerDialects(mlir::DialectRegistry &registry);

/// Turns each gpu.launch into a gpu.launch_func. The other pipelines expect this.
void addOutlining(mlir::OpPassManager &passes);
void addDevicePipeline(mlir::OpPassManager &passes, const DeviceOptions &options);
void addHostPipeline(mlir::OpPassManager &passes, HostAbi abi);

/// Makes each pass and pipeline known by name. `findTarget` serves their `device` option, with the
/// target and the workarounds.
using FindTarget = std::function<llvm::Expected<DeviceOptions>(llvm::StringRef device)>;
void registerPasses(const FindTarget &findTarget);

/// Parses a list of feature names, as `--without` takes it.
llvm::Expected<FeatureSet> parseFeatures(llvm::ArrayRef<std::string> names);

} // namespace vksmith::lowering
