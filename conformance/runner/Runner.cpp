#include "conformance/runner/Runner.h"

#include "conformance/process/Allowance.h"
#include "conformance/report/Views.h"
#include "conformance/runner/CaseQueue.h"
#include "conformance/runner/Trial.h"
#include "conformance/transform/Coverage.h"
#include "support/Debug.h"
#include "support/Files.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace vksmith::runner {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

using process::Allowance;

class Runner {
public:
  Runner(const Plan &plan, FailureHandler &failures, const Listener &listener,
         results::Folder &folder)
      : plan(plan), failures(failures), listener(listener), folder(folder),
        queue(plan, folder.results), executed(plan.subjects.size()) {}

  llvm::Error run();

private:
  struct Task : CaseQueue::Ticket {
    /// By subject.
    std::map<size_t, std::set<std::string>> avoided = {};
    /// By the subject that it was compiled for: the case's text, and what came of it.
    std::map<const Subject *, std::pair<std::string, std::string>> compiled = {};
    /// The first subject's cases that follow in its batch.
    llvm::ArrayRef<std::string> upcoming = {};
  };
  using Workers = std::deque<MonitoredWorker>;

  double seconds() const {
    return earlierSeconds + std::chrono::duration<double>(Clock::now() - start).count();
  }
  uint64_t milliseconds() const { return static_cast<uint64_t>(seconds() * 1000); }
  /// For cases.
  double secondsLeft() const {
    return plan.seconds && !plan.runsEveryCase ? *plan.seconds - seconds()
                                               : std::numeric_limits<double>::infinity();
  }
  bool isStopping() const { return failed || listener.interrupted; }
  Workplace workplaceOf(MonitoredWorker &worker) const {
    return {worker, static_cast<size_t>(&worker.subject - plan.subjects.data()), seconds(),
            [this] { return isStopping(); }};
  }

  std::vector<Task> takeBatch(size_t lane, std::vector<std::string> &texts);
  llvm::Error work(bool isFirstJob);
  llvm::Error workInLane(const CaseQueue::Stay &stay, Workers &workers);
  llvm::Error unlessDropped(size_t subject, llvm::function_ref<llvm::Error()> action);
  llvm::Error recheckKnown(MonitoredWorker &worker, size_t subject);
  llvm::Error takeUpUnfinished(MonitoredWorker &worker);
  llvm::Error runCase(Task &task, MonitoredWorker &worker, size_t subject);
  llvm::Expected<CheckResult> checkOrReuse(Task &task, Trial &trial) const;
  llvm::Error file(Trial &trial);
  llvm::Error record(Trial &trial, size_t subject);
  llvm::Error save();
  llvm::Error finish(llvm::Error error);

  const Plan &plan;
  FailureHandler &failures;
  const Listener &listener;
  results::Folder &folder;
  const double earlierSeconds = folder.results.seconds() + plan.secondsSpent;
  const Clock::time_point start = Clock::now();
  std::atomic<bool> failed = false, droppedACase = false;

  /// Guards `folder`, `failures`, and all that follows.
  std::mutex mutex;
  CaseQueue queue;
  /// The subjects whose device a case has killed.
  std::set<size_t> killed;
  /// By subject, since the last save.
  std::vector<std::map<std::string, uint64_t>> executed;
};

std::vector<Runner::Task> Runner::takeBatch(size_t lane, std::vector<std::string> &texts) {
  std::vector<Task> batch;
  for (std::scoped_lock lock(mutex); batch.size() < plan.batchSize && !isStopping();) {
    std::optional<CaseQueue::Ticket> ticket = queue.take(lane, secondsLeft() <= 0);
    if (!ticket)
      break;
    Task &task = batch.emplace_back(Task{std::move(*ticket)});
    for (size_t subject : task.subjects)
      task.avoided[subject] = failures.shapesToAvoid(task.index, subject);
  }
  texts.clear();
  for (Task &task : llvm::drop_begin(batch, !batch.empty()))
    texts.push_back(plan.makeCase(task.index, plan.subjects[0], task.avoided[0]).text);
  for (auto [position, task] : llvm::enumerate(batch))
    task.upcoming = llvm::ArrayRef(texts).drop_front(position);
  return batch;
}

