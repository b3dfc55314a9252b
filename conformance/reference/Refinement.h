// Whether one program refines another: the reference runs both, with no device, and compares what
// can be observed of them. See docs/refinement.md.
#pragma once

#include "conformance/reference/Reference.h"

#include <limits>
#include <memory>

namespace vksmith::reference {

struct Observations;

/// All that a program may be seen to do.
struct Behaviour {
  /// Its places name the program's ops by their text, so the program may be gone by now.
  Outcome outcome;
  uint64_t steps = 0;
  std::shared_ptr<const Observations> observations;
};

/// How far a pass that approximates may move the result of a float op.
struct Approximation {
  double ulps = 0, relative = 0, absolute = 0;
  /// The bound holds only for finite operands in [least, most]. Elsewhere the result is open.
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
  /// Whether NaN, infinities and the sign of a zero must still come out right.
  bool keepsSpecials = true;
  /// A further absolute error, in ULPs of 1 in the result's type.
  double epsilons = 0;
};

struct ObservingOptions {
  uint64_t stepBudget = 2'000'000'000;
  unsigned indexWidth = 64;
  unsigned subgroupSize = 32;
  bool countsOps = false;
  /// By op name. Set only for a source whose next pass approximates these ops.
  std::map<std::string, Approximation, std::less<>> approximations = {};
};

/// `module` is a verified builtin.module with a @main.
Behaviour observe(mlir::Operation *module, const ObservingOptions &options);

struct Refinement {
  enum class Kind : uint8_t {
    Holds,
    /// The reference cannot run the result, or can compare nothing.
    Unknown,
    ChangedValue,
    NewPoison,
    NewUndefinedBehaviour,
    NewRace,
    NewDivergence,
    NewEndlessLoop,
  };
  Kind kind = Kind::Holds;
  /// Unless it holds. The first line sums it up.
  std::string message = {};
  Comparisons comparisons = {};
};

/// `source` must have finished.
Refinement compare(const Behaviour &source, const Behaviour &result);

} // namespace vksmith::reference
