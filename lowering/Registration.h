// The pipelines' options, as users write them.
#pragma once

#include "lowering/Pipeline.h"

namespace vksmith::lowering {

/// Fails on an unknown device, feature or optional pass.
llvm::Expected<DeviceOptions> resolveOptions(const FindTarget &findTarget, llvm::StringRef device,
                                             llvm::ArrayRef<std::string> without,
                                             llvm::ArrayRef<std::string> passes, HostAbi hostAbi);

} // namespace vksmith::lowering
