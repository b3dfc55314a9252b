// What the emitters of integer ops share.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {

/// One that the profile allows on `element`.
const char *drawPredicate(KernelBuilder &k, ElementType element);

} // namespace vksmith::generator
