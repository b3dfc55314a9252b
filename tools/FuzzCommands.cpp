// generate, fuzz and reduce.
#include "tools/CampaignFlags.h"

#include "conformance/results/Folder.h"
#include "conformance/transform/Coverage.h"
#include "conformance/verdict/SpirvCoverage.h"
#include "fuzz/campaign/Cases.h"
#include "fuzz/campaign/ProfileFile.h"
#include "fuzz/triage/Triage.h"
#include "support/Files.h"
#include "tools/InputFlags.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::tools {
namespace {

struct GeneratorFlags {
  explicit GeneratorFlags(CLI::App &command) {
    constexpr unsigned kMaxSize = 100'000;
    seedOption = command.add_option("--seed", source.seed, "The seed of the generated cases")
                     ->transform(wholeNumber());
    command
        .add_option("--size", source.generator.size, "The approximate number of ops in a kernel")
        ->check(CLI::Range(1U, kMaxSize))
        ->capture_default_str();
    addList(command, "--families", source.generator.families, "Test only these families of ops")
        ->transform(CLI::IsMember(generator::familyNames(), CLI::ignore_case));
    addList(command, "--avoid", source.generator.avoided,
            "Ops, types or SPIR-V instructions to leave out, such as 'arith.remsi i32' or OpSDiv")
        ->transform(CLI::Validator(
            [](std::string &text) {
              return llvm::toString(campaign::parseShape(text).moveInto(text));
            },
            ""));
    command.add_option(
        "--profile", source.profileFile,
        "The profile.txt of an earlier campaign, which says what a --compiler accepts");
  }

  llvm::Error readProfile() {
    if (source.profileFile.empty())
      return llvm::Error::success();
    llvm::Expected<std::string> text = readFile(source.profileFile);
    return text ? campaign::parseProfile(*text, source.profileFile).moveInto(source.profile)
                : text.takeError();
  }

  campaign::CaseSource source;
  CLI::Option *seedOption;
};

void printStatistics(const results::Run &run, const runner::Configuration &configuration) {
  size_t pairs = 0;
  for (const auto &[shape, count] : run.executed) {
    if (transform::isCoverageKey(shape))
      continue;
    ++pairs;
    llvm::outs() << llvm::formatv("{0,9} {1}\n", count, shape);
  }
  std::vector<std::string> holes = campaign::findHoles(run.executed, configuration.target());
  llvm::outs() << llvm::formatv("{0} op x type pairs executed, {1} hole(s)\n", pairs, holes.size());
  for (const std::string &hole : holes)
    llvm::outs() << "hole: " << hole << '\n';
  llvm::outs() << SpirvCoverage(run.executed).describe();
  if (!configuration.options.transform.empty())
    llvm::outs() << transform::describeCoverage(run.executed);
}

struct FuzzFlags : CampaignFlags, GeneratorFlags {
  explicit FuzzFlags(CLI::App &command) : CampaignFlags(command), GeneratorFlags(command) {
    addKnown(command);
  }
  bool withStatistics = false;

