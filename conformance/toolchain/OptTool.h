// The programs like mlir-opt in a user's shell command, and what their flags make them tell.
#pragma once

#include "conformance/verdict/Evidence.h"

#include "llvm/ADT/StringRef.h"

namespace vksmith::toolchain {

/// The words that are named like an opt tool, as the shell would get them.
std::vector<llvm::StringRef> optToolsIn(llvm::StringRef command);

/// With `flags` after each opt tool, or at the end if it has none.
std::string withOptFlags(llvm::StringRef command, llvm::StringRef flags);

/// With these an opt tool writes each pass's input to standard error.
inline constexpr const char *kPassInputFlags =
    "--mlir-disable-threading --mlir-print-ir-before-all --mlir-print-ir-module-scope "
    "--mlir-print-op-generic";
std::vector<PassInput> passInputsIn(llvm::StringRef errors);

/// For lit: it reads `%s`, writes standard output, and calls any build of mlir-opt by that name.
std::string asRunLine(llvm::StringRef command);

} // namespace vksmith::toolchain
