#include "tools/CampaignFlags.h"

#include "conformance/runner/Runner.h"
#include "conformance/toolchain/Subject.h"
#include "conformance/transform/Validation.h"
#include "fuzz/campaign/Cases.h"
#include "fuzz/triage/Buckets.h"
#include "fuzz/triage/FindingStore.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <random>

namespace vksmith::tools {
namespace {

/// One line that rewrites itself on a terminal, and a line now and then in a log.
class ProgressLine {
public:
  void tick(const results::Results &results, double seconds) {
    constexpr double kLogSeconds = 10, kLogShare = 0.1;
    if (!isLive && seconds - lastLogged < std::max(kLogSeconds, kLogShare * lastLogged))
      return;
    lastLogged = seconds;
    clear();
    uint64_t cases = results.tally().cases();
    llvm::errs() << llvm::formatv("{0:f0} s: {1} cases, {2:f1} a second, {3} finding(s){4}",
                                  seconds, cases, static_cast<double>(cases) / seconds,
                                  results.countFindings(false), isLive ? "" : "\n");
  }
  void printAbove(const std::string &line) const {
    clear();
    llvm::outs() << line << '\n';
    llvm::outs().flush();
  }
  void clear() const {
    if (isLive)
      llvm::errs() << "\r\033[K";
  }

private:
  bool isLive = llvm::errs().is_displayed();
  double lastLogged = 0;
};

llvm::StringRef firstLineOf(llvm::StringRef text) { return text.split('\n').first; }

void printSkips(const results::Run &run, bool withUnsupported) {
  std::map<std::string, std::pair<const results::CaseResult *, uint64_t>> byCause;
  for (const results::CaseResult &result : run.cases)
    if (result.verdict == Verdict::Undefined ||
        (result.verdict == Verdict::Unsupported && withUnsupported))
      ++byCause.try_emplace(result.cause.empty() ? result.message : result.cause, &result, 0)
            .first->second.second;
  for (auto [first, count] : llvm::make_second_range(byCause))
    llvm::outs() << llvm::formatv("{0} {1}, first at {2}: {3}\n", count, nameOf(first->verdict),
                                  first->name.empty() ? "index " + std::to_string(first->index)
                                                      : first->name,
                                  firstLineOf(first->message));
}

llvm::Expected<runner::Subject>
openSubject(const std::string &selector, const toolchain::Options &options, bool isOneOfSeveral) {
  runner::Subject subject;
  if (llvm::Error error = process::findDevice(ownExecutable(), selector).moveInto(subject.address))
    return error;
  if (llvm::Error error = process::Worker(ownExecutable(), subject.address)
                              .start()
                              .moveInto(subject.configuration.device)) {
    if (!isOneOfSeveral || !error.isA<Concluded>())
      return error;
    // The run finds it dead, says so, and goes on with the others.
    auto catalog = llvm::expectedToOptional(process::listCatalog(ownExecutable(), true));
    auto entry =
        catalog ? llvm::expectedToOptional(process::selectEntry(*catalog, selector)) : std::nullopt;
    if (!entry)
      return error;
    llvm::consumeError(std::move(error));
    subject.configuration.device = entry->infoAsOpened();
  }
  subject.configuration.options = options;
  subject.configuration.selector = selector;
  return subject;
}

} // namespace

CampaignFlags::CampaignFlags(CLI::App &command, Scope scope)
    : CommonFlags(command, scope), timeout(command.get_option("--timeout")) {
  constexpr unsigned kMaxJobs = 1024;
  plan.command = command.get_name();
  command.add_option("--out", plan.folder, "A new folder for the results");
  command.add_option("-j,--jobs", plan.jobs, "The number of worker processes")
      ->check(CLI::Range(1U, kMaxJobs))
      ->capture_default_str();
  addList(command, "--devices", devices, "Several devices in place of --device, or 'all'");
  command.add_option("--shard", shard, "Run shard I of N, written I/N with I from 1");
  command.add_flag("--resume", plan.resumes, "Continue the run in --out, if there is one");
  command
      .add_option("--reduce", plan.maxReductions, "Reduce at most this many failures to findings")
      ->transform(wholeNumber());
  command.add_flag("--skip-missing-device", skipsMissingDevice,
                   "Leave out a device that is missing, and exit with 77 if none is left");
}

void CampaignFlags::addKnown(CLI::App &command) {
  command
      .add_option("--known", knownFolders,
                  "An earlier result folder, whose findings are not reported again")
      ->allow_extra_args(false)
      ->take_all();
}

llvm::Error CampaignFlags::parseShard() {
  auto [own, count] = llvm::StringRef(shard).split('/');
  if (own.getAsInteger(10, plan.shard) || count.getAsInteger(10, plan.shardCount) ||
      plan.shard < 1 || plan.shard > plan.shardCount)
    return llvm::createStringError("--shard takes I/N with I from 1 to N, not '" + shard + "'");
  return llvm::Error::success();
}

std::vector<std::string> CampaignFlags::selectors() const {
  if (devices.empty())
    return std::vector{deviceSelector()};
  if (devices.size() > 1 || !llvm::StringRef(devices[0]).equals_insensitive("all"))
    return devices;
  // With no device at all, opening the first says why.
  std::vector<process::CatalogEntry> catalog(1);
  llvm::consumeError(process::listCatalog(ownExecutable(), compilesOnly()).moveInto(catalog));
  std::vector<std::string> indices;
  for (auto [index, entry] : llvm::enumerate(catalog))
    if (entry.info.runsKernels || compilesOnly())
      indices.push_back(std::to_string(index));
  return indices;
}

llvm::Error CampaignFlags::openSubjects() {
  llvm::Expected<toolchain::Options> options = resolveOptions();
  if (!options)
    return options.takeError();
  std::vector<std::string> wanted = selectors();
  plan.batchSize = transform::batchSizeFor(*options);
  if (timeout->empty() && !options->transform.empty() &&
      wanted == std::vector<std::string>{"reference"})
    options->timeoutSeconds = campaign::kPassSeconds;
  if (expectations.size() > 1 && expectations.size() != wanted.size())
    return llvm::createStringError("give --baseline once, or once for each of --devices");
  for (auto [index, selector] : llvm::enumerate(wanted)) {
    llvm::Expected<runner::Subject> subject = openSubject(selector, *options, wanted.size() > 1);
    if (subject) {
      if (!expectations.empty())
        subject->expectations = expectations[index % expectations.size()];
      plan.subjects.push_back(std::move(*subject));
      continue;
    }
    // A driver that crashes on being opened is not missing.
    CheckResult refusal = resultOf(subject.takeError());
    if (!skipsMissingDevice || refusal.verdict != Verdict::BadInput)
      return conclude(refusal);
    if (plan.subjects.empty() && index + 1 == wanted.size())
      return conclude(Verdict::Unsupported, refusal.message());
    llvm::errs() << "skipping a device: " << refusal.message() << '\n';
  }
  return llvm::Error::success();
}

llvm::Expected<std::vector<results::RunInfo>> CampaignFlags::begunRuns() const {
  std::vector<results::RunInfo> runs;
  if (!plan.resumes || !results::isResultFolder(plan.folder))
    return runs;
  llvm::Expected<results::Results> begun = results::readResults(plan.folder);
  if (!begun)
    return begun.takeError();
  for (const results::Run &run : begun->runs)
    runs.push_back(run.info);
  return runs;
}

llvm::Expected<uint64_t> CampaignFlags::drawSeed(llvm::ArrayRef<results::RunInfo> begun) const {
  if (plan.shardCount > 1)
    return llvm::createStringError("shards need a common --seed");
  uint64_t seed = std::random_device()();
  if (begun.empty())
    return seed;
  const results::RunInfo &first = begun.front();
  // The runs of a hunt have seeds of their own, which follow from this one.
  auto common = first.settings.find("--seed");
  return common != first.settings.end() && llvm::to_integer(common->second, seed)
             ? seed
             : first.seed.value_or(seed);
}

llvm::Error CampaignFlags::startPlan() {
  if (plan.folder.empty())
    return llvm::createStringError("give --out a folder for the results");
  if (llvm::Error error = parseShard())
    return error;
  for (const std::string &folder : knownFolders) {
    auto findings = triage::readKnown(folder);
    if (!findings)
      return findings.takeError();
    for (const auto &[name, finding] : *findings) {
      results::StoredFinding &kept = plan.known.try_emplace(name, finding).first->second;
      kept.triggers.insert(finding.triggers.begin(), finding.triggers.end());
      kept.seenOn.insert(finding.seenOn.begin(), finding.seenOn.end());
    }
  }
  plan.executable = ownExecutable();
  return llvm::Error::success();
}

llvm::Error CampaignFlags::completePlan() {
  if (llvm::Error error = startPlan())
    return error;
  if (llvm::Error error = openSubjects())
    return error;
  for (runner::Subject &subject : plan.subjects)
    if (plan.maxReductions != 0 &&
        !((transforms() || !subject.configuration.options.spirvTool.empty()) &&
          subject.address.isReference()))
      subject.otherDevices = devicesOtherThan(subject.configuration.device);
  return llvm::Error::success();
}

llvm::Expected<results::Results> CampaignFlags::run() const {
  // A hunt has too many subjects to list.
  if (!plan.schedule)
    for (const runner::Subject &subject : plan.subjects)
      llvm::errs() << llvm::formatv(
          "{0}pipeline {1}, on {2}, {3}\n",
          plan.seed ? "seed " + std::to_string(*plan.seed) + ", " : "",
          subjectNameOf(subject.configuration.options) +
              (transforms() || !subject.configuration.options.spirvTool.empty()
                   ? variantOf(subject.configuration.options)
                   : ""),
          subject.configuration.device.name, subject.configuration.device.driver);
  ProgressLine progress;
  auto onTick = [&](const results::Results &results, double seconds) {
    progress.tick(results, seconds);
  };
  auto onCase = [&](const results::RunInfo &info, const results::CaseResult &result) {
    // In a hunt, passes that corrupt the heap make many flakes. The page lists them.
    if ((info.isSuite() && failsTheRun(result.status)) ||
        (result.status == Status::Flake && !plan.schedule))
      progress.printAbove(llvm::formatv(
          "{0},{1}: {2}{3}{4}{5}", result.nameIn(info), nameOf(result.status),
          nameOf(result.verdict), plan.subjects.size() > 1 ? " on " + info.device : "",
          result.message.empty() ? "" : ": ", firstLineOf(result.message)));
  };
  auto onFinding = [&](const results::StoredFinding &finding) {
    std::string affects = finding.fact("affects");
    progress.printAbove(llvm::formatv("finding {0} ({1}): {2}{3}", finding.name,
                                      finding.fact("blame"), finding.fact("headline"),
                                      affects.empty() ? "" : "; " + affects));
  };
  auto onDropped = [&](const results::RunInfo &info, const std::string &why) {
    progress.printAbove("continuing without " + info.place() + ": " + why);
  };
  triage::FindingStore findings(plan);
  llvm::Expected<results::Results> results =
      runner::run(plan, findings, {catchInterrupts(), onTick, onCase, onFinding, onDropped});
  progress.clear();
  return results;
}

void printResults(const results::Results &results, const std::string &folder, bool withSkips) {
  results::Tally total = results.tally();
  for (const results::Run &run : results.runs)
    printSkips(run, withSkips || !total.verdicts.contains(Verdict::Pass));
  for (const results::Run &run : results.runs) {
    llvm::outs() << llvm::formatv("{0} cases in {1} s on {2}: {3}\n", run.tally.cases(),
                                  (run.milliseconds + 500) / 1000, run.info.device,
                                  run.tally.describeVerdicts());
    if (run.info.isSuite())
      llvm::outs() << "against the baseline: " << run.tally.describeStatuses() << '\n';
  }
  printTotals(results, folder);
}

void printTotals(const results::Results &results, const std::string &folder) {
  for (const std::string &problem : results.problems())
    llvm::outs() << problem << '\n';
  if (size_t disagreements = results::findDisagreements(results).size())
    llvm::outs() << "devices disagree on " << disagreements << " case(s)\n";
  if (std::string skips = results.describeSkips();
      !skips.empty() && !results.runs.front().info.isSuite())
    llvm::outs() << skips << '\n';
  if (size_t conventions = results.countConventions())
    llvm::outs() << "not counted below: " << conventions
                 << " that rest(s) on a convention, and not on MLIR's documentation\n";
  if (size_t unfinished = llvm::count_if(results.findings, [](const auto &entry) {
        return entry.second.isUnfinished() && !entry.second.isKnown;
      }))
    llvm::outs() << "the reduction of " << unfinished
                 << " finding(s) is unfinished; --resume with a longer --time continues it\n";
  size_t known = results.countFindings(true);
  llvm::outs() << llvm::formatv(
      "{0}\n{1} finding(s){2}; results in {3}\n", results.tally().comparisons.describe(),
      results.countFindings(false), known == 0 ? "" : ", and " + std::to_string(known) + " known",
      folder);
}

std::vector<process::CatalogEntry> devicesOtherThan(const runtime::DeviceInfo &device) {
  std::vector<process::CatalogEntry> others;
  llvm::consumeError(process::listCatalog(ownExecutable()).moveInto(others));
  std::erase_if(others, [&](const process::CatalogEntry &entry) {
    return !entry.info.runsKernels ||
           (entry.info.name == device.name && entry.info.driver.starts_with(device.driver));
  });
  return others;
}

} // namespace vksmith::tools
