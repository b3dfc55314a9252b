// One thread's worker on one device, which tells a case that upset the device from a dead device.
#pragma once

#include "fuzz/campaign/Plan.h"

namespace vksmith::campaign {

class Station {
public:
  Station(const std::string &executable, const Subject &subject);

  /// Fails if the device is dead beforehand.
  llvm::Expected<check::CheckResult> check(llvm::StringRef name, llvm::StringRef text,
                                           const check::CheckOptions &options);
  /// At first, and after the driver has failed, a trivial kernel must run. It has a few seconds in
  /// which to do so, since a reset takes time.
  llvm::Error requireLiveDevice();
  /// For when the worker has been used directly.
  void doubtDevice() { isInDoubt = true; }

  check::Worker worker;
  const Subject &subject;

private:
  /// Says what went wrong, or nothing.
  std::string probe();

  bool isInDoubt = true;
};

} // namespace vksmith::campaign
