// What drivers print when their own validators reject the code that they have made.
#pragma once

#include "conformance/verdict/CheckResult.h"

namespace vksmith::drivers {

/// The first one in what a process has printed, as a failure of the driver.
std::optional<CheckResult> complaintIn(llvm::StringRef output);

} // namespace vksmith::drivers
