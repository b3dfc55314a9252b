// What a device offers to kernels that work on whole subgroups, beyond its Target.
#pragma once

#include "target/ElementType.h"

namespace vksmith {

/// One product of cooperative matrices: M x K times K x N, added to M x N.
struct MatrixShape {
  uint32_t m = 0, n = 0, k = 0;
  ElementType factors = ElementType::F16, sum = ElementType::F32;
  /// Of integer factors. The sum has the same signedness.
  bool isSigned = false;

  bool operator==(const MatrixShape &) const = default;
};

struct SubgroupOffers {
  /// The sizes that a pipeline may ask for. Each is a power of two, and has that bit.
  uint32_t requirableSizes = 0;
  std::vector<MatrixShape> matrixShapes = {};

  bool operator==(const SubgroupOffers &) const = default;
};

} // namespace vksmith
