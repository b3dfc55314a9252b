#include "fuzz/triage/RecordedFaults.h"

#include "conformance/verdict/Signature.h"

namespace vksmith::triage {

Explanation explain(llvm::ArrayRef<drivers::KnownFault> faults,
                    llvm::function_ref<CheckResult(const drivers::Hiding &)> recheck) {
  drivers::Hiding all;
  for (const drivers::KnownFault &fault : faults)
    all += fault.hiding;
  if (all.empty())
    return {};
  CheckResult withAll = recheck(all);
  if (withAll.verdict != Verdict::Pass)
    return {"", all, signatureOf(withAll)};

  auto needed = llvm::find_if(faults, [&](const drivers::KnownFault &fault) {
    return !fault.hiding.empty() && recheck(fault.hiding).verdict == Verdict::Pass;
  });
  drivers::Hiding enough = needed == faults.end() ? drivers::Hiding() : needed->hiding;
  // A case may meet several at once, and then goes by the last of them.
  if (needed == faults.end())
    needed = llvm::find_if(faults, [&](const drivers::KnownFault &fault) {
      return !fault.hiding.empty() && recheck(enough += fault.hiding).verdict == Verdict::Pass;
    });
  // A failure that comes and goes would otherwise pass for any fault.
  if (needed == faults.end() || recheck({}).verdict != Verdict::Mismatch)
    return {};
  return {needed->name, enough, signatureOf(withAll)};
}

} // namespace vksmith::triage
