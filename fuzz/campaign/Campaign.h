// Generates and checks cases on several workers, and keeps a result folder up to date.
#pragma once

#include "conformance/check/Catalog.h"
#include "conformance/report/Summary.h"
#include "fuzz/campaign/Cases.h"
#include "fuzz/campaign/Finding.h"

namespace vksmith::campaign {

struct Plan {
  std::string executable;
  check::DeviceAddress address;
  /// Further devices, whose opinion counts in blame.
  std::vector<check::CatalogEntry> otherDevices;
  Setting setting;
  CaseSource source;
  /// Over all shards. The campaign ends at whichever limit comes first.
  std::optional<uint64_t> cases;
  std::optional<double> seconds;
  unsigned jobs = 1;
  uint64_t shard = 1, shardCount = 1;
  std::string folder;
  std::vector<Finding> known;
};

struct Listener {
  /// Called several times a second. Returns false to end the campaign early.
  std::function<bool(const report::Summary &, double seconds)> onTick;
  std::function<void(const Finding &)> onFinding;
};

struct Results {
  report::Summary summary;
  Coverage coverage;
  double seconds = 0;

  /// Cases that were unsupported or undefined, by the gist of the reason, with the first of each.
  struct Skipped {
    check::Verdict verdict;
    std::string message;
    uint64_t index, count = 0;
  };
  std::map<std::string, Skipped> skipped;
  void noteSkipped(const check::CheckResult &result, uint64_t index);
};

/// Refuses a folder that holds anything. What was found before an error is on the disk.
llvm::Expected<Results> runCampaign(const Plan &plan, const Listener &listener);

} // namespace vksmith::campaign
