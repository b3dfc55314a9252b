// Writes a launch as an AmberScript (github.com/google/amber), which runs without MLIR or vksmith.
#pragma once

#include "conformance/reproducer/Launch.h"

namespace vksmith::reproducer {

/// The script asks of subgroups what the runtime asks on `device`.
runtime::Result<std::string> writeAmberScript(const runtime::Launch &launch,
                                              std::span<const Expectation> expectations,
                                              const Target &device = {});
/// Those that `amber` needs for a script of this module.
std::string amberFlagsFor(std::span<const uint32_t> spirv);

} // namespace vksmith::reproducer
