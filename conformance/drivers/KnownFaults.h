// Recorded faults of drivers: how to stay clear of each, and how to recognize it. See
// docs/faults.md.
#pragma once

#include "conformance/drivers/Hiding.h"
#include "runtime/DeviceInfo.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VersionTuple.h"

namespace vksmith::drivers {

struct KnownFault {
  std::string name;
  /// A part of DeviceInfo::driver, and bounds on the first number after it. Either may be empty.
  std::string driver;
  llvm::VersionTuple since, before;
  std::string description;
  /// A program that shows it. It may be empty.
  std::string reproducer;

  /// As the generator's options of the same names, which keep its cases clear of the fault.
  uint64_t loopBudget = 0;
  bool needsWholeSubgroupRows = false;
  /// Forms of SPIR-V that generated cases do not draw.
  std::set<std::string> avoidedForms;
  /// One of lowering::workaround::kAll, or empty.
  std::string loweringWorkaround;
  /// A wrong result is this fault's if it comes right under this.
  Hiding hiding;

  bool afflicts(const runtime::DeviceInfo &device) const;
};

llvm::Expected<std::vector<KnownFault>> parseKnownFaults(llvm::StringRef json);
llvm::Expected<std::vector<KnownFault>> readKnownFaults(const std::string &path);

/// Those of corpus/known-faults.json, which is built in.
const std::vector<KnownFault> &recordedFaults();

std::vector<KnownFault> knownFaultsOf(const runtime::DeviceInfo &device,
                                      llvm::ArrayRef<KnownFault> all = recordedFaults());
std::set<std::string> loweringWorkaroundsFor(llvm::ArrayRef<KnownFault> faults);

} // namespace vksmith::drivers
