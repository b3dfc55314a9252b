#include "fuzz/campaign/Campaign.h"

#include "conformance/check/Command.h"
#include "conformance/check/Validator.h"
#include "fuzz/campaign/Buckets.h"
#include "fuzz/campaign/Triage.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>

namespace vksmith::campaign {
namespace {

using check::Verdict;
using Clock = std::chrono::steady_clock;

/// A reduction under way at the end may go on for this long.
constexpr double kGraceSeconds = 10;

class Campaign {
public:
  Campaign(const Plan &plan, const Listener &listener)
      : plan(plan), listener(listener), buckets(plan.known), nextIndex(plan.shard - 1) {}

  llvm::Expected<Results> run();

private:
  struct Case {
    uint64_t index;
    CaseSource source;
  };

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start).count(); }
  std::optional<Case> takeCase();
  llvm::Error work();
  llvm::Error checkCase(const Case &next, check::Worker &worker, Triage &triage);
  llvm::Error file(Finding finding, Triage &triage);
  std::string originOf(const Case &made) const;
  void summarize();
  llvm::Error save();

  const Plan &plan;
  const Listener &listener;
  const Clock::time_point start = Clock::now();
  std::atomic<bool> stopped = false;

  std::mutex mutex;
  Buckets buckets;
  Results results;
  uint64_t nextIndex;
  std::map<std::string, uint64_t> savedCounts;
};

std::optional<Campaign::Case> Campaign::takeCase() {
  std::scoped_lock lock(mutex);
  if (stopped || nextIndex >= plan.cases.value_or(UINT64_MAX) ||
      (plan.seconds && seconds() >= *plan.seconds))
    return std::nullopt;
  Case next{std::exchange(nextIndex, nextIndex + plan.shardCount), plan.source};
  // A campaign of so many cases must be the same whatever its jobs and shards, so only a timed one
  // steers by what it has itself found. Some cases go unsteered, since one op can have two faults.
  constexpr uint64_t kUnsteeredOneIn = 16;
  if (next.index / plan.shardCount % kUnsteeredOneIn != kUnsteeredOneIn - 1 || plan.cases)
    next.source.generator.avoided.merge(buckets.triggers(plan.cases.has_value()));
  return next;
}

std::string Campaign::originOf(const Case &made) const {
  const generator::Options &options = made.source.generator;
  std::string command =
      llvm::formatv("vksmith generate --seed {0} --index {1} --size {2}{3}", made.source.seed,
                    made.index, options.size, plan.setting.flags());
  if (!options.families.empty())
    command += " --families=" + llvm::join(options.families, ",");
  if (!options.avoided.empty())
    command += " --avoid=" + check::shellQuoted(llvm::join(options.avoided, ","));
  return command;
}

llvm::Error Campaign::file(Finding finding, Triage &triage) {
  std::unique_lock lock(mutex);
  if (!buckets.has(finding.key)) {
    lock.unlock();
    if (llvm::Error error = triage.confirm(finding))
      return error;
    lock.lock();
  }
  // Our own pipeline is the one that watches drivers for regressions, where an old fault is noise.
  if (!finding.quirk.empty() && plan.setting.options.testsOwnPipeline())
    buckets.markKnown(finding.key);
  auto [bucket, isNew] = buckets.add(std::move(finding));
  if (!isNew || buckets.wasKnown(*bucket))
    return llvm::Error::success();
  listener.onFinding(*bucket);
  return writeFinding(*bucket, plan.setting, plan.folder);
}

llvm::Error Campaign::checkCase(const Case &next, check::Worker &worker, Triage &triage) {
  std::string text = next.source.generate(next.index);
  check::CheckOptions options = plan.setting.options;
  options.countsOps = true;
  llvm::Expected<check::CheckResult> result = worker.check("case.mlir", text, options);
  if (!result)
    return result.takeError();
  if (result->verdict == Verdict::BadInput)
    return llvm::createStringError(result->message + "\nThe case is that of: " + originOf(next));
  {
    std::scoped_lock lock(mutex);
    ++results.summary.verdicts[result->verdict];
    results.summary.comparisons += result->comparisons;
    if (result->verdict == Verdict::Pass)
      results.coverage.add(result->executed);
    if (!isFailure(result->verdict))
      results.noteSkipped(*result, next.index);
    if (!isFailure(result->verdict) || buckets.attribute(*result))
      return llvm::Error::success();
  }
  double foundAfter = seconds();
  llvm::Expected<Finding> finding = triage.reduce(text, *result);
  if (!finding)
    return finding.takeError();
  finding->origin = originOf(next);
  finding->foundAfterSeconds = foundAfter;
  return file(std::move(*finding), triage);
}

