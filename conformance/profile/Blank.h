// Where a profile that is read from a file starts.
#pragma once

#include "conformance/profile/Profile.h"

namespace vksmith {

/// It has no op, and the small cases that suit a compiler which is often wrong.
Profile blankProfile();

} // namespace vksmith
