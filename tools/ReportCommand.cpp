#include "tools/Commands.h"

#include "conformance/report/Views.h"
#include "conformance/results/Merge.h"

#include "llvm/Support/FormatVariadic.h"

#include <csignal>

namespace vksmith::tools {
namespace {

/// The page and summary.json have them all.
constexpr size_t kMaxListed = 20;

void printSome(const std::vector<std::string> &lines) {
  for (const std::string &line : llvm::ArrayRef(lines).take_front(kMaxListed))
    llvm::outs() << "  " << line << '\n';
  if (lines.size() > kMaxListed)
    llvm::outs() << "  and " << lines.size() - kMaxListed << " more\n";
}

void printTotals(const results::Results &results) {
  std::map<std::string, results::Tally> totals;
  for (const results::Run &run : results.runs)
    totals[run.info.command + " with " + run.info.subject()] += run.tally;
  for (const auto &[what, tally] : totals)
    llvm::outs() << llvm::formatv("{0}: {1} cases: {2}\n", what, tally.cases(),
                                  tally.describeVerdicts());
}

void printDisagreements(const results::Results &results) {
  std::vector<std::string> lines;
  for (const results::Disagreement &each : results::findDisagreements(results)) {
    std::string &line = lines.emplace_back(each.name + " with " + each.pipeline);
    for (const auto &[device, verdict] : each.verdictByDevice)
      line += llvm::formatv("\n    {0} on {1}", nameOf(verdict), device);
  }
  if (!lines.empty())
    llvm::outs() << "devices disagree on " << lines.size() << " case(s):\n";
  printSome(lines);
}

void printChanges(const std::vector<results::Change> &changes) {
  constexpr const char *kTitles[] = {"new", "fixed", "newly skipped", "remaining", "not checked"};
  std::map<results::Change::Kind, std::vector<std::string>> lines;
  for (const results::Change &change : changes)
    lines[change.kind].push_back(change.name + ": " + change.what + " [" + change.where + "]");
  for (const auto &[kind, ofKind] : lines) {
    llvm::outs() << ofKind.size() << ' ' << kTitles[kind] << ":\n";
    printSome(ofKind);
  }
}

} // namespace

Action declareReport(CLI::App &command) {
  struct Flags {
    std::vector<std::string> folders;
    std::string out, previous;
  };
  auto flags = std::make_shared<Flags>();
  command.add_option("folders", flags->folders, "Result folders: shards, devices or pipelines")
      ->required()
      ->take_all();
  command.add_option("--out", flags->out, "A new folder for the results")->required();
  command.add_option("--previous", flags->previous,
                     "An earlier result folder; only what is new since then fails");
  return [flags]() -> llvm::Expected<int> {
    llvm::Expected<results::Results> results =
        results::merge(flags->folders, flags->previous, flags->out, report::kViews);
    if (!results)
      return results.takeError();
    // The exit status matters, whether or not anyone reads to the end.
    std::signal(SIGPIPE, [](int) {});
    printTotals(*results);
    printDisagreements(*results);
    if (results->changes)
      printChanges(*results->changes);
    for (const std::string &problem : results->problems())
      llvm::outs() << problem << '\n';
    llvm::outs() << results->headline() << "; results in " << flags->out << '\n';
    return results->exitStatus();
  };
}

} // namespace vksmith::tools
