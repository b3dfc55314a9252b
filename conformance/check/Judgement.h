// From what the reference found to a verdict.
#pragma once

#include "conformance/reference/Reference.h"
#include "conformance/verdict/CheckResult.h"

namespace vksmith::check {

/// For a reference that its Device did not stop. `wasExecuted` says whether it had one.
CheckResult judge(const reference::Outcome &outcome, bool wasExecuted);

} // namespace vksmith::check
