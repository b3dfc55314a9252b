// The toolchains that there are. Only Toolchain.cpp chooses among them.
#pragma once

#include "conformance/toolchain/Toolchain.h"

namespace vksmith::toolchain {

inline constexpr llvm::StringLiteral kOwnPipeline = "vksmith", kStockPipeline = "stock";

std::unique_ptr<Toolchain> createOwnToolchain();
std::unique_ptr<Toolchain> createStockToolchain();
std::unique_ptr<Toolchain> createOutsideCompiler(std::string command);

} // namespace vksmith::toolchain
