// One program to check, and what is wanted of the check.
#pragma once

#include "conformance/toolchain/Options.h"

namespace vksmith::check {

/// How far the program goes, and what runs its kernels.
enum class Route : uint8_t {
  /// Through the toolchain to the device. With no device, as far as the validator.
  Driver,
  /// The same, with vksmith's SPIR-V evaluator in the driver's place.
  SpirvEvaluator,
  /// The same, with each of the evaluator's liberties with floats.
  EvaluatorLosingSpecials,
  EvaluatorWithPositiveZeros,
  EvaluatorWithNegativeZeros,
  /// The same, judged as if a kernel's index had the host's 64 bits.
  EvaluatorAgainstWideIndex,
  /// Nothing is compiled: the reference says whether the program is well-defined.
  ReferenceOnly,
};
constexpr size_t countOf(Route) { return static_cast<size_t>(Route::ReferenceOnly) + 1; }

/// What the result is to hold beside the verdict.
enum class Extra : uint8_t {
  None,
  ExecutedOps,
  /// With them, each pattern that fired under --transform.
  ExecutedOpsAndPatterns,
  Evidence,
  /// The evaluator keeps what each instruction gave.
  EvidenceAndValues,
  /// An outside compiler runs once more for them.
  EvidenceAndPassInputs,
};
constexpr size_t countOf(Extra) { return static_cast<size_t>(Extra::EvidenceAndPassInputs) + 1; }

struct Request {
  /// For locations.
  std::string name, text;
  toolchain::Options options = {};
  Route route = Route::Driver;
  Extra extra = Extra::None;
  /// Set where devices share compilations. If it is empty, the result gives the binaries; if not,
  /// it has those of the same program for the same target, to use without compiling.
  std::optional<std::string> sharedBinaries = {};
  /// To see whether a recorded fault of the driver is what makes it fail.
  drivers::Hiding hiding = {};
  /// The texts of the next requests, which a --transform-command may take in one process.
  std::vector<std::string> upcoming = {};
  toolchain::Substitute substitute = {};
  /// spirv-opt has crashed or hung on this program's forms, and is not to be tried again.
  bool skipsOptimizer = false;

  bool wantsEvidence() const { return extra >= Extra::Evidence; }
};

} // namespace vksmith::check
