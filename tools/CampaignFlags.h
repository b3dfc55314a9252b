// What the commands that fill a result folder have in common.
#pragma once

#include "conformance/results/Results.h"
#include "conformance/runner/Plan.h"
#include "tools/Commands.h"

namespace vksmith::tools {

/// A command calls `completePlan`, gives the plan its cases, and calls `run` and `printResults`.
class CampaignFlags : public CommonFlags {
public:
  explicit CampaignFlags(CLI::App &command, Scope scope = Scope::GeneratedPrograms);
  void addKnown(CLI::App &command);

  llvm::Error parseShard();
  /// Opens the devices. If the user asked to skip missing ones, having none is `unsupported`.
  llvm::Error openSubjects();
  /// All that the flags say, but the subjects.
  llvm::Error startPlan();
  /// With the subjects too.
  llvm::Error completePlan();
  /// The runs of the folder that is being resumed, if there is one.
  llvm::Expected<std::vector<results::RunInfo>> begunRuns() const;
  /// For want of --seed: that of the run that is being resumed, or a fresh one.
  llvm::Expected<uint64_t> drawSeed(llvm::ArrayRef<results::RunInfo> begun) const;
  /// Shows progress, findings and a suite's surprises as they come.
  llvm::Expected<results::Results> run() const;

  runner::Plan plan;
  /// For a suite: one for all devices, or one for each.
  std::vector<results::Expectations> expectations;

protected:
  std::vector<std::string> devices;

private:
  const CLI::Option *timeout;
  std::vector<std::string> selectors() const;

  std::string shard = "1/1";
  std::vector<std::string> knownFolders;
  bool skipsMissingDevice = false;
};

/// The last lines of a run: its problems and its findings.
void printTotals(const results::Results &results, const std::string &folder);
/// Why cases were skipped is said anyway if no case was compared.
void printResults(const results::Results &results, const std::string &folder, bool withSkips);

std::vector<process::CatalogEntry> devicesOtherThan(const runtime::DeviceInfo &device);

} // namespace vksmith::tools