/// Devices whose targets agree share one compilation.
llvm::Expected<CheckResult> Runner::checkOrReuse(Task &task, Trial &trial) const {
  const Subject &subject = trial.worker.subject;
  check::Request request = trial.request();
  if (!plan.patterns.empty() && !subject.configuration.options.transform.empty())
    request.extra = check::Extra::ExecutedOpsAndPatterns;
  if (&subject == plan.subjects.data())
    request.upcoming = task.upcoming;
  if (task.subjects.size() > 1)
    request.sharedBinaries.emplace();
  for (const auto &[other, compiled] : task.compiled)
    if (other->configuration.compilesAs(subject.configuration) && compiled.first == trial.made.text)
      request.sharedBinaries = compiled.second;
  llvm::Expected<CheckResult> result = trial.worker.check(request);
  if (result && !result->binaries.empty())
    task.compiled[&subject] = {trial.made.text, std::move(result->binaries)};
  return result;
}

llvm::Error Runner::file(Trial &trial) {
  FailedCase failed{workplaceOf(trial.worker), trial.record.index, trial.made, trial.result};
  std::unique_lock lock(mutex);
  llvm::Expected<Filing> filing = failures.file(failed, lock);
  if (!filing)
    return filing.takeError();
  VKSMITH_ASSERT(lock.owns_lock(), "a handler takes the lock back");
  trial.record.finding = filing->finding;
  trial.record.triageMilliseconds = static_cast<uint64_t>((seconds() - failed.seconds) * 1000);
  if (filing->isExpected)
    trial.record.status = Status::ExpectedFail;
  if (filing->isNew)
    listener.onFinding(folder.results.findings.at(filing->finding));
  return llvm::Error::success();
}

llvm::Error Runner::record(Trial &trial, size_t subject) {
  results::CaseResult &record = trial.record;
  trial.completeRecord();
  VKSMITH_LOG("runner", "case " << record.index << ": " << nameOf(record.verdict));
  std::scoped_lock lock(mutex);
  record.endedAtMilliseconds = milliseconds();
  const results::Run &run = folder.results.runs[subject];
  trial.chooseDetails(run);
  if (llvm::Error error = folder.journals[subject]->addCase(record))
    return error;
  for (const auto &[shape, count] : trial.result.executed)
    if (record.verdict == Verdict::Pass || transform::isCoverageKey(shape))
      executed[subject][shape] += count;
  listener.onCase(run.info, record);
  return llvm::Error::success();
}

