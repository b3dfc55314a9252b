// From what the reference found to a verdict.
#pragma once

#include "conformance/reference/Reference.h"
#include "conformance/toolchain/Options.h"
#include "conformance/verdict/Progress.h"

namespace vksmith::check {

/// For a reference that its Device did not stop. `wasExecuted` says whether it had one.
CheckResult judge(const reference::Outcome &outcome, bool wasExecuted);

/// For all blocks, with no device.
reference::Options referenceOptionsFor(const toolchain::Options &options, Progress &progress,
                                       std::vector<ExportedBuffer> &exports);

} // namespace vksmith::check
