#include "fuzz/triage/FindingStore.h"

#include "conformance/process/Allowance.h"
#include "conformance/transform/Pipeline.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/triage/TimedTriage.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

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

} // namespace

FindingStore::FindingStore(const runner::Plan &plan) : plan(plan), buckets(knownBuckets(plan)) {}

void FindingStore::begin(results::Folder &resultFolder) {
  folder = &resultFolder;
  reductions = folder->results.findings.size();
  for (const auto &[name, stored] : folder->results.findings) {
    buckets.restore(bucketOf(stored, stored.count));
    if (stored.isKnown && !plan.known.contains(name))
      buckets.markKnown(stored.key);
    if (stored.isUnfinished() && !stored.isKnown)
      toTakeUp.insert(name);
  }
}

const results::RunInfo &FindingStore::infoOf(size_t subject) const {
  return folder->results.runs[subject].info;
}

/// Outside a hunt, the user has chosen the known findings to go with the one pipeline.
bool FindingStore::applies(const Finding &bucket, size_t subject) const {
  const results::RunInfo &info = infoOf(subject);
  return bucket.places.empty() || llvm::any_of(bucket.places, [&](llvm::StringRef place) {
           return (bucket.blame == Blame::Compiler || results::deviceAt(place) == info.device) &&
                  (!plan.schedule || results::pipelineAt(place) == info.pipeline + info.variant);
         });
}

bool FindingStore::isNews(const Finding &finding, size_t subject) const {
  auto bucket = buckets.all().find(finding.key);
  if (bucket == buckets.all().end())
    return true;
  auto stored = folder->results.findings.find(bucket->second.name);
  return !buckets.wasKnownOn(finding, infoOf(subject).device) &&
         (stored == folder->results.findings.end() || stored->second.isKnown);
}

std::set<std::string> FindingStore::shapesToAvoid(uint64_t index, size_t subject) const {
  // Devices that get each case together share what this run finds, so that they can be compared.
  auto concerns = [&](const Finding &bucket) {
    return applies(bucket, subject) || (!plan.schedule && !buckets.wasKnown(bucket));
  };
  // A campaign of so many cases must be the same whatever its jobs and shards, so only a timed one
  // steers by what it has itself found.
  if (plan.cases)
    return buckets.triggers(/*onlyKnown=*/true, concerns);
  uint64_t own = index / plan.shardCount;
  std::set<std::string> avoided;
  if (plan.subjects[subject].configuration.options.transform == transform::kRandom)
    avoided = buckets.costlyPasses(own);
  if (own % kUnsteeredOneIn != kUnsteeredOneIn - 1)
    avoided.merge(buckets.triggers(/*onlyKnown=*/false, concerns));
  return avoided;
}

llvm::Expected<Filing> FindingStore::file(const FailedCase &failed,
                                          std::unique_lock<std::mutex> &lock) {
  if (llvm::Error error = rekeyKnownCrash(failed))
    return error;
  llvm::Expected<Filing> filing = attribute(failed);
  if (!filing || !filing->finding.empty() || reductions++ >= plan.maxReductions)
    return filing;
  llvm::Expected<Finding> finding = investigate(failed, failed.worker.subject.configuration, lock);
  if (!finding)
    return finding.takeError();
  if (Finding *steady = buckets.steadyCauseOf(*finding)) {
    ++steady->count;
    return countUnder(*steady, failed.subject);
  }
  if (finding->isUnfinished && isNews(*finding, failed.subject)) {
    auto concerns = [&](const Finding &bucket) { return applies(bucket, failed.subject); };
    if (Finding *likeliest = buckets.likeliestFor(failed.result, concerns)) {
      ++likeliest->count;
      return countUnder(*likeliest, failed.subject);
    }
    if (finding->knownFault.empty())
      setApartAsUnfinished(*finding);
  }
  return add(std::move(*finding), failed);
}

llvm::Expected<Finding> FindingStore::investigate(const FailedCase &failed,
                                                  const Configuration &configuration,
                                                  std::unique_lock<std::mutex> &lock) {
  lock.unlock();
  TimedTriage triage(plan, failed, configuration);
  llvm::Expected<Finding> finding = triage.reduce();
  lock.lock();
  if (!finding)
    return finding;
  finding->places = {infoOf(failed.subject).place()};
  finding->firstCase = {failed.index, infoOf(failed.subject).place()};
  buckets.recognize(*finding);
  if (!isNews(*finding, failed.subject))
    return finding;
  lock.unlock();
  llvm::Error error = triage.confirm(*finding);
  if (!error && plan.schedule && finding->blame != Blame::Compiler && !finding->isUnfinished)
    tryOtherSubjects(*finding, failed.subject);
  lock.lock();
  if (error)
    return error;
  return finding;
}

