#include "conformance/runner/Runner.h"

#include "conformance/report/Views.h"
#include "conformance/transform/Coverage.h"
#include "conformance/transform/Pipeline.h"
#include "conformance/verdict/Signature.h"
#include "support/Debug.h"
#include "support/Files.h"

#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace vksmith::runner {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A reduction under way at the end may go on for this long.
constexpr double kGraceSeconds = 10;

constexpr const char *kCaseFile = "case.mlir";

/// One case on one device.
struct Trial {
  MonitoredWorker &worker;
  results::Journal &journal;
  Case made;
  CheckResult result = {};
  results::CaseResult record = {};

  check::Request request() const {
    return {kCaseFile, made.text, worker.subject.configuration.options, check::Route::Driver,
            worker.subject.expectations ? check::Extra::None : check::Extra::ExecutedOps};
  }
};

class Runner {
public:
  Runner(const Plan &plan, FailureHandler &failures, const Listener &listener,
         results::Folder &folder)
      : plan(plan), failures(failures), listener(listener), folder(folder),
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
    /// The first subject's cases that follow in its batch.
    llvm::ArrayRef<std::string> upcoming;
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
  std::vector<Task> takeBatch(std::vector<std::string> &texts);
  llvm::Error work(bool rechecks);
  llvm::Error recheckKnown(MonitoredWorker &worker, size_t subject);
  llvm::Error runCase(Task &task, MonitoredWorker &worker, size_t subject);
  llvm::Expected<CheckResult> checkOrReuse(Task &task, Trial &trial) const;
  llvm::Error judge(Trial &trial);
  llvm::Error file(Trial &trial);
  llvm::Error record(Trial &trial, size_t subject);
  llvm::Error save();
  llvm::Error finish(llvm::Error error);

  const Plan &plan;
  FailureHandler &failures;
  const Listener &listener;
  results::Folder &folder;
  const double earlierSeconds = folder.results.seconds();
  const Clock::time_point start = Clock::now();
  std::atomic<bool> failed = false, deviceDied = false, droppedACase = false;

  /// Guards `folder`, `failures`, and all that follows.
  std::mutex mutex;
  uint64_t nextIndex;
  bool reachedTheEnd = false;
  /// By subject, since the last save.
  std::vector<std::map<std::string, uint64_t>> executed;
};

std::optional<Runner::Task> Runner::takeTask() {
  std::scoped_lock lock(mutex);
  // A run that was killed lacks the cases that were under way, and is not whole without them.
  auto leavesAGap = [&] {
    return llvm::any_of(folder.results.runs,
                        [&](const results::Run &run) { return run.hasLaterThan(nextIndex); });
  };
  Task task{};
  while (task.subjects.empty()) {
    reachedTheEnd =
        nextIndex >= plan.cases.value_or(UINT64_MAX) || (isOutOfTime() && !leavesAGap());
    if (reachedTheEnd || isStopping())
      return std::nullopt;
    task.index = std::exchange(nextIndex, llvm::SaturatingAdd(nextIndex, plan.shardCount));
    for (auto [subject, run] : llvm::enumerate(folder.results.runs))
      if (!run.has(task.index))
        task.subjects.push_back(subject);
  }
  task.avoided = failures.shapesToAvoid(task.index);
  return task;
}

std::vector<Runner::Task> Runner::takeBatch(std::vector<std::string> &texts) {
  std::vector<Task> batch;
  for (std::optional<Task> task; batch.size() < plan.batchSize && (task = takeTask());)
    batch.push_back(std::move(*task));
  texts.clear();
  for (const Task &task : llvm::drop_begin(batch, !batch.empty()))
    texts.push_back(plan.makeCase(task.index, plan.subjects[0].configuration, task.avoided).text);
  for (auto [position, task] : llvm::enumerate(batch))
    task.upcoming = llvm::ArrayRef(texts).drop_front(position);
  return batch;
}

/// Devices whose targets agree share one compilation.
llvm::Expected<CheckResult> Runner::checkOrReuse(Task &task, Trial &trial) const {
  const Subject &subject = trial.worker.subject;
  check::Request request = trial.request();
  if (plan.countsPatterns)
    request.extra = check::Extra::ExecutedOpsAndPatterns;
  if (&subject == plan.subjects.data())
    request.upcoming = task.upcoming;
  if (plan.subjects.size() > 1)
    request.sharedBinaries.emplace();
  for (const auto &[other, compiled] : task.compiled)
    if (other->configuration.compilesAs(subject.configuration) && compiled.first == trial.made.text)
      request.sharedBinaries = compiled.second;
  llvm::Expected<CheckResult> result = trial.worker.check(request);
  if (result && !result->binaries.empty())
    task.compiled[&subject] = {trial.made.text, std::move(result->binaries)};
  return result;
}