llvm::Error Runner::runCase(Task &task, MonitoredWorker &worker, size_t subject) {
  Trial trial(worker, task.index, plan.makeCase(task.index, worker.subject, task.avoided[subject]));
  const Case &made = trial.made;
  if (!made.skipReason.empty())
    return record(trial, subject);

  if (llvm::Error error = worker.requireLiveDevice())
    return error;
  uint64_t startedAt = milliseconds();
  if (llvm::Error error = checkOrReuse(task, trial).moveInto(trial.result)) {
    if (!Allowance::isSpent())
      return error;
    trial.result = resultOf(std::move(error));
  }
  trial.record.milliseconds = milliseconds() - startedAt;
  if (trial.result.verdict == Verdict::BadInput && Allowance::isSpent())
    trial.result = {Verdict::Unsupported, {Reason::Stated, Allowance::kSpent}};
  if (trial.result.verdict == Verdict::BadInput)
    return conclude(Verdict::BadInput,
                    trial.result.message() + "\nThe case is " +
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
  if (llvm::Error error = trial.judge()) {
    if (std::unique_lock lock(mutex); !killed.insert(subject).second)
      return error;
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
    if (isStopping() || secondsLeft() <= 0 || run.rechecks.contains(name) ||
        !finding.seenOn.contains(run.info.place()))
      continue;
    llvm::Expected<CheckResult> result = worker.check(recheckOf(finding, worker.subject));
    if (Allowance::isSpent()) {
      llvm::consumeError(result.takeError());
      break;
    }
    if (!result)
      return result.takeError();
    std::scoped_lock lock(mutex);
    if (llvm::Error error = folder.journals[subject]->addRecheck(name, result->verdict))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error Runner::takeUpUnfinished(MonitoredWorker &worker) {
  std::unique_lock lock(mutex);
  llvm::Expected<std::vector<std::string>> names = failures.takeUp(workplaceOf(worker), lock);
  if (!names)
    return names.takeError();
  for (const std::string &name : *names)
    listener.onFinding(folder.results.findings.at(name));
  return llvm::Error::success();
}

/// A dead device costs only its own subject. Under a schedule, so does any other trouble in a
/// check.
llvm::Error Runner::unlessDropped(size_t subject, llvm::function_ref<llvm::Error()> action) {
  if (std::scoped_lock lock(mutex); !queue.whyDropped(subject).empty())
    return llvm::Error::success();
  return llvm::handleErrors(action(), [&](const Concluded &concluded) -> llvm::Error {
    const CheckResult &result = concluded.result;
    if (result.verdict != Verdict::DeviceLost && !plan.schedule)
      return conclude(result);
    std::scoped_lock lock(mutex);
    bool isFirst = queue.whyDropped(subject).empty();
    queue.drop(subject, result.message());
    if (queue.allAreDropped())
      return conclude(result);
    if (isFirst)
      listener.onDropped(folder.results.runs[subject].info, result.message());
    return llvm::Error::success();
  });
}

llvm::Error Runner::workInLane(const CaseQueue::Stay &stay, Workers &workers) {
  double end = seconds() + stay.seconds;
  std::vector<std::string> texts;
  for (std::vector<Task> batch;
       seconds() < end && !(batch = takeBatch(stay.lane, texts)).empty();) {
    for (Task &task : batch) {
      if (&task != batch.data() && isStopping()) {
        droppedACase = true;
        break;
      }
      for (size_t subject : task.subjects)
        if (llvm::Error error =
                unlessDropped(subject, [&] { return runCase(task, workers[subject], subject); }))
          return error;
    }
  }
  return llvm::Error::success();
}

llvm::Error Runner::work(bool isFirstJob) {
  Allowance allowance(std::max(secondsLeft(), 0.0) + kGraceSeconds, plan.mebibytes);
  Workers workers;
  // A schedule may have many subjects, and a worker for each would take much memory.
  auto keepOnly = [&](size_t subject) {
    for (auto [index, each] : llvm::enumerate(workers))
      if (plan.schedule && index != subject)
        each.worker.stop();
  };
  for (auto [index, subject] : llvm::enumerate(plan.subjects)) {
    MonitoredWorker &worker = workers.emplace_back(plan.executable, subject);
    keepOnly(index);
    if (isFirstJob && plan.shard == 1)
      if (llvm::Error error = unlessDropped(index, [&] { return recheckKnown(worker, index); }))
        return error;
    if (isFirstJob)
      if (llvm::Error error = unlessDropped(index, [&] { return takeUpUnfinished(worker); }))
        return error;
  }
  std::unique_lock lock(mutex);
  for (std::optional<CaseQueue::Stay> stay; !isStopping() && (stay = queue.enter());) {
    lock.unlock();
    keepOnly(stay->lane);
    if (llvm::Error error = workInLane(*stay, workers))
      return error;
    lock.lock();
    queue.leave(stay->lane);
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
  for (auto [subject, journal] : llvm::enumerate(folder.journals)) {
    std::string why = queue.whyDropped(subject);
    bool isLost = !why.empty();
    if (stop && !isLost)
      why = stop->message();
    note(journal->addStop(milliseconds(), queue.hasEnded(subject) && !droppedACase && why.empty(),
                          why, isLost));
  }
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
  for (auto [subject, counts] : llvm::zip(plan.subjects, executed))
    if (!subject.configuration.options.transform.empty())
      for (const std::string &pattern : plan.patterns)
        counts[pattern] = 0;
  unsigned running = plan.jobs;
  std::condition_variable finished;
  std::vector<std::thread> threads(running);
  for (std::thread &thread : threads)
    thread = std::thread([&, isFirstJob = &thread == threads.data()] {
      llvm::Error error = work(isFirstJob);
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
