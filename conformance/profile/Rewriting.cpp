#include "conformance/profile/Profile.h"

namespace vksmith {

const Profile &rewritingProfile() {
  static const Profile kProfile = [] {
    Profile small = fullProfile();
    small.optionalPasses.clear();
    small.mix.sizeDivisors = {3, 5, 8};
    return small;
  }();
  return kProfile;
}

} // namespace vksmith
