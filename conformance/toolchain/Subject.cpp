#include "conformance/toolchain/Subject.h"

#include "conformance/drivers/DeviceAddress.h"
#include "conformance/profile/Profile.h"
#include "conformance/toolchain/ToolVersion.h"
#include "conformance/toolchain/Toolchain.h"

namespace vksmith::toolchain {

bool needsNoDevice(const Options &options) {
  if (!options.spirvTool.empty())
    return !options.compilesOnly;
  return options.transforms() && options.optionalPasses.empty() && options.spirvForms.empty() &&
         !options.compilesOnly && toolchainFor(options)->name() == Options().pipeline;
}

std::string subjectNameOf(const Options &options) {
  return options.label.empty() ? toolchainFor(options)->name() : options.label;
}

std::string versionsOf(const Options &options) {
  if (!options.spirvTool.empty())
    return toolchainFor(options)->version() + "; the tool is " +
           describeVersionOfTool(options.spirvTool);
  return options.transformCommand.empty()
             ? toolchainFor(options)->version()
             : describeVersions(describeVersionOfTool(options.transformCommand));
}

const Profile &profileFor(const Options &options, const runtime::DeviceInfo &device) {
  if (needsNoDevice(options) && options.spirvTool.empty() &&
      device.name == drivers::referenceDeviceInfo().name)
    return rewritingProfile();
  return toolchainFor(options)->profile();
}

} // namespace vksmith::toolchain
