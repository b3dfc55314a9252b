// hunt: everything that the machine can test, in one run.
#include "tools/CampaignFlags.h"

#include "fuzz/campaign/Hunt.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Threading.h"

namespace vksmith::tools {
namespace {

struct HuntFlags : CampaignFlags {
  explicit HuntFlags(CLI::App &command) : CampaignFlags(command, Scope::Settings) {}
  campaign::Hunt hunt;
  std::optional<uint64_t> seed;

  llvm::Error describeHunt();
  llvm::Expected<int> runHunt();
};

llvm::Error HuntFlags::describeHunt() {
  if (llvm::Error error = resolveOptions().moveInto(hunt.options))
    return error;
  if (devices.empty() && !deviceSelector().empty())
    devices = {deviceSelector()};
  if (devices.size() != 1 || !llvm::StringRef(devices[0]).equals_insensitive("all"))
    hunt.devices = devices;
  if (llvm::Error error = begunRuns().moveInto(hunt.begun))
    return error;
  hunt.seed = seed.value_or(0);
  return seed ? llvm::Error::success() : drawSeed(hunt.begun).moveInto(hunt.seed);
}

llvm::Expected<int> HuntFlags::runHunt() {
  if (llvm::Error error = startPlan())
    return error;
  if (llvm::Error error = describeHunt())
    return error;
  llvm::Expected<std::vector<std::string>> lacks = campaign::planHunt(hunt, plan);
  if (!lacks)
    return lacks.takeError();
  for (const std::string &lack : *lacks)
    llvm::errs() << lack << '\n';
  llvm::errs() << llvm::formatv("seed {0}: testing {1} configuration(s) with {2} job(s)\n",
                                hunt.seed, plan.subjects.size(), plan.jobs);
  llvm::Expected<results::Results> results = run();
  if (!results)
    return results.takeError();
  llvm::outs() << '\n' << campaign::describeYields(*results, plan) << '\n';
  printTotals(*results, plan.folder);
  return results->exitStatus(/*mustBeWhole=*/false);
}

} // namespace

Action declareHunt(CLI::App &command) {
  constexpr double kDefaultSeconds = 3600;
  auto flags = std::make_shared<HuntFlags>(command);
  runner::Plan &plan = flags->plan;
  plan.seconds = kDefaultSeconds;
  plan.jobs = llvm::hardware_concurrency().compute_thread_count();
  command.get_option("--jobs")->default_str("one for each core");
  command.get_option("--device")
      ->description("The only device to test: an index or a part of a name");
  command.get_option("--devices")->description("The devices to test. The default is all");
  command.remove_option(command.get_option("--skip-missing-device"));
  flags->addKnown(command);
  addTime(command, plan.seconds, "How long to run, such as 90s, 30m or 8h. The default is 1h");
  addList(command, "--only", flags->hunt.areas, "Test only these areas")
      ->transform(CLI::IsMember(campaign::areaNames(), CLI::ignore_case));
  command
      .add_option("--seed", flags->seed,
                  "The seed of the generated cases. The default is a fresh one")
      ->transform(wholeNumber());
  return [flags] { return flags->runHunt(); };
}

} // namespace vksmith::tools
