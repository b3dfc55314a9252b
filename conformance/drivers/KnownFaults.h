// Known faults of drivers, and how generated cases stay clear of them.
#pragma once

#include "runtime/DeviceInfo.h"

namespace vksmith::drivers {

struct KnownFault {
  std::string_view name;
  /// Parts of DeviceInfo::driver.
  std::string_view driver;
  std::string_view description;
  /// The file under corpus/ that shows it.
  std::string_view reproducer;
  /// As the generator's options of the same names, which keep its cases clear of the fault.
  uint64_t loopBudget = 0;
  bool needsWholeSubgroupRows = false;
  /// Ops that go wrong on constants alone, separated by spaces. Constants come about in too many
  /// ways to avoid, so a campaign recognizes these once they are reduced.
  std::string_view misfoldedOps = {};
  /// Which constants such an op needs. The zeros and ones are floats of either sign.
  enum class Needs : uint8_t { AllConstant, AZeroOperand, AZeroAndAOne };
  Needs needs = Needs::AllConstant;
};

std::vector<KnownFault> knownFaultsOf(const runtime::DeviceInfo &device);

} // namespace vksmith::drivers
