// Which MLIR a user's command runs.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace vksmith::toolchain {

/// "19.1.7", or nothing. It asks a program of the command for its --version, once.
std::string versionOfTool(llvm::StringRef command);
/// "MLIR 19.1.7", or that it is unknown.
std::string describeVersionOfTool(llvm::StringRef command);

} // namespace vksmith::toolchain
