// Which MLIR a user's command runs.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace vksmith::toolchain {

/// "MLIR 19.1.7", or that it is unknown. It asks a program of the command for its --version, once.
std::string describeVersionOfTool(llvm::StringRef command);

} // namespace vksmith::toolchain
