// What a pipeline may ask of a device's subgroups. The runtime asks for all of it, so the
// generator and the reference may rest on the same answers. See docs/subgroups.md.
#pragma once

#include "target/Target.h"

namespace vksmith {

/// `declared` is what a module asks for. It need not name GroupNonUniform, which the others imply.
constexpr bool usesSubgroups(FeatureSet declared) {
  using enum Feature;
  return declared.hasAny({SubgroupBasic, SubgroupVote, SubgroupArithmetic, SubgroupBallot,
                          SubgroupShuffle, SubgroupShuffleRelative, SubgroupClustered,
                          CooperativeMatrix});
}

/// Whether a module of SPIR-V 1.x gets subgroups of `target.subgroupSize`. From 1.6 on, a driver
/// may choose among its sizes unless the pipeline names one.
inline bool hasFixedSubgroupSize(const Target &target, uint32_t spirvMinor) {
  return spirvMinor < 6 || target.has(Feature::FixedSubgroupSize);
}

/// Whether each lane of each subgroup holds a thread, in a block whose x size is `blockWidth`.
inline bool hasFullSubgroups(const Target &target, uint64_t blockWidth) {
  return target.has(Feature::FullSubgroups) && target.subgroupSize != 0 &&
         blockWidth % target.subgroupSize == 0;
}

} // namespace vksmith
