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
  std::vector<drivers::KnownFault> knownFaults() const { return options.knownFaultsOf(device); }
  bool compilesAs(const Configuration &other) const {
    return target() == other.target() &&
           loweringWorkaroundsFor(knownFaults()) == loweringWorkaroundsFor(other.knownFaults());
  }
  /// The flags that give `vksmith check` the same options, each after a space.
  std::string flags() const { return flagsOf(options); }
  /// With the device too, if one was chosen.
  std::string flagsAndDevice() const;
  /// With the device in any case.
  std::string flagsNamingDevice() const;
};

} // namespace vksmith::runner
