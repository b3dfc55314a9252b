// No module reaches a driver without passing here.
#pragma once

#include "conformance/toolchain/Toolchain.h"

#include <span>

namespace vksmith::toolchain {

/// For the target's Vulkan version, with the validator that is linked in.
llvm::Error validate(std::span<const uint32_t> spirv, const Target &target);
/// The same, and then with the one that the options name, if any.
llvm::Error validate(std::span<const uint32_t> spirv, const Compilation &compilation);

} // namespace vksmith::toolchain
