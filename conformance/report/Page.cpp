// index.html: the files of page/, and the results as JSON for its script to draw.
#include "conformance/report/Views.h"

#include "conformance/results/Summary.h"
#include "conformance/transform/Coverage.h"
#include "support/Command.h"
#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace vksmith::report {

using namespace results;

namespace {

namespace json = llvm::json;

constexpr llvm::StringLiteral kPage =
#include "Page.inc"
    ;

/// Numbers each text, since the same few come up in row after row.
class Texts {
public:
  size_t numberOf(llvm::StringRef text) {
    auto [entry, isNew] = numbers.try_emplace(text, inOrder.size());
    if (isNew)
      inOrder.push_back(entry->first());
    return entry->second;
  }
  std::vector<llvm::StringRef> inOrder;

private:
  llvm::StringMap<size_t> numbers;
};

/// A journal of release 0.1 has only the names of its pipeline and its device.
std::string flagsOf(const RunInfo &info) {
  if (!info.flags.empty())
    return info.flags;
  bool isCommand = llvm::StringRef(info.pipeline).find_first_of(" /") != llvm::StringRef::npos;
  return (isCommand ? " --compiler=" : " --pipeline=") + shellQuoted(info.pipeline) + info.variant +
         " --device=" + shellQuoted(info.device);
}

/// The flags of `vksmith generate`, for a case whose journal has no command.
std::string generatorFlagsOf(const RunInfo &info) {
  std::string flags = " --seed " + std::to_string(info.seed.value_or(0));
  for (const char *flag : {"--size", "--families", "--avoid"})
    if (auto found = info.settings.find(flag);
        found != info.settings.end() && !found->second.empty())
      flags += " " + (flag + ("=" + shellQuoted(found->second)));
  return flags;
}

void writeRun(json::OStream &out, const Run &run, Texts &texts) {
  out.attribute("command", run.info.command);
  out.attribute("subject", textToJson(run.info.subject()));
  out.attribute("place", textToJson(run.info.place()));
  out.attribute("device", textToJson(run.info.device + ", " + run.info.driver));
  out.attribute("pipeline", textToJson(run.info.pipeline + run.info.variant));
  out.attribute("flags", textToJson(flagsOf(run.info)));
  out.attribute("generatorFlags", textToJson(generatorFlagsOf(run.info)));
  out.attribute("versions", run.info.versions);
  out.attribute("seed", run.info.seed ? std::to_string(*run.info.seed) : "");
  out.attribute("seconds", run.milliseconds / 1000);
  out.attribute("unlistedPasses", run.passedPrograms.size());
  out.attributeObject("executed", [&] {
    for (const auto &[shape, count] : run.executed)
      if (!transform::isCoverageKey(shape))
        out.attribute(shape, count);
  });
  out.attributeObject("foundAtMs", [&] {
    for (const auto &[finding, sighting] : run.sightings)
      out.attribute(finding, sighting.firstAtMilliseconds);
  });
  std::map<llvm::StringRef, uint64_t> listed;
  uint64_t unlisted = 0;
  out.attributeArray("cases", [&] {
    for (const CaseResult &result : run.cases) {
      if (!run.info.isSuite() && !result.finding.empty() &&
          ++listed[result.finding] > kDetailedSightings) {
        ++unlisted;
        continue;
      }
      std::string name = result.nameIn(run.info);
      for (llvm::StringRef field : std::initializer_list<llvm::StringRef>{
               name, result.op, result.type, nameOf(result.verdict), nameOf(result.status),
               result.message, result.finding, result.origin, result.text})
        out.value(texts.numberOf(field));
    }
  });
  out.attribute("unlistedFailures", unlisted);
}

json::Object patternsOf(const Results &results) {
  std::map<llvm::StringRef, uint64_t> counts;
  for (const Run &run : results.runs)
    for (const auto &[key, count] : run.executed)
      if (llvm::StringRef name = key; name.consume_front(transform::kPatternMark))
        counts[name] += count;
  json::Object fired;
  json::Array holes;
  for (auto [name, count] : counts) {
    if (count == 0)
      holes.push_back(textToJson(name));
    else
      fired[json::ObjectKey(validUtf8(name))] = count;
  }
  return json::Object{{"ran", std::move(fired)}, {"holes", std::move(holes)}};
}

json::Value describe(const StoredFinding &finding) {
  json::Object object{{"name", finding.name},
                      {"path", finding.relativePath()},
                      {"verdict", nameOf(finding.verdict)},
                      {"known", finding.isKnown},
                      {"flaky", finding.facts.getBoolean("flaky").value_or(false)},
                      {"unfinished", finding.isUnfinished()},
                      {"count", finding.count},
                      {"seenOn", json::Array(llvm::map_range(finding.seenOn, textToJson))},
                      {"reduced", textToJson(finding.reducedText)}};
  for (const char *field : {"headline", "blame", "owner", "message", "suspect", "pass", "pattern",
                            "convention", "affects", "command"})
    object[field] = finding.fact(field);
  return object;
}

std::string dataOf(const Results &results) {
  std::string data;
  llvm::raw_string_ostream stream(data);
  json::OStream out(stream);
  Texts texts;
  out.object([&] {
    std::vector<std::string> problems = results.problems();
    out.attribute("problems", json::Array(llvm::map_range(problems, textToJson)));
    out.attribute("changes", results.changes.value_or(std::vector<Change>()));
    out.attribute("disagreements", findDisagreements(results));
    out.attribute("history", results.history);
    out.attribute("spirv", spirvCoverageOf(results));
    out.attribute("patterns", patternsOf(results));
    out.attribute("findings", json::Array(llvm::map_range(llvm::make_second_range(results.findings),
                                                          describe)));
    out.attributeArray("runs", [&] {
      for (const Run &run : results.runs)
        out.object([&] { writeRun(out, run, texts); });
    });
    out.attribute("texts", json::Array(llvm::map_range(texts.inOrder, textToJson)));
  });
  // Only a < can end a script element early, and JSON has one only inside a string.
  return replaced(data, "<", "\\u003c");
}

} // namespace

std::string renderPage(const Results &results) {
  Tally tally = results.tally();
  ExitStatus status = results.exitStatus();
  const std::map<llvm::StringRef, std::string> fields = {
      {"HEADLINE", escapedForMarkup(results.headline())},
      {"MOOD", status == kAllWell        ? "pass"
               : status == kFailureFound ? "unexpected"
                                         : "expected"},
      {"VERDICTS", tally.describeVerdicts()},
      {"COMPARED", tally.comparisons.describe()},
      {"DATA", dataOf(results)}};
  // The page's fields are written as %%NAME%%.
  std::string page;
  for (auto [index, part] : llvm::enumerate(llvm::to_vector(llvm::split(kPage, "%%"))))
    page += index % 2 == 0 ? part : llvm::StringRef(fields.at(part));
  return page;
}

} // namespace vksmith::report
