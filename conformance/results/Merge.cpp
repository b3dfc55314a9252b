#include "conformance/results/Merge.h"

#include "conformance/results/Folder.h"
#include "conformance/results/Summary.h"
#include "support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

namespace vksmith::results {
namespace {

struct Part {
  Run *run;
  std::string folder, journal;
};

std::string describe(const RunInfo &info) {
  return info.command + (info.seed ? " --seed " + std::to_string(*info.seed) : "") + " with " +
         info.subject();
}

/// Runs of missing shards, as "2/9, 5/9 to 7/9".
std::string describeGaps(const std::map<uint64_t, Part> &present, uint64_t count) {
  std::vector<std::string> gaps;
  uint64_t last = 0;
  auto missUpTo = [&](uint64_t end) {
    if (end > last)
      gaps.push_back(llvm::formatv("{0}/{1}", last + 1, count));
    if (end > last && end - last > 1)
      gaps.back() += llvm::formatv("{0}{1}/{2}", end - last > 2 ? " to " : ", ", end, count);
  };
  for (uint64_t shard : llvm::make_first_range(present)) {
    missUpTo(shard - 1);
    last = shard;
  }
  missUpTo(count);
  return llvm::join(gaps, ", ");
}

using Identity = std::map<std::string, std::string>;
using PartsByIdentity = std::map<Identity, std::vector<Part>>;

/// A shard that seems to be missing has often run with another setting.
std::string hintAtNearMiss(const RunInfo &info, const PartsByIdentity &all) {
  Identity own = info.identity();
  for (const auto &[identity, parts] : all) {
    const Part &other = parts.front();
    if (other.run->info.shardCount != info.shardCount ||
        describe(other.run->info) != describe(info))
      continue;
    for (const auto &[name, value] : identity)
      if (own[name] != value)
        return llvm::formatv("; the shard in {0} differs in its {1}", other.folder, name);
  }
  return "";
}

/// Of parts that are alike in all settings, chooses those that hold no case twice.
llvm::SmallVector<Part, 0> chooseShards(const std::vector<Part> &parts, const PartsByIdentity &all,
                                        std::vector<std::string> &problems) {
  std::string what = describe(parts.front().run->info);
  std::map<uint64_t, std::map<uint64_t, Part>> splits;
  for (const Part &part : parts) {
    const RunInfo &info = part.run->info;
    auto [entry, isFirst] = splits[info.shardCount].try_emplace(info.shard, part);
    if (isFirst)
      continue;
    Part &kept = entry->second;
    problems.push_back(llvm::formatv("repeated shard {0} of {1}: it is in {2} and {3}, and counts "
                                     "once",
                                     info.describeShard(), what, kept.folder, part.folder));
    auto worth = [](const Run &run) {
      return std::pair(run.tally.cases(), run.tally.unexpected());
    };
    if (worth(*part.run) > worth(*kept.run))
      kept = part;
  }
  const auto &[count, shards] = *std::ranges::max_element(splits, {}, [](const auto &split) {
    uint64_t cases = 0;
    for (const Part &part : llvm::make_second_range(split.second))
      cases += part.run->tally.cases();
    return cases;
  });
  for (const auto &[otherCount, others] : splits)
    for (const Part &part : llvm::make_second_range(others))
      if (otherCount != count)
        problems.push_back(llvm::formatv("repeated cases of {0}: shard {1}, in {2}, overlaps those "
                                         "of {3}, and is left out",
                                         what, part.run->info.describeShard(), part.folder, count));
  if (shards.size() != count)
    problems.push_back(llvm::formatv("missing shard(s) {0} of {1}{2}", describeGaps(shards, count),
                                     what, hintAtNearMiss(shards.begin()->second.run->info, all)));
  return llvm::to_vector<0>(llvm::make_second_range(shards));
}

/// Suites that differ in a setting, such as their filter, are no shards of each other.
void noteOverlaps(Results &results) {
  std::map<std::string, llvm::StringSet<>> namesBySubject;
  std::map<std::string, std::vector<llvm::StringRef>> twiceBySubject;
  for (const Run &run : results.runs) {
    std::string subject = run.info.subject();
    for (const CaseResult &result : run.cases)
      if (run.info.isSuite() && !namesBySubject[subject].insert(result.name).second)
        twiceBySubject[subject].emplace_back(result.name);
  }
  for (const auto &[subject, names] : twiceBySubject)
    results.mergeProblems.push_back(
        llvm::formatv("repeated cases: {0}, such as {1}, ran with {2} under different settings, "
                      "and count each time",
                      names.size(), names.front(), subject));
}

void gatherFindings(const std::deque<Results> &sources, Results &merged) {
  for (const Results &source : sources) {
    for (const auto &[name, finding] : source.findings) {
      if (finding.count == 0)
        continue;
      StoredFinding &kept = merged.findings.try_emplace(name, finding).first->second;
      StoredFinding other = finding;
      // What is news to one run is news. Otherwise the shorter program makes the better report.
      if (std::pair(other.isKnown, other.reducedText.size()) <
          std::pair(kept.isKnown, kept.reducedText.size()))
        std::swap(kept, other);
      kept.triggers.merge(other.triggers);
      kept.seenOn.merge(other.seenOn);
    }
  }
  merged.recount();
  std::erase_if(merged.findings, [](const auto &entry) { return entry.second.count == 0; });
}

HistoryPoint pointOf(const Results &results) {
  HistoryPoint point{.openFindings = results.findings.size()};
  for (const Run &run : results.runs) {
    point.time = std::max(point.time, run.info.startedAt);
    for (auto [verdict, count] : run.tally.verdicts)
      point.failingCases += run.info.isSuite() && isFailure(verdict) ? count : 0;
  }
  return point;
}

llvm::Expected<Results> readWithHistory(const std::string &folder) {
  llvm::Expected<Results> results = readResults(folder);
  if (!results)
    return results;
  std::string path = folder + "/summary.json";
  if (auto summary = llvm::MemoryBuffer::getFile(path))
    if (llvm::Error error = parseHistory((*summary)->getBuffer()).moveInto(results->history))
      return llvm::createFileError(path, std::move(error));
  if (results->history.empty())
    results->history = {pointOf(*results)};
  return results;
}

void compareWith(const Results &previous, Results &merged) {
  merged.changes = findChanges(previous, merged);
  for (const Change &change : *merged.changes) {
    auto earlier = previous.findings.find(change.name);
    if (change.kind == Change::Fixed || earlier == previous.findings.end())
      continue;
    if (auto met = merged.findings.find(change.name); met != merged.findings.end()) {
      met->second.triggers.insert(earlier->second.triggers.begin(), earlier->second.triggers.end());
      met->second.seenOn.insert(earlier->second.seenOn.begin(), earlier->second.seenOn.end());
    } else {
      merged.findings.insert(*earlier).first->second.count = 0;
    }
  }
  merged.history = previous.history;
  merged.history.push_back(pointOf(merged));
}

llvm::Error copyJournal(const std::string &from, const std::string &to) {
  auto text = llvm::MemoryBuffer::getFile(from, false, false, /*IsVolatile=*/true);
  if (!text)
    return llvm::createFileError(from, text.getError());
  return writeFile(to, (*text)->getBuffer());
}

} // namespace

llvm::Expected<Results> merge(llvm::ArrayRef<std::string> folders, const std::string &previous,
                              const std::string &out, llvm::ArrayRef<View> views) {
  std::deque<Results> sources;
  PartsByIdentity partsByIdentity;
  for (const std::string &folder : folders) {
    if (llvm::Error error = readResults(folder).moveInto(sources.emplace_back()))
      return error;
    for (auto [index, run] : llvm::enumerate(sources.back().runs))
      partsByIdentity[run.info.identity()].push_back(
          {&run, folder, journalPath(folder, index + 1)});
  }
  Results earlier;
  if (!previous.empty())
    if (llvm::Error error = readWithHistory(previous).moveInto(earlier))
      return error;
  llvm::Expected<std::unique_ptr<Folder>> folder = Folder::claim(out, false, views);
  if (!folder)
    return folder.takeError();

  Results &merged = (*folder)->results;
  std::vector<Part> chosen;
  for (const std::vector<Part> &parts : llvm::make_second_range(partsByIdentity))
    llvm::append_range(chosen, chooseShards(parts, partsByIdentity, merged.mergeProblems));
  for (const Part &part : chosen) {
    merged.runs.push_back(std::move(*part.run));
    if (llvm::Error error = copyJournal(part.journal, journalPath(out, merged.runs.size())))
      return error;
  }
  noteOverlaps(merged);
  gatherFindings(sources, merged);
  if (!previous.empty())
    compareWith(earlier, merged);
  for (StoredFinding &finding : llvm::make_second_range(merged.findings))
    if (llvm::Error error =
            copyFinding(finding, out, finding.isKnown || finding.count == 0).moveInto(finding))
      return error;
  if (llvm::Error error = (*folder)->save())
    return error;
  return std::move(merged);
}

} // namespace vksmith::results
