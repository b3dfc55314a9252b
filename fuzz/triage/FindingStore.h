// A run's findings: which failures are worth reducing, and what of them is on the disk.
#pragma once

#include "conformance/runner/FailureHandler.h"
#include "fuzz/triage/Buckets.h"

namespace vksmith::triage {

class FindingStore : public runner::FailureHandler {
public:
  explicit FindingStore(const runner::Plan &plan);

  void begin(results::Folder &resultFolder) override;
  std::set<std::string> shapesToAvoid(uint64_t index) const override;
  llvm::Expected<runner::Filing> file(const runner::FailedCase &failed,
                                      std::unique_lock<std::mutex> &lock) override;

private:
  /// A known crash whose key has no frames gets the one that its reduced program gives today.
  llvm::Error rekeyKnownCrash(const runner::FailedCase &failed);
  /// The name of the finding that a failure counts under with no reduction, or nothing.
  llvm::Expected<std::string> attribute(const runner::FailedCase &failed);
  /// Counts a reduced failure, and writes it if it is the first of its bucket.
  llvm::Expected<runner::Filing> add(Finding finding, const runner::FailedCase &failed);
  llvm::Error keepOnDisk(const Finding &bucket);

  const runner::Plan &plan;
  results::Folder *folder = nullptr;
  Buckets buckets;
  std::map<std::string, std::string> nameByKin;
  uint64_t reductions = 0;
  bool hasRekeyed = false;
};

} // namespace vksmith::triage
