// Writes a launch as an AmberScript (github.com/google/amber), which runs without MLIR or vksmith.
#pragma once

#include "runtime/Device.h"

namespace vksmith::reproducer {

/// What a binding must hold after the launch.
struct Expectation {
  uint32_t binding = 0;
  size_t byteOffset = 0;
  std::vector<std::byte> bytes;
  uint32_t set = 0;
};

/// The launch's buffers must be host memory, as it was before the launch. The script asks of
/// subgroups what the runtime asks on `device`.
runtime::Result<std::string> writeAmberScript(const runtime::Launch &launch,
                                              std::span<const Expectation> expectations,
                                              const Target &device = {});

} // namespace vksmith::reproducer
