#include "conformance/results/Results.h"

#include "support/Json.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace vksmith::results {
namespace {

std::string counted(uint64_t count, const char *noun) {
  return llvm::formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string describeChanges(const std::vector<Change> &changes) {
  auto count = [&](Change::Kind kind) { return std::ranges::count(changes, kind, &Change::kind); };
  std::string text = llvm::formatv("{0} new, {1} fixed, {2} remaining", count(Change::New),
                                   count(Change::Fixed), count(Change::Remaining));
  if (auto skipped = count(Change::NewlySkipped))
    text += llvm::formatv(", {0} newly skipped", skipped);
  return text;
}

} // namespace

Tally Results::tally() const {
  Tally total;
  for (const Run &run : runs)
    total += run.tally;
  return total;
}

double Results::seconds() const {
  uint64_t longest = 0;
  for (const Run &run : runs)
    longest = std::max(longest, run.milliseconds);
  return static_cast<double>(longest) / 1000;
}

size_t Results::countFindings(bool known) const {
  return llvm::count_if(llvm::make_second_range(findings), [&](const StoredFinding &finding) {
    return finding.isKnown == known && finding.count != 0 &&
           (known || !finding.restsOnConvention());
  });
}

size_t Results::countConventions() const {
  return llvm::count_if(llvm::make_second_range(findings), [](const StoredFinding &finding) {
    return !finding.isKnown && finding.count != 0 && finding.restsOnConvention();
  });
}

std::vector<std::string> Results::problems() const {
  std::vector<std::string> all = mergeProblems;
  for (const Run &run : runs)
    if (!run.isComplete)
      all.push_back(llvm::formatv(
          "{0}{1} with {2} has not finished: it has {3}{4}{5}",
          run.info.shardCount == 1 ? "" : "shard " + run.info.describeShard() + " of ",
          run.info.command, run.info.subject(), counted(run.tally.cases(), "case"),
          run.stoppedBy.empty() ? "" : "; ", run.stoppedBy));
  return all;
}

std::vector<const StoredFinding *> Results::recount() {
  std::vector<const StoredFinding *> changed;
  for (auto &[name, finding] : findings) {
    std::pair before(std::exchange(finding.count, 0), finding.seenOn.size());
    for (const Run &run : runs) {
      if (auto sighting = run.sightings.find(name); sighting != run.sightings.end()) {
        finding.count += sighting->second.count;
        finding.seenOn.insert(run.info.place());
      }
    }
    if (before != std::pair(finding.count, finding.seenOn.size()))
      changed.push_back(&finding);
  }
  return changed;
}

ExitStatus Results::exitStatus(bool mustBeWhole) const {
  Tally total = tally();
  if (changes ? std::ranges::any_of(*changes, &Change::isNews)
              : total.unexpected() != 0 || std::ranges::any_of(runs, &Run::isLost))
    return kFailureFound;
  auto hasFaultyProgram = [](const Run &run) {
    return !run.info.isSuite() && run.tally.verdicts.contains(Verdict::Undefined);
  };
  if (llvm::any_of(runs, hasFaultyProgram) || (mustBeWhole && !problems().empty()))
    return kBadInput;
  return total.verdicts.size() == 1 && total.verdicts.contains(Verdict::Unsupported) ? kUnsupported
                                                                                     : kAllWell;
}

std::string Results::describeSkips() const {
  constexpr size_t kReasons = 3, kLongestReason = 80;
  uint64_t skipped = 0;
  llvm::MapVector<llvm::StringRef, uint64_t> byCause;
  for (const Run &run : runs)
    for (const CaseResult &result : run.cases)
      if (result.verdict == Verdict::Unsupported && !result.isSkipExpected) {
        ++skipped;
        ++byCause[result.cause.empty() ? result.message : result.cause];
      }
  if (2 * skipped <= tally().cases())
    return "";
  auto causes = byCause.takeVector();
  llvm::sort(causes, [](const auto &a, const auto &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  std::vector<std::string> commonest;
  for (auto [cause, count] : llvm::ArrayRef(causes).take_front(kReasons))
    commonest.push_back(llvm::formatv(
        "{0} ({1})", validUtf8(cause.split('\n').first.take_front(kLongestReason)), count));
  return llvm::formatv("Most cases were skipped: {0} of {1}, most often for {2}", skipped,
                       tally().cases(), llvm::join(commonest, "; "));
}

std::string Results::headline() const {
  std::string skips = describeSkips();
  return describeOutcome() + (skips.empty() ? "" : ". " + skips);
}

std::string Results::describeOutcome() const {
  Tally total = tally();
  std::string cases = counted(total.cases(), "case");
  ExitStatus status = exitStatus();
  if (status == kUnsupported)
    return "Nothing was compared: all of " + cases + " were skipped";
  if (status == kBadInput)
    return (problems().empty() ? "A program was undefined, among " : "Incomplete, at ") + cases;
  std::string verdict = status == kAllWell ? "Passed: " : "Failed: ";
  if (changes)
    return verdict + describeChanges(*changes) + ", in " + cases;
  if (auto untouched = total.verdicts.find(Verdict::Untouched); untouched != total.verdicts.end())
    cases += ", of which the passes left " + std::to_string(untouched->second) + " untouched";
  if (status == kAllWell && !total.verdicts.contains(Verdict::Pass) && total.statuses.size() == 1 &&
      total.verdicts.contains(Verdict::Untouched))
    return "Nothing was tested in " + cases;
  if (status == kAllWell)
    return verdict + "nothing unexpected in " + cases;
  if (std::ranges::any_of(runs, &Run::isLost))
    cases += ", and a device was lost";
  size_t found = countFindings(false);
  return verdict + counted(total.unexpected(), "unexpected result") +
         (found == 0 ? "" : " and " + counted(found, "finding")) + " in " + cases;
}

} // namespace vksmith::results
