#include "fuzz/campaign/Ledger.h"

#include "fuzz/campaign/Signature.h"

namespace vksmith::campaign {
namespace {

std::vector<Finding> knownBuckets(const Plan &plan) {
  std::vector<Finding> known;
  for (const report::StoredFinding &stored : llvm::make_second_range(plan.known))
    known.push_back(bucketOf(stored, 0));
  return known;
}

std::string kinOf(const Case &made, const check::CheckResult &failure, const Subject &subject) {
  return signatureOf(failure) + "\n" + made.kin + "\n" + subject.setting.device.driver;
}

} // namespace

Ledger::Ledger(const Plan &plan, report::Folder &folder)
    : plan(plan), folder(folder), buckets(knownBuckets(plan)),
      reductions(folder.results.findings.size()) {
  for (const report::StoredFinding &stored : llvm::make_second_range(folder.results.findings)) {
    buckets.restore(bucketOf(stored, stored.count));
    if (stored.isKnown)
      buckets.markKnown(stored.key);
  }
}

bool Ledger::isKnown(const std::string &name) const {
  auto found = folder.results.findings.find(name);
  return found != folder.results.findings.end() && found->second.isKnown;
}

llvm::Error Ledger::keepOnDisk(const Finding &bucket) {
  std::map<std::string, report::StoredFinding> &findings = folder.results.findings;
  if (!findings.contains(bucket.name)) {
    llvm::Expected<report::StoredFinding> copy =
        report::copyFinding(plan.known.at(bucket.name), folder.path, true);
    if (!copy)
      return copy.takeError();
    findings[bucket.name] = std::move(*copy);
  }
  // They reach the disk with the new count.
  findings[bucket.name].triggers = bucket.triggers;
  return llvm::Error::success();
}

llvm::Expected<std::string> Ledger::attribute(const Case &made, const check::CheckResult &failure,
                                              const Subject &subject) {
  if (subject.expectations) {
    // A failure that no device saw is keyed by its message alone.
    auto sameMessage = buckets.all().find(signatureOf(failure));
    return sameMessage == buckets.all().end() ? nameByKin[kinOf(made, failure, subject)]
                                              : sameMessage->second.name;
  }
  const Finding *bucket = buckets.attribute(failure);
  if (!bucket)
    return "";
  if (llvm::Error error = keepOnDisk(*bucket))
    return error;
  return bucket->name;
}

llvm::Expected<std::pair<std::string, bool>> Ledger::file(Finding finding, const Case &made,
                                                          const check::CheckResult &failure,
                                                          const Subject &subject) {
  const Setting &setting = subject.setting;
  if (isOldDriverFault(finding, setting) && !subject.expectations)
    buckets.markKnown(finding.key);
  bool isNew = !has(finding), isKnown = buckets.wasKnown(finding);
  if (isNew) {
    llvm::Expected<report::StoredFinding> stored =
        writeFinding(finding, setting, folder.path, isKnown);
    if (!stored)
      return stored.takeError();
    folder.results.findings[finding.name] = std::move(*stored);
  }
  const Finding &bucket = *buckets.add(std::move(finding)).first;
  if (llvm::Error error = keepOnDisk(bucket))
    return error;
  if (subject.expectations)
    nameByKin[kinOf(made, failure, subject)] = bucket.name;
  return std::pair(bucket.name, isNew && !isKnown);
}

} // namespace vksmith::campaign
