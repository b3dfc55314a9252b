#include "conformance/profile/Profile.h"

namespace vksmith {

const Profile &fullProfile() {
  static const Profile kProfile = [] {
    Profile profile;
    profile.types = kAllTypes;
    profile.ops.others = kAllTypes;
    using enum Construct;
    // Our lowering runs no rewrite that these are for, and they may go beyond what it supports.
    profile.constructs = ConstructSet::all().without({ValueChains, IeeeFloats, UnshownLinks,
                                                      SharedConditions, VectorChains, AccessChains,
                                                      IndexChains, TellingRegions, LoopNests});
    profile.reductionKinds = {"add", "mul", "minsi",    "minui",    "maxsi",   "maxui",  "and",
                              "or",  "xor", "minimumf", "maximumf", "minnumf", "maxnumf"};
    profile.atomicKinds = {"assign",   "addi",     "muli",    "mins",   "minu", "maxs",
                           "maxu",     "andi",     "ori",     "xori",   "addf", "mulf",
                           "minimumf", "maximumf", "minnumf", "maxnumf"};
    profile.optionalPasses = {"canonicalize", "spirv-rewrite-inserts", "spirv-webgpu-prepare"};
    profile.mix.formPercent = 70;
    profile.mix.densePercent = 33;
    profile.mix.mlPercent = 15;
    return profile;
  }();
  return kProfile;
}

} // namespace vksmith
