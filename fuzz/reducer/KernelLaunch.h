// A kernel together with its launch, whether it is outlined or written inline.
#pragma once

#include "fuzz/reducer/Draft.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace vksmith::reducer {

inline bool isLaunch(Operation *op) { return isa<gpu::LaunchOp, gpu::LaunchFuncOp>(op); }
SmallVector<gpu::LaunchFuncOp> launchesOf(gpu::GPUFuncOp function);

/// Inside a function of a gpu.module, or a gpu.launch.
bool isOnDevice(Operation *op);

/// Last first: an edit near the output does away with more than one near the inputs.
SmallVector<Operation *> deviceOpsBackwards(ModuleOp module);

/// A constant that every op in the function or gpu.launch around `place` can use.
Value constantAt(Operation *place, TypedAttr value);
Value indexAt(Operation *place, int64_t value);

class KernelLaunch {
public:
  /// The grid's x, y and z, then the block's.
  static constexpr unsigned kAxes = 6, kFirstBlockAxis = 3;

  /// One for each launch.
  static std::vector<KernelLaunch> allIn(ModuleOp module);

  Region &body() const;
  OpOperand &size(unsigned axis) const;
  std::optional<int64_t> knownSize(unsigned axis) const { return hostIntegerOf(size(axis).get()); }
  /// Keeps the attributes that repeat the size in step.
  void setSize(unsigned axis, int64_t value) const;

  /// What the host passes for `value`. Null if that is no parameter or captured value.
  Value hostValueOf(Value value) const;
  /// The memrefs that come from the host, as the body knows them.
  SmallVector<Value> buffers() const;
  /// As the host made it, before any cast. Null if its shape is dynamic even there.
  MemRefType staticTypeOf(Value buffer) const;
  /// Null unless the buffer is a dense global, or a copy or a subview of one.
  DenseElementsAttr initialContentsOf(Value buffer) const;
  /// Passes a new global. The host prints an output after the launch.
  Value addBuffer(DenseElementsAttr contents, bool isOutput) const;

  Operation *launch = nullptr;
  /// Null for a gpu.launch.
  gpu::GPUFuncOp function;
};

/// Whether anything but a read uses `buffer`.
bool mayBeWritten(Value buffer);

} // namespace vksmith::reducer
