#include "conformance/results/Summary.h"

#include "conformance/results/Format.h"
#include "conformance/verdict/SpirvCoverage.h"

namespace vksmith::results {
namespace {

namespace json = llvm::json;

template <typename Key>
json::Object byName(const std::map<Key, uint64_t> &counts) {
  json::Object object;
  for (auto [key, count] : counts)
    object[nameOf(key)] = count;
  return object;
}

json::Object factsOf(const RunInfo &info) {
  json::Object facts{{"command", info.command},           {"device", textToJson(info.device)},
                     {"driver", textToJson(info.driver)}, {"pipeline", textToJson(info.pipeline)},
                     {"shard", info.describeShard()},     {"versions", info.versions}};
  if (info.seed)
    facts["seed"] = *info.seed;
  return facts;
}

json::Object factsInCommon(const std::deque<Run> &runs) {
  json::Object common;
  for (auto &[key, value] : runs.empty() ? json::Object() : factsOf(runs.front().info))
    if (llvm::all_of(runs, [&](const Run &run) { return factsOf(run.info)[key] == value; }))
      common[key.str()] = value;
  return common;
}

void addCounts(json::Object &object, const Tally &tally) {
  object["cases"] = tally.cases();
  object["verdicts"] = byName(tally.verdicts);
  object["statuses"] = byName(tally.statuses);
}

} // namespace

json::Value toJSON(const Change &change) {
  return json::Object{{"kind", Change::kKindNames[change.kind]},
                      {"name", textToJson(change.name)},
                      {"where", textToJson(change.where)},
                      {"what", textToJson(change.what)}};
}

json::Value toJSON(const Disagreement &disagreement) {
  json::Object devices;
  for (const auto &[device, verdict] : disagreement.verdictByDevice)
    devices[device] = nameOf(verdict);
  return json::Object{{"name", textToJson(disagreement.name)},
                      {"pipeline", textToJson(disagreement.pipeline)},
                      {"devices", std::move(devices)}};
}

json::Value toJSON(const HistoryPoint &point) {
  return json::Object{{"time", point.time},
                      {"open_findings", point.openFindings},
                      {"failing_cases", point.failingCases}};
}

bool fromJSON(const json::Value &value, HistoryPoint &point, json::Path path) {
  json::ObjectMapper object(value, path);
  return object && object.map("time", point.time) &&
         object.map("open_findings", point.openFindings) &&
         object.map("failing_cases", point.failingCases);
}

json::Object spirvCoverageOf(const Results &results) {
  std::map<std::string, uint64_t> executed;
  for (const Run &run : results.runs)
    for (const auto &[key, count] : run.executed)
      executed[key] += count;
  json::Object object;
  if (SpirvCoverage coverage(executed); !coverage.empty())
    for (const SpirvCoverage::Kind &kind : coverage.kinds) {
      json::Object counts;
      for (const auto &[name, count] : kind.counts)
        counts[textToJson(name).getAsString()->str()] = count;
      object[kind.field] =
          json::Object{{"ran", std::move(counts)},
                       {"holes", json::Array(llvm::map_range(kind.holes, textToJson))}};
    }
  return object;
}

std::string renderSummary(const Results &results) {
  json::Object whole = factsInCommon(results.runs), counts, knownCounts;
  for (const auto &[name, finding] : results.findings)
    if (finding.count != 0)
      (finding.isKnown ? knownCounts : counts)[name] = finding.count;
  json::Array runs;
  for (const Run &run : results.runs) {
    json::Object facts = factsOf(run.info);
    addCounts(facts, run.tally);
    facts["complete"] = run.isComplete;
    runs.push_back(std::move(facts));
  }
  Tally tally = results.tally();
  std::vector<std::string> problems = results.problems();
  addCounts(whole, tally);
  whole["format"] = kFormat;
  whole["headline"] = results.headline();
  auto [exact, interval, open] = tally.comparisons;
  whole["compared"] = json::Object{{"exact", exact}, {"interval", interval}, {"open", open}};
  whole["unexpected"] = tally.unexpected();
  whole["findings"] = results.countFindings(false);
  whole["convention_findings"] = results.countConventions();
  whole["finding_counts"] = std::move(counts);
  whole["known_counts"] = std::move(knownCounts);
  whole["seconds"] = results.seconds();
  whole["complete"] = problems.empty();
  whole["problems"] = json::Array(llvm::map_range(problems, textToJson));
  whole["disagreements"] = findDisagreements(results);
  // A single run's facts are those of the whole.
  if (runs.size() > 1)
    whole["runs"] = std::move(runs);
  if (json::Object coverage = spirvCoverageOf(results); !coverage.empty())
    whole["spirv"] = std::move(coverage);
  if (results.changes)
    whole["changes"] = *results.changes;
  if (!results.history.empty())
    whole["history"] = results.history;
  return printJson(std::move(whole));
}

llvm::Expected<std::vector<HistoryPoint>> parseHistory(llvm::StringRef summaryText) {
  llvm::Expected<json::Value> value = parseJson(summaryText);
  if (!value)
    return value.takeError();
  if (llvm::Error error = checkFormat(*value, kFormat))
    return error;
  json::Path::Root root;
  std::vector<HistoryPoint> history;
  if (!json::ObjectMapper(*value, root).mapOptional("history", history))
    return root.getError();
  return history;
}

} // namespace vksmith::results
