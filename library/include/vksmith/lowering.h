// vksmith's lowering of the gpu dialect, for a compiler built on MLIR. See docs/install.md.
#ifndef VKSMITH_LOWERING_H
#define VKSMITH_LOWERING_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mlir {
class DialectRegistry;
class OpPassManager;
} // namespace mlir

#pragma GCC visibility push(default)

namespace vksmith {

struct LoweringOptions {
  /// An index, a part of a name, or "reference", which needs no driver. Empty for the default one.
  std::string device;
  /// Features of the device that kernels must not use, such as "int8".
  std::vector<std::string> without;
  /// Optional passes to run, such as "canonicalize".
  std::vector<std::string> passes;
  /// Host code then calls vksmith/vulkan_calls.h instead of vksmith/runtime.h.
  bool usesVulkanCalls = false;
};

/// The dialects that programs and their lowered forms are written in.
void registerDialects(mlir::DialectRegistry &registry);

/// Makes the vksmith-* passes and pipelines known by name. Further calls do nothing.
void registerPasses();

/// Adds the passes that turn a module's kernels into gpu.binary ops. Fails, and adds none, if the
/// options name an unknown device, feature or pass.
llvm::Error addDevicePipeline(mlir::OpPassManager &passes, const LoweringOptions &options = {});

/// Adds the passes that lower the rest of that module to the LLVM dialect. Give both the same
/// options.
void addHostPipeline(mlir::OpPassManager &passes, const LoweringOptions &options = {});

} // namespace vksmith

#pragma GCC visibility pop

#endif
