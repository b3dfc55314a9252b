#include "fuzz/campaign/Campaign.h"

#include "fuzz/campaign/Ledger.h"
#include "fuzz/campaign/Station.h"
#include "fuzz/campaign/Triage.h"

#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace vksmith::campaign {
namespace {

using namespace std::chrono_literals;
using baseline::Status;
using check::CheckResult;
using check::Verdict;
using Clock = std::chrono::steady_clock;

/// A reduction under way at the end may go on for this long.
constexpr double kGraceSeconds = 10;

constexpr const char *kCaseFile = "case.mlir";

/// One case on one device.
struct Trial {
  Station &station;
  report::Journal &journal;
  Case made;
  CheckResult result = {};
  report::CaseResult record = {};

  check::CheckOptions options() const {
    check::CheckOptions options = station.subject.setting.options;
    options.countsOps = !station.subject.expectations;
    return options;
  }
};

class Campaign {
public:
  Campaign(const Plan &plan, const Listener &listener, report::Folder &folder)
      : plan(plan), listener(listener), folder(folder), ledger(plan, folder),
        nextIndex(plan.shard - 1), executed(plan.subjects.size()) {}

  llvm::Error run();

private:
  struct Task {
    uint64_t index;
    std::set<std::string> avoided;
    /// Those that do not have the case yet.
    std::vector<size_t> subjects;
    /// By the subject that it was compiled for: the case's text, and what came of it.
    std::map<const Subject *, std::pair<std::string, std::string>> compiled;
  };

  double seconds() const {
    return earlierSeconds + std::chrono::duration<double>(Clock::now() - start).count();
  }
  uint64_t milliseconds() const { return static_cast<uint64_t>(seconds() * 1000); }
  bool isOutOfTime(double grace = 0) const {
    return plan.seconds && seconds() >= *plan.seconds + grace;
  }
  bool isStopping() const { return failed || listener.interrupted; }

  std::optional<Task> takeTask();
  llvm::Error work(bool rechecks);
  llvm::Error recheckKnown(Station &station, size_t subject);
  llvm::Error runCase(Task &task, Station &station, size_t subject);
  llvm::Expected<CheckResult> checkOrReuse(Task &task, Trial &trial) const;
  llvm::Error judge(Trial &trial);
  llvm::Error explain(Trial &trial);
  llvm::Error record(Trial &trial, size_t subject);
  llvm::Error save();
  llvm::Error finish(llvm::Error error);

  const Plan &plan;
  const Listener &listener;
  report::Folder &folder;
  const double earlierSeconds = folder.results.seconds();
  const Clock::time_point start = Clock::now();
  std::atomic<bool> failed = false, deviceDied = false, droppedACase = false;