llvm::Error Campaign::work() {
  check::Worker worker(plan.executable, plan.address);
  worker.isQuiet = !plan.setting.options.testsOwnPipeline();
  Triage triage(worker, plan.setting, plan.executable, plan.otherDevices);
  triage.shouldStop = [&] {
    return stopped || (plan.seconds && seconds() > *plan.seconds + kGraceSeconds);
  };
  while (std::optional<Case> next = takeCase())
    if (llvm::Error error = checkCase(*next, worker, triage))
      return error;
  return llvm::Error::success();
}

void Campaign::summarize() {
  report::Summary &summary = results.summary;
  summary.run["seconds"] = results.seconds = seconds();
  summary.findings.clear();
  summary.known.clear();
  for (const auto &[key, finding] : buckets.all())
    if (finding.count != 0)
      (buckets.wasKnown(finding) ? summary.known : summary.findings)
          .push_back({finding.name, finding.result.verdict, nameOf(finding.blame),
                      finding.headline(), finding.count});
}

llvm::Error Campaign::save() {
  summarize();
  for (const auto &[key, finding] : buckets.all())
    if (!buckets.wasKnown(finding) &&
        std::exchange(savedCounts[key], finding.count) != finding.count)
      if (llvm::Error error = updateFinding(finding, plan.folder))
        return error;
  return report::writeSummary(results.summary, plan.folder);
}

llvm::Expected<Results> Campaign::run() {
  using namespace std::chrono_literals;
  results.summary.run =
      llvm::json::Object{{"seed", plan.source.seed},
                         {"shard", llvm::formatv("{0}/{1}", plan.shard, plan.shardCount).str()},
                         {"device", check::textToJson(plan.setting.device.name)},
                         {"driver", check::textToJson(plan.setting.device.driver)},
                         {"pipeline", check::textToJson(plan.setting.describePipeline())},
                         {"versions", check::describeVersions()}};
  std::unique_lock lock(mutex);
  llvm::Error firstError = save();
  auto fail = [&](llvm::Error error) {
    if (error)
      stopped = true;
    if (firstError)
      llvm::consumeError(std::move(error));
    else
      firstError = std::move(error);
  };
  unsigned running = firstError ? 0 : plan.jobs;
  std::condition_variable finished;
  std::vector<std::thread> threads(running);
  for (std::thread &thread : threads)
    thread = std::thread([&] {
      llvm::Error error = work();
      std::scoped_lock ending(mutex);
      fail(std::move(error));
      --running;
      finished.notify_one();
    });
  for (Clock::time_point saved = Clock::now();
       !finished.wait_for(lock, 200ms, [&] { return running == 0; });) {
    summarize();
    if (!listener.onTick(results.summary, results.seconds))
      stopped = true;
    if (Clock::now() - saved > 2s) {
      fail(save());
      saved = Clock::now();
    }
  }
  fail(save());
  lock.unlock();
  for (std::thread &thread : threads)
    thread.join();
  if (firstError)
    return firstError;
  return std::move(results);
}

} // namespace

void Results::noteSkipped(const check::CheckResult &result, uint64_t index) {
  if (result.verdict != Verdict::Pass)
    ++skipped.try_emplace(signatureOf(result), Skipped{result.verdict, result.message, index})
          .first->second.count;
}

llvm::Expected<Results> runCampaign(const Plan &plan, const Listener &listener) {
  std::error_code error;
  if (std::filesystem::exists(plan.folder, error) && !std::filesystem::is_empty(plan.folder, error))
    return llvm::createStringError(plan.folder + " is not empty; give --out a new folder");
  if (std::filesystem::create_directories(plan.folder + "/findings", error); error)
    return llvm::createStringError("cannot make " + plan.folder + ": " + error.message());
  return Campaign(plan, listener).run();
}

} // namespace vksmith::campaign