  llvm::Error chooseProfile();
  llvm::Expected<int> fuzz();
};

llvm::Error FuzzFlags::chooseProfile() {
  std::string kept = plan.folder + "/" + campaign::kProfileFile;
  if (source.profileFile.empty() && plan.resumes && llvm::sys::fs::exists(kept))
    source.profileFile = kept;
  // A folder that has results is either refused, or began with no profile.
  if (!source.profileFile.empty() || results::isResultFolder(plan.folder))
    return readProfile();
  auto start = std::chrono::steady_clock::now();
  llvm::Expected<size_t> probes = campaign::learnFromCompiler(plan, source);
  plan.secondsSpent =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (probes && source.profile)
    llvm::errs() << llvm::formatv("learned what the compiler takes from {0} probes; see {1}\n",
                                  *probes, kept);
  else if (plan.seconds && plan.secondsSpent >= *plan.seconds / 2)
    llvm::errs() << "half of --time was too short to learn what the compiler takes, so it gets the "
                    "cases of stock MLIR 22\n";
  return probes.takeError();
}

llvm::Expected<int> FuzzFlags::fuzz() {
  if (!plan.cases && !plan.seconds)
    return llvm::createStringError("give --cases or --time");
  if (llvm::Error error = completePlan())
    return error;
  if (seedOption->empty()) {
    llvm::Expected<std::vector<results::RunInfo>> begun = begunRuns();
    if (!begun)
      return begun.takeError();
    if (llvm::Error error = drawSeed(*begun).moveInto(source.seed))
      return error;
  }
  if (llvm::Error error = chooseProfile())
    return error;
  campaign::useGeneratedCases(plan, source);
  llvm::Expected<results::Results> results = run();
  if (!results)
    return results.takeError();
  if (withStatistics)
    for (auto [run, subject] : llvm::zip(results->runs, plan.subjects))
      printStatistics(run, subject.configuration);
  printResults(*results, plan.folder, withStatistics);
  // An interrupt is one way to say how long a campaign should be.
  return results->exitStatus(/*mustBeWhole=*/false);
}

/// With the files that it names. One that is there already is left alone, and not named.
llvm::Error writeReport(triage::Finding finding, const runner::Configuration &configuration,
                        const std::string &output, const std::string &path) {
  for (const auto &[ending, bytes] : spirvFilesOf(finding)) {
    std::string beside = triage::besideProgram(output, ending);
    if (llvm::sys::fs::is_regular_file(output) && !llvm::sys::fs::exists(beside)) {
      if (llvm::Error error = writeFile(beside, bytes))
        return error;
    } else if (ending == ".spv") {
      finding.spirv.clear();
    } else {
      (ending == ".c" ? finding.result.evidence.cProgram : finding.result.evidence.amberScript)
          .clear();
    }
  }
  return writeFile(
      path, renderReport(finding, configuration, output == "-" ? triage::kReducedName : output));
}

llvm::Expected<int> reduceFile(const jit::Job &job, const std::string &selector,
                               const UserProgram &program, const std::string &output,
                               const std::string &reportPath) {
  process::Worker worker(ownExecutable(), job.device);
  llvm::Expected<runtime::DeviceInfo> device = worker.start();
  if (!device)
    return device.takeError();
  runner::Configuration configuration{*device, job.options, selector};
  llvm::Expected<CheckResult> failure = worker.check({program.file, program.text, job.options});
  if (!failure)
    return failure.takeError();
  if (exitStatusOf(failure->verdict) == kAllWell)
    return llvm::createStringError(program.label + " passes, so there is nothing to reduce");
  if (!isFailure(failure->verdict))
    return conclude(*failure);
  // Before the work, so that a path that cannot be written wastes none.
  if (output != "-")
    if (llvm::Error error = writeFile(output, program.listing))
      return error;

  triage::Triage triage(worker, configuration, ownExecutable(),
                        failure->failedInExecution() ? devicesOtherThan(*device)
                                                     : std::vector<process::CatalogEntry>());
  const std::atomic<bool> &interrupted = catchInterrupts();
  triage.shouldStop = [&] { return interrupted.load(); };
  if (output != "-")
    triage.onProgress = [&](const std::string &best) {
      llvm::consumeError(writeFile(output, best));
    };
  llvm::Expected<triage::Finding> finding = triage.reduce(program.listing, *failure);
  if (!finding)
    return finding.takeError();
  if (llvm::Error error = triage.confirm(*finding))
    return error;
  if (llvm::Error error = writeFile(output, renderReducedCase(*finding, configuration)))
    return error;
  if (!reportPath.empty())
    if (llvm::Error error = writeReport(*finding, configuration, output, reportPath))
      return error;
  llvm::errs() << llvm::formatv("{0}{1}, blame {2}, {3} kernel ops left: {4}\n",
                                finding->isFlaky ? "flaky " : "", nameOf(finding->result.verdict),
                                nameOf(finding->blame), finding->opCount, finding->headline());
  if (!finding->compilers.empty())
    llvm::errs() << triage::summarizeVersions(finding->compilers) << '\n';
  return kAllWell;
}

} // namespace

Action declareGenerate(CLI::App &command) {
  struct Flags : CommonFlags, GeneratorFlags {
    explicit Flags(CLI::App &command) : CommonFlags(command), GeneratorFlags(command) {}
  };
  auto flags = std::make_shared<Flags>(command);
  auto index = std::make_shared<uint64_t>();
  command.add_option("--index", *index, "The index of the case, from 0")->transform(wholeNumber());
  return [=]() -> llvm::Expected<int> {
    llvm::Expected<jit::Job> job = flags->resolve();
    if (!job)
      return job.takeError();
    llvm::Expected<runtime::DeviceInfo> device =
        process::Worker(ownExecutable(), job->device).start();
    if (!device)
      return device.takeError();
    if (llvm::Error error = flags->readProfile())
      return error;
    flags->source.aimAt(*device, job->options);
    llvm::outs() << flags->source.generate(*index);
    return kAllWell;
  };
}

Action declareFuzz(CLI::App &command) {
  auto flags = std::make_shared<FuzzFlags>(command);
  runner::Plan &plan = flags->plan;
  command.add_option("--cases", plan.cases, "The number of cases, over all shards")
      ->transform(wholeNumber());
  addTime(command, plan.seconds, "How long to run, such as 90s, 30m or 8h");
  command.add_flag("--stats", flags->withStatistics,
                   "List the ops, types and patterns that ran, and those that did not");
  return [flags] { return flags->fuzz(); };
}

Action declareReduce(CLI::App &command) {
  struct Flags : InputFlags {
    using InputFlags::InputFlags;
    std::string file, output, report;
  };
  auto flags = std::make_shared<Flags>(command);
  command.add_option("file", flags->file, "The failing program, or - for standard input")
      ->required();
  command.add_option("-o,--output", flags->output, "The reduced program, or - for standard output")
      ->required();
  command.add_option("--report", flags->report, "Also write a report, in Markdown, to this file");
  return [flags]() -> llvm::Expected<int> {
    flags->input.wantsListing = true;
    llvm::Expected<UserProgram> program = flags->onlyProgram(flags->file);
    if (!program)
      return program.takeError();
    // A whole file may be reduced in place, but not one of its parts.
    bool isPart = program->label != program->file;
    if (llvm::Error error = requireDistinct(isPart ? flags->output : "", flags->file))
      return error;
    for (const std::string &other : {flags->file, flags->output})
      if (llvm::Error error = requireDistinct(flags->report, other))
        return error;
    printNote(*program);
    llvm::Expected<jit::Job> job = flags->resolve();
    if (!job)
      return job.takeError();
    job->options = program->remainingOf(job->options);
    return reduceFile(*job, flags->deviceSelector(), *program, flags->output, flags->report);
  };
}

} // namespace vksmith::tools
