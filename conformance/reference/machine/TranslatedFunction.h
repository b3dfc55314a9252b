// The flat form of a function: instructions over scalar registers, with calls inlined.
#pragma once

#include "conformance/reference/machine/Buffer.h"

#include "llvm/ADT/SmallVector.h"

#include <deque>

namespace vksmith::reference {

class SimtMachine;

/// An invocation's linear index in its workgroup.
using Lane = uint16_t;
/// The active lanes, in ascending order. Never empty.
using Lanes = llvm::ArrayRef<Lane>;
using LaneList = llvm::SmallVector<Lane, 128>;

using Reg = uint32_t;
using Regs = llvm::SmallVector<Reg, 8>;

struct Instruction {
  std::function<void(SimtMachine &, Lanes)> execute;
  Site site;
};

struct Code {
  std::vector<Instruction> instructions;
  /// The ops that it came from, without those of nested code.
  uint64_t cost = 0;
  Site site = 0;
};

/// Whom an op needs beside it.
enum class Company : uint8_t { None, Subgroup, Workgroup };

/// What a stretch of code may do, whichever way its branches go.
struct Effects {
  /// Registers, set before it starts, with the ids of all the buffers that it may write.
  Regs written;
  bool prints = false;
  std::vector<Site> assertions;
  Company company = Company::None;
};

/// Memory that a kernel declares for itself.
struct Allocation {
  Reg id = 0;
  Site site = 0;
  Space space = Space::Private;
  /// None for dynamic shared memory.
  std::optional<uint64_t> extent;
  unsigned unit = 1;
  bool isConstant = false, canBeFreed = false;
  /// Empty, one for all elements, or one for each.
  std::vector<Cell> initial = {};
};

struct TranslatedFunction {
  std::deque<Code> codes;
  const Code *body = nullptr;
  Reg registerCount = 0;
  std::vector<std::pair<Reg, Cell>> constants;
  /// A kernel's arguments, and last the bytes of dynamic shared memory.
  Regs inputs;
  std::vector<Allocation> allocations;
  /// The registers of allocations that get a new buffer each time.
  Regs freshBuffers;
  Effects effects;
  /// The first op of each kind, if there is one. A matrix op by itself does not see the size.
  Site seesLaneMapping = 0, seesSubgroupSize = 0, seesMatrixLayout = 0;
  bool hasAtomics = false, usesAtomicResults = false;
};

} // namespace vksmith::reference
