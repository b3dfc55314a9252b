// The RUN line of a pass's finding, which needs only MLIR's own tools.
#pragma once

#include "fuzz/triage/Finding.h"

namespace vksmith::triage {

/// What checking a program gives, if it fails as the finding does.
using Retry = llvm::function_ref<std::optional<CheckResult>(const std::string &program)>;

/// It may put the reduced program in another form that fails alike. Where the tools are installed,
/// it runs the line, and adds the outcome to the grounds.
void addStandaloneTest(Finding &finding, Retry retry);

} // namespace vksmith::triage
