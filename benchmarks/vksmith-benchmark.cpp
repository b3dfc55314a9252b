// Measures how well campaigns find faults, and what they cost. See docs/performance.md.
#include "benchmarks/Race.h"
#include "benchmarks/Throughput.h"
#include "conformance/process/Worker.h"
#include "conformance/process/WorkerMain.h"
#include "conformance/toolchain/Toolchain.h"
#include "fuzz/campaign/Cases.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace {

using namespace vksmith;
using benchmarks::Score;

void printLine(const std::string &line) {
  llvm::outs() << line << '\n';
  llvm::outs().flush();
}

const char *modeOf(const benchmarks::Race &race) { return race.isGuided ? "guided" : "seeded"; }

llvm::Error plantFaults(benchmarks::Race race, llvm::StringRef filter) {
  std::vector<benchmarks::PlantedFault> faults = benchmarks::allFaults();
  llvm::erase_if(faults,
                 [&](auto &fault) { return !llvm::StringRef(fault.name).contains(filter); });
  if (faults.empty())
    return llvm::createStringError("no fault has '" + filter + "' in its name");
  std::vector<double> seconds;
  size_t found = 0, takenForKnown = 0;
  for (const benchmarks::PlantedFault &fault : faults) {
    race.fault = &fault;
    llvm::Expected<Score> score = run(race);
    if (!score)
      return llvm::createFileError(fault.name, score.takeError());
    std::string line =
        llvm::formatv("{0} {1,-32} {2,-8} {3,5} cases {4,5} planted {5,6:f1} s", modeOf(race),
                      fault.name, score->isDetected ? "found" : "survived", score->cases,
                      score->plantedLaunches, score->cpuSeconds);
    if (race.reductions != 0)
      line +=
          llvm::formatv("; {0} finding(s) from {1} failure(s)", score->findings, score->reduced);
    printLine(line);
    seconds.push_back(score->cpuSeconds);
    found += score->isDetected;
    takenForKnown += score->takenForKnown;
  }
  llvm::sort(seconds);
  printLine(llvm::formatv("{0}: {1} of {2} found; median {3:f1} s, longest {4:f1} s; {5} planted "
                          "failure(s) counted as known",
                          modeOf(race), found, faults.size(), seconds[seconds.size() / 2],
                          seconds.back(), takenForKnown));
  return llvm::Error::success();
}

llvm::Error explore(const benchmarks::Race &race) {
  llvm::Expected<Score> score = run(race);
  if (!score)
    return score.takeError();
  std::string line = llvm::formatv("{0}, seed {1}: {2} cases in {3:f0} s; features:", modeOf(race),
                                   race.seed, score->cases, score->cpuSeconds);
  for (auto [count, kind] : llvm::zip(score->features, guided::Features::kKindNames))
    if (count != 0)
      line += llvm::formatv(" {0} {1},", count, kind);
  line.back() = ';';
  printLine(llvm::formatv("{0} {1} findings, {2} of them wrong results", line, score->findings,
                          score->wrongResults));
  return llvm::Error::success();
}

