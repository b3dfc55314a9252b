// Checks cases in this process, where a fuzzer can watch, on a device that stays open. Passes under
// test run in a worker, since many of them hang or corrupt the heap.
#pragma once

#include "conformance/check/Checker.h"
#include "conformance/process/Catalog.h"
#include "fuzz/campaign/Cases.h"
#include "fuzz/guided/Features.h"
#include "fuzz/guided/Settings.h"
#include "fuzz/triage/Buckets.h"

namespace vksmith::guided {

struct Trial {
  /// Only a passing input is worth mutating: a failing one's mutants would mostly fail alike.
  bool passed = false;
  /// What went wrong, if the run should end here.
  std::string complaint = {};
};

class Harness {
public:
  static llvm::Expected<std::unique_ptr<Harness>> open(Settings settings, check::Hooks hooks = {});

  /// The body of a libFuzzer target. Bytes that are no genome are passed over.
  llvm::Expected<Trial> tryInput(std::span<const uint8_t> bytes);

  /// Empty for bytes that are no genome.
  std::string programOf(std::span<const uint8_t> bytes) const;
  /// Fills `features`. A crash of the compiler is a verdict; one of the driver ends the process.
  CheckResult check(const std::string &program, const drivers::Hiding &hiding = {});
  /// The recorded fault of the driver that makes the program fail, if one does.
  std::string knownFaultBehind(const std::string &program);
  /// Reduces and counts a failure. Returns its bucket if this process had not met it yet.
  llvm::Expected<const triage::Finding *> file(const std::string &program,
                                               const CheckResult &failure);

  /// What a case is generated with, which no finding changes.
  const generator::Options &options() const { return source.generator; }
  /// What new ops are drawn with: mostly clear of the findings so far.
  generator::Options steeredOptions(generator::Choices &choices) const;

  /// Of the worker that runs passes, if one is alive.
  double workerCpuSeconds() const;

  Features features;

private:
  Harness(Settings settings, const std::vector<triage::Finding> &known)
      : settings(std::move(settings)), buckets(known) {}

  CheckResult checkPasses(const std::string &program);

  Settings settings;
  drivers::DeviceAddress address;
  runner::Configuration configuration;
  campaign::CaseSource source;
  triage::Buckets buckets;
  std::unique_ptr<runtime::Device> device;
  check::Hooks hooks;
  Progress progress;
  std::unique_ptr<check::Checker> checker;
  std::optional<process::Worker> passWorker;
};

} // namespace vksmith::guided
