#include "fuzz/campaign/Buckets.h"

#include "fuzz/campaign/Triage.h"

namespace vksmith::campaign {
namespace {

/// A bucket's first failures are all reduced, and after that one in this many.
constexpr uint64_t kReducedOneIn = 8;

bool executesTrigger(const check::CheckResult &failure, const Finding &finding) {
  return llvm::any_of(finding.triggers, [&](llvm::StringRef trigger) {
    trigger.consume_back(" emulated");
    return failure.executed.contains(trigger.str());
  });
}

} // namespace

Buckets::Buckets(const std::vector<Finding> &known) {
  for (const Finding &finding : known) {
    byKey.emplace(finding.key, finding);
    knownKeys.insert(finding.key);
    knownTriggers.insert(finding.triggers.begin(), finding.triggers.end());
  }
}

Finding *Buckets::attribute(const check::CheckResult &failure) {
  std::string signature = signatureOf(failure);
  Finding *likeliest = nullptr;
  for (auto &[key, finding] : byKey) {
    bool matches = key == signature || (finding.result.verdict == failure.verdict &&
                                        executesTrigger(failure, finding) && ranOnDevice(failure));
    if (matches && (!likeliest || finding.count > likeliest->count))
      likeliest = &finding;
  }
  if (!likeliest || likeliest->count < kReducedOneIn || ++attributions % kReducedOneIn == 0)
    return nullptr;
  ++likeliest->count;
  return likeliest;
}

std::pair<Finding *, bool> Buckets::add(Finding finding) {
  auto [entry, isNew] = byKey.try_emplace(finding.key, finding);
  if (!isNew) {
    ++entry->second.count;
    entry->second.triggers.merge(finding.triggers);
  }
  return {&entry->second, isNew};
}

std::set<std::string> Buckets::triggers(bool onlyKnown) const {
  std::set<std::string> all = knownTriggers;
  if (!onlyKnown)
    for (const auto &[key, finding] : byKey)
      all.insert(finding.triggers.begin(), finding.triggers.end());
  return all;
}

} // namespace vksmith::campaign
