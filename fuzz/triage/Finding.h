// One root cause: its smallest case, who is to blame, and how often it was met.
#pragma once

#include "conformance/results/StoredFinding.h"
#include "conformance/runner/Configuration.h"
#include "fuzz/triage/Conventions.h"
#include "fuzz/triage/Versions.h"

namespace vksmith::triage {

using runner::Configuration;

/// What a reduced program is called in its messages.
inline constexpr const char *kReducedName = "reduced.mlir";

enum class Blame : uint8_t { Compiler, Driver, Unknown };
const char *nameOf(Blame blame);

struct Finding {
  /// Failures with the same key are one finding.
  std::string key;
  /// The key that release 0.1, which made no experiments, gave it. Empty for a finding of 0.1.
  std::string formerKey;
  /// The folder's name, which follows from the key.
  std::string name;
  /// Of the reduced case, with its evidence.
  CheckResult result;
  bool isFlaky = false;
  /// Its reduction ran out of time, so that its key and its title are guesses.
  bool isUnfinished = false;
  Blame blame = Blame::Unknown;
  /// What the blame rests on, a sentence each.
  std::vector<std::string> grounds;
  /// Empty where they could not be traced.
  std::string pass, pattern;
  /// The op at the heart of the reduced kernel, as "arith.addi i8 emulated".
  std::string suspect;
  /// What MLIR's documentation requires of that op, where a wrong result turns on one.
  std::string requirement;
  /// What it rests on, if that is a convention and not MLIR's documentation.
  std::optional<Convention> convention;
  /// Given several compilers, what each makes of the reduced program.
  std::vector<CompilerVerdict> compilers;
  /// The recorded driver fault that explains it, if one does.
  std::string knownFault;
  /// What a generator must avoid in order to stay clear of it.
  std::set<std::string> triggers;
  std::set<std::string> optionalPasses;
  /// The rules of SPIR-V forms that the reduced program still asks for.
  std::set<std::string> forms;
  /// For a fault of a driver or of a tool: those that it turns on, and the module that shows it.
  std::vector<std::string> instructions;
  std::vector<uint32_t> spirv;
  std::string assembly;
  /// Set if the tool is at fault: the least of its command that still fails, and the flag in it.
  std::string toolCommand, toolFlag;
  /// One of --passes, without which the reduced program does not fail.
  std::string neededGivenPass;
  std::optional<toolchain::StandaloneTest> standaloneTest;
  /// Set if a pass is at fault: the run's options, with only the steps that the failure needs.
  std::optional<toolchain::Options> passOptions;
  /// The signature of the failure before it was reduced.
  std::string metAs;
  /// The --timeout under which it repeats, if that is not the run's own.
  std::optional<double> timeoutSeconds;
  std::vector<std::string> ops;
  size_t opCount = 0;
  uint64_t count = 1;
  /// As RunInfo::place: where it has been met.
  std::set<std::string> places;
  /// The index of its first case, and the place of that.
  std::optional<std::pair<uint64_t, std::string>> firstCase;

  std::string caseText, reducedText;
  /// The command that prints the case. Empty for a user's file.
  std::string origin;
  double foundAfterSeconds = 0, reductionSeconds = 0;

  std::string headline() const;
};

/// Whether it is a recorded driver fault, in a run that watches the driver for new ones.
bool isOldDriverFault(const Finding &finding, const Configuration &configuration);

/// By the ending of their names: the files that repeat it with no MLIR.
std::map<std::string, std::string> spirvFilesOf(const Finding &finding);
/// Where a report says that one of those is, for the reduced program in `file`.
std::string besideProgram(llvm::StringRef file, llvm::StringRef ending);
/// The reduced program, with RUN and CHECK lines at its end.
std::string renderReducedCase(const Finding &finding, const Configuration &configuration);
/// The `vksmith check` that repeats it, less the file.
std::string commandToRepeat(const Finding &finding, const Configuration &configuration);
/// `file` is where the reduced program is.
std::string renderReport(const Finding &finding, const Configuration &configuration,
                         llvm::StringRef file = kReducedName);

llvm::Expected<results::StoredFinding> writeFinding(const Finding &finding,
                                                    const Configuration &configuration,
                                                    const std::string &resultFolder, bool isKnown);

} // namespace vksmith::triage
