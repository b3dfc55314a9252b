#include "fuzz/triage/FindingStore.h"

#include "conformance/transform/Pipeline.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/triage/Triage.h"

namespace vksmith::triage {
namespace {

using runner::FailedCase;
using runner::Filing;

std::vector<Finding> knownBuckets(const runner::Plan &plan) {
  std::vector<Finding> known;
  for (const results::StoredFinding &stored : llvm::make_second_range(plan.known))
    known.push_back(bucketOf(stored, 0));
  return known;
}

std::string kinOf(const FailedCase &failed) {
  return signatureOf(failed.result) + "\n" + failed.source.kin + "\n" +
         failed.worker.subject.configuration.device.driver;
}

llvm::Expected<Finding> reduceOnLiveDevice(Triage &triage, const FailedCase &failed) {
  llvm::Expected<Finding> finding = triage.reduce(failed.source.text, failed.result);
  // If the device died on the way, what was reduced is not the failure.
  failed.worker.doubtDevice();
  if (llvm::Error error = failed.worker.requireLiveDevice()) {
    llvm::consumeError(finding.takeError());
    return error;
  }
  if (finding) {
    finding->origin = failed.source.origin;
    finding->foundAfterSeconds = failed.seconds;
  }
  return finding;
}

} // namespace

FindingStore::FindingStore(const runner::Plan &plan) : plan(plan), buckets(knownBuckets(plan)) {}

void FindingStore::begin(results::Folder &resultFolder) {
  folder = &resultFolder;
  reductions = folder->results.findings.size();
  for (const results::StoredFinding &stored : llvm::make_second_range(folder->results.findings)) {
    buckets.restore(bucketOf(stored, stored.count));
    if (stored.isKnown)
      buckets.markKnown(stored.key);
  }
}

std::set<std::string> FindingStore::shapesToAvoid(uint64_t index) const {
  // A campaign of so many cases must be the same whatever its jobs and shards, so only a timed one
  // steers by what it has itself found.
  if (plan.cases)
    return buckets.triggers(/*onlyKnown=*/true);
  uint64_t own = index / plan.shardCount;
  std::set<std::string> avoided;
  if (plan.subjects.front().configuration.options.transform == transform::kRandom)
    avoided = buckets.costlyPasses(own);
  if (own % kUnsteeredOneIn != kUnsteeredOneIn - 1)
    avoided.merge(buckets.triggers(/*onlyKnown=*/false));
  return avoided;
}

llvm::Expected<Filing> FindingStore::file(const FailedCase &failed,
                                          std::unique_lock<std::mutex> &lock) {
  if (llvm::Error error = rekeyKnownCrash(failed))
    return error;
  llvm::Expected<std::string> name = attribute(failed);
  if (!name)
    return name.takeError();
  if (!name->empty() || reductions++ >= plan.maxReductions)
    return Filing{*name};

  lock.unlock();
  const runner::Subject &subject = failed.worker.subject;
  Triage triage(failed.worker.worker, subject.configuration, plan.executable, subject.otherDevices);
  triage.shouldStop = failed.shouldStop;
  llvm::Expected<Finding> finding = reduceOnLiveDevice(triage, failed);
  lock.lock();
  if (!finding)
    return finding.takeError();

  buckets.recognize(*finding);
  if (!buckets.has(finding->key)) {
    lock.unlock();
    failed.worker.doubtDevice();
    llvm::Error error = triage.confirm(*finding);
    lock.lock();
    if (error)
      return error;
  }
  return add(std::move(*finding), failed);
}

llvm::Error FindingStore::rekeyKnownCrash(const FailedCase &failed) {
  if (failed.result.verdict != Verdict::CompilerCrash || std::exchange(hasRekeyed, true))
    return llvm::Error::success();
  for (const results::StoredFinding &known : llvm::make_second_range(plan.known)) {
    if (known.key != kKeyOfAnyOutsideCrash)
      continue;
    llvm::Expected<CheckResult> result = failed.worker.worker.check(
        {kReducedName, known.reducedText, failed.worker.subject.configuration.options});
    if (!result)
      return result.takeError();
    if (result->verdict == Verdict::CompilerCrash)
      buckets.rekey(known.key, signatureOf(*result));
  }
  return llvm::Error::success();
}

llvm::Error FindingStore::keepOnDisk(const Finding &bucket) {
  std::map<std::string, results::StoredFinding> &findings = folder->results.findings;
  if (!findings.contains(bucket.name)) {
    llvm::Expected<results::StoredFinding> copy =
        results::copyFinding(plan.known.at(bucket.name), folder->path, true);
    if (!copy)
      return copy.takeError();
    findings[bucket.name] = std::move(*copy);
  }
  // They reach the disk with the new count.
  findings[bucket.name].triggers = bucket.triggers;
  return llvm::Error::success();
}

llvm::Expected<std::string> FindingStore::attribute(const FailedCase &failed) {
  if (failed.worker.subject.expectations) {
    // A failure that no device saw is keyed by its signature alone.
    auto same = buckets.all().find(signatureOf(failed.result));
    return same == buckets.all().end() ? nameByKin[kinOf(failed)] : same->second.name;
  }
  const Finding *bucket = buckets.attribute(failed.result);
  if (!bucket)
    return "";
  if (llvm::Error error = keepOnDisk(*bucket))
    return error;
  return bucket->name;
}

llvm::Expected<Filing> FindingStore::add(Finding finding, const FailedCase &failed) {
  const runner::Subject &subject = failed.worker.subject;
  if (isOldDriverFault(finding, subject.configuration) && !subject.expectations)
    buckets.markKnown(finding.key);
  bool isFirst = !buckets.has(finding.key), isKnown = buckets.wasKnown(finding);
  if (isFirst) {
    llvm::Expected<results::StoredFinding> stored =
        writeFinding(finding, subject.configuration, folder->path, isKnown);
    if (!stored)
      return stored.takeError();
    folder->results.findings[finding.name] = std::move(*stored);
  }
  const Finding &bucket = *buckets.add(std::move(finding)).first;
  if (llvm::Error error = keepOnDisk(bucket))
    return error;
  if (subject.expectations)
    nameByKin[kinOf(failed)] = bucket.name;
  return Filing{bucket.name, isFirst && !isKnown};
}

} // namespace vksmith::triage
