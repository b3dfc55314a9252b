// Reads a reduced program for its suspect, its culprit and its bucket.
#pragma once

#include "fuzz/triage/Finding.h"

namespace vksmith::triage {

/// For a finding that is reduced and blamed. `cause` is the result that its key starts from.
void classify(Finding &finding, const CheckResult &cause, const Configuration &configuration);

} // namespace vksmith::triage
