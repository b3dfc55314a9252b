// The worker's side.
#pragma once

#include "conformance/executor/Executor.h"

namespace vksmith::process {

/// Returns the worker's exit status once the supervisor has gone.
int serveAsWorker(const executor::LaunchHook &launch = {});

} // namespace vksmith::process
