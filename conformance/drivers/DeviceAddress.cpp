#include "conformance/drivers/DeviceAddress.h"

#include "support/Json.h"

#include "llvm/Support/MemoryBuffer.h"

namespace vksmith::drivers {

void DeviceAddress::selectDriver() const {
  if (driverFile.empty())
    return;
  setenv("VK_DRIVER_FILES", driverFile.c_str(), 1);
  // The loader reports a manifest that cannot be read.
  auto text = llvm::MemoryBuffer::getFile(driverFile);
  std::optional<llvm::json::Value> manifest =
      text ? llvm::expectedToOptional(parseJson((*text)->getBuffer())) : std::nullopt;
  std::map<std::string, std::string> variables;
  if (llvm::json::Path::Root root; manifest && manifest->getAsObject())
    llvm::json::ObjectMapper(*manifest, root).mapOptional("vksmith_environment", variables);
  for (const auto &[name, value] : variables)
    setenv(name.c_str(), value.c_str(), 1);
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
  // RADV then checks its own work.
  setenv("ACO_DEBUG", "validateir,validatera", 0);
  auto opened = runtime::Device::open({.selector = address.selector});
  if (!opened)
    return llvm::createStringError(opened.error().message);
  return std::move(*opened);
}

} // namespace vksmith::drivers
