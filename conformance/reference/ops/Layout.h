// Shapes and memref layouts, as several op families need them.
#pragma once

#include "conformance/reference/ops/Translator.h"

namespace vksmith::reference {

using Position = SmallVector<int64_t, 4>;

/// None if the shape is dynamic, or the count overflows.
std::optional<int64_t> elementCount(ArrayRef<int64_t> shape);
/// Empty for a scalar.
ArrayRef<int64_t> shapeOf(Value value);
/// Every position in `shape`, in row-major order.
std::vector<Position> positionsIn(ArrayRef<int64_t> shape);
size_t offsetOf(ArrayRef<int64_t> position, ArrayRef<int64_t> shape);

/// The sizes of `type`, with `dynamic` for those that it leaves open.
Regs sizesOf(Translator &t, MemRefType type, ValueRange dynamic);
/// A memref of `type` at the start of its buffer, which the caller sets.
MemRef freshLayout(Translator &t, MemRefType type, ArrayRef<Reg> sizes);

/// For a memref of vectors, the same memory with their dimensions after its own.
MemRefType withScalarElements(Translator &t, MemRefType type);
MemRef scalarsOf(Translator &t, Value memref);
int64_t scalarsInElement(MemRefType type);

/// None for the default space.
std::optional<Space> spaceOf(MemRefType type);

/// Memory of a kernel's own.
MemRef declareMemory(Translator &t, Type type, Space space);
/// Memory for host code, allocated each time this runs.
MemRef allocateMemory(Translator &t, MemRefType type, ValueRange dynamicSizes, Space space,
                      bool canBeFreed);
MemRef allocateMemory(Translator &t, MemRef layout, Space space, bool canBeFreed);
void freeMemory(Translator &t, const MemRef &memref);
/// `body` emits one run of a region of `scope`. The allocas that it makes end with it.
Regs withAllocaScope(Translator &t, Operation *scope, function_ref<Regs()> body);

} // namespace vksmith::reference
