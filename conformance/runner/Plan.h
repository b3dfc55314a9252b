// What a run is to do: which cases, on what, and where the results go.
#pragma once

#include "conformance/process/Catalog.h"
#include "conformance/results/Baseline.h"
#include "conformance/results/Results.h"
#include "conformance/runner/Configuration.h"

namespace vksmith::runner {

struct Subject;

struct Case {
  /// Empty for a generated case, which goes by its seed and index.
  std::string name = {};
  /// For the heat map. Empty if the case is not about one op.
  std::string op = {}, type = {};
  std::string text = {};
  /// Unless it is empty, the case is `unsupported` without being run.
  std::string skipReason = {};
  /// Cases of a suite that have this in common, and fail alike, are taken to have one cause.
  std::string kin = {};
  /// A command that prints the text, if there is one.
  std::string origin = {};
};

/// Called from several threads. `avoided` holds the shapes that trigger findings already made.
using CaseMaker = std::function<Case(uint64_t index, const Subject &subject,
                                     const std::set<std::string> &avoided)>;

/// One pipeline on one device.
struct Subject {
  drivers::DeviceAddress address;
  Configuration configuration;
  /// Their opinion counts in blame.
  std::vector<process::CatalogEntry> otherDevices;
  /// Only a suite has them. Its cases are judged by these, and not by which findings are known.
  std::optional<results::Expectations> expectations;
  /// Added to the plan's seed, so that subjects which are much alike get other cases.
  uint64_t seedOffset = 0;
  /// Set if it is no longer there, in a run that is resumed: what its journal starts with.
  std::optional<results::RunInfo> absent = {};
};

/// A stretch of one job's time.
struct Turn {
  size_t subject;
  double seconds;
};
/// Picks one of `open`. `jobsOn` says how many other jobs each subject has.
using Schedule = std::function<Turn(const results::Results &results, llvm::ArrayRef<size_t> open,
                                    llvm::ArrayRef<unsigned> jobsOn)>;

struct Plan {
  /// The subcommand, for the record.
  std::string command;
  std::string executable;
  std::vector<Subject> subjects;

  CaseMaker makeCase;
  /// What `makeCase` depends on, by flag. Resuming and merging need them to be the same.
  std::optional<uint64_t> seed;
  std::map<std::string, std::string> settings;
  /// Over all shards. The run ends at whichever limit comes first.
  std::optional<uint64_t> cases;
  std::optional<double> seconds;
  /// How much of `seconds` the preparations have taken.
  double secondsSpent = 0;
  /// Then `seconds` limits only the reductions.
  bool runsEveryCase = false;
  uint64_t shard = 1, shardCount = 1;

  unsigned jobs = 1;
  /// With it, each subject goes through its cases at its own pace. Without, each case goes to all.
  Schedule schedule;
  /// For each worker. 0 sets no limit.
  uint64_t mebibytes = 0;
  /// How many cases a job takes at a time, so that a tool can have them in one process.
  size_t batchSize = 1;
  /// Keys of `Run::executed` that a subject with linked passes lists even if they never run.
  std::set<std::string> patterns;
  /// Further failures are counted with no finding.
  uint64_t maxReductions = UINT64_MAX;
  /// By name.
  std::map<std::string, results::StoredFinding> known;
  std::string folder;
  /// By name: further files that the folder is to hold.
  std::map<std::string, std::string> files;
  bool resumes = false;
};

/// What the journal of one subject starts with.
results::RunInfo describeRun(const Plan &plan, const Subject &subject);

} // namespace vksmith::runner
