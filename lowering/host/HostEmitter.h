// Builds calls to the runtime in host code that still has memrefs.
#pragma once

#include "lowering/Emitter.h"
#include "lowering/KernelInterface.h"

namespace vksmith::lowering {

/// A memref's layout at run time. All are i64.
struct Layout {
  Expr alignedPointer, offset;
  Exprs sizes, strides;

  /// The number of elements from the aligned pointer to past the last one.
  Expr extent() const;
  Expr elementCount() const;
};

class HostEmitter : public Emitter {
public:
  /// Builds before `op`.
  explicit HostEmitter(Operation *op)
      : Emitter(ownBuilder, op->getLoc()), ownBuilder(op), anchor(op) {}

  Expr i64(int64_t value) { return constant(builder.getI64Type(), value); }
  Expr toI64(Value index);
  Value toPointer(Value address);
  Layout layoutOf(Value memref);
  /// How many elements of a kernel's argument to bind, from its aligned pointer.
  Expr boundElements(const KernelInterface &interface, Value memref);

  /// Declares the function on first use. Returns null if `result` is null.
  Value call(StringRef name, ValueRange arguments, Type result = {});
  /// A pointer to the values, which share a type, in a stack slot that a loop reuses.
  Value spill(ValueRange values);
  /// A pointer to a word-aligned constant.
  Value constantBytes(StringRef bytes);
  /// The launch's parameter block, as i32 values.
  Values parameterWords(const KernelInterface &interface, ValueRange arguments);

  /// Where stack slots go: the entry of the nearest function or other isolated region.
  OpBuilder entryBuilder() const;

private:
  OpBuilder ownBuilder;
  Operation *anchor;
};

/// While the launches are still there.
void noteAllocations(ModuleOp program);

/// Has `replace` do away with each launch, and then erases the binaries.
LogicalResult
replaceLaunches(ModuleOp program,
                function_ref<LogicalResult(gpu::LaunchFuncOp, gpu::BinaryOp)> replace);

/// All work runs in order in one queue, so async tokens order nothing further.
void eraseWithTokens(Operation *op, ValueRange otherResults = {});

LogicalResult lowerLaunches(ModuleOp program);
LogicalResult lowerDeviceMemory(ModuleOp program);
LogicalResult expandHostOps(ModuleOp program);
LogicalResult convertLaunchesToVulkanLaunch(ModuleOp program);
LogicalResult expandVulkanLaunches(ModuleOp program);

} // namespace vksmith::lowering
