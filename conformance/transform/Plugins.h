// --load-pass-plugin and --load-dialect-plugin.
#pragma once

#include "conformance/toolchain/Options.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace vksmith::transform {

/// A plugin registers its passes once in a process, however often this is called.
llvm::Error loadPlugins(const toolchain::Options &options, mlir::MLIRContext &context);

/// For mlir-opt, each after a space.
std::string pluginFlagsOf(const toolchain::Options &options);

} // namespace vksmith::transform
