// What follows from the options and the device together.
#pragma once

#include "conformance/toolchain/Options.h"

namespace vksmith {
struct Profile;
} // namespace vksmith

namespace vksmith::toolchain {

/// Whether passes are under test and nothing asks for a lowering, so that no device is needed.
bool needsNoDevice(const Options &options);

/// What generated cases may hold.
const Profile &profileFor(const Options &options, const runtime::DeviceInfo &device);

} // namespace vksmith::toolchain
