// Turns a sketch into a whole program.
#pragma once

#include "conformance/suite/Sketch.h"

namespace vksmith::suite {

/// `sketch` has had `type` filled in. The program itself asks to be compiled without `withheld`.
std::string scaffold(const Sketch &sketch, ElementType type, FeatureSet withheld,
                     const Target &target);

} // namespace vksmith::suite
