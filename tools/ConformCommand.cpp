#include "tools/CampaignFlags.h"

#include "conformance/suite/Suite.h"
#include "support/Command.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/xxhash.h"

namespace vksmith::tools {
namespace {

runner::Case instantiate(const suite::Case &source, const runner::Configuration &configuration) {
  runner::Case made{source.name, source.op, source.type};
  Target target = configuration.target();
  source.needs.without(target.features).forEach([&](Feature feature) {
    made.skipReason.append(made.skipReason.empty() ? "the device lacks " : ", ")
        .append(nameOf(feature));
  });
  if (made.skipReason.empty())
    made.text = source.write(target);
  // As in buckets, a fault on i1 or an emulated type is apart from one on the op's other types.
  made.kin = (source.op.empty() ? source.name : source.op) + (source.type == "i1" ? " i1" : "") +
             (llvm::StringRef(source.name).contains(".emulated") ? " emulated" : "");
  made.origin =
      "vksmith conform --print " + shellQuoted(source.name) + configuration.flagsAndDevice();
  return made;
}

template <typename Parsed>
llvm::Error readInto(Parsed &parsed, const std::string &file) {
  if (file.empty())
    return llvm::Error::success();
  llvm::Expected<std::string> text = readFile(file);
  return text ? Parsed::parse(*text, file).moveInto(parsed) : text.takeError();
}

void warnOfStrangers(const results::Baseline &baseline, const std::string &file) {
  llvm::StringSet<> names;
  for (const suite::Case &known : suite::allCases())
    names.insert(llvm::StringRef(known.name).lower());
  for (auto [index, line] : llvm::enumerate(baseline.lines()))
    if (!line.name.empty() && !names.contains(llvm::StringRef(line.name).lower()))
      llvm::errs() << file << ":" << index + 1 << ": warning: the suite has no case " << line.name
                   << '\n';
}

struct ConformFlags : CampaignFlags {
  using CampaignFlags::CampaignFlags;
  std::string skipsFile, flakesFile;
  std::optional<std::string> printed;
  std::vector<std::string> baselineFiles, filters;
  bool lists = false;

  llvm::Expected<std::vector<const suite::Case *>> select() const;
  llvm::Error readExpectations();
  llvm::Expected<int> list();
  llvm::Expected<int> print();
  llvm::Expected<int> conform();
};

llvm::Expected<std::vector<const suite::Case *>> ConformFlags::select() const {
  results::Patterns patterns;
  for (const std::string &filter : filters)
    if (llvm::Error error = patterns.add(filter))
      return llvm::createStringError("--filter: " + llvm::toString(std::move(error)));
  std::vector<const suite::Case *> selected;
  for (const suite::Case &candidate : suite::allCases())
    if (patterns.empty() || patterns.match(candidate.name))
      selected.push_back(&candidate);
  if (selected.empty())
    return llvm::createStringError("no case matches --filter; --list gives the names");
  return selected;
}

llvm::Error ConformFlags::readExpectations() {
  results::Expectations common;
  if (llvm::Error error = readInto(common.skips, skipsFile))
    return error;
  if (llvm::Error error = readInto(common.flakes, flakesFile))
    return error;
  expectations.assign(std::max<size_t>(baselineFiles.size(), 1), common);
  for (auto [file, expected] : llvm::zip(baselineFiles, expectations)) {
    if (llvm::Error error = readInto(expected.baseline, file))
      return error;
    warnOfStrangers(expected.baseline, file);
  }
  return llvm::Error::success();
}

llvm::Expected<int> ConformFlags::list() {
  if (llvm::Error error = parseShard())
    return error;
  llvm::Expected<std::vector<const suite::Case *>> selected = select();
  if (!selected)
    return selected.takeError();
  for (auto [index, listed] : llvm::enumerate(*selected))
    if (index % plan.shardCount == plan.shard - 1)
      llvm::outs() << listed->name << '\n';
  return kAllWell;
}

llvm::Expected<int> ConformFlags::print() {
  auto found = llvm::find_if(suite::allCases(), [&](const suite::Case &candidate) {
    return llvm::StringRef(candidate.name).equals_insensitive(*printed);
  });
  if (found == suite::allCases().end())
    return llvm::createStringError("the suite has no case " + *printed +
                                   "; --list gives the names");
  if (llvm::Error error = openSubjects())
    return error;
  runner::Case made = instantiate(*found, plan.subjects.front().configuration);
  if (!made.skipReason.empty())
    return conclude(Verdict::Unsupported, made.skipReason);
  llvm::outs() << made.text;
  return kAllWell;
}

llvm::Expected<int> ConformFlags::conform() {
  llvm::Expected<std::vector<const suite::Case *>> selected = select();
  if (!selected)
    return selected.takeError();
  if (llvm::Error error = readExpectations())
    return error;
  if (llvm::Error error = completePlan())
    return error;

  std::string names;
  for (const suite::Case *each : *selected)
    names += each->name + "\n";
  plan.settings["--filter"] = llvm::join(filters, "|");
  plan.settings["list of cases"] = llvm::utohexstr(llvm::xxh3_64bits(names));
  plan.cases = selected->size();
  plan.makeCase = [&](uint64_t index, const runner::Subject &subject, const auto &) {
    return instantiate(*(*selected)[index], subject.configuration);
  };
  llvm::Expected<results::Results> results = run();
  if (!results)
    return results.takeError();
  printResults(*results, plan.folder, true);
  llvm::outs() << results->headline() << '\n';
  return results->exitStatus();
}

} // namespace

Action declareConform(CLI::App &command) {
  constexpr uint64_t kDefaultReductions = 20;
  auto flags = std::make_shared<ConformFlags>(command);
  command
      .add_option("--baseline", flags->baselineFiles,
                  "Expected failures, as name,Status lines; once, or once for each of --devices")
      ->allow_extra_args(false)
      ->take_all();
  command.add_option("--skips", flags->skipsFile, "Regular expressions for cases not to run");
  command.add_option("--flakes", flags->flakesFile,
                     "Regular expressions for cases that may pass or fail");
  command.add_option("--filter", flags->filters, "Only cases that match this regular expression")
      ->allow_extra_args(false)
      ->take_all();
  flags->plan.maxReductions = kDefaultReductions;
  command.get_option("--reduce")->capture_default_str();
  CLI::Option *list = command.add_flag("--list", flags->lists, "Print the cases' names instead");
  command.add_option("--print", flags->printed, "Print the program of this case instead")
      ->excludes(list);
  return [flags] {
    return flags->lists ? flags->list() : flags->printed ? flags->print() : flags->conform();
  };
}

} // namespace vksmith::tools
