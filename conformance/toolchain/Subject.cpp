#include "conformance/toolchain/Subject.h"

#include "conformance/drivers/DeviceAddress.h"
#include "conformance/profile/Profile.h"
#include "conformance/toolchain/ToolVersion.h"
#include "conformance/toolchain/Toolchain.h"

namespace vksmith::toolchain {

bool needsNoDevice(const Options &options) {
  return options.transforms() && options.optionalPasses.empty() &&
         toolchainFor(options)->name() == Options().pipeline;
}

std::string subjectNameOf(const Options &options) {
  return options.label.empty() ? toolchainFor(options)->name() : options.label;
}

std::string versionsOf(const Options &options) {
  return options.transformCommand.empty()
             ? toolchainFor(options)->version()
             : describeVersions(describeVersionOfTool(options.transformCommand));
}

const Profile &profileFor(const Options &options, const runtime::DeviceInfo &device) {
  if (needsNoDevice(options) && device.name == drivers::referenceDeviceInfo().name)
    return rewritingProfile();
  return toolchainFor(options)->profile();
}

} // namespace vksmith::toolchain
