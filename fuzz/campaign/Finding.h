// One root cause: its smallest case, who is to blame, and how often it was met.
#pragma once

#include "conformance/check/Options.h"
#include "conformance/report/StoredFinding.h"

namespace vksmith::campaign {

enum class Blame : uint8_t { Compiler, Driver, Unknown };
const char *nameOf(Blame blame);

struct Finding {
  /// Failures with the same key are one finding.
  std::string key;
  /// The folder's name, which follows from the key.
  std::string name;
  /// Of the reduced case, with its evidence.
  check::CheckResult result;
  bool isFlaky = false;
  Blame blame = Blame::Unknown;
  /// What the blame rests on, a sentence each.
  std::vector<std::string> grounds;
  /// Empty where they could not be traced.
  std::string pass, pattern;
  /// The op at the heart of the reduced kernel, as "arith.addi i8 emulated".
  std::string suspect;
  /// The recorded driver fault that explains it, if one does.
  std::string quirk;
  /// What a generator must avoid in order to stay clear of it.
  std::set<std::string> triggers;
  std::set<std::string> optionalPasses;
  /// False where mlir-opt has no pipeline that takes the program as far as the fault.
  bool suitsStockTools = true;
  std::vector<std::string> ops;
  size_t opCount = 0;
  uint64_t count = 1;

  std::string caseText, reducedText;
  /// The command that prints the case. Empty for a user's file.
  std::string origin;
  double foundAfterSeconds = 0, reductionSeconds = 0;

  std::string headline() const;
};

/// What was under test, for a report.
struct Setting {
  runtime::DeviceInfo device;
  check::CheckOptions options;
  /// What --device was given, if anything.
  std::string selector = {};

  /// The device's, less the hidden features.
  Target target() const;
  std::string describePipeline() const;
  /// The flags that give `vksmith check` the same options, each after a space.
  std::string flags() const;
  /// With the device too, if one was chosen.
  std::string flagsAndDevice() const;
};

/// Whether a recorded driver fault makes it no news. Our own pipeline is the one that watches
/// drivers for regressions, where an old fault is noise.
bool isOldDriverFault(const Finding &finding, const Setting &setting);

/// The reduced program, with RUN and CHECK lines at its end.
std::string renderReducedCase(const Finding &finding, const Setting &setting);
std::string renderReport(const Finding &finding, const Setting &setting);

llvm::Expected<report::StoredFinding> writeFinding(const Finding &finding, const Setting &setting,
                                                   const std::string &resultFolder, bool isKnown);

} // namespace vksmith::campaign
