// Whether a finding is one of the driver's recorded faults.
#pragma once

#include "conformance/drivers/KnownFaults.h"
#include "fuzz/triage/Finding.h"

namespace vksmith::triage {

/// `program` is the finding's reduced one.
bool explains(const drivers::KnownFault &fault, const Finding &finding, mlir::ModuleOp program);

} // namespace vksmith::triage
