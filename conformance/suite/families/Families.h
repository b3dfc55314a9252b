// Each function appends the cases of one family.
#pragma once

#include "conformance/suite/Suite.h"

namespace vksmith::suite {

using Cases = std::vector<Case>;

void addCorpus(Cases &cases);

} // namespace vksmith::suite
