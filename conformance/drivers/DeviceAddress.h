// How a process reaches one device.
#pragma once

#include "runtime/Device.h"

#include "llvm/Support/Error.h"

namespace vksmith::drivers {

struct DeviceAddress {
  /// Replaces VK_DRIVER_FILES unless empty.
  std::string driverFile;
  /// As for runtime::selectDevice, or "reference".
  std::string selector;

  bool isReference() const { return selector == "reference"; }
  /// Points this process's Vulkan loader at the driver, with the variables that its manifest lists
  /// under "vksmith_environment".
  void selectDriver() const;

  bool operator==(const DeviceAddress &) const = default;
  friend auto fieldsOf(DeviceAddress &a) { return std::tie(a.driverFile, a.selector); }
};

/// What `--device=reference` stands for.
runtime::DeviceInfo referenceDeviceInfo();

/// Null for the reference. It sets this process's environment, so it serves one driver only.
llvm::Expected<std::unique_ptr<runtime::Device>> openForChecks(const DeviceAddress &address);

} // namespace vksmith::drivers
