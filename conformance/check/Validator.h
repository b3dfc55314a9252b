// No module reaches a driver without passing here.
#pragma once

#include "conformance/check/Verdict.h"
#include "target/Target.h"

#include <span>

namespace vksmith::check {

/// Validates for the target's Vulkan version: in process, then with `validatorPath` if given.
llvm::Error validate(std::span<const uint32_t> spirv, const Target &target,
                     llvm::StringRef validatorPath);

/// Of vksmith, and of the MLIR and SPIRV-Tools linked in.
std::string describeVersions();

} // namespace vksmith::check
