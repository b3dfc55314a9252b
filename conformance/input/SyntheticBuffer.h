// Made-up memrefs, and the globals that hold them.
#pragma once

#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"

namespace vksmith::input {

bool canMakeUp(mlir::Type type);

/// What a memref's type leaves open.
struct DynamicParts {
  int64_t size = 0;
  /// Each dimension is this much larger than the one before.
  int64_t growth = 0;
  /// The offset, and the gap that each stride leaves.
  int64_t slack = 0;

  bool operator==(const DynamicParts &) const = default;
};

struct BufferLayout {
  /// `known` may have all of its sizes.
  BufferLayout(mlir::MemRefType type, const DynamicParts &parts,
               llvm::ArrayRef<int64_t> known = {});

  /// Of the whole allocation.
  mlir::RankedTensorType contentsType() const;

  mlir::MemRefType type;
  llvm::SmallVector<int64_t> sizes, strides;
  int64_t offset = 0;
  /// The elements of the allocation.
  uint64_t extent = 1;
};

/// Puts `contents` in a global in front of @main. It is not constant, so no pass sees through it.
mlir::Value addGlobal(mlir::ImplicitLocOpBuilder &builder, mlir::SymbolTable &symbols,
                      const llvm::Twine &name, mlir::DenseElementsAttr contents,
                      mlir::Attribute memorySpace = {});

/// The same, seen as a memref of the layout's type.
mlir::Value addBuffer(mlir::ImplicitLocOpBuilder &builder, mlir::SymbolTable &symbols,
                      const llvm::Twine &name, mlir::DenseElementsAttr contents,
                      const BufferLayout &layout);

} // namespace vksmith::input
