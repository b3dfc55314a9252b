// What follows from the options and the device together.
#pragma once

#include "conformance/toolchain/Options.h"

namespace vksmith {
struct Profile;
} // namespace vksmith

namespace vksmith::toolchain {

/// Whether a tool is under test, or passes with nothing that asks for a lowering.
bool needsNoDevice(const Options &options);

/// Results of one name are compared with each other.
std::string subjectNameOf(const Options &options);

/// Those of vksmith, of the MLIR under test and of the validator.
std::string versionsOf(const Options &options);

/// What generated cases may hold.
const Profile &profileFor(const Options &options, const runtime::DeviceInfo &device);

} // namespace vksmith::toolchain
