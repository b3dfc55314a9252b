// The commutative operators of reductions and atomics.
#pragma once

#include "conformance/reference/machine/SimtMachine.h"

namespace vksmith::reference {

enum class Operator : uint8_t {
  Add,
  Multiply,
  Minimum,
  Maximum,
  MinNum,
  MaxNum,
  MinSigned,
  MaxSigned,
  MinUnsigned,
  MaxUnsigned,
  And,
  Or,
  Xor,
};

/// By any of MLIR's spellings: "add", "addi", "addf", "maxs", "maxsi".
std::optional<Operator> operatorNamed(llvm::StringRef name);

struct Combiner {
  Operator op;
  Scalar type;
  uint8_t fastMath = 0;
  /// A subgroup's minimum or maximum only picks a value, so it needs no float controls.
  bool picksAmongLanes = false;

  /// Of one or more values, in an order that nobody knows.
  Cell combine(SimtMachine &machine, llvm::ArrayRef<Cell> values) const;
  floats::Fold startFold(SimtMachine &machine, const Cell &first) const;
  /// What a masked-off element counts as. None if leaving it out is all that is promised.
  std::optional<Cell> neutral(SimtMachine &machine) const;
};

} // namespace vksmith::reference
