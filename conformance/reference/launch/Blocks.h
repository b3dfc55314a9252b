// Runs the blocks of a launch: all or a sample, in turn or on several threads.
#pragma once

#include "conformance/reference/launch/Dispatch.h"

namespace vksmith::reference {

inline uint64_t volumeOf(const Triple &sizes) {
  return llvm::SaturatingMultiply(llvm::SaturatingMultiply(sizes[0], sizes[1]), sizes[2]);
}

/// The linear ids of the blocks to run, in ascending order.
class BlockList {
public:
  /// A sample has the corners of the grid, and others that depend on nothing but the grid. 0 takes
  /// every block.
  BlockList(const Triple &grid, uint64_t sampled);

  bool isSample() const { return !sample.empty(); }
  uint64_t size() const { return isSample() ? sample.size() : all; }
  uint64_t operator[](uint64_t position) const { return isSample() ? sample[position] : position; }

private:
  uint64_t all;
  std::vector<uint64_t> sample;
};

/// A machine with a kernel's inputs and its own memory.
class BlockRunner {
public:
  BlockRunner(World &world, const TranslatedFunction &translated, const Dispatch &dispatch);

  /// The outcome is that of running them in turn. `outputs` are the host's buffers that they write.
  void run(const BlockList &blocks, llvm::ArrayRef<Buffer *> outputs);

  SimtMachine machine;
  std::vector<Buffer *> own;

private:
  /// Returns its steps.
  uint64_t runOne(uint64_t block);
  void resetOwnMemory();
  void checkStepsOfAllBlocks(uint64_t toCome) const;
  unsigned threadsFor(uint64_t steps, llvm::ArrayRef<Buffer *> outputs) const;
  /// All but the first. False, with nothing changed, if they must run in turn.
  bool runOnThreads(const BlockList &blocks, llvm::ArrayRef<Buffer *> outputs, unsigned count);

  World &world;
  const Dispatch &dispatch;
  uint32_t firstOwnId;
  LaneList everyLane;
};

/// Makes the memory that a function declares, and sets the registers that name it.
std::vector<Buffer *> allocateOwnMemory(SimtMachine &machine, uint64_t sharedBytes);
/// From here on its accesses are checked for races.
void watch(Buffer &buffer);

} // namespace vksmith::reference
