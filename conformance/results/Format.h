// The version of a result folder's JSON files. See docs/results.md.
#pragma once

#include "support/Json.h"

namespace vksmith::results {

inline constexpr int kFormat = 1;

} // namespace vksmith::results