llvm::Error runRaces(benchmarks::Race race, const std::vector<std::string> &modes,
                     llvm::function_ref<llvm::Error(const benchmarks::Race &)> run) {
  for (const std::string &mode : modes) {
    race.isGuided = mode == "guided";
    if (llvm::Error error = run(race))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error print(benchmarks::Measurement *measurement, benchmarks::Workload workload) {
  llvm::SmallString<64> scratch;
  if (std::error_code error = llvm::sys::fs::createUniqueDirectory("vksmith-benchmark", scratch))
    return llvm::createFileError(scratch, error);
  llvm::scope_exit tidy([&] { std::ignore = llvm::sys::fs::remove_directories(scratch); });
  workload.scratch = scratch.str();
  llvm::Expected<std::string> lines = measurement(workload);
  if (lines)
    printLine(*lines);
  return lines.takeError();
}

executor::LaunchHook launchOfWorker() {
  for (const benchmarks::PlantedFault &fault : benchmarks::allFaults())
    if (fault.name == llvm::sys::Process::GetEnv(benchmarks::kFaultVariable))
      return [fault](runtime::Device &device, const runtime::Launch &launch) {
        bool isPlanted = false;
        return fault.launch(device, launch, isPlanted);
      };
  return {};
}

struct Command {
  const char *name, *description;
  benchmarks::Measurement *measurement;
};
constexpr Command kMeasurements[] = {
    {"driver", "A campaign's CPU time, and the driver's share", benchmarks::compareWithDriver},
    {"processes", "A campaign, and a process for each step", benchmarks::compareWithProcesses},
    {"jobs", "A campaign with one job, and with several", benchmarks::compareJobs},
    {"memory", "A worker's memory as cases go by", benchmarks::followMemory},
    {"ops", "Ops checked in a CPU-second by dense cases, the default mix and a baseline",
     benchmarks::compareOpRates},
    {"passes", "Pass runs checked in a CPU-second, and the worker's memory",
     benchmarks::countPassRuns},
    {"scaling", "Ten times the kernel, the launch and the campaign", benchmarks::scaleTenfold}};

} // namespace

int main(int argc, char **argv) {
  if (argc == 2 && std::string_view(argv[1]) == process::Worker::kArgument)
    return process::serveAsWorker(launchOfWorker());

  benchmarks::Workload workload;
  workload.executable = llvm::sys::fs::getMainExecutable(argv[0], nullptr);
  benchmarks::Race race;
  std::string filter;
  std::vector<std::string> modes = {"seeded", "guided"};
  CLI::App app("Measures how well campaigns find faults, and what they cost.");
  app.footer("Example: vksmith-benchmark faults --filter atomic");
  app.require_subcommand(1)->fallthrough()->option_defaults()->always_capture_default();
  app.add_option("--device", workload.device, "As for vksmith");
  app.add_option("--seed", race.seed)->check(CLI::PositiveNumber);

  CLI::App *faults = app.add_subcommand("faults", "The time to find each planted fault");
  faults->add_option("--filter", filter, "A part of the faults' names");
  faults->add_option("--reduce", race.reductions, "Failures of each fault to reduce to findings");
  CLI::App *exploring = app.add_subcommand("explore", "Features reached and distinct faults found");
  exploring->add_option("--pipeline", race.settings.options.pipeline)
      ->check(CLI::IsMember(toolchain::builtInNames()));
  exploring->add_option("--transform", race.settings.options.transform, "As for vksmith fuzz")
      ->excludes("--pipeline");
  app.add_option("--seconds", race.cpuSeconds, "Of CPU time, for each campaign of these two");
  app.add_option("--modes", modes, "Their kinds of campaign")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(modes));

  benchmarks::Measurement *measurement = nullptr;
  for (const Command &command : kMeasurements) {
    CLI::App *added = app.add_subcommand(command.name, command.description);
    added->callback([&] { measurement = command.measurement; });
    added->add_option("--cases", workload.cases)->check(CLI::PositiveNumber);
    added->add_option("--size", workload.size, "As for vksmith fuzz");
  }
  app.get_subcommand("jobs")->add_option("--jobs", workload.jobs)->check(CLI::PositiveNumber);
  app.get_subcommand("ops")
      ->add_option("--baseline", workload.baseline,
                   "A folder of cases 0.mlir, 1.mlir and so on; by default, today's cases with no "
                   "forms and no dense kernels")
      ->check(CLI::ExistingDirectory);
  app.get_subcommand("passes")->add_option("--transform", workload.transform,
                                           "As for vksmith fuzz");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? kAllWell : kBadInput;
  }
  workload.seed = race.seed;
  race.settings.executable = workload.executable;
  race.settings.device = workload.device;
  if (race.settings.options.transforms()) {
    race.settings.device = "reference";
    race.settings.options.timeoutSeconds = campaign::kPassSeconds;
  }
  auto runRace = [&](const benchmarks::Race &one) {
    return *faults ? plantFaults(one, filter) : explore(one);
  };
  if (llvm::Error error =
          measurement ? print(measurement, workload) : runRaces(race, modes, runRace)) {
    llvm::errs() << "vksmith-benchmark: error: " << llvm::toString(std::move(error)) << '\n';
    return kBadInput;
  }
  return kAllWell;
}
