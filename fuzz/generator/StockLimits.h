// The corners of the op table that stock MLIR 22 does not get through, by type and target.
#pragma once

#include "fuzz/generator/Values.h"
#include "target/Target.h"

#include <string_view>

namespace vksmith::generator {

/// Whether stock MLIR refuses this, or turns it into an op that fails to verify.
bool isRejectedByStock(std::string_view op, Element element, const Target &target);

} // namespace vksmith::generator
