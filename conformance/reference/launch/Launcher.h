// One launch: gathers its arguments, runs the reference, and has the device judged.
#pragma once

#include "conformance/reference/machine/Memory.h"

namespace vksmith::reference {

/// A launch op, in the host's registers.
struct LaunchSite {
  struct Argument {
    Regs regs;
    Scalar element;
    std::optional<MemRef> memref;
  };
  /// What a device gets. It comes from the outlined copy, if there is one.
  struct Sent {
    mlir::Operation *op = nullptr;
    Regs dimensions;
    std::vector<Argument> arguments;
  };
  Sent sent;
  std::string kernelName;
  std::function<const TranslatedFunction &()> translated;
  /// The grid's three, then the block's.
  Regs dimensions;
  /// What the kernel's attributes promise. May be empty.
  llvm::ArrayRef<int32_t> knownGrid, knownBlock;
  Reg sharedBytes = 0;
  std::vector<Argument> arguments;
};

void launchKernel(SimtMachine &host, const LaunchSite &site);

} // namespace vksmith::reference
