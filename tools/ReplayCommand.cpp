// replay: libFuzzer's inputs as ordinary cases.
#include "tools/CampaignFlags.h"

#include "fuzz/campaign/Cases.h"
#include "support/Command.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::tools {
namespace {

struct ReplayFlags : CampaignFlags {
  using CampaignFlags::CampaignFlags;
  std::vector<std::string> paths;
  bool prints = false;

  llvm::Error addInput(const std::string &file);
  llvm::Error addCorpus(const std::string &folder);
  llvm::Error readGenomes();
  runner::Case caseOf(uint64_t index, const runner::Configuration &configuration) const;
  llvm::Expected<int> replay();

  std::vector<std::string> files;
  std::vector<generator::Genome> genomes;
  std::string allBytes;
};

llvm::Error ReplayFlags::addInput(const std::string &file) {
  llvm::Expected<std::string> bytes = readFile(file);
  if (!bytes)
    return bytes.takeError();
  llvm::ArrayRef<uint8_t> view = llvm::arrayRefFromStringRef(*bytes);
  llvm::Expected<generator::Genome> genome = generator::decode({view.data(), view.size()});
  if (!genome)
    return llvm::createFileError(file, genome.takeError());
  files.push_back(file);
  genomes.push_back(std::move(*genome));
  allBytes += *bytes;
  return llvm::Error::success();
}

/// As for libFuzzer, a corpus is all under its folder, and may hold files that are no input.
llvm::Error ReplayFlags::addCorpus(const std::string &folder) {
  std::set<std::string> inOrder;
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error))
    if (llvm::sys::fs::is_regular_file(entry->path()))
      inOrder.insert(entry->path());
  for (const std::string &file : inOrder)
    if (llvm::Error skipped = addInput(file))
      llvm::errs() << "vksmith: skipping " << llvm::toString(std::move(skipped)) << '\n';
  return error ? llvm::createFileError(folder, error) : llvm::Error::success();
}

llvm::Error ReplayFlags::readGenomes() {
  for (const std::string &path : paths)
    if (llvm::Error error = llvm::sys::fs::is_directory(path) ? addCorpus(path) : addInput(path))
      return error;
  if (files.empty())
    return llvm::createStringError("there is no input in " + llvm::join(paths, ", "));
  plan.settings["inputs"] = llvm::utohexstr(llvm::xxh3_64bits(allBytes));
  return llvm::Error::success();
}

runner::Case ReplayFlags::caseOf(uint64_t index, const runner::Configuration &configuration) const {
  campaign::CaseSource source;
  source.aimAt(configuration.device, configuration.options);
  return {.name = files[index],
          .text = generate(genomes[index], source.generator),
          .origin = "vksmith replay --print " + shellQuoted(files[index]) +
                    configuration.flagsNamingDevice()};
}

llvm::Expected<int> ReplayFlags::replay() {
  if (llvm::Error error = readGenomes())
    return error;
  if (prints && files.size() > 1)
    return llvm::createStringError("--print takes one file");
  if (llvm::Error error = prints ? openSubjects() : completePlan())
    return error;
  if (prints) {
    llvm::outs() << caseOf(0, plan.subjects.front().configuration).text;
    return kAllWell;
  }
  plan.cases = files.size();
  plan.runsEveryCase = true;
  plan.makeCase = [this](uint64_t index, const runner::Subject &subject, const auto &) {
    return caseOf(index, subject.configuration);
  };
  llvm::Expected<results::Results> results = run();
  if (!results)
    return results.takeError();
  printResults(*results, plan.folder, /*withSkips=*/false);
  return results->exitStatus(/*mustBeWhole=*/true);
}

} // namespace

Action declareReplay(CLI::App &command) {
  auto flags = std::make_shared<ReplayFlags>(command);
  command
      .add_option("files", flags->paths, "Artifacts of a libFuzzer target, or its corpus folder")
      ->required()
      ->take_all();
  command.add_flag("--print", flags->prints, "Print the file's program, and check nothing");
  flags->addKnown(command);
  addTime(command, flags->plan.seconds,
          "When to stop reducing, such as 90s. Every input is still checked");
  return [flags] { return flags->replay(); };
}

} // namespace vksmith::tools