/// Drivers of one family share their faults. Those that have this one are named with it now, so
/// that it is no news when they meet it in a later run.
void FindingStore::tryOtherSubjects(Finding &finding, size_t subject) const {
  const Configuration &own = plan.subjects[subject].configuration;
  for (auto [index, other] : llvm::enumerate(plan.subjects)) {
    if (index == subject || other.absent || other.address.isReference() ||
        other.configuration.options.compilesOnly != own.options.compilesOnly ||
        (!other.configuration.toolchain()->traits().isTrusted &&
         other.configuration.flags() != own.flags()))
      continue;
    process::Worker worker(plan.executable, other.address);
    worker.isQuiet = true;
    std::optional<CheckResult> result =
        llvm::expectedToOptional(worker.check({kReducedName, finding.reducedText, own.options}));
    if (result && signatureOf(*result) == signatureOf(finding.result))
      finding.places.insert(infoOf(index).place());
  }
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

llvm::Expected<Filing> FindingStore::countUnder(const Finding &bucket, size_t subject) {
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
  return Filing{bucket.name, buckets.wasKnownOn(bucket, infoOf(subject).device)};
}

llvm::Expected<Filing> FindingStore::attribute(const FailedCase &failed) {
  if (failed.worker.subject.expectations) {
    // A failure that no device saw is keyed by its signature alone.
    auto same = buckets.all().find(signatureOf(failed.result));
    return Filing{same == buckets.all().end() ? nameByKin[kinOf(failed)] : same->second.name};
  }
  const Finding *bucket = buckets.attribute(
      failed.result, [&](const Finding &each) { return applies(each, failed.subject); });
  if (!bucket)
    return Filing();
  return countUnder(*bucket, failed.subject);
}

llvm::Error FindingStore::write(const Finding &finding, size_t subject, bool isKnown) {
  llvm::Expected<results::StoredFinding> stored =
      writeFinding(finding, plan.subjects[subject].configuration, folder->path, isKnown);
  if (!stored)
    return stored.takeError();
  auto [entry, isFirst] = folder->results.findings.try_emplace(finding.name, *stored);
  if (!isFirst && entry->second.path() != stored->path())
    std::ignore = llvm::sys::fs::remove_directories(entry->second.path());
  entry->second = std::move(*stored);
  return llvm::Error::success();
}

llvm::Expected<Filing> FindingStore::add(Finding finding, const FailedCase &failed) {
  const runner::Subject &subject = failed.worker.subject;
  if (!subject.expectations && (plan.schedule ? !finding.knownFault.empty()
                                              : isOldDriverFault(finding, subject.configuration)))
    buckets.markKnown(finding.key);
  bool isFirst = isNews(finding, failed.subject);
  if (auto earlier = buckets.all().find(finding.key); isFirst && earlier != buckets.all().end()) {
    finding.name = earlier->second.name;
    finding.places.insert(earlier->second.places.begin(), earlier->second.places.end());
    finding.grounds.emplace_back("It was known, but only on another device.");
  }
  if (isFirst)
    if (llvm::Error error = write(finding, failed.subject,
                                  buckets.wasKnownOn(finding, infoOf(failed.subject).device)))
      return error;
  const Finding &bucket = *buckets.add(std::move(finding)).first;
  if (subject.expectations)
    nameByKin[kinOf(failed)] = bucket.name;
  llvm::Expected<Filing> filing = countUnder(bucket, failed.subject);
  if (filing)
    filing->isNew = isFirst && !filing->isExpected;
  return filing;
}

llvm::Expected<Filing> FindingStore::finish(const results::StoredFinding &unfinished,
                                            const runner::Workplace &workplace,
                                            std::unique_lock<std::mutex> &lock) {
  Configuration configuration = workplace.worker.subject.configuration;
  if (std::string steps = unfinished.fact("transform"); !steps.empty())
    configuration.options.transform = steps;
  else if (!configuration.options.transform.empty())
    configuration.options = configuration.options.withoutTransform();
  runner::Case source{.text = unfinished.reducedText, .origin = unfinished.fact("origin")};
  lock.unlock();
  llvm::Expected<CheckResult> result = workplace.worker.check(
      {kReducedName, source.text, configuration.options, check::Route::Driver});
  lock.lock();
  if (!result && !process::Allowance::isSpent())
    return result.takeError();
  if (llvm::errorToBool(result.takeError()) || result->verdict != unfinished.verdict)
    return Filing();

  auto index = static_cast<uint64_t>(unfinished.facts.getInteger(results::kFirstCase).value_or(0));
  FailedCase failed{workplace, index, source, *result};
  llvm::Expected<Finding> finding = investigate(failed, configuration, lock);
  if (!finding)
    return finding.takeError();
  if (auto whole = llvm::MemoryBuffer::getFile(unfinished.path() + "/case.mlir"))
    finding->caseText = (*whole)->getBuffer();
  finding->foundAfterSeconds = unfinished.facts.getNumber("found_after_seconds").value_or(0);
  if (!finding->isUnfinished)
    return add(std::move(*finding), failed);
  finding->key = finding->formerKey = unfinished.key;
  finding->name = unfinished.name;
  if (llvm::Error error = write(*finding, workplace.subject, /*isKnown=*/false))
    return error;
  return Filing();
}

llvm::Expected<std::vector<std::string>> FindingStore::takeUp(const runner::Workplace &workplace,
                                                              std::unique_lock<std::mutex> &lock) {
  std::vector<std::string> news;
  auto start = std::chrono::steady_clock::now();
  for (const std::string &name : std::set(toTakeUp)) {
    results::StoredFinding old = folder->results.findings.at(name);
    runner::Workplace now = workplace;
    now.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (old.fact(results::kFirstPlace) != infoOf(now.subject).place() || now.isStopping() ||
        (plan.seconds && now.seconds >= *plan.seconds))
      continue;
    toTakeUp.erase(name);
    llvm::Expected<Filing> filing = finish(old, now, lock);
    if (!filing)
      return filing.takeError();
    if (filing->finding.empty() || filing->finding == name)
      continue;
    for (auto [run, journal] : llvm::zip(folder->results.runs, folder->journals))
      if (run.sightings.contains(name))
        if (llvm::Error error = journal->addRefiling(name, filing->finding, filing->isExpected))
          return error;
    std::ignore = llvm::sys::fs::remove_directories(old.path());
    folder->results.findings.erase(name);
    buckets.forget(old.key);
    if (filing->isNew)
      news.push_back(filing->finding);
  }
  return news;
}

} // namespace vksmith::triage
