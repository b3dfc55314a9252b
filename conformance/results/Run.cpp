#include "conformance/results/Run.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::results {
namespace {

template <typename Key>
std::string describeCounts(const std::map<Key, uint64_t> &counts) {
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (auto [key, count] : counts)
    parts.push_back(llvm::formatv("{0} {1}", count, nameOf(key)));
  return llvm::join(parts, ", ");
}

} // namespace

std::string RunInfo::describeShard() const { return llvm::formatv("{0}/{1}", shard, shardCount); }

std::map<std::string, std::string> RunInfo::identity() const {
  std::map<std::string, std::string> facts = settings;
  facts["command"] = command;
  facts["device"] = device + ", " + driver;
  facts["pipeline"] = pipeline + variant;
  facts["version"] = versions;
  facts["baseline"] = baseline;
  facts["seed"] = seed ? std::to_string(*seed) : "";
  facts["number of cases"] = plannedCases ? std::to_string(*plannedCases) : "";
  return facts;
}

std::string CaseResult::nameIn(const RunInfo &info) const {
  return name.empty() ? llvm::formatv("seed-{0}.case-{1}", info.seed.value_or(0), index).str()
                      : name;
}

Tally &Tally::operator+=(const Tally &other) {
  for (auto [verdict, count] : other.verdicts)
    verdicts[verdict] += count;
  for (auto [status, count] : other.statuses)
    statuses[status] += count;
  comparisons += other.comparisons;
  return *this;
}

uint64_t Tally::cases() const {
  uint64_t total = 0;
  for (auto [verdict, count] : verdicts)
    total += count;
  return total;
}

uint64_t Tally::unexpected() const {
  uint64_t total = 0;
  for (auto [status, count] : statuses)
    total += failsTheRun(status) ? count : 0;
  return total;
}

std::string Tally::describeVerdicts() const { return describeCounts(verdicts); }
std::string Tally::describeStatuses() const { return describeCounts(statuses); }

void Run::stop(uint64_t atMilliseconds, bool hadFinished, std::optional<uint64_t> casesThen,
               const std::string &error) {
  uint64_t wanted =
      std::max(casesThen.value_or(0), done.empty() ? 0 : std::prev(done.end())->end());
  // Only a campaign can be ended by the clock.
  if (info.command != "fuzz" && info.plannedCases >= info.shard)
    wanted = (*info.plannedCases - info.shard) / info.shardCount + 1;
  uint64_t lost = wanted - std::min(wanted, tally.cases());
  milliseconds = atMilliseconds;
  isComplete = hadFinished && lost == 0;
  stoppedBy = hadFinished && lost != 0 ? "its journal has lost " + std::to_string(lost) : error;
}

void Run::refile(const std::string &from, const std::string &to, bool isExpected) {
  auto old = sightings.extract(from);
  if (old.empty())
    return;
  if (auto [kept, isFirst] = sightings.try_emplace(to, old.mapped()); !isFirst)
    kept->second.count += old.mapped().count;
  for (CaseResult &result : cases) {
    if (result.finding != from)
      continue;
    result.finding = to;
    if (!isExpected)
      continue;
    if (--tally.statuses[result.status] == 0)
      tally.statuses.erase(result.status);
    ++tally.statuses[result.status = Status::ExpectedFail];
  }
}

llvm::Error Run::add(CaseResult result) {
  if (result.index % info.shardCount != info.shard - 1 ||
      result.index >= info.plannedCases.value_or(UINT64_MAX))
    return llvm::createStringError("case " + llvm::Twine(result.index) + " is not of this run");
  if (has(result.index))
    return llvm::createStringError("case " + llvm::Twine(result.index) + " is there twice");
  uint64_t position = result.index / info.shardCount;
  done.insert({position, position + 1});

  ++tally.verdicts[result.verdict];
  ++tally.statuses[result.status];
  tally.comparisons += result.comparisons;
  milliseconds = std::max(milliseconds, result.endedAtMilliseconds);
  busyMilliseconds += std::max<uint64_t>(result.milliseconds + result.triageMilliseconds, 1);
  isComplete = isLost = false;
  stoppedBy.clear();
  if (!result.finding.empty())
    ++sightings
          .try_emplace(result.finding, Sighting{0, result.endedAtMilliseconds, busyMilliseconds})
          .first->second.count;
  if (!result.name.empty() || exitStatusOf(result.verdict) != kAllWell || isFlake(result.status))
    cases.push_back(std::move(result));
  else if (result.verdict == Verdict::Pass)
    passedPrograms.push_back(result.program);
  return llvm::Error::success();
}

} // namespace vksmith::results
