#include "tools/CampaignFlags.h"

#include "fuzz/campaign/Buckets.h"
#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Signature.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::tools {
namespace {

using check::Verdict;

/// One line that rewrites itself on a terminal, and a line now and then in a log.
class ProgressLine {
public:
  void tick(const report::Results &results, double seconds) {
    constexpr double kLogSeconds = 10;
    if (!isLive && seconds - lastLogged < kLogSeconds)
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

void printSkips(const report::Run &run, bool withUnsupported) {
  std::map<std::string, std::pair<const report::CaseResult *, uint64_t>> byGist;
  for (const report::CaseResult &result : run.cases)
    if (result.verdict == Verdict::Undefined ||
        (result.verdict == Verdict::Unsupported && withUnsupported))
      ++byGist
            .try_emplace(run.info.isSuite() && !result.message.starts_with("case.mlir")
                             ? result.message
                             : campaign::signatureOf({result.verdict, result.message}),
                         &result, 0)
            .first->second.second;
  for (auto [first, count] : llvm::make_second_range(byGist))
    llvm::outs() << llvm::formatv("{0} {1}, first at {2}: {3}\n", count, nameOf(first->verdict),
                                  first->name.empty() ? "index " + std::to_string(first->index)
                                                      : first->name,
                                  firstLineOf(first->message));
}

llvm::Expected<campaign::Subject> openSubject(const std::string &selector,
                                              const check::CheckOptions &options) {
  campaign::Subject subject;
  if (llvm::Error error = check::findDevice(ownExecutable(), selector).moveInto(subject.address))
    return error;
  if (llvm::Error error =
          check::Worker(ownExecutable(), subject.address).start().moveInto(subject.setting.device))
    return error;
  subject.setting.options = options;
  subject.setting.selector = selector;
  return subject;
}

} // namespace

CampaignFlags::CampaignFlags(CLI::App &command) : CommonFlags(command) {
  constexpr unsigned kMaxJobs = 1024;
  plan.command = command.get_name();
  command.add_option("--out", plan.folder, "A new folder for the results");
  command.add_option("-j,--jobs", plan.jobs, "How many workers")
      ->check(CLI::Range(1U, kMaxJobs))
      ->capture_default_str();
  addList(command, "--devices", devices, "Several devices in place of --device, or 'all'");
  command.add_option("--shard", shard, "Take every Nth case, as I/N with I from 1");
  command.add_flag("--resume", plan.resumes, "Go on with the run in --out, if there is one");
  command.add_option("--reduce", plan.maxReductions, "The most failures to reduce to findings")
      ->transform(wholeNumber());
  command.add_flag("--skip-missing-device", skipsMissingDevice,
                   "Leave out a device that is missing, and exit with 77 if none is left");
}

void CampaignFlags::addKnown(CLI::App &command) {
  command
      .add_option("--known", knownFolders, "An earlier result folder, whose findings are not news")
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
  std::vector<check::CatalogEntry> catalog(1);
  llvm::consumeError(check::listCatalog(ownExecutable()).moveInto(catalog));
  std::vector<std::string> indices(catalog.size());
  for (auto [index, selector] : llvm::enumerate(indices))
    selector = std::to_string(index);
  return indices;
}

llvm::Error CampaignFlags::openSubjects() {
  llvm::Expected<check::CheckOptions> options = resolveOptions();
  if (!options)
    return options.takeError();
  std::vector<std::string> wanted = selectors();
  if (expectations.size() > 1 && expectations.size() != wanted.size())
    return llvm::createStringError("give --baseline once, or once for each of --devices");
  for (auto [index, selector] : llvm::enumerate(wanted)) {
    llvm::Expected<campaign::Subject> subject = openSubject(selector, *options);
    if (subject) {
      if (!expectations.empty())
        subject->expectations = expectations[index % expectations.size()];
      plan.subjects.push_back(std::move(*subject));
      continue;
    }
    // A driver that crashes on being opened is not missing.
    check::CheckResult refusal = check::resultOf(subject.takeError());
    if (!skipsMissingDevice || refusal.verdict != Verdict::BadInput)
      return llvm::make_error<check::Concluded>(refusal);
    if (plan.subjects.empty() && index + 1 == wanted.size())
      return check::conclude(Verdict::Unsupported, refusal.message);
    llvm::errs() << "skipping a device: " << refusal.message << '\n';
  }
  return llvm::Error::success();
}

llvm::Error CampaignFlags::completePlan() {
  if (plan.folder.empty())
    return llvm::createStringError("give --out a folder for the results");
  if (llvm::Error error = parseShard())
    return error;
  for (const std::string &folder : knownFolders) {
    auto findings = campaign::readKnown(folder);
    if (!findings)
      return findings.takeError();
    for (const auto &[name, finding] : *findings) {
      report::StoredFinding &kept = plan.known.try_emplace(name, finding).first->second;
      kept.triggers.insert(finding.triggers.begin(), finding.triggers.end());
      kept.seenOn.insert(finding.seenOn.begin(), finding.seenOn.end());
    }
  }
  plan.executable = ownExecutable();
  if (llvm::Error error = openSubjects())
    return error;
  for (campaign::Subject &subject : plan.subjects)
    if (plan.maxReductions != 0)
      subject.otherDevices = devicesOtherThan(subject.setting.device);
  return llvm::Error::success();
}

llvm::Expected<report::Results> CampaignFlags::run() const {
  for (const campaign::Subject &subject : plan.subjects)
    llvm::errs() << llvm::formatv("{0}pipeline {1}, on {2}, {3}\n",
                                  plan.seed ? "seed " + std::to_string(*plan.seed) + ", " : "",
                                  subject.setting.describePipeline(), subject.setting.device.name,
                                  subject.setting.device.driver);
  ProgressLine progress;
  auto onTick = [&](const report::Results &results, double seconds) {
    progress.tick(results, seconds);
  };
  auto onCase = [&](const report::RunInfo &info, const report::CaseResult &result) {
    if (info.isSuite() && (failsTheRun(result.status) || result.status == report::Status::Flake))
      progress.printAbove(llvm::formatv(
          "{0},{1}: {2}{3}{4}{5}", result.name, nameOf(result.status), nameOf(result.verdict),
          plan.subjects.size() > 1 ? " on " + info.device : "", result.message.empty() ? "" : ": ",
          firstLineOf(result.message)));
  };
  auto onFinding = [&](const report::StoredFinding &finding) {
    progress.printAbove(llvm::formatv("finding {0} ({1}): {2}", finding.name, finding.fact("blame"),
                                      finding.fact("headline")));
  };
  llvm::Expected<report::Results> results =
      campaign::runCampaign(plan, {catchInterrupts(), onTick, onCase, onFinding});
  progress.clear();
  return results;
}

void printResults(const report::Results &results, const std::string &folder, bool withSkips) {
  report::Tally total = results.tally();
  for (const report::Run &run : results.runs)
    printSkips(run, withSkips || !total.verdicts.contains(Verdict::Pass));
  for (const std::string &problem : results.problems())
    llvm::outs() << problem << '\n';
  for (const report::Run &run : results.runs) {
    llvm::outs() << llvm::formatv("{0} cases in {1} s on {2}: {3}\n", run.tally.cases(),
                                  (run.milliseconds + 500) / 1000, run.info.device,
                                  run.tally.describeVerdicts());
    if (run.info.isSuite())
      llvm::outs() << "against the baseline: " << run.tally.describeStatuses() << '\n';
  }
  if (size_t disagreements = report::findDisagreements(results).size())
    llvm::outs() << "devices disagree on " << disagreements << " case(s)\n";
  size_t known = results.countFindings(true);
  llvm::outs() << llvm::formatv("{0}\n{1} finding(s){2}; results in {3}\n",
                                total.comparisons.describe(), results.countFindings(false),
                                known == 0 ? "" : ", and " + std::to_string(known) + " known",
                                folder);
}

std::vector<check::CatalogEntry> devicesOtherThan(const runtime::DeviceInfo &device) {
  std::vector<check::CatalogEntry> others;
  llvm::consumeError(check::listCatalog(ownExecutable()).moveInto(others));
  std::erase_if(others, [&](const check::CatalogEntry &entry) {
    return entry.info.name == device.name && entry.info.driver.starts_with(device.driver);
  });
  return others;
}

} // namespace vksmith::tools
