#include "conformance/profile/Profile.h"

namespace vksmith {

const Profile &fullProfile() {
  static const Profile kProfile;
  return kProfile;
}

const Profile &stock22Profile() {
  static const Profile kProfile = {.isStock = true};
  return kProfile;
}

} // namespace vksmith
