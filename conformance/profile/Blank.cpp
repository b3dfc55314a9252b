#include "conformance/profile/Blank.h"

namespace vksmith {

Profile blankProfile() {
  Profile profile = stock22Profile();
  profile.ops = {};
  profile.rejections = {};
  profile.optionalPasses.clear();
  profile.mix.mlPercent = 0;
  return profile;
}

} // namespace vksmith