/// Gives the trial its status. A surprise in a suite must repeat, or it is a flake.
llvm::Error Runner::judge(Trial &trial) {
  const std::optional<results::Expectations> &expected = trial.worker.subject.expectations;
  Verdict verdict = trial.result.verdict;
  Status &status = trial.record.status;
  if (expected)
    status = expected->judge(trial.made.name, verdict);
  else
    status = verdict == Verdict::Undefined ? Status::Skip : statusOf(verdict);
  if (!expected || !failsTheRun(status))
    return trial.worker.requireLiveDevice();

  if (llvm::Error error = trial.worker.requireLiveDevice())
    return error;
  if (trial.result.failedInExecution())
    trial.worker.worker.stop();
  llvm::Expected<CheckResult> again = trial.worker.check(trial.request());
  if (!again)
    return again.takeError();
  if (Status second = expected->judge(trial.made.name, again->verdict);
      second == Status::Pass || second == Status::ExpectedFail) {
    status = Status::Flake;
    if (verdict == Verdict::Pass)
      trial.result = std::move(*again);
  }
  return trial.worker.requireLiveDevice();
}

llvm::Error Runner::file(Trial &trial) {
  FailedCase failed{trial.made, trial.result, trial.worker, seconds(),
                    [this] { return isStopping() || isOutOfTime(kGraceSeconds); }};
  std::unique_lock lock(mutex);
  llvm::Expected<Filing> filing = failures.file(failed, lock);
  if (!filing)
    return filing.takeError();
  VKSMITH_ASSERT(lock.owns_lock(), "a handler takes the lock back");
  trial.record.finding = filing->finding;
  if (filing->isNew)
    listener.onFinding(folder.results.findings.at(filing->finding));
  return llvm::Error::success();
}

llvm::Error Runner::record(Trial &trial, size_t subject) {
  constexpr size_t kMessageBytes = 2000;
  results::CaseResult &record = trial.record;
  record.verdict = trial.result.verdict;
  record.comparisons = trial.result.comparisons;
  if (record.verdict != Verdict::Pass && record.verdict != Verdict::Untouched)
    record.message = trial.result.message().substr(0, kMessageBytes);
  if (trial.result.earlierCrash && !failsTheRun(record.status)) {
    record.status = Status::Flake;
    record.message = trial.result.describeEarlierCrash().substr(0, kMessageBytes);
  }
  record.isSkipExpected &= record.verdict == Verdict::Unsupported;
  if (exitStatusOf(record.verdict) != kAllWell && !isFailure(record.verdict) &&
      trial.made.skipReason.empty())
    record.cause = causeOfSkip(trial.result);
  VKSMITH_LOG("runner", "case " << record.index << ": " << nameOf(record.verdict));
  std::scoped_lock lock(mutex);
  record.endedAtMilliseconds = milliseconds();
  if (auto finding = folder.results.findings.find(record.finding);
      finding != folder.results.findings.end() && finding->second.isKnown)
    record.status = Status::ExpectedFail;
  if (llvm::Error error = trial.journal.addCase(record))
    return error;
  for (const auto &[shape, count] : trial.result.executed)
    if (record.verdict == Verdict::Pass || transform::isCoverageKey(shape))
      executed[subject][shape] += count;
  listener.onCase(folder.results.runs[subject].info, record);
  return llvm::Error::success();
}

