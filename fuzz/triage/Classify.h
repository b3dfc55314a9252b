// Reads a reduced program for its suspect, its culprit and its bucket.
#pragma once

#include "conformance/check/Request.h"
#include "fuzz/triage/Finding.h"

namespace vksmith::triage {

using Checking = llvm::function_ref<CheckResult(const std::string &text, check::Route route)>;

/// For a finding that is reduced and blamed. `cause` is the result that its key starts from.
void classify(Finding &finding, const CheckResult &cause, const Configuration &configuration,
              Checking check);

} // namespace vksmith::triage
