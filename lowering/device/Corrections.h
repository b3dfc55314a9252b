// Conversion patterns that take the place of upstream's where those are wrong or missing.
#pragma once

#include "lowering/Dialects.h"

#include "mlir/Transforms/DialectConversion.h"

namespace vksmith::lowering {

void populateCorrections(const TypeConverter &types, RewritePatternSet &patterns);

} // namespace vksmith::lowering
