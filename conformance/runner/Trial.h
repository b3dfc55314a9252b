// One case on one subject, from its text to its line in the journal.
#pragma once

#include "conformance/runner/MonitoredWorker.h"

namespace vksmith::runner {

struct Trial {
  /// A case that is to be skipped has its result and its status at once.
  Trial(MonitoredWorker &worker, uint64_t index, Case source);

  check::Request request() const;
  /// Gives the record its status. An unexpected result in a suite must repeat, or it is a flake.
  llvm::Error judge();
  void completeRecord();
  /// Keeps what repeats the case, unless `run` has plenty of its finding already.
  void chooseDetails(const results::Run &run);

  MonitoredWorker &worker;
  Case made;
  CheckResult result = {};
  results::CaseResult record = {};
};

/// The check that shows whether a known finding is fixed.
check::Request recheckOf(const results::StoredFinding &finding, const Subject &subject);

} // namespace vksmith::runner
