// Seeded values for made-up inputs.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"

namespace vksmith::input {

/// From the most varied to the tamest. The last three hold for integers, and leave floats Small.
enum class DataStyle : uint8_t { Varied, Small, Shuffled, Ascending, Zero };
inline constexpr const char *kDataStyleNames[] = {"varied values", "small positive values",
                                                  "shuffled indices", "ascending indices",
                                                  "integers of zero"};

/// `type` has a static shape, and elements of at most 64 bits. No Small integer is above `small`.
mlir::DenseElementsAttr synthesizeData(mlir::ShapedType type, DataStyle style, uint64_t small,
                                       uint64_t seed);

/// Every element is the number that `text` spells. Null if the type cannot hold that.
mlir::DenseElementsAttr splatOf(mlir::ShapedType type, llvm::StringRef text);

} // namespace vksmith::input
