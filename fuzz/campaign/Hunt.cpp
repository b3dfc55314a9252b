#include "fuzz/campaign/Hunt.h"

#include "conformance/transform/Pipeline.h"
#include "fuzz/campaign/Cases.h"
#include "fuzz/campaign/TimeShares.h"
#include "support/Command.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <filesystem>

namespace vksmith::campaign {
namespace {

using process::CatalogEntry;
using runner::Subject;

enum Area : uint8_t { Passes, Conversion, SpirvOpt, Devices, CompileOnly };
constexpr const char *kAreaNames[] = {"passes", "conversion", "spirv-opt", "devices",
                                      "compile-only"};

/// With the supervisor's polling, this keeps a worker below 1 GB.
constexpr uint64_t kWorkerMebibytes = 850;

Area areaOf(const runner::Configuration &configuration) {
  const toolchain::Options &options = configuration.options;
  if (options.transforms())
    return Passes;
  if (!options.spirvTool.empty())
    return SpirvOpt;
  if (options.compilesOnly)
    return CompileOnly;
  return configuration.toolchain()->traits().isTrusted ? Devices : Conversion;
}

/// The one on the path, and that of the SDK which the scripts fetch.
std::vector<std::string> findOptimizers(const std::filesystem::path &executable) {
  std::vector<std::string> commands;
  std::error_code absent;
  llvm::ErrorOr<std::string> onPath = llvm::sys::findProgramByName("spirv-opt");
  if (onPath)
    commands.emplace_back("spirv-opt");
  std::filesystem::path fetched = executable.parent_path().parent_path() / "sdk/bin/spirv-opt";
  if (std::filesystem::exists(fetched, absent) &&
      !(onPath && std::filesystem::equivalent(*onPath, fetched, absent)))
    commands.push_back(shellQuoted(std::filesystem::canonical(fetched, absent).string()));
  return commands;
}

class Planner {
public:
  Planner(const Hunt &hunt, runner::Plan &plan) : hunt(hunt), plan(plan) {}

  llvm::Error findDevices();
  void add(Area area);
  /// Puts the subjects in the order of the journals.
  void alignWithBegun();

private:
  void addOnReference(const toolchain::Options &options);
  void addOnDevices(const toolchain::Options &options);

