// Runs a Vulkan compute module on the CPU, to tell a compiler's fault from a driver's.
#pragma once

#include "conformance/verdict/Evidence.h"
#include "runtime/Device.h"

namespace vksmith::spirv_eval {

/// How far the evaluator goes in what Vulkan permits with floats, where the module does not forbid
/// it.
enum class Liberties : uint8_t {
  None,
  /// It flushes denormals, and gives junk for Inf, NaN, and results that have no bound.
  LoseSpecials,
  /// The same, and a zero gets this sign.
  PositiveZeros,
  NegativeZeros,
};

struct Evaluation {
  enum class Status : uint8_t {
    Finished,
    /// Undefined behaviour, or an undefined value reached a buffer, an address or a branch.
    Undefined,
    /// The module is invalid or uses what the evaluator lacks, or the step budget is spent.
    Unsupported,
  };
  Status status = Status::Finished;
  /// Unless it finished: why. Where it is undefined, the notes are the instruction's text. For an
  /// undefined value, that is the instruction that made it.
  Failure failure;
  /// The first instruction at which a liberty changed a value, whether or not that was used.
  std::optional<std::string> firstLiberty;
  /// The first read of a buffer word that another invocation wrote, with only barriers that lack
  /// UniformMemory in between.
  std::optional<std::string> unsynchronizedRead;
  /// As Device::launch gives them. Failed assertions are among them.
  std::vector<runtime::PrintRecord> prints;
};

/// Changes the launch's buffers, which must be host memory, in place. Floats round to nearest-even
/// and functions are libm's. Lanes are numbered by LocalInvocationIndex. A step is one instruction
/// of one invocation. `values` is filled only for a small launch.
Evaluation evaluate(const runtime::Launch &launch, unsigned subgroupSize,
                    uint64_t stepBudget = 500'000'000, Liberties liberties = Liberties::None,
                    SpirvValues *values = nullptr);

} // namespace vksmith::spirv_eval
