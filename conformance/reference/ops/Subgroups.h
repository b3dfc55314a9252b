// What the ops that involve a whole subgroup share.
#pragma once

#include "conformance/reference/ops/Translator.h"

namespace vksmith::reference {

[[noreturn]] void diverges(SimtMachine &machine, Lane present, Lane absent);

/// A subgroup of which some lane is active.
struct Subgroup {
  SimtMachine &machine;
  ArrayRef<Lane> members;
  /// Positions in `members`.
  SmallVector<unsigned, 32> active = {};
  /// Whether all its threads are here, and Vulkan promises that they run the op as one.
  bool isConverged = false;

  bool hasThreadAt(uint64_t position) const {
    return position < members.size() && members[position] != LaneMapping::kEmpty;
  }
  bool isActive(uint64_t position) const { return llvm::is_contained(active, position); }
  Cell &at(Reg reg, unsigned position) const { return machine.at(reg, members[position]); }

  void requireFirst(uint64_t count) const {
    for (unsigned position = 0; position < std::min<uint64_t>(count, members.size()); ++position)
      if (hasThreadAt(position) && !isActive(position))
        diverges(machine, members[active.front()], members[position]);
  }
  bool isUniform(Reg reg) const {
    return llvm::all_of(active, [&](unsigned position) {
      return at(reg, position).bits == at(reg, active.front()).bits;
    });
  }
};

/// Unless it `seesSize`, the op gives the same on subgroups of any size.
void forEachSubgroup(Translator &t, std::function<void(const Subgroup &)> action,
                     bool seesSize = true);

} // namespace vksmith::reference