  const Hunt &hunt;
  runner::Plan &plan;
  std::vector<CatalogEntry> catalog, chosen;
};

llvm::Error Planner::findDevices() {
  // Passes and tools can be tested on a machine with no driver.
  llvm::Error error = process::listCatalog(plan.executable, true).moveInto(catalog);
  if (hunt.devices.empty()) {
    chosen = catalog;
    llvm::consumeError(std::move(error));
    return llvm::Error::success();
  }
  if (error)
    return error;
  for (const std::string &selector : hunt.devices) {
    llvm::Expected<CatalogEntry> entry = process::selectEntry(catalog, selector);
    if (!entry)
      return entry.takeError();
    if (!llvm::is_contained(llvm::map_range(chosen, std::mem_fn(&CatalogEntry::address)),
                            entry->address))
      chosen.push_back(*entry);
  }
  return llvm::Error::success();
}

void Planner::addOnReference(const toolchain::Options &options) {
  Subject &subject = plan.subjects.emplace_back();
  subject.address = {"", "reference"};
  subject.configuration = {drivers::referenceDeviceInfo(), options, "reference"};
}

void Planner::addOnDevices(const toolchain::Options &options) {
  uint64_t added = 0;
  for (const CatalogEntry &entry : chosen) {
    if (entry.info.runsKernels == options.compilesOnly)
      continue;
    Subject &subject = plan.subjects.emplace_back();
    subject.address = entry.address;
    std::string manifest = entry.manifestName();
    subject.configuration = {entry.infoAsOpened(), options,
                             manifest.empty() ? entry.info.name : manifest};
    for (const CatalogEntry &other : catalog)
      if (other.info.runsKernels && other.address != entry.address)
        subject.otherDevices.push_back(other);
    // Devices that run our own pipeline get the same cases, so that they can be compared.
    if (areaOf(subject.configuration) != Devices)
      subject.seedOffset = ++added;
  }
}

void Planner::add(Area area) {
  toolchain::Options options = hunt.options;
  switch (area) {
  case Passes:
    options.transform = transform::kRandom;
    options.timeoutSeconds = std::min(options.timeoutSeconds, kPassSeconds);
    return addOnReference(options);
  case Conversion:
    for (const std::string &name : toolchain::builtInNames()) {
      options = options.withPipeline(name);
      if (toolchainFor(options)->traits().isTrusted)
        continue;
      // Crashes and invalid modules show many times as fast with no driver.
      addOnReference(options);
      addOnDevices(options);
    }
    return;
  case SpirvOpt:
    for (const std::string &command : findOptimizers(plan.executable))
      addOnReference(options.withTool(command + " -O {input} -o {output}"));
    return;
  case Devices:
  case CompileOnly:
    options.compilesOnly = area == CompileOnly;
    return addOnDevices(options);
  }
}

void Planner::alignWithBegun() {
  std::vector<std::optional<std::string>> names;
  names.reserve(plan.subjects.size());
  for (const Subject &subject : plan.subjects)
    names.emplace_back(describeRun(plan, subject).subject());
  std::vector<Subject> aligned;
  size_t matched = 0;
  for (const results::RunInfo &info : hunt.begun) {
    Subject &subject = aligned.emplace_back();
    auto name = llvm::find(names, info.subject());
    if (name == names.end()) {
      subject.absent = info;
      continue;
    }
    subject = plan.subjects[name - names.begin()];
    subject.seedOffset = info.seed.value_or(0) - hunt.seed;
    name->reset();
    ++matched;
  }
  // Then it is another run's folder, which the runner refuses.
  if (matched == 0)
    return;
  for (auto [name, subject] : llvm::zip(names, plan.subjects))
    if (name)
      aligned.push_back(subject);
  plan.subjects = std::move(aligned);
}

runner::Schedule scheduleFor(const runner::Plan &plan) {
  constexpr double kTurnsEach = 4, kShortestTurn = 0.5, kLongestTurn = 10;
  std::vector<size_t> areas;
  areas.reserve(plan.subjects.size());
  for (const Subject &subject : plan.subjects)
    areas.push_back(areaOf(subject.configuration));
  double seconds = std::clamp(plan.seconds.value_or(0) * plan.jobs /
                                  (kTurnsEach * static_cast<double>(areas.size())),
                              kShortestTurn, kLongestTurn);
  return [areas, seconds](const results::Results &results, llvm::ArrayRef<size_t> open,
                          llvm::ArrayRef<unsigned> jobsOn) {
    std::vector<Yield> yields = yieldsOf(results);
    for (auto [yield, jobs] : llvm::zip(yields, jobsOn))
      yield.seconds += jobs * seconds;
    return runner::Turn{chooseSubject(yields, areas, open), seconds};
  };
}

std::string titleOf(const Subject &subject, const results::RunInfo &info) {
  if (subject.absent)
    return info.place();
  const runner::Configuration &configuration = subject.configuration;
  Area area = areaOf(configuration);
  std::string title = kAreaNames[area];
  if (area == SpirvOpt)
    return title + ": " + llvm::StringRef(configuration.options.spirvTool).split(" {").first.str();
  if (area == Passes)
    return title;
  return title + ": " +
         (subject.address.isReference() ? "validation alone" : configuration.selector);
}

std::string stateOf(const Yield &yield, const results::Run &run) {
  if (run.isLost)
    return "lost";
  if (yield.hasRunDry())
    return llvm::formatv("ran dry: nothing new in its last {0:f0} s",
                         yield.secondsSinceLastFinding());
  return yield.recentFindings() == 0 ? "too short to tell" : "still finding";
}

} // namespace

std::vector<std::string> areaNames() { return {std::begin(kAreaNames), std::end(kAreaNames)}; }

llvm::Expected<std::vector<std::string>> planHunt(const Hunt &hunt, runner::Plan &plan) {
  constexpr const char *kLacks[] = {
      "", "", "spirv-opt is not on the path", "there is no Vulkan device",
      "there is no driver that only compiles; scripts/drivers sets some up"};
  Planner planner(hunt, plan);
  if (llvm::Error error = planner.findDevices())
    return error;
  std::vector<std::string> lacks;
  for (auto [area, name] : llvm::enumerate(kAreaNames)) {
    if (!hunt.areas.empty() && !hunt.areas.contains(name))
      continue;
    size_t before = plan.subjects.size();
    planner.add(static_cast<Area>(area));
    if (plan.subjects.size() == before)
      lacks.push_back(llvm::formatv("{0} is left out: {1}", name,
                                    area >= Devices && !hunt.devices.empty()
                                        ? "no device that was named is of that kind"
                                        : kLacks[area]));
  }
  if (plan.subjects.empty())
    return conclude(Verdict::Unsupported, llvm::join(lacks, "\n"));
  plan.seed = hunt.seed;
  plan.settings["--only"] = llvm::join(hunt.areas, ",");
  plan.settings["--seed"] = std::to_string(hunt.seed);
  planner.alignWithBegun();
  plan.schedule = scheduleFor(plan);
  plan.mebibytes = kWorkerMebibytes;
  useGeneratedCases(plan, {hunt.seed, {}});
  return lacks;
}

std::string describeYields(const results::Results &results, const runner::Plan &plan) {
  constexpr const char *kRow = "{0,7} {1,8} {2,8}  {3}  {4}\n";
  std::vector<std::string> titles;
  size_t width = 0;
  for (auto [subject, run] : llvm::zip(plan.subjects, results.runs))
    width = std::max(width, titles.emplace_back(titleOf(subject, run.info)).size());
  auto padded = [&](std::string title) {
    return title.append(width - std::min(width, title.size()), ' ');
  };
  std::string text = llvm::formatv(kRow, "seconds", "cases", "findings", padded("what"), "state");
  std::vector<Yield> yields = yieldsOf(results);
  for (auto [title, run, yield] : llvm::zip(titles, results.runs, yields))
    text += llvm::formatv(kRow, std::lround(yield.seconds), run.tally.cases(),
                          yield.foundAfter.size(), padded(title), stateOf(yield, run));
  return text;
}

} // namespace vksmith::campaign
