// Watches SSA values as they are computed. A run with no observer has none of its instructions.
#pragma once

#include "conformance/reference/UniformValues.h"
#include "conformance/reference/ops/Translator.h"

#include "llvm/ADT/MapVector.h"

namespace vksmith::reference {

class Observer {
public:
  /// Emits code that looks at those of `values` that are scalars or vectors.
  void watch(Translator &t, ValueRange values);
  UniformValues uniformValues() const;

private:
  struct Sightings {
    /// Empty until it is first computed.
    SmallVector<uint64_t, 1> bits;
    bool isUniform = true;

    void add(SimtMachine &machine, Lanes lanes, ArrayRef<Reg> elements, Scalar type);
  };

  /// A function that is inlined twice has one entry for each value all the same.
  llvm::MapVector<Value, std::unique_ptr<Sightings>> seen;
};

} // namespace vksmith::reference
