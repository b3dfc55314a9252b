// What is new, what is fixed and what remains.
#include "conformance/results/Results.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::results {
namespace {

struct SuiteResults {
  std::string place;
  std::map<llvm::StringRef, const CaseResult *> byName;
};

std::map<std::string, SuiteResults> suitesBySubject(const Results &results) {
  std::map<std::string, SuiteResults> suites;
  for (const Run &run : results.runs) {
    if (!run.info.isSuite())
      continue;
    SuiteResults &suite = suites[run.info.subject()];
    suite.place = run.info.place();
    for (const CaseResult &result : run.cases)
      suite.byName[result.name] = &result;
  }
  return suites;
}

bool failsSteadily(const CaseResult &result) {
  return result.status == Status::ExpectedFail || result.status >= Status::Fail;
}

std::optional<Change::Kind> kindOfChange(const CaseResult *before, const CaseResult &now) {
  bool failedBefore = before && failsSteadily(*before);
  if (failsSteadily(now))
    return now.status == Status::ExpectedFail || (failedBefore && before->verdict == now.verdict)
               ? Change::Remaining
               : Change::New;
  if (now.status == Status::UnexpectedPass || (now.status == Status::Pass && failedBefore))
    return Change::Fixed;
  if (now.verdict == Verdict::Unsupported &&
      (before ? before->verdict != Verdict::Unsupported : now.status == Status::UnexpectedSkip))
    return Change::NewlySkipped;
  return std::nullopt;
}

void compareSuite(const SuiteResults &previous, const SuiteResults &now, const std::string &subject,
                  std::vector<Change> &changes) {
  auto add = [&](Change::Kind kind, const CaseResult &result, bool isNews) {
    std::string what = nameOf(result.verdict);
    if (!result.message.empty())
      what += (": " + llvm::StringRef(result.message).split('\n').first).str();
    changes.push_back({kind, result.name, subject, what, isNews});
  };
  for (auto [name, result] : now.byName) {
    auto found = previous.byName.find(name);
    const CaseResult *before = found == previous.byName.end() ? nullptr : found->second;
    if (std::optional<Change::Kind> kind = kindOfChange(before, *result))
      add(*kind, *result,
          *kind == Change::New || (*kind == Change::NewlySkipped && !result->isSkipExpected) ||
              (result->status == Status::UnexpectedPass &&
               (!before || before->status != result->status)));
  }
  for (auto [name, before] : previous.byName)
    if (failsSteadily(*before) && !now.byName.contains(name))
      add(Change::Unchecked, *before, false);
}

void compareSuites(const Results &previous, const Results &now, std::vector<Change> &changes) {
  std::map<std::string, SuiteResults> before = suitesBySubject(previous),
                                      after = suitesBySubject(now);
  for (const auto &[subject, suite] : after) {
    auto match = before.find(subject);
    // The driver may have been updated.
    if (match == before.end())
      match = llvm::find_if(before, [&](const auto &entry) {
        return entry.second.place == suite.place && !after.contains(entry.first);
      });
    compareSuite(match == before.end() ? SuiteResults() : match->second, suite, subject, changes);
    if (match != before.end())
      before.erase(match);
  }
  for (const auto &[subject, suite] : before)
    changes.push_back({Change::Unchecked, "the suite", subject, "it did not run there this time"});
}

/// Which of a suite's failures get reduced is a matter of order, so its findings are not compared.
bool isMetInCampaign(const Results &results, const std::string &finding) {
  return llvm::any_of(results.runs, [&](const Run &run) {
    return !run.info.isSuite() && run.sightings.contains(finding);
  });
}

/// A campaign that does not meet a fault shows nothing, so only its reduced program can clear it.
Change::Kind kindByRechecks(const StoredFinding &finding, const Results &now) {
  std::set<std::string> clearedOn;
  for (const Run &run : now.runs) {
    auto recheck = run.rechecks.find(finding.name);
    if (recheck == run.rechecks.end())
      continue;
    if (isFailure(recheck->second))
      return Change::Remaining;
    if (recheck->second == Verdict::Pass)
      clearedOn.insert(run.info.place());
  }
  return !clearedOn.empty() && std::ranges::includes(clearedOn, finding.seenOn) ? Change::Fixed
                                                                                : Change::Unchecked;
}

void compareFindings(const Results &previous, const Results &now, std::vector<Change> &changes) {
  auto add = [&](Change::Kind kind, const StoredFinding &finding) {
    changes.push_back({kind, finding.name, llvm::join(finding.seenOn, "; "),
                       finding.fact("headline"), kind == Change::New});
  };
  std::set<std::string> metAgain;
  for (const auto &[name, finding] : now.findings) {
    if (!isMetInCampaign(now, name))
      continue;
    bool isOld = finding.isKnown;
    for (const auto &[earlierName, earlier] : previous.findings)
      if (finding.continues(earlier)) {
        std::set<std::string> before = earlier.devices();
        isOld |= before.empty() || std::ranges::includes(before, finding.devices());
        metAgain.insert(earlierName);
      }
    add(isOld ? Change::Remaining : Change::New, finding);
  }
  for (const auto &[name, finding] : previous.findings)
    if (!metAgain.contains(name) && (finding.isKnown || isMetInCampaign(previous, name)))
      add(now.findings.contains(name) ? Change::Remaining : kindByRechecks(finding, now), finding);

  for (const Run &run : now.runs)
    for (const CaseResult &result : run.cases)
      if (!run.info.isSuite() && failsTheRun(result.status) &&
          !now.findings.contains(result.finding))
        changes.push_back({Change::New, result.nameIn(run.info), run.info.subject(),
                           nameOf(result.verdict), true});
}

} // namespace

std::vector<Change> findChanges(const Results &previous, const Results &now) {
  std::vector<Change> changes;
  compareFindings(previous, now, changes);
  compareSuites(previous, now, changes);
  std::ranges::sort(changes, {}, [](const Change &change) {
    return std::tie(change.kind, change.name, change.where);
  });
  return changes;
}

} // namespace vksmith::results
