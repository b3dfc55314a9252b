// Measures how well campaigns find faults. See docs/libfuzzer.md.
#include "benchmarks/Race.h"
#include "conformance/check/Worker.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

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
  std::vector<benchmarks::PlantedFault> faults = benchmarks::spirvFaults();
  llvm::append_range(faults, benchmarks::runtimeFaults());
  llvm::erase_if(faults,
                 [&](auto &fault) { return !llvm::StringRef(fault.name).contains(filter); });
  if (faults.empty())
    return llvm::createStringError("no fault has '" + filter + "' in its name");
  std::vector<double> seconds;
  size_t found = 0;
  for (const benchmarks::PlantedFault &fault : faults) {
    race.fault = &fault;
    llvm::Expected<Score> score = run(race);
    if (!score)
      return llvm::createFileError(fault.name, score.takeError());
    printLine(llvm::formatv("{0} {1,-32} {2,-8} {3,5} cases {4,5} planted {5,6:f1} s", modeOf(race),
                            fault.name, score->isDetected ? "found" : "survived", score->cases,
                            score->plantedLaunches, score->cpuSeconds));
    seconds.push_back(score->cpuSeconds);
    found += score->isDetected;
  }
  llvm::sort(seconds);
  printLine(llvm::formatv("{0}: {1} of {2} found; median {3:f1} s, longest {4:f1} s", modeOf(race),
                          found, faults.size(), seconds[seconds.size() / 2], seconds.back()));
  return llvm::Error::success();
}

llvm::Error explore(const benchmarks::Race &race) {
  llvm::Expected<Score> score = run(race);
  if (!score)
    return score.takeError();
  std::string line = llvm::formatv("{0}, seed {1}: {2} cases in {3:f0} s; features:", modeOf(race),
                                   race.seed, score->cases, score->cpuSeconds);
  for (auto [count, kind] : llvm::zip(score->features, guided::Features::kKindNames))
    line += llvm::formatv(" {0} {1},", count, kind);
  line.back() = ';';
  printLine(llvm::formatv("{0} {1} findings, {2} of them wrong results", line, score->findings,
                          score->wrongResults));
  return llvm::Error::success();
}

} // namespace

int main(int argc, char **argv) {
  if (argc == 2 && std::string_view(argv[1]) == check::Worker::kArgument)
    return check::serveAsWorker();

  benchmarks::Race race;
  race.settings.executable = llvm::sys::fs::getMainExecutable(argv[0], nullptr);
  std::string filter, pipeline = "vksmith";
  std::vector<std::string> modes = {"seeded", "guided"};
  CLI::App app("Runs seeded and guided campaigns of one job each, for equal CPU time.");
  app.footer("Example: vksmith-benchmark faults --filter atomic");
  app.require_subcommand(1)->fallthrough();
  app.add_option("--device", race.settings.device, "As for vksmith");
  app.add_option("--seed", race.seed)->check(CLI::PositiveNumber)->capture_default_str();
  app.add_option("--seconds", race.cpuSeconds, "For each campaign")->capture_default_str();
  app.add_option("--modes", modes)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(modes));
  CLI::App *faults = app.add_subcommand("faults", "Time to find each planted fault");
  faults->add_option("--filter", filter, "A part of the faults' names");
  app.add_subcommand("explore", "Features reached and distinct faults found")
      ->add_option("--pipeline", pipeline)
      ->check(CLI::IsMember({"vksmith", "stock"}));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? check::kAllWell : check::kBadInput;
  }
  race.settings.stockPipeline = pipeline == "stock";
  for (const std::string &mode : modes) {
    race.isGuided = mode == "guided";
    if (llvm::Error error = *faults ? plantFaults(race, filter) : explore(race)) {
      llvm::errs() << "vksmith-benchmark: error: " << llvm::toString(std::move(error)) << '\n';
      return check::kBadInput;
    }
  }
  return check::kAllWell;
}
