// Runs a report's RUN line as lit would.
#pragma once

#include "conformance/toolchain/Toolchain.h"

namespace vksmith::triage {

/// Whether it passes. Empty if MLIR's tools are not installed.
std::optional<bool> tryRunLine(const toolchain::StandaloneTest &test, llvm::StringRef program);

} // namespace vksmith::triage
