// Writes a launch as a C program that needs only the Vulkan loader.
#pragma once

#include "conformance/reproducer/Launch.h"

namespace vksmith::reproducer {

/// The program exits with 1 where an expectation fails, and with 2 if Vulkan does. Unless it
/// `runs`, it ends once the pipeline is built.
runtime::Result<std::string> writeCProgram(const runtime::Launch &launch,
                                           std::span<const Expectation> expectations,
                                           const runtime::DeviceInfo &device, bool runs = true);

} // namespace vksmith::reproducer
