// Choices in, a well-defined program out. See docs/generator.md.
#pragma once

#include "conformance/profile/Profile.h"
#include "fuzz/generator/Genome.h"
#include "target/Target.h"

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace vksmith::generator {

/// The only source of variety: the stream of a seed, or that of a fuzzer's gene.
class Choices {
public:
  Choices(uint64_t seed, uint64_t index);
  explicit Choices(const Gene &gene);

  /// A number from 0 to `count` - 1.
  uint64_t below(uint64_t count);
  /// The case's place in its campaign, by which a plan can be followed.
  uint64_t index() const { return caseIndex; }
  uint64_t seed() const { return campaignSeed; }
  /// A stream for bulk data, which takes one choice of this one.
  Choices fork() { return {below(uint64_t{1} << 32), forks++}; }

private:
  uint64_t campaignSeed = 0, caseIndex = 0, state = 0, drawn = 0, forks = 0;
  std::optional<Gene> gene;
};

struct Options {
  Target target;
  /// About how many ops a kernel has.
  unsigned size = 100;
  /// The families that cases may draw on, from `familyNames`. Empty means all.
  std::set<std::string> families;
  /// What cases may hold.
  Profile profile = fullProfile();
  /// Shapes to leave out, each as "op", "op type" or "op type emulated", such as
  /// "arith.remsi i32". The element type is that of Outcome::executed. A form of SPIR-V, or an
  /// instruction, may stand there too.
  std::set<std::string> avoided;
  /// Loop passes that one subgroup may spend in a launch, over all loops. 0 means no limit.
  uint64_t loopBudget = 0;
  /// Use subgroup ops only where each row of a workgroup is made of whole subgroups.
  bool needsWholeSubgroupRows = false;
  /// The storage buffers that a kernel may have, those for prints and parameters included.
  uint32_t maxBuffers = UINT32_MAX;
};

std::vector<std::string> familyNames();

/// An ordinary .mlir file with kernels, inputs and a @main that launches and prints.
std::string generate(Choices &choices, const Options &options);
/// The genes say what the kernels hold, so `size` does not count. Those for which the target or the
/// place has no room are passed over.
std::string generate(const Genome &genome, const Options &options);

/// The ops that genes can name under `profile`'s constructs, whether or not it has them, each with
/// a statement on a type of 32 bits where it has one.
std::map<std::string, Gene> plainStatements(const Profile &profile);

/// Statements such as a seeded case would have.
std::vector<Gene> drawStatements(Choices &choices, const Options &options, size_t count);

} // namespace vksmith::generator