  /// Guards `folder`, and all that follows.
  std::mutex mutex;
  Ledger ledger;
  uint64_t nextIndex;
  bool reachedTheEnd = false;
  /// By subject, since the last save.
  std::vector<std::map<std::string, uint64_t>> executed;
};

std::optional<Campaign::Task> Campaign::takeTask() {
  std::scoped_lock lock(mutex);
  Task task{};
  while (task.subjects.empty()) {
    reachedTheEnd = nextIndex >= plan.cases.value_or(UINT64_MAX) || isOutOfTime();
    if (reachedTheEnd || isStopping())
      return std::nullopt;
    task.index = std::exchange(nextIndex, llvm::SaturatingAdd(nextIndex, plan.shardCount));
    for (auto [subject, run] : llvm::enumerate(folder.results.runs))
      if (!run.has(task.index))
        task.subjects.push_back(subject);
  }
  // A campaign of so many cases must be the same whatever its jobs and shards, so only a timed one
  // steers by what it has itself found.
  if (task.index / plan.shardCount % kUnsteeredOneIn != kUnsteeredOneIn - 1 || plan.cases)
    task.avoided = ledger.triggers(plan.cases.has_value());
  return task;
}

/// Devices whose targets agree share one compilation.
llvm::Expected<CheckResult> Campaign::checkOrReuse(Task &task, Trial &trial) const {
  const Subject &subject = trial.station.subject;
  check::CheckOptions options = trial.options();
  for (const auto &[other, compiled] : task.compiled)
    if (targetsAgree(other->setting, subject.setting) && compiled.first == trial.made.text)
      options.binaries = compiled.second;
  options.returnsBinaries = options.binaries.empty() && plan.subjects.size() > 1;
  llvm::Expected<CheckResult> result = trial.station.check(kCaseFile, trial.made.text, options);
  if (result)
    if (auto binaries = result->evidence.extract(check::evidence::kBinaries))
      task.compiled[&subject] = {trial.made.text, std::move(binaries.mapped())};
  return result;
}

/// Gives the trial its status. A surprise in a suite must repeat, or it is a flake.
llvm::Error Campaign::judge(Trial &trial) {
  const std::optional<baseline::Expectations> &expected = trial.station.subject.expectations;
  Verdict verdict = trial.result.verdict;
  Status &status = trial.record.status;
  if (expected)
    status = expected->judge(trial.made.name, verdict);
  else
    status = verdict == Verdict::Undefined ? Status::Skip : baseline::statusOf(verdict);
  if (!expected || !failsTheRun(status))
    return trial.station.requireLiveDevice();

  if (llvm::Error error = trial.station.requireLiveDevice())
    return error;
  if (ranOnDevice(trial.result))
    trial.station.worker.stop();
  llvm::Expected<CheckResult> again =
      trial.station.check(kCaseFile, trial.made.text, trial.options());
  if (!again)
    return again.takeError();
  if (Status second = expected->judge(trial.made.name, again->verdict);
      second == Status::Pass || second == Status::ExpectedFail) {
    status = Status::Flake;
    if (verdict == Verdict::Pass)
      trial.result = std::move(*again);
  }
  return trial.station.requireLiveDevice();
}

/// Finds the failure's bucket, by reducing it if need be.
llvm::Error Campaign::explain(Trial &trial) {
  const Subject &subject = trial.station.subject;
  std::string &name = trial.record.finding;
  std::unique_lock lock(mutex);
  if (llvm::Error error = ledger.attribute(trial.made, trial.result, subject).moveInto(name))
    return error;
  if (!name.empty() || !ledger.takeReduction())
    return llvm::Error::success();
  lock.unlock();

  Triage triage(trial.station.worker, subject.setting, plan.executable, subject.otherDevices);
  triage.shouldStop = [&] { return isStopping() || isOutOfTime(kGraceSeconds); };
  double foundAfter = seconds();
  llvm::Expected<Finding> finding = triage.reduce(trial.made.text, trial.result);
  // If the device died on the way, what was reduced is not the failure.
  trial.station.doubtDevice();
  if (llvm::Error error = trial.station.requireLiveDevice()) {
    llvm::consumeError(finding.takeError());
    return error;
  }
  if (!finding)
    return finding.takeError();
  finding->origin = trial.made.origin;
  finding->foundAfterSeconds = foundAfter;

  lock.lock();
  if (!ledger.has(*finding)) {
    lock.unlock();
    trial.station.doubtDevice();
    if (llvm::Error error = triage.confirm(*finding))
      return error;
    lock.lock();
  }
  auto filed = ledger.file(std::move(*finding), trial.made, trial.result, subject);
  if (!filed)
    return filed.takeError();
  name = filed->first;
  if (filed->second)
    listener.onFinding(folder.results.findings.at(name));
  return llvm::Error::success();
}

llvm::Error Campaign::record(Trial &trial, size_t subject) {
  constexpr size_t kMessageBytes = 2000;
  report::CaseResult &record = trial.record;
  record.verdict = trial.result.verdict;
  record.comparisons = trial.result.comparisons;
  if (record.verdict != Verdict::Pass)
    record.message = trial.result.message.substr(0, kMessageBytes);
  std::scoped_lock lock(mutex);
  record.endedAtMilliseconds = milliseconds();
  if (ledger.isKnown(record.finding))
    record.status = Status::ExpectedFail;
  if (llvm::Error error = trial.journal.addCase(record))
    return error;
  if (record.verdict == Verdict::Pass)
    for (const auto &[shape, count] : trial.result.executed)
      executed[subject][shape] += count;
  listener.onCase(folder.results.runs[subject].info, record);
  return llvm::Error::success();
}

llvm::Error Campaign::runCase(Task &task, Station &station, size_t subject) {
  Trial trial{station, *folder.journals[subject],
              plan.makeCase(task.index, station.subject.setting, task.avoided)};
  Case &made = trial.made;
  trial.record = {task.index, made.name, made.op, made.type,
                  made.name.empty() ? llvm::xxh3_64bits(made.text) : 0};
  if (const auto &expected = station.subject.expectations)
    if (std::optional<llvm::StringRef> pattern = expected->skips.match(made.name))
      made.skipReason = "the skip list has " + pattern->str();
  if (!made.skipReason.empty()) {
    trial.result = {Verdict::Unsupported, made.skipReason};
    trial.record.status = Status::Skip;
    return record(trial, subject);
  }

  if (llvm::Error error = station.requireLiveDevice())
    return error;
  uint64_t startedAt = milliseconds();
  if (llvm::Error error = checkOrReuse(task, trial).moveInto(trial.result))
    return error;
  trial.record.milliseconds = milliseconds() - startedAt;
  if (trial.result.verdict == Verdict::BadInput)
    return llvm::createStringError(trial.result.message + "\nThe case is " +
                                   (made.origin.empty()
                                        ? trial.record.nameIn(folder.results.runs[subject].info)
                                        : "that of: " + made.origin));
  // A batch system signals every process of a job, and so an outside compiler too. A suite's
  // failure would take a while to confirm, and is as well left to --resume.
  if (listener.interrupted && (trial.result.verdict == Verdict::CompilerCrash ||
                               (station.subject.expectations && isFailure(trial.result.verdict)))) {
    droppedACase = true;
    return llvm::Error::success();
  }
  // Were the case that killed the device left out, each resumed run would meet it again.
  if (llvm::Error error = judge(trial)) {
    if (!deviceDied.exchange(true))
      llvm::consumeError(record(trial, subject));
    return error;
  }
  if (failsTheRun(trial.record.status) && isFailure(trial.result.verdict))
    if (llvm::Error error = explain(trial))
      return error;
  return record(trial, subject);
}

/// Cases keep clear of known findings, so only this can show that one is fixed.
llvm::Error Campaign::recheckKnown(Station &station, size_t subject) {
  // No other thread touches what is read here.
  const report::Run &run = folder.results.runs[subject];
  for (const auto &[name, finding] : plan.known) {
    if (isStopping() || isOutOfTime() || run.rechecks.contains(name) ||
        !finding.seenOn.contains(run.info.place()))
      continue;
    llvm::Expected<CheckResult> result =
        station.check("reduced.mlir", finding.reducedText, station.subject.setting.options);
    if (!result)
      return result.takeError();
    std::scoped_lock lock(mutex);
    if (llvm::Error error = folder.journals[subject]->addRecheck(name, result->verdict))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error Campaign::work(bool rechecks) {
  std::deque<Station> stations;
  for (auto [index, subject] : llvm::enumerate(plan.subjects)) {
    stations.emplace_back(plan.executable, subject);
    if (rechecks)
      if (llvm::Error error = recheckKnown(stations.back(), index))
        return error;
  }
  while (std::optional<Task> task = takeTask())
    for (size_t subject : task->subjects)
      if (llvm::Error error = runCase(*task, stations[subject], subject))
        return error;
  return llvm::Error::success();
}

llvm::Error Campaign::save() {
  for (auto [journal, counts] : llvm::zip(folder.journals, executed)) {
    if (llvm::Error error = journal->addExecuted(std::exchange(counts, {})))
      return error;
    if (llvm::Error error = journal->sync())
      return error;
  }
  return folder.save();
}

llvm::Error Campaign::finish(llvm::Error error) {
  std::optional<CheckResult> stop;
  if (error)
    stop = check::resultOf(std::move(error));
  auto note = [&](llvm::Error later) {
    if (later && !stop)
      stop = check::resultOf(std::move(later));
    else
      llvm::consumeError(std::move(later));
  };
  for (std::unique_ptr<report::Journal> &journal : folder.journals)
    note(journal->addStop(milliseconds(), reachedTheEnd && !droppedACase && !stop,
                          stop ? stop->message : ""));
  note(save());
  if (!stop)
    return llvm::Error::success();
  stop->message += "\n" + plan.folder + " holds the " +
                   std::to_string(folder.results.tally().cases()) +
                   " case(s) so far, and --resume goes on from there.";
  return llvm::make_error<check::Concluded>(*stop);
}

llvm::Error Campaign::run() {
  std::unique_lock lock(mutex);
  llvm::Error firstError = llvm::Error::success();
  auto fail = [&](llvm::Error error) {
    if (error)
      failed = true;
    if (firstError)
      llvm::consumeError(std::move(error));
    else
      firstError = std::move(error);
  };
  unsigned running = plan.jobs;
  std::condition_variable finished;
  std::vector<std::thread> threads(running);
  for (std::thread &thread : threads)
    thread = std::thread([&, rechecks = plan.shard == 1 && &thread == threads.data()] {
      llvm::Error error = work(rechecks);
      std::scoped_lock ending(mutex);
      fail(std::move(error));
      --running;
      finished.notify_one();
    });
  for (Clock::time_point nextSave = start + 2s;
       !finished.wait_for(lock, 200ms, [&] { return running == 0; });) {
    listener.onTick(folder.results, seconds());
    if (Clock::time_point now = Clock::now(); now > nextSave) {
      fail(save());
      // Saving holds up the workers, and adds to the journal, so a long run does it less often.
      constexpr int kShare = 30;
      nextSave = now + std::max<Clock::duration>(
                           {2s, (Clock::now() - now) * kShare,
                            std::min<Clock::duration>((now - start) / kShare, 1min)});
    }
  }
  lock.unlock();
  for (std::thread &thread : threads)
    thread.join();
  return finish(std::move(firstError));
}

} // namespace

llvm::Expected<report::Results> runCampaign(const Plan &plan, const Listener &listener) {
  auto folder = report::Folder::claim(plan.folder, plan.resumes);
  if (!folder)
    return folder.takeError();
  std::vector<report::RunInfo> runs;
  runs.reserve(plan.subjects.size());
  for (const Subject &subject : plan.subjects)
    runs.push_back(describeRun(plan, subject));
  if (llvm::Error error = (*folder)->begin(runs))
    return error;
  if (llvm::Error error = Campaign(plan, listener, **folder).run())
    return error;
  return std::move((*folder)->results);
}

} // namespace vksmith::campaign
