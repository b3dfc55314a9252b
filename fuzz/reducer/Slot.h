// The element that each thread stores to. New buffers copy that layout, and so cannot race.
#pragma once

#include "fuzz/reducer/KernelLaunch.h"

namespace vksmith::reducer {

class Slot {
public:
  /// From the kernel's last store whose address can be worked out on entry.
  /// Null if there is none. The edits of a step share it.
  static std::shared_ptr<const Slot> find(const KernelLaunch &kernel);

  /// Moves the address arithmetic to the kernel's entry, and returns its results.
  SmallVector<Value> hoistIndices() const;
  bool isAddressArithmetic(Operation *op) const { return arithmetic.contains(op); }
  RankedTensorType shapedLike(Type element) const {
    return RankedTensorType::get(kernel.staticTypeOf(buffer).getShape(), element);
  }

  KernelLaunch kernel;
  Operation *store = nullptr;
  Value buffer;

private:
  bool collect(Value index);

  SmallVector<Value> indices;
  /// Each op comes after those that it uses.
  SetVector<Operation *> arithmetic;
};

} // namespace vksmith::reducer
