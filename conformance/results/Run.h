// The results of one shard, on one device, with one pipeline.
#pragma once

#include "conformance/verdict/CheckResult.h"

#include "llvm/ADT/AddressRanges.h"

namespace vksmith::results {

struct RunInfo {
  /// The subcommand, such as "fuzz".
  std::string command;
  std::string device, driver, pipeline, versions;
  /// Flags that vary the pipeline, each after a space.
  std::string variant;
  /// All the flags that make `vksmith check` test the same, the device included. Release 0.1 kept
  /// none.
  std::string flags;
  std::optional<uint64_t> seed;
  /// Over all shards.
  std::optional<uint64_t> plannedCases;
  /// What else decides the cases and their results, by flag.
  std::map<std::string, std::string> settings;
  uint64_t shard = 1, shardCount = 1;
  /// The text of the baseline that a suite was run against.
  std::string baseline;
  /// In seconds since 1970.
  int64_t startedAt = 0;

  /// A suite is judged case by case, and any other run by its findings.
  bool isSuite() const { return command == "conform"; }
  /// What was under test, as "stock on DEVICE". A driver's update leaves it the same.
  std::string place() const { return pipeline + variant + " on " + device; }
  std::string subject() const { return place() + ", " + driver; }
  std::string describeShard() const;
  /// By name, all that the shards of one run have in common.
  std::map<std::string, std::string> identity() const;
};

/// The two halves of a RunInfo::place.
inline llvm::StringRef pipelineAt(llvm::StringRef place) { return place.rsplit(" on ").first; }
inline llvm::StringRef deviceAt(llvm::StringRef place) { return place.rsplit(" on ").second; }

/// Of the cases that one finding has in one run, only so many are kept with their details.
inline constexpr uint64_t kDetailedSightings = 100;

struct CaseResult {
  uint64_t index = 0;
  /// Empty for a generated case.
  std::string name = {};
  std::string op = {}, type = {};
  /// A hash of the text of a generated case.
  uint64_t program = 0;
  Verdict verdict = Verdict::Pass;
  Status status = Status::Pass;
  std::string message = {};
  /// For a case that could not be judged: what it has in common with others that could not.
  std::string cause = {};
  /// A skip list or the baseline names it as one that is skipped.
  bool isSkipExpected = false;
  /// Empty if the case has no bucket.
  std::string finding = {};
  Comparisons comparisons = {};
  /// The end is counted from the start of the run, over all the times that it was resumed.
  uint64_t milliseconds = 0, endedAtMilliseconds = 0;
  /// What its reduction and its report took.
  uint64_t triageMilliseconds = 0;
  /// Unless it passed or is the suite's: a command that prints the program, or else the program.
  std::string origin = {}, text = {};

  /// The name, or "seed-1.case-17".
  std::string nameIn(const RunInfo &info) const;
};

struct Tally {
  std::map<Verdict, uint64_t> verdicts;
  std::map<Status, uint64_t> statuses;
  Comparisons comparisons;

  Tally &operator+=(const Tally &other);
  uint64_t cases() const;
  /// The cases whose status fails the run.
  uint64_t unexpected() const;
  /// "120 pass, 3 mismatch".
  std::string describeVerdicts() const;
  std::string describeStatuses() const;
};

class Run {
public:
  explicit Run(RunInfo info) : info(std::move(info)) {}

  /// Refuses a case that it has, or that is another shard's.
  llvm::Error add(CaseResult result);
  bool has(uint64_t index) const { return done.contains(index / info.shardCount); }

  /// Whether it has a case that comes after this one.
  bool hasLaterThan(uint64_t index) const {
    return !done.empty() && std::prev(done.end())->end() > index / info.shardCount + 1;
  }
  /// Moves the cases of one finding to another.
  void refile(const std::string &from, const std::string &to, bool isExpected);
  /// Notes that the run stopped. It is not complete if it lacks cases that it had, or should have.
  void stop(uint64_t atMilliseconds, bool hadFinished, std::optional<uint64_t> casesThen,
            const std::string &error);

  RunInfo info;
  Tally tally;
  /// In order of arrival. Generated cases that passed come in millions, and leave only a hash.
  std::vector<CaseResult> cases;
  std::vector<uint64_t> passedPrograms;

  struct Sighting {
    uint64_t count = 0, firstAtMilliseconds = 0;
    /// The run's `busyMilliseconds` at that time.
    uint64_t firstAfterBusyMilliseconds = 0;
  };
  /// By the name of a finding.
  std::map<std::string, Sighting> sightings;
  /// What the reduced programs of known findings now give.
  std::map<std::string, Verdict> rechecks;
  /// How often each "op type" ran in passing cases that are not about one op.
  std::map<std::string, uint64_t> executed;

  uint64_t milliseconds = 0;
  /// The time that its cases took, over all jobs.
  uint64_t busyMilliseconds = 0;
  bool isComplete = false;
  /// It stopped because its device stayed dead.
  bool isLost = false;
  /// Why it is not complete, if that is known.
  std::string stoppedBy;

private:
  llvm::AddressRanges done;
};

} // namespace vksmith::results
