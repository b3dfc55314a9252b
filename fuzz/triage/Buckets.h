// The findings so far, and what they say about where a campaign's time should go.
#pragma once

#include "fuzz/triage/Finding.h"

namespace vksmith::triage {

/// One case in this many is not steered away from the findings, since one op can have two faults.
inline constexpr uint64_t kUnsteeredOneIn = 16;

/// The findings of a folder that --known names.
llvm::Expected<std::map<std::string, results::StoredFinding>> readKnown(const std::string &folder);

/// As much of a stored finding as it takes to know its failures again.
Finding bucketOf(const results::StoredFinding &stored, uint64_t count);

class Buckets {
public:
  explicit Buckets(const std::vector<Finding> &known);

  /// Whether a bucket says anything of what is under test. Null stands for every bucket.
  using Filter = llvm::function_ref<bool(const Finding &)>;

  /// The bucket that a failure can be counted under without reducing it, if any. Now and then one
  /// is reduced all the same, since it may show a new trigger, or another fault behind the first.
  Finding *attribute(const CheckResult &failure, Filter applies = nullptr);
  /// The commonest bucket whose signature the failure has, or whose trigger it ran.
  Finding *likeliestFor(const CheckResult &failure, Filter applies = nullptr);

  /// For a flaky finding of a pass: a bucket in which that pass steadily damages memory or the IR.
  Finding *steadyCauseOf(const Finding &flaky);

  /// Counts a reduced failure. Returns its bucket, and whether that is new.
  std::pair<Finding *, bool> add(Finding finding);

  /// Takes up a bucket from before the run was resumed.
  void restore(const Finding &finding) { byKey.insert_or_assign(finding.key, finding); }
  void forget(const std::string &key) { byKey.erase(key); }
  /// Sets it aside on every device, as if an earlier run had found it.
  void markKnown(const std::string &key) { knownOn[key].clear(); }
  /// Files the failures of `key` in the known bucket that an earlier release gave another key.
  void rekey(const std::string &earlier, const std::string &key);
  /// The same, if a known finding of release 0.1 has this one's former key.
  void recognize(const Finding &finding);
  bool has(const std::string &key) const { return byKey.contains(key); }
  bool wasKnown(const Finding &finding) const { return knownOn.contains(finding.key); }
  /// A driver's fault is known only on the devices that have shown it.
  bool wasKnownOn(const Finding &finding, const std::string &device) const;
  /// With `onlyKnown`, it does not change during a campaign.
  std::set<std::string> triggers(bool onlyKnown, Filter applies = nullptr) const;
  /// Entries of --avoid for the passes whose crashes and hangs have had more than their share of
  /// the time of so many cases.
  std::set<std::string> costlyPasses(uint64_t cases) const;
  const std::map<std::string, Finding> &all() const { return byKey; }

private:
  /// The failures of passes that have one signature before they are reduced.
  struct Lead {
    uint64_t count = 0, nextReduced = 1;
    /// Of the last that was reduced.
    std::string key;
  };
  Finding *attributeToPass(const CheckResult &failure, const std::string &signature);

  std::map<std::string, Lead> leads;
  /// In restarts of a worker.
  std::map<std::string, uint64_t> costByPass;
  std::map<std::string, Finding> byKey;
  /// As they were at the start.
  std::vector<Finding> known;
  /// By key: the devices, or none for all.
  std::map<std::string, std::set<std::string>> knownOn;
  uint64_t attributions = 0;
};

} // namespace vksmith::triage
