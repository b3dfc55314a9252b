// One thread's worker on one device, which tells a case that upset the device from a dead device.
#pragma once

#include "conformance/runner/Plan.h"

namespace vksmith::runner {

class MonitoredWorker {
public:
  MonitoredWorker(const std::string &executable, const Subject &subject);

  /// Fails if the device is dead beforehand.
  llvm::Expected<CheckResult> check(const check::Request &request);
  /// At first, and after the driver has failed, a trivial kernel must run. It has a few seconds in
  /// which to do so, since a reset takes time.
  llvm::Error requireLiveDevice();
  /// For when the worker has been used directly.
  void doubtDevice() { isInDoubt = true; }

  process::Worker worker;
  const Subject &subject;

private:
  /// Says what went wrong, or nothing.
  std::string probe();

  bool isInDoubt = true;
};

} // namespace vksmith::runner
