#include "conformance/drivers/DeviceAddress.h"

namespace vksmith::drivers {

void DeviceAddress::selectDriver() const {
  if (!driverFile.empty())
    setenv("VK_DRIVER_FILES", driverFile.c_str(), 1);
}

runtime::DeviceInfo referenceDeviceInfo() {
  return {"reference", "vksmith's CPU reference", runtime::DeviceKind::Cpu, {}};
}

llvm::Expected<std::unique_ptr<runtime::Device>> openForChecks(const DeviceAddress &address) {
  if (address.isReference())
    return nullptr;
  address.selectDriver();
  // No kernel comes twice.
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
  setenv("__GL_SHADER_DISK_CACHE", "0", 0);
  auto opened = runtime::Device::open({.selector = address.selector});
  if (!opened)
    return llvm::createStringError(opened.error().message);
  return std::move(*opened);
}

} // namespace vksmith::drivers
