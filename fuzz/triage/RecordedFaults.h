// Whether a recorded fault of the driver is what made a result wrong.
#pragma once

#include "conformance/drivers/KnownFaults.h"
#include "conformance/verdict/CheckResult.h"

namespace vksmith::triage {

struct Explanation {
  /// The recorded fault's name. Empty if the failure is a new one.
  std::string fault = {};
  /// A reduction must keep what the program gives under this. It then cannot drift from a new fault
  /// to a recorded one, where the reducer's own zeros would lead it, nor the other way.
  drivers::Hiding hiding = {};
  std::string signature = {};
};

/// For a program whose result the driver gets wrong. `recheck` runs it again.
Explanation explain(llvm::ArrayRef<drivers::KnownFault> faults,
                    llvm::function_ref<CheckResult(const drivers::Hiding &)> recheck);

} // namespace vksmith::triage
