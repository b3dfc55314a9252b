#include "conformance/reference/launch/Dispatch.h"

#include "conformance/reference/launch/Blocks.h"
#include "conformance/reference/launch/Prints.h"
#include "support/Debug.h"

namespace vksmith::reference {
namespace {

constexpr uint64_t kMostLanes = 4096;

/// The contents of the buffers that a kernel may write.
class Snapshot {
public:
  Snapshot(Ranges &ranges, llvm::ArrayRef<Buffer *> buffers) : buffers(buffers) {
    for (Buffer *buffer : buffers)
      contents.emplace_back(ranges, buffer->cells.all);
  }
  void restore() const {
    for (auto [buffer, saved] : llvm::zip(buffers, contents))
      buffer->cells.all = saved.all;
  }

  llvm::ArrayRef<Buffer *> buffers;
  std::deque<Cells> contents;
};

class DispatchRunner {
public:
  DispatchRunner(World &world, const TranslatedFunction &translated, const Dispatch &dispatch)
      : world(world), translated(translated), dispatch(dispatch),
        blocks(dispatch.grid, world.options.sampledBlocks), runner(world, translated, dispatch),
        machine(runner.machine), stepsAtStart(world.stepsLeft) {
    llvm::copy_if(dispatch.buffers, std::back_inserter(outputs),
                  [&](Buffer *buffer) { return llvm::is_contained(machine.writable, buffer); });
  }

  Expectation run() {
    world.requireRoom(shadowBytes(), translated.body->site);
    // A grid that is bound to exhaust the budget does so at once.
    uint64_t leastSteps = translated.body->cost * machine.laneCount * blocks.size();
    if (leastSteps > world.stepsLeft && !world.options.stepsOfAllBlocks)
      machine.spend(leastSteps);
    world.outcome.blocks += volumeOf(dispatch.grid);
    world.outcome.blocksRun += blocks.size();
    if (translated.seesLaneMapping || translated.usesAtomicResults)
      before.emplace(world.ranges, outputs);
    if (!translated.seesLaneMapping)
      return runUntilSettled();
    std::vector<LaneMapping> mappings = laneMappings(dispatch.block, dispatch.promises);
    if (world.options.assumptions.hasLinearLanes)
      mappings.resize(1);
    if (translated.seesMatrixLayout && !world.followsMlirAlone())
      for (unsigned layout : {1, 2})
        mappings.insert(mappings.begin() + 1, LaneMapping(mappings.front()))->matrixLayout = layout;
    machine.mapping = &mappings.front();
    Expectation expected = runUntilSettled();
    if (mappings.size() == 1)
      return expected;
    uint64_t stepsLeft = world.stepsLeft;
    Snapshot agreed(world.ranges, outputs);
    for (const LaneMapping &mapping : llvm::drop_begin(mappings)) {
      machine.mapping = &mapping;
      reconcile(agreed, expected, tryToRun());
    }
    agreed.restore();
    world.stepsLeft = stepsLeft;
    return expected;
  }

private:
  /// All that the launch keeps beside its cells, the device's copies included.
  uint64_t shadowBytes() const {
    uint64_t perOutput = sizeof(Shadow) + sizeof(Site), bytes = 0;
    if (translated.seesLaneMapping || translated.usesAtomicResults)
      perOutput += sizeof(Cell);
    if (translated.seesLaneMapping)
      perOutput += sizeof(Cell) + sizeof(Site);
    for (Buffer *buffer : dispatch.buffers)
      bytes += buffer->extent *
               (2 * buffer->unit + (llvm::is_contained(outputs, buffer) ? perOutput : 0));
    for (Buffer *buffer : runner.own)
      bytes += buffer->space == Space::Workgroup ? buffer->extent * sizeof(Shadow) : 0;
    return bytes;
  }

  /// None if the kernel is at fault under this mapping. A device may never use it, so the program
  /// is not blamed. But it may, so it must not be given the launch.
  std::optional<Expectation> tryToRun() {
    try {
      return runUntilSettled();
    } catch (const Stop &stop) {
      if (stop.status != Outcome::Status::Undefined)
        throw;
      if (world.options.device)
        throw Stop{Outcome::Status::Unsupported,
                   stop.message +
                       (machine.mapping->isSparse
                            ? ", if subgroups are only partly full, which Vulkan "
                              "permits for this launch"
                            : ", under a mapping of threads to lanes that Vulkan "
                              "permits") +
                       "; --lanes=linear assumes the usual mapping"};
      return std::nullopt;
    }
  }

