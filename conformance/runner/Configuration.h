// What is under test, and on which device.
#pragma once

#include "conformance/toolchain/Toolchain.h"
#include "runtime/DeviceInfo.h"

namespace vksmith::runner {

struct Configuration {
  runtime::DeviceInfo device;
  toolchain::Options options;
  /// What --device was given, if anything.
  std::string selector = {};

  std::unique_ptr<toolchain::Toolchain> toolchain() const { return toolchainFor(options); }
  /// The device's, less the hidden features.
  Target target() const { return options.targetFor(device.target); }
  /// The flags that give `vksmith check` the same options, each after a space.
  std::string flags() const { return flagsOf(options); }
  /// With the device too, if one was chosen.
  std::string flagsAndDevice() const;
};

} // namespace vksmith::runner
