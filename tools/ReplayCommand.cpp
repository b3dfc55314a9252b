// replay: libFuzzer's inputs as ordinary cases.
#include "tools/CampaignFlags.h"

#include "conformance/check/Command.h"
#include "fuzz/campaign/Cases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::tools {
namespace {

struct ReplayFlags : CampaignFlags {
  using CampaignFlags::CampaignFlags;
  std::vector<std::string> files;
  bool prints = false;

  llvm::Error readGenomes();
  campaign::Case caseOf(uint64_t index, const campaign::Setting &setting) const;
  llvm::Expected<int> replay();

  std::vector<generator::Genome> genomes;
};

llvm::Error ReplayFlags::readGenomes() {
  std::string all;
  for (const std::string &file : files) {
    llvm::Expected<std::string> bytes = readFile(file);
    if (!bytes)
      return bytes.takeError();
    all += *bytes;
    llvm::ArrayRef<uint8_t> view = llvm::arrayRefFromStringRef(*bytes);
    if (llvm::Error error =
            generator::decode({view.data(), view.size()}).moveInto(genomes.emplace_back()))
      return llvm::createFileError(file, std::move(error));
  }
  plan.settings["inputs"] = llvm::utohexstr(llvm::xxh3_64bits(all));
  return llvm::Error::success();
}

campaign::Case ReplayFlags::caseOf(uint64_t index, const campaign::Setting &setting) const {
  campaign::CaseSource source;
  source.aimAt(setting.device, setting.options);
  return {.name = files[index],
          .text = generate(genomes[index], source.generator),
          .origin = "vksmith replay --print " + check::shellQuoted(files[index]) + setting.flags()};
}

llvm::Expected<int> ReplayFlags::replay() {
  if (prints && files.size() > 1)
    return llvm::createStringError("--print takes one file");
  if (llvm::Error error = readGenomes())
    return error;
  if (llvm::Error error = prints ? openSubjects() : completePlan())
    return error;
  if (prints) {
    llvm::outs() << caseOf(0, plan.subjects.front().setting).text;
    return check::kAllWell;
  }
  plan.cases = files.size();
  plan.makeCase = [this](uint64_t index, const campaign::Setting &setting, const auto &) {
    return caseOf(index, setting);
  };
  llvm::Expected<report::Results> results = run();
  if (!results)
    return results.takeError();
  printResults(*results, plan.folder, /*withSkips=*/false);
  return results->exitStatus(/*mustBeWhole=*/true);
}

} // namespace

Action declareReplay(CLI::App &command) {
  auto flags = std::make_shared<ReplayFlags>(command);
  command.add_option("files", flags->files, "Artifacts of a libFuzzer target, or its corpus")
      ->required()
      ->take_all();
  command.add_flag("--print", flags->prints, "Print the file's program, and check nothing");
  flags->addKnown(command);
  return [flags] { return flags->replay(); };
}

} // namespace vksmith::tools
