// Which ops a program holds, and on which types.
#pragma once

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"

namespace vksmith::transform {

class Inventory {
public:
  explicit Inventory(mlir::Operation *program);

  /// `words` have a space between. Each names an op or a dialect, and may go on: "math:f16" asks
  /// for an operand or result with that element type, and "scf.for*2" for that many ops.
  bool hasAnyOf(llvm::StringRef words) const;

private:
  struct Uses {
    unsigned count = 0;
    llvm::SmallPtrSet<mlir::Type, 4> elementTypes;
  };

  bool has(llvm::StringRef word) const;

  llvm::StringMap<Uses> byName;
};

} // namespace vksmith::transform
