// What the end of somebody else's tool says.
#pragma once

#include "conformance/verdict/CheckResult.h"
#include "support/Command.h"

namespace vksmith::toolchain {

/// Concludes a refusal, a crash, or bad input if it could not start. `tool` is for messages.
llvm::Error judgeExit(const CommandOutcome &outcome, llvm::StringRef tool, Stage stage);

} // namespace vksmith::toolchain
