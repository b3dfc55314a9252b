// generate, fuzz and reduce.
#include "tools/Commands.h"

#include "conformance/check/Command.h"
#include "fuzz/campaign/Campaign.h"
#include "fuzz/campaign/Triage.h"

#include "llvm/Support/FormatVariadic.h"

#include <random>

namespace vksmith::tools {
namespace {

/// Unlike CLI11's own conversion, it refuses a sign, and reads 010 as ten.
const CLI::Validator kWholeNumber(
    [](std::string &text) -> std::string {
      uint64_t number = 0;
      if (llvm::StringRef(text).getAsInteger(10, number))
        return "'" + text + "' is not a whole number from 0 to 2^64 - 1";
      text = std::to_string(number);
      return "";
    },
    "");

struct CaseFlags : CommonFlags {
  explicit CaseFlags(CLI::App &command) : CommonFlags(command) {
    constexpr unsigned kMaxSize = 100'000;
    seedOption = command.add_option("--seed", source.seed, "Chooses the campaign's cases")
                     ->transform(kWholeNumber);
    command.add_option("--size", source.generator.size, "About how many ops a kernel has")
        ->check(CLI::Range(1U, kMaxSize))
        ->capture_default_str();
    addList(command, "--families", source.generator.families, "Draw only on these families of ops")
        ->transform(CLI::IsMember(generator::familyNames(), CLI::ignore_case));
    addList(command, "--avoid", source.generator.avoided,
            "Shapes to leave out, such as 'arith.remsi i32'");
  }

  campaign::CaseSource source;
  CLI::Option *seedOption;
};

llvm::Expected<campaign::Setting> openSetting(check::Worker &worker, const check::Job &job) {
  llvm::Expected<runtime::DeviceInfo> device = worker.start();
  if (!device)
    return device.takeError();
  return campaign::Setting{*device, job.options};
}

std::vector<check::CatalogEntry> devicesOtherThan(const runtime::DeviceInfo &device) {
  std::vector<check::CatalogEntry> others;
  llvm::consumeError(check::listCatalog(ownExecutable()).moveInto(others));
  std::erase_if(others, [&](const check::CatalogEntry &entry) {
    return entry.info.name == device.name && entry.info.driver.starts_with(device.driver);
  });
  return others;
}

/// One line that rewrites itself on a terminal, and a line now and then in a log.
class ProgressLine {
public:
  void tick(const report::Summary &summary, double seconds) {
    constexpr double kLogSeconds = 10;
    if (!isLive && seconds - lastLogged < kLogSeconds)
      return;
    lastLogged = seconds;
    clear();
    llvm::errs() << llvm::formatv("{0:f0} s: {1} cases, {2:f1} a second, {3} finding(s){4}",
                                  seconds, summary.cases(),
                                  static_cast<double>(summary.cases()) / seconds,
                                  summary.findings.size(), isLive ? "" : "\n");
  }
  void clear() const {
    if (isLive)
      llvm::errs() << "\r\033[K";
  }

private:
  bool isLive = llvm::errs().is_displayed();
  double lastLogged = 0;
};

void printStatistics(const campaign::Results &results, const Target &target) {
  for (const auto &[shape, count] : results.coverage.counts())
    llvm::outs() << llvm::formatv("{0,9} {1}\n", count, shape);
  std::vector<std::string> holes = results.coverage.holes(target);
  llvm::outs() << llvm::formatv("{0} op x type pairs executed, {1} hole(s)\n",
                                results.coverage.counts().size(), holes.size());
  for (const std::string &hole : holes)
    llvm::outs() << "hole: " << hole << '\n';
}

int printResults(const campaign::Results &results, const campaign::Plan &plan,
                 bool withStatistics) {
  const report::Summary &summary = results.summary;
  if (withStatistics)
    printStatistics(results, plan.source.generator.target);
  bool comparedAny = summary.verdicts.contains(check::Verdict::Pass);
  for (const auto &[gist, skipped] : results.skipped)
    if (withStatistics || !comparedAny || skipped.verdict == check::Verdict::Undefined)
      llvm::outs() << llvm::formatv("{0} {1}, first at index {2}: {3}\n", skipped.count,
                                    nameOf(skipped.verdict), skipped.index,
                                    llvm::StringRef(skipped.message).split('\n').first);
  llvm::outs() << llvm::formatv(
      "{0} cases in {1:f0} s on {2}: {3}\n{4}\n{5} finding(s){6}; results in {7}\n",
      summary.cases(), results.seconds, plan.setting.device.name, summary.describeVerdicts(),
      summary.comparisons.describe(), summary.findings.size(),
      summary.known.empty() ? "" : llvm::formatv(", and {0} known", summary.known.size()).str(),
      plan.folder);
  if (!summary.findings.empty())
    return check::kFailureFound;
  if (summary.verdicts.contains(check::Verdict::Undefined))
    return check::kBadInput;
  return summary.verdicts.size() == 1 && summary.verdicts.contains(check::Verdict::Unsupported)
             ? check::kUnsupported
             : check::kAllWell;
}

struct FuzzFlags : CaseFlags {
  using CaseFlags::CaseFlags;
  campaign::Plan plan;
  std::string shard = "1/1";
  std::vector<std::string> knownFolders;
  bool withStatistics = false;

