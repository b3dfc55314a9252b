// A campaign's findings: which failures are worth reducing, and what of them is on the disk.
#pragma once

#include "conformance/report/Folder.h"
#include "fuzz/campaign/Buckets.h"
#include "fuzz/campaign/Plan.h"

namespace vksmith::campaign {

/// Its user must hold a lock.
class Ledger {
public:
  /// Starts with the known findings, and those that the folder has from an earlier sitting.
  Ledger(const Plan &plan, report::Folder &folder);

  /// The name of the finding that a failure counts under with no reduction, or nothing.
  llvm::Expected<std::string> attribute(const Case &made, const check::CheckResult &failure,
                                        const Subject &subject);
  /// Uses up one of the plan's reductions, if any is left.
  bool takeReduction() { return reductions++ < plan.maxReductions; }

  bool has(const Finding &finding) const { return buckets.has(finding.key); }
  /// Counts a reduced failure, and writes it if it is the first of its bucket. Returns the bucket's
  /// name, and whether it is news.
  llvm::Expected<std::pair<std::string, bool>> file(Finding finding, const Case &made,
                                                    const check::CheckResult &failure,
                                                    const Subject &subject);

  bool isKnown(const std::string &name) const;
  std::set<std::string> triggers(bool onlyKnown) const { return buckets.triggers(onlyKnown); }

private:
  llvm::Error keepOnDisk(const Finding &bucket);

  const Plan &plan;
  report::Folder &folder;
  Buckets buckets;
  std::map<std::string, std::string> nameByKin;
  uint64_t reductions;
};

} // namespace vksmith::campaign
