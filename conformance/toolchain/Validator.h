// No module reaches a driver without passing here.
#pragma once

#include "conformance/verdict/CheckResult.h"
#include "target/Target.h"

#include <span>

namespace vksmith::toolchain {

/// Validates for the target's Vulkan version: in process, then with `validatorPath` if given.
llvm::Error validate(std::span<const uint32_t> spirv, const Target &target,
                     llvm::StringRef validatorPath);

} // namespace vksmith::toolchain
