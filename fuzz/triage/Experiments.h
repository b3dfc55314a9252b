// Changes a reduced program, or how it is judged, to learn what its failure turns on.
#pragma once

#include "fuzz/triage/Classify.h"
#include "fuzz/triage/Suspect.h"

namespace vksmith::triage {

/// For a failure of the compiler's. `cause` is as `classify` has it.
Experiments bypassEachOp(mlir::ModuleOp program, const Finding &finding, const CheckResult &cause,
                         Checking check);

/// For a wrong result of the compiler's.
std::optional<Convention> findConvention(mlir::ModuleOp program, const Finding &finding,
                                         const Suspect &suspect, Checking check);

} // namespace vksmith::triage
