// All that one result folder knows.
#pragma once

#include "conformance/results/Run.h"
#include "conformance/results/StoredFinding.h"

#include <deque>

namespace vksmith::results {

/// How a case of the suite, or a finding, stands against earlier results.
struct Change {
  enum Kind : uint8_t { New, Fixed, NewlySkipped, Remaining, Unchecked };
  static constexpr const char *kKindNames[] = {"new", "fixed", "newly_skipped", "remaining",
                                               "unchecked"};
  Kind kind;
  std::string name, where, what;
  /// It fails the run, and did not before.
  bool isNews = false;
};

/// One report in a chain of them, each the --previous of the next.
struct HistoryPoint {
  /// In seconds since 1970.
  int64_t time = 0;
  uint64_t openFindings = 0, failingCases = 0;
};

struct Results {
  /// A run stays in its place, since its journal refers to it.
  std::deque<Run> runs;
  std::map<std::string, StoredFinding> findings;
  /// What a merge found amiss, a sentence each.
  std::vector<std::string> mergeProblems;
  /// Only if there were earlier results to compare with.
  std::optional<std::vector<Change>> changes;
  std::vector<HistoryPoint> history;

  Tally tally() const;
  /// Of the longest run.
  double seconds() const;
  /// Those that were met.
  /// New findings that rest on a convention are counted apart.
  size_t countFindings(bool known) const;
  size_t countConventions() const;
  /// With the runs that have not finished.
  std::vector<std::string> problems() const;
  /// Makes each finding's count and places agree with the runs. Returns those that it changed.
  std::vector<const StoredFinding *> recount();

  /// Against earlier results, only what is new is a failure. Results with a problem are bad input.
  ExitStatus exitStatus(bool mustBeWhole = true) const;
  /// The verdict on the whole, such as "3 unexpected results in 5012 cases".
  std::string headline() const;
  /// The two sentences of the headline. The second is empty unless most cases were skipped.
  std::string describeOutcome() const;
  std::string describeSkips() const;
};

/// A case that fails on one device and passes on another, or fails there in another way.
struct Disagreement {
  std::string name, pipeline;
  std::map<std::string, Verdict> verdictByDevice;
};
std::vector<Disagreement> findDisagreements(const Results &results);

/// In order of kind.
std::vector<Change> findChanges(const Results &previous, const Results &now);

} // namespace vksmith::results
