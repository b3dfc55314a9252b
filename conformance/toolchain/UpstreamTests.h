// RUN lines that end in upstream's own tools, with the substitutions of upstream's lit tests.
#pragma once

#include "conformance/toolchain/Toolchain.h"

namespace vksmith::toolchain {

/// Whether mlir-runner can launch the program's kernels.
bool suitsRunner(mlir::ModuleOp program);

/// `command` writes the program in the LLVM dialect.
StandaloneTest testByRunning(const std::string &command, const Reproduction &wanted);
/// `command` writes one spirv.module.
StandaloneTest testByValidating(const std::string &command, const Reproduction &wanted);
/// `command` fails.
StandaloneTest testByExiting(const std::string &command);

} // namespace vksmith::toolchain
