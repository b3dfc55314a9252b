// The files of kernels/, which are built into the program.
#pragma once

#include "runtime/DeviceInfo.h"

#include <string>
#include <vector>

namespace vksmith::speed {

using Spirv = std::vector<uint32_t>;

/// NAME.comp, through glslang. Empty if the build's glslang is too old for it.
const Spirv &glslKernel(const std::string &name);
/// NAME.mlir.
const std::string &programText(const std::string &name);
/// The program's one kernel, through vksmith's pipeline. Like GLSL's, it is called "main".
Spirv loweredKernel(const std::string &text, const runtime::DeviceInfo &device);

} // namespace vksmith::speed