  void reconcile(Snapshot &agreed, Expectation &expected, const std::optional<Expectation> &other) {
    for (auto [buffer, cells] : llvm::zip(outputs, agreed.contents)) {
      size_t position = llvm::find(dispatch.buffers, buffer) - dispatch.buffers.begin();
      for (auto [index, storedBy] : llvm::enumerate(expected.storedBy[position])) {
        Cell &cell = cells[index];
        if (cell.state < State::Open) {
          cell = other ? world.ranges.agreement(cell, buffer->cells[index]) : cell.opened();
          if (cell.isOpen())
            cell = machine.mapping->matrixLayout != 0
                       ? Cell{cell.bits}.opened(translated.seesMatrixLayout, Why::MatrixLayout)
                       : Cell{cell.bits}.opened(translated.seesLaneMapping, Why::LaneMapping);
        }
        if (!storedBy)
          storedBy = other ? other->storedBy[position][index] : translated.body->site;
      }
    }
    llvm::append_range(expected.openAssertions,
                       other ? other->openAssertions : translated.effects.assertions);
    expected.printsAreOpen |=
        other ? other->printsAreOpen || !reconcilePrints(expected.prints, other->prints)
              : translated.effects.prints;
  }

  /// An atomic learns only later that it was contended. The witness is the same in each run.
  Expectation runUntilSettled() {
    machine.contention = {};
    // Any block that is not run may come first.
    if (blocks.isSample() && translated.usesAtomicResults)
      for (Buffer *buffer : outputs)
        machine.contention.addBuffer(*buffer);
    for (;;) {
      size_t known = machine.contention.size();
      runOnce();
      if (machine.contention.size() == known)
        return collect();
    }
  }

  void runOnce() {
    if (before)
      before->restore();
    world.stepsLeft = stepsAtStart;
    machine.prints.clear();
    machine.printsAreOpen = blocks.isSample() && translated.effects.prints;
    machine.openAssertions.clear();
    for (Buffer *buffer : outputs)
      watch(*buffer);
    runner.run(blocks, outputs);
  }

  /// The blocks that were not run may have stored anything anywhere else, and joined any atomic.
  static void openUnsampled(Buffer &buffer, std::vector<Site> &storedBy) {
    for (const auto &[cell, atomics] : buffer.atomics)
      storedBy[cell] = 0;
    for (auto [cell, site] : llvm::zip(buffer.cells.all, storedBy))
      if (!site)
        cell = Cell{cell.bits}.opened();
  }

  Expectation collect() {
    Expectation expected{{}, std::move(machine.prints), machine.printsAreOpen};
    llvm::append_range(expected.openAssertions, machine.openAssertions);
    for (Buffer *buffer : dispatch.buffers) {
      std::vector<Site> &storedBy = expected.storedBy.emplace_back();
      for (const Shadow &shadow : buffer->shadows)
        storedBy.push_back(shadow.write.site ? shadow.write.site : buffer->openedBy);
      for (const auto &[cell, atomics] : buffer->atomics)
        storedBy[cell] = atomics.accesses.first.site;
      if (buffer->openedBy)
        for (Cell &cell : buffer->cells.all)
          cell = cell.opened(buffer->openedBy);
      if (blocks.isSample())
        openUnsampled(*buffer, storedBy);
    }
    return expected;
  }

  World &world;
  const TranslatedFunction &translated;
  const Dispatch &dispatch;
  BlockList blocks;
  BlockRunner runner;
  SimtMachine &machine;
  uint64_t stepsAtStart;
  std::vector<Buffer *> outputs;
  std::optional<Snapshot> before;
};

} // namespace

Expectation runKernel(World &world, const TranslatedFunction &translated,
                      const Dispatch &dispatch) {
  VKSMITH_ASSERT(translated.inputs.size() == dispatch.inputs.all.size(),
                 "a launch fills each of its kernel's inputs");
  uint64_t lanes = volumeOf(dispatch.block);
  if (lanes > kMostLanes)
    stop(Outcome::Status::Unsupported, world.opAt(translated.body->site),
         "is launched past the reference's limit of " + llvm::Twine(kMostLanes) +
             " threads in a block");
  if (llvm::SaturatingMultiply(lanes, volumeOf(dispatch.grid)) > UINT32_MAX)
    stop(Outcome::Status::TooLarge, world.opAt(translated.body->site),
         "is launched with more than " + llvm::Twine(UINT32_MAX) + " threads");
  uint32_t firstOwnId = world.nextBufferId();
  Expectation expected = DispatchRunner(world, translated, dispatch).run();
  world.releaseFrom(firstOwnId);
  for (Buffer *buffer : dispatch.buffers)
    buffer->forgetAccesses();
  return expected;
}

} // namespace vksmith::reference
