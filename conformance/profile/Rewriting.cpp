// Cases for MLIR's passes, which only the reference runs.
#include "conformance/profile/Profile.h"

namespace vksmith {
namespace {

/// A pass run costs about as much as the case is long, and one fault hides the others in it.
Mix smallMix() {
  return {
      .sizeDivisors = {2, 3, 3, 4, 6},
      .maxGenes = 8,
      .maxLinesPerSize = 4,
      .skewedPercent = 90,
      .typeCounts = {1, 2, 2, 3},
      .opCounts = {1, 1, 2, 2, 3, 5},
      .weightPercents = {{"atomic", 50}, {"workgroup", 40}, {"subgroup", 25}},
      .constantPercents = {10, 25, 50, 90},
      .vectorArgumentPercent = 35,
      .targetEnvPercent = 0,
      .optionalPassPercent = 0,
      .vectorShapes = {{2},
                       {2},
                       {3},
                       {4},
                       {4},
                       {1},
                       {},
                       {8},
                       {2, 2},
                       {2, 3},
                       {1, 2},
                       {1, 1},
                       {2, 1},
                       {2, 1, 2},
                       {1, 1, 4}},
      .widenedPercent = 5,
      // LLVM packs a vector of i1 into bits, so a finding that loads one would not run on a CPU.
      .alwaysWidened = {ElementType::I1},
      .severalKernelsPercent = 3,
      .tinyLaunchPercent = 97,
      .bufferFormKernelPercent = 12,
  };
}

} // namespace

const Profile &rewritingProfile() {
  static const Profile kProfile = [] {
    using enum Construct;
    Profile profile = fullProfile();
    // These only make a case longer, or speak to SPIR-V. LLVM leaves the remainder undefined,
    // and the loops depend on the width of an index.
    profile.constructs =
        ConstructSet::all().without({Checksums, SharedOperands, GlobalIdOperands, ExplicitBindings,
                                     WorkgroupStorageClass, RemainderOverflow, UnsignedIndexLoops});
    profile.optionalPasses.clear();
    profile.mix = smallMix();
    return profile;
  }();
  return kProfile;
}

} // namespace vksmith
