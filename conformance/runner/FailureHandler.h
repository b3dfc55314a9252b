// What a run does about its failures. The loop knows nothing of reduction, blame or buckets.
#pragma once

#include "conformance/results/Folder.h"
#include "conformance/runner/MonitoredWorker.h"

#include <mutex>

namespace vksmith::runner {

/// How long a run may go on after its time, to finish a case or to write up a finding.
inline constexpr double kGraceSeconds = 4;

/// What a handler may use for its work.
struct Workplace {
  /// It is free until the handler returns.
  MonitoredWorker &worker;
  /// Which of the plan's subjects that is for.
  size_t subject;
  /// From the start of the run.
  double seconds;
  /// Once true, the user or an error has ended the run.
  std::function<bool()> isStopping;
};

struct FailedCase : Workplace {
  uint64_t index;
  const Case &source;
  const CheckResult &result;
};

struct Filing {
  /// One of the folder's findings, or empty if it has none.
  std::string finding = {};
  /// The finding is known on this device.
  bool isExpected = false;
  /// This failure is its first, and it was not known.
  bool isNew = false;
};

/// Each call holds the lock that guards the result folder. One that is given the lock may let go
/// of it for slow work.
class FailureHandler {
public:
  virtual ~FailureHandler() = default;

  /// Before any case. The folder may have findings of the run that is being resumed.
  virtual void begin(results::Folder &folder) = 0;
  /// Goes on with what the subject left unfinished before the run was resumed. Returns the names of
  /// the new findings.
  virtual llvm::Expected<std::vector<std::string>> takeUp(const Workplace &workplace,
                                                          std::unique_lock<std::mutex> &lock) = 0;
  /// What the subject's case of this index should stay clear of.
  virtual std::set<std::string> shapesToAvoid(uint64_t index, size_t subject) const = 0;
  virtual llvm::Expected<Filing> file(const FailedCase &failed,
                                      std::unique_lock<std::mutex> &lock) = 0;
};

} // namespace vksmith::runner
