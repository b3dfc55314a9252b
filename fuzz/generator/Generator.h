// Choices in, a well-defined program out. See docs/generator.md.
#pragma once

#include "runtime/Target.h"

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace vksmith::generator {

/// The only source of variety: a seeded stream, or a fuzzer's bytes.
class Choices {
public:
  Choices(uint64_t seed, uint64_t index);
  /// Once the bytes run out, every choice is the first.
  explicit Choices(std::span<const uint8_t> bytes);

  /// A number from 0 to `count` - 1.
  uint64_t below(uint64_t count);

private:
  uint64_t state = 0;
  std::span<const uint8_t> bytes;
  bool isSeeded = true;
};

struct Options {
  Target target;
  /// About how many ops a kernel has.
  unsigned size = 100;
  /// The families that cases may draw on, from `familyNames`. Empty means all.
  std::set<std::string> families;
  /// Keep to programs that stock MLIR's pipeline accepts.
  bool stockOnly = false;
  /// Shapes to leave out, each as "op", "op type" or "op type emulated", such as
  /// "arith.remsi i32". The element type is that of Outcome::executed.
  std::set<std::string> avoided;
  /// Loop passes that one subgroup may spend in a launch, over all loops. 0 means no limit.
  uint64_t loopBudget = 0;
  /// Use subgroup ops only where each row of a workgroup is made of whole subgroups.
  bool needsWholeSubgroupRows = false;
};

std::vector<std::string> familyNames();

/// An ordinary .mlir file with kernels, inputs and a @main that launches and prints.
std::string generate(Choices &choices, const Options &options);

} // namespace vksmith::generator