llvm::Error Runner::runCase(Task &task, MonitoredWorker &worker, size_t subject) {
  Trial trial{worker, *folder.journals[subject],
              plan.makeCase(task.index, worker.subject.configuration, task.avoided)};
  Case &made = trial.made;
  trial.record = {task.index, made.name, made.op, made.type,
                  made.name.empty() ? llvm::xxh3_64bits(made.text) : 0};
  const std::optional<results::Expectations> &expected = worker.subject.expectations;
  std::optional<llvm::StringRef> pattern =
      expected ? expected->skips.match(made.name) : std::nullopt;
  if (pattern)
    made.skipReason = "the skip list has " + pattern->str();
  trial.record.isSkipExpected =
      pattern || (expected && expected->baseline.expectationOf(made.name) == Status::Skip);
  if (!made.skipReason.empty()) {
    trial.result = {Verdict::Unsupported, {Reason::Stated, made.skipReason}};
    trial.record.status =
        expected && !pattern ? expected->judge(made.name, Verdict::Unsupported) : Status::Skip;
    return record(trial, subject);
  }

  if (llvm::Error error = worker.requireLiveDevice())
    return error;
  uint64_t startedAt = milliseconds();
  if (llvm::Error error = checkOrReuse(task, trial).moveInto(trial.result))
    return error;
  trial.record.milliseconds = milliseconds() - startedAt;
  if (trial.result.verdict == Verdict::BadInput)
    return llvm::createStringError(trial.result.message() + "\nThe case is " +
                                   (made.origin.empty()
                                        ? trial.record.nameIn(folder.results.runs[subject].info)
                                        : "that of: " + made.origin));
  // A batch system signals every process of a job, and so an outside compiler too. A suite's
  // failure would take a while to confirm, and is as well left to --resume.
  if (listener.interrupted && (trial.result.verdict == Verdict::CompilerCrash ||
                               (worker.subject.expectations && isFailure(trial.result.verdict)))) {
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
    if (llvm::Error error = file(trial))
      return error;
  return record(trial, subject);
}

/// Cases keep clear of known findings, so only this can show that one is fixed.
llvm::Error Runner::recheckKnown(MonitoredWorker &worker, size_t subject) {
  // No other thread touches what is read here.
  const results::Run &run = folder.results.runs[subject];
  for (const auto &[name, finding] : plan.known) {
    if (isStopping() || isOutOfTime() || run.rechecks.contains(name) ||
        !finding.seenOn.contains(run.info.place()))
      continue;
    toolchain::Options options = worker.subject.configuration.options;
    if (options.transform == transform::kRandom)
      options.transform = finding.fact("transform");
    llvm::Expected<CheckResult> result =
        worker.check({"reduced.mlir", finding.reducedText, options});
    if (!result)
      return result.takeError();
    std::scoped_lock lock(mutex);
    if (llvm::Error error = folder.journals[subject]->addRecheck(name, result->verdict))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error Runner::work(bool rechecks) {
  std::deque<MonitoredWorker> workers;
  for (auto [index, subject] : llvm::enumerate(plan.subjects)) {
    workers.emplace_back(plan.executable, subject);
    if (rechecks)
      if (llvm::Error error = recheckKnown(workers.back(), index))
        return error;
  }
  std::vector<std::string> texts;
  for (std::vector<Task> batch; !(batch = takeBatch(texts)).empty();) {
    for (Task &task : batch) {
      if (&task != batch.data() && isStopping()) {
        droppedACase = true;
        break;
      }
      for (size_t subject : task.subjects)
        if (llvm::Error error = runCase(task, workers[subject], subject))
          return error;
    }
  }
  return llvm::Error::success();
}

llvm::Error Runner::save() {
  for (auto [journal, counts] : llvm::zip(folder.journals, executed)) {
    if (llvm::Error error = journal->addExecuted(std::exchange(counts, {})))
      return error;
    if (llvm::Error error = journal->sync())
      return error;
  }
  return folder.save();
}

llvm::Error Runner::finish(llvm::Error error) {
  std::optional<CheckResult> stop;
  if (error)
    stop = resultOf(std::move(error));
  auto note = [&](llvm::Error later) {
    if (later && !stop)
      stop = resultOf(std::move(later));
    else
      llvm::consumeError(std::move(later));
  };
  for (std::unique_ptr<results::Journal> &journal : folder.journals)
    note(journal->addStop(milliseconds(), reachedTheEnd && !droppedACase && !stop,
                          stop ? stop->message() : ""));
  note(save());
  if (!stop)
    return llvm::Error::success();
  stop->failure.notes += (stop->failure.notes.empty() ? "" : "\n") + plan.folder + " holds the " +
                         std::to_string(folder.results.tally().cases()) +
                         " case(s) so far, and --resume goes on from there.";
  return conclude(*stop);
}

llvm::Error Runner::run() {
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

llvm::Expected<results::Results> run(const Plan &plan, FailureHandler &failures,
                                     const Listener &listener) {
  auto folder = results::Folder::claim(plan.folder, plan.resumes, report::kViews);
  if (!folder)
    return folder.takeError();
  std::vector<results::RunInfo> runs;
  runs.reserve(plan.subjects.size());
  for (const Subject &subject : plan.subjects)
    runs.push_back(describeRun(plan, subject));
  if (llvm::Error error = (*folder)->begin(runs))
    return error;
  for (const auto &[name, text] : plan.files)
    if (llvm::Error error = writeFile(plan.folder + "/" + name, text))
      return error;
  failures.begin(**folder);
  if (llvm::Error error = Runner(plan, failures, listener, **folder).run())
    return error;
  return std::move((*folder)->results);
}

} // namespace vksmith::runner
