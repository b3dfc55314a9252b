// A run's findings: which failures are worth reducing, and what of them is on the disk.
#pragma once

#include "conformance/runner/FailureHandler.h"
#include "fuzz/triage/Buckets.h"

namespace vksmith::triage {

class FindingStore : public runner::FailureHandler {
public:
  explicit FindingStore(const runner::Plan &plan);

  void begin(results::Folder &resultFolder) override;
  llvm::Expected<std::vector<std::string>> takeUp(const runner::Workplace &workplace,
                                                  std::unique_lock<std::mutex> &lock) override;
  std::set<std::string> shapesToAvoid(uint64_t index, size_t subject) const override;
  llvm::Expected<runner::Filing> file(const runner::FailedCase &failed,
                                      std::unique_lock<std::mutex> &lock) override;

private:
  const results::RunInfo &infoOf(size_t subject) const;
  /// Whether the subject can be expected to have the bucket's fault.
  bool applies(const Finding &bucket, size_t subject) const;
  /// Whether the finding needs a folder and a report of its own.
  bool isNews(const Finding &finding, size_t subject) const;

  /// A known crash whose key has no frames gets the one that its reduced program gives today.
  llvm::Error rekeyKnownCrash(const runner::FailedCase &failed);
  /// The finding that a failure counts under with no reduction, if any.
  llvm::Expected<runner::Filing> attribute(const runner::FailedCase &failed);
  /// Reduces, and confirms if that is needed.
  llvm::Expected<Finding> investigate(const runner::FailedCase &failed,
                                      const Configuration &configuration,
                                      std::unique_lock<std::mutex> &lock);
  /// Adds the places of the plan's other devices on which the reduced program fails alike.
  void tryOtherSubjects(Finding &finding, size_t subject) const;
  /// Counts a reduced failure, and writes it if it is the first of its bucket.
  llvm::Expected<runner::Filing> add(Finding finding, const runner::FailedCase &failed);
  llvm::Expected<runner::Filing> countUnder(const Finding &bucket, size_t subject);
  llvm::Error write(const Finding &finding, size_t subject, bool isKnown);
  /// Returns no finding if the reduction is still unfinished.
  llvm::Expected<runner::Filing> finish(const results::StoredFinding &unfinished,
                                        const runner::Workplace &workplace,
                                        std::unique_lock<std::mutex> &lock);

  const runner::Plan &plan;
  results::Folder *folder = nullptr;
  Buckets buckets;
  std::map<std::string, std::string> nameByKin;
  /// The findings that were unfinished when the run was resumed, and have not been taken up yet.
  std::set<std::string> toTakeUp;
  uint64_t reductions = 0;
  bool hasRekeyed = false;
};

} // namespace vksmith::triage
