// The files of kernels/, which are built into the program.
#pragma once

#include "target/Target.h"

#include <string>
#include <vector>

namespace vksmith::speed {

using Spirv = std::vector<uint32_t>;

/// NAME.comp, through glslang.
const Spirv &glslKernel(const std::string &name);
/// NAME.mlir.
const std::string &programText(const std::string &name);
/// The one kernel of NAME.mlir, through vksmith's pipeline. Like GLSL's, it is called "main".
Spirv loweredKernel(const std::string &name, const Target &target);

} // namespace vksmith::speed
