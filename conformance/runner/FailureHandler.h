// What a run does about its failures. The loop knows nothing of reduction, blame or buckets.
#pragma once

#include "conformance/results/Folder.h"
#include "conformance/runner/MonitoredWorker.h"

#include <mutex>

namespace vksmith::runner {

struct FailedCase {
  const Case &source;
  const CheckResult &result;
  /// The one that met it, which is free until it is filed.
  MonitoredWorker &worker;
  /// From the start of the run.
  double seconds;
  /// Once true, the run wants to end.
  std::function<bool()> shouldStop;
};

struct Filing {
  /// One of the folder's findings, or empty if it has none.
  std::string finding = {};
  /// This failure is its first, and it was not known.
  bool isNew = false;
};

/// Each call holds the lock that guards the result folder.
class FailureHandler {
public:
  virtual ~FailureHandler() = default;

  /// Before any case. The folder may have findings of the run that is being resumed.
  virtual void begin(results::Folder &folder) = 0;
  /// What the case of this index should stay clear of.
  virtual std::set<std::string> shapesToAvoid(uint64_t index) const = 0;
  /// It may let go of `lock` for slow work.
  virtual llvm::Expected<Filing> file(const FailedCase &failed,
                                      std::unique_lock<std::mutex> &lock) = 0;
};

} // namespace vksmith::runner
