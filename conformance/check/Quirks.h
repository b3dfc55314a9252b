// Known faults of drivers, and how generated cases stay clear of them.
#pragma once

#include "runtime/DeviceInfo.h"

namespace vksmith::check {

struct Quirk {
  std::string_view name;
  /// Parts of DeviceInfo::driver.
  std::string_view driver;
  std::string_view description;
  /// The file under corpus/ that shows it.
  std::string_view reproducer;
  /// As the generator's options of the same names. `avoided` is separated by commas.
  uint64_t loopBudget = 0;
  bool needsWholeSubgroupRows = false;
  std::string_view avoided = {};
  /// Advertised and requested, but not honoured, so the reference does not count on them.
  FeatureSet brokenPromises = {};
};

std::span<const Quirk> allQuirks();
std::vector<Quirk> quirksOf(const runtime::DeviceInfo &device);

} // namespace vksmith::check