  llvm::Error completePlan();
  llvm::Expected<int> run();
};

llvm::Error FuzzFlags::completePlan() {
  if (!plan.cases && !plan.seconds)
    return llvm::createStringError("give --cases or --time");
  auto [own, count] = llvm::StringRef(shard).split('/');
  if (own.getAsInteger(10, plan.shard) || count.getAsInteger(10, plan.shardCount) ||
      plan.shard < 1 || plan.shard > plan.shardCount)
    return llvm::createStringError("--shard takes I/N with I from 1 to N, not '" + shard + "'");
  if (seedOption->count() == 0 && plan.shardCount > 1)
    return llvm::createStringError("shards need a common --seed");
  if (seedOption->count() == 0)
    source.seed = std::random_device()();
  for (const std::string &folder : knownFolders) {
    llvm::Expected<std::vector<campaign::Finding>> findings = campaign::readFindings(folder);
    if (!findings)
      return findings.takeError();
    llvm::append_range(plan.known, *findings);
  }

  llvm::Expected<check::Job> job = resolve();
  if (!job)
    return job.takeError();
  plan.executable = ownExecutable();
  plan.address = job->device;
  check::Worker worker(plan.executable, plan.address);
  if (llvm::Error error = openSetting(worker, *job).moveInto(plan.setting))
    return error;
  plan.otherDevices = devicesOtherThan(plan.setting.device);
  plan.source = source;
  plan.source.aimAt(plan.setting.device, job->options);
  return llvm::Error::success();
}

llvm::Expected<int> FuzzFlags::run() {
  if (llvm::Error error = completePlan())
    return error;
  llvm::errs() << llvm::formatv("seed {0}, pipeline {1}, on {2}, {3}\n", plan.source.seed,
                                plan.setting.describePipeline(), plan.setting.device.name,
                                plan.setting.device.driver);
  const std::atomic<bool> &interrupted = catchInterrupts();
  ProgressLine progress;
  auto onTick = [&](const report::Summary &summary, double seconds) {
    progress.tick(summary, seconds);
    return !interrupted;
  };
  auto onFinding = [&](const campaign::Finding &finding) {
    progress.clear();
    llvm::outs() << llvm::formatv("finding {0} ({1}): {2}\n", finding.name, nameOf(finding.blame),
                                  finding.headline());
    llvm::outs().flush();
  };
  llvm::Expected<campaign::Results> results = campaign::runCampaign(plan, {onTick, onFinding});
  progress.clear();
  if (!results)
    return results.takeError();
  return printResults(*results, plan, withStatistics);
}

llvm::Expected<int> reduceFile(const check::Job &job, const std::string &output,
                               const std::string &reportPath) {
  check::Worker worker(ownExecutable(), job.device);
  llvm::Expected<campaign::Setting> setting = openSetting(worker, job);
  if (!setting)
    return setting.takeError();
  llvm::Expected<check::CheckResult> failure = worker.check(job.name, job.text, job.options);
  if (!failure)
    return failure.takeError();
  if (failure->verdict == check::Verdict::Pass)
    return llvm::createStringError(job.name + " passes, so there is nothing to reduce");
  if (!isFailure(failure->verdict))
    return llvm::make_error<check::Concluded>(*failure);
  // Before the work, so that a path that cannot be written wastes none.
  if (output != "-")
    if (llvm::Error error = check::writeFile(output, job.text))
      return error;

  campaign::Triage triage(worker, *setting, ownExecutable(), devicesOtherThan(setting->device));
  const std::atomic<bool> &interrupted = catchInterrupts();
  triage.shouldStop = [&] { return interrupted.load(); };
  if (output != "-")
    triage.onProgress = [&](const std::string &best) {
      llvm::consumeError(check::writeFile(output, best));
    };
  llvm::Expected<campaign::Finding> finding = triage.reduce(job.text, *failure);
  if (!finding)
    return finding.takeError();
  if (llvm::Error error = triage.confirm(*finding))
    return error;
  if (llvm::Error error = check::writeFile(output, renderReducedCase(*finding, *setting)))
    return error;
  if (!reportPath.empty())
    if (llvm::Error error = check::writeFile(reportPath, renderReport(*finding, *setting)))
      return error;
  llvm::errs() << llvm::formatv("{0}{1}, blame {2}, {3} kernel ops left: {4}\n",
                                finding->isFlaky ? "flaky " : "", nameOf(finding->result.verdict),
                                nameOf(finding->blame), finding->opCount, finding->headline());
  return check::kAllWell;
}

} // namespace

Action declareGenerate(CLI::App &command) {
  auto flags = std::make_shared<CaseFlags>(command);
  auto index = std::make_shared<uint64_t>();
  command.add_option("--index", *index, "Which case, counting from 0")->transform(kWholeNumber);
  return [=]() -> llvm::Expected<int> {
    llvm::Expected<check::Job> job = flags->resolve();
    if (!job)
      return job.takeError();
    llvm::Expected<runtime::DeviceInfo> device =
        check::Worker(ownExecutable(), job->device).start();
    if (!device)
      return device.takeError();
    flags->source.aimAt(*device, job->options);
    llvm::outs() << flags->source.generate(*index);
    return check::kAllWell;
  };
}

Action declareFuzz(CLI::App &command) {
  constexpr unsigned kMaxJobs = 1024;
  auto flags = std::make_shared<FuzzFlags>(command);
  campaign::Plan &plan = flags->plan;
  command.add_option("--cases", plan.cases, "How many cases, over all shards")
      ->transform(kWholeNumber);
  command.add_option("--time", plan.seconds, "How long, such as 90s, 30m or 8h")
      ->check(CLI::PositiveNumber)
      ->transform(CLI::AsNumberWithUnit(
          std::map<std::string, double>{{"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}}));
  command.add_option("--out", plan.folder, "A new folder for the results")->required();
  command.add_option("-j,--jobs", plan.jobs, "How many workers")
      ->check(CLI::Range(1U, kMaxJobs))
      ->capture_default_str();
  command.add_option("--shard", flags->shard, "Take every Nth case, as I/N with I from 1");
  command
      .add_option("--known", flags->knownFolders,
                  "An earlier result folder, whose findings are not news")
      ->allow_extra_args(false)
      ->take_all();
  command.add_flag("--stats", flags->withStatistics,
                   "List the ops and types that ran, and those that did not");
  return [flags] { return flags->run(); };
}

Action declareReduce(CLI::App &command) {
  struct Flags : CommonFlags {
    using CommonFlags::CommonFlags;
    std::string file, output, report;
  };
  auto flags = std::make_shared<Flags>(command);
  command.add_option("file", flags->file, "The failing program, or - for standard input")
      ->required();
  command.add_option("-o,--output", flags->output, "The reduced program, or - for standard output")
      ->required();
  command.add_option("--report", flags->report, "Also write a report, in Markdown, to this file");
  return [flags]() -> llvm::Expected<int> {
    llvm::Expected<check::Job> job = flags->resolve(flags->file);
    if (!job)
      return job.takeError();
    return reduceFile(*job, flags->output, flags->report);
  };
}

} // namespace vksmith::tools
