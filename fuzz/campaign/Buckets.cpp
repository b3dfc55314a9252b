#include "fuzz/campaign/Buckets.h"

#include "fuzz/campaign/Signature.h"

#include "llvm/Support/FileSystem.h"

namespace vksmith::campaign {
namespace {

/// A bucket's first failures are all reduced, and after that one in this many.
constexpr uint64_t kReducedOneIn = 8;

bool executesTrigger(const check::CheckResult &failure, const Finding &finding) {
  return llvm::any_of(finding.triggers, [&](llvm::StringRef trigger) {
    trigger.consume_back(" emulated");
    auto next = failure.executed.lower_bound(trigger.str());
    return next != failure.executed.end() &&
           (next->first == trigger || next->first.starts_with(trigger.str() + " "));
  });
}

/// An op that fails alike on two ordinary types is taken to fail on all.
void addTriggers(Finding &finding, const std::set<std::string> &more) {
  auto ordinaryOp = [](llvm::StringRef trigger) {
    auto [op, type] = trigger.split(' ');
    return type == "i1" || type.ends_with("emulated") ? "" : op.str();
  };
  for (const std::string &trigger : more) {
    std::string op = ordinaryOp(trigger);
    bool isSecondType =
        !op.empty() && llvm::any_of(finding.triggers, [&](const std::string &earlier) {
          return earlier != trigger && ordinaryOp(earlier) == op;
        });
    finding.triggers.insert(isSecondType ? op : trigger);
  }
}

} // namespace

llvm::Expected<std::map<std::string, report::StoredFinding>> readKnown(const std::string &folder) {
  if (!llvm::sys::fs::exists(folder + "/summary.json"))
    return llvm::createStringError(folder + " is no result folder: it has no summary.json");
  return report::readFindings(folder);
}

Finding bucketOf(const report::StoredFinding &stored, uint64_t count) {
  Finding finding;
  finding.key = stored.key;
  finding.name = stored.name;
  finding.result.verdict = stored.verdict;
  finding.triggers = stored.triggers;
  finding.count = count;
  return finding;
}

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
    addTriggers(entry->second, finding.triggers);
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
