#include "conformance/reference/launch/Blocks.h"

#include "conformance/reference/machine/Claims.h"

#include <numeric>
#include <random>
#include <set>
#include <thread>

namespace vksmith::reference {
namespace {

void initialise(Buffer &buffer, const Allocation &allocation) {
  std::vector<Cell> &cells = buffer.cells.all;
  if (allocation.initial.empty())
    std::fill(cells.begin(), cells.end(), buffer.uninitialised());
  else
    for (auto next = cells.begin(); next != cells.end();)
      next = llvm::copy(allocation.initial, next);
}

/// All that one thread changes, apart from the cells that it has claimed.
struct ThreadState {
  ThreadState(const SimtMachine &first, const Dispatch &dispatch, uint32_t firstOwnId,
              uint16_t number)
      : world(first.world, firstOwnId), claims(world.ranges, number),
        runner(world, first.translated, dispatch) {
    world.claims = &claims;
    runner.machine.mapping = first.mapping;
  }

  World world;
  Claims claims;
  BlockRunner runner;
  uint64_t steps = 0;
};

} // namespace

BlockList::BlockList(const Triple &grid, uint64_t sampled) : all(volumeOf(grid)) {
  if (sampled == 0 || sampled >= all)
    return;
  std::set<uint64_t> chosen;
  // The first block, the last, and then the other corners.
  for (unsigned corner : {0, 7, 1, 6, 2, 5, 3, 4}) {
    auto along = [&](unsigned axis) { return (corner >> axis & 1) * (grid[axis] - 1); };
    if (chosen.size() < sampled)
      chosen.insert((along(2) * grid[1] + along(1)) * grid[0] + along(0));
  }
  for (std::mt19937_64 random(all); chosen.size() < sampled;)
    chosen.insert(random() % all);
  sample.assign(chosen.begin(), chosen.end());
}

std::vector<Buffer *> allocateOwnMemory(SimtMachine &machine, uint64_t sharedBytes) {
  std::vector<Buffer *> buffers;
  for (const Allocation &allocation : machine.translated.allocations) {
    Buffer &buffer = machine.world.allocate(
        allocation.space, allocation.extent.value_or(sharedBytes), allocation.unit, allocation.site,
        allocation.space == Space::Private ? machine.laneCount : 1);
    buffer.isConstant = allocation.isConstant;
    buffer.canBeFreed = allocation.canBeFreed;
    initialise(buffer, allocation);
    machine.fill(allocation.id, {buffer.id});
    buffers.push_back(&buffer);
  }
  return buffers;
}

void watch(Buffer &buffer) {
  buffer.forgetAccesses();
  buffer.shadows.resize(buffer.extent);
}

BlockRunner::BlockRunner(World &world, const TranslatedFunction &translated,
                         const Dispatch &dispatch)
    : machine(world, translated, volumeOf(dispatch.block)), world(world), dispatch(dispatch),
      firstOwnId(world.nextBufferId()), everyLane(machine.laneCount) {
  std::iota(everyLane.begin(), everyLane.end(), 0);
  machine.rules.promises = dispatch.promises;
  machine.grid = dispatch.grid;
  machine.block = dispatch.block;
  for (auto [reg, cell] : llvm::zip(translated.inputs, dispatch.inputs.all))
    machine.fill(reg, cell);
  own = allocateOwnMemory(machine, dispatch.inputs.all.back().bits);
  machine.firstFreshId = world.nextBufferId();
  for (Reg id : translated.effects.written)
    if (Buffer *buffer = world.find(machine.at(id, 0).bits);
        buffer && !llvm::is_contained(machine.writable, buffer))
      machine.writable.push_back(buffer);
}

void BlockRunner::resetOwnMemory() {
  world.releaseFrom(machine.firstFreshId);
  for (Reg id : machine.translated.freshBuffers)
    machine.fill(id, {});
  machine.stack.clear();
  machine.parallelLoops = {};
  for (auto [buffer, allocation] : llvm::zip(own, machine.translated.allocations)) {
    if (buffer->isConstant)
      continue;
    machine.spendOnClearing(buffer->cells.all.size());
    initialise(*buffer, allocation);
    buffer->endedBy.clear();
    if (buffer->space == Space::Workgroup)
      watch(*buffer);
  }
}

uint64_t BlockRunner::runOne(uint64_t block) {
  uint64_t before = world.stepsLeft;
  machine.site = machine.translated.body->site;
  machine.group = coordinatesOf(block, dispatch.grid);
  machine.firstOfGroup = block * machine.laneCount;
  machine.epoch = 0;
  resetOwnMemory();
  machine.run(*machine.translated.body, everyLane);
  uint64_t steps = before - world.stepsLeft;
  if (world.options.stepsOfAllBlocks)
    world.stepsLeft = before;
  return steps;
}

void BlockRunner::checkStepsOfAllBlocks(uint64_t toCome) const {
  if (uint64_t most = world.options.stepsOfAllBlocks.value_or(UINT64_MAX);
      llvm::SaturatingAdd(world.stepsOfBlocks, toCome) > most)
    machine.unsupported("would take the reference more than " + llvm::Twine(most) +
                        " steps; check some of its blocks with --sample-blocks, or raise "
                        "--step-budget");
}

unsigned BlockRunner::threadsFor(uint64_t steps, llvm::ArrayRef<Buffer *> outputs) const {
  constexpr uint64_t kStepsForAThread = 1 << 21;
  const TranslatedFunction &kernel = machine.translated;
  auto isPlain = [](const Buffer *buffer) {
    return !buffer->openedBy && buffer->equalWrites.empty();
  };
  if (kernel.hasAtomics || kernel.effects.prints || machine.watchesOrder() || world.observer ||
      world.recorder || world.racingReads || world.options.onOperand ||
      !llvm::all_of(outputs, isPlain))
    return 1;
  uint64_t cells = (uint64_t{kernel.registerCount} + 1) * machine.laneCount;
  for (const Buffer *buffer : own)
    cells += buffer->cells.all.size();
  return std::min<uint64_t>(
      {world.options.threads, steps / kStepsForAThread, world.mostCells / 2 / cells});
}

bool BlockRunner::runOnThreads(const BlockList &blocks, llvm::ArrayRef<Buffer *> outputs,
                               unsigned count) {
  std::deque<ThreadState> states;
  while (states.size() < count)
    states.emplace_back(machine, dispatch, firstOwnId, states.size() + 1);
  for (Buffer *buffer : outputs)
    buffer->claimedBy.assign(buffer->extent, 0);
  // Neighbours write side by side, and would otherwise fight over cache lines.
  uint64_t chunk = std::clamp<uint64_t>(blocks.size() / count / 8, 1, 64);
  std::atomic<uint64_t> next = 1, done = 1;
  std::atomic<bool> hasFailed = false;
  auto work = [&](ThreadState &state) {
    try {
      for (uint64_t at = 0; (at = next.fetch_add(chunk)) < blocks.size() && !hasFailed;)
        for (uint64_t end = std::min(at + chunk, blocks.size()); at < end && !hasFailed; ++at) {
          state.steps += state.runner.runOne(blocks[at]);
          if (world.options.onProgress)
            world.options.onProgress(++done, blocks.size());
        }
    } catch (...) {
      // Which fault comes first, and who is named in it, is for the run in turn to say.
      hasFailed = true;
    }
  };
  try {
    std::vector<std::jthread> threads;
    for (ThreadState &state : llvm::drop_begin(states))
      threads.emplace_back(work, std::ref(state));
    work(states.front());
  } catch (const std::system_error &) {
    hasFailed = true;
  }
  for (Buffer *buffer : outputs)
    buffer->claimedBy = {};
  uint64_t steps = 0;
  for (const ThreadState &state : states)
    steps += state.steps;
  uint64_t charged = world.options.stepsOfAllBlocks ? 0 : steps;
  if (hasFailed || charged > world.stepsLeft) {
    for (const ThreadState &state : states)
      state.claims.undo();
    return false;
  }
  world.stepsLeft -= charged;
  world.stepsOfBlocks += steps;
  for (ThreadState &state : states) {
    state.world.ranges.returnAdopted(world.ranges);
    world.executed.insert_range(state.world.executed);
    world.madeOpenChoice |= state.world.madeOpenChoice;
    world.overflowed = std::max(world.overflowed, state.world.overflowed);
    machine.openAssertions.insert_range(state.runner.machine.openAssertions);
  }
  return true;
}

void BlockRunner::run(const BlockList &blocks, llvm::ArrayRef<Buffer *> outputs) {
  if (blocks.size() == 0)
    return;
  uint64_t first = runOne(blocks[0]), estimate = llvm::SaturatingMultiply(first, blocks.size());
  // Starting a block costs about as much as so many steps, which matters where blocks are tiny.
  constexpr uint64_t kStepsToStartABlock = 100;
  checkStepsOfAllBlocks(
      llvm::SaturatingMultiplyAdd<uint64_t>(kStepsToStartABlock, blocks.size(), estimate));
  world.stepsOfBlocks += first;
  unsigned threads = blocks.size() > 2 ? threadsFor(estimate, outputs) : 1;
  if (threads <= 1 || !runOnThreads(blocks, outputs, threads))
    for (uint64_t at = 1; at < blocks.size(); ++at) {
      world.stepsOfBlocks += runOne(blocks[at]);
      checkStepsOfAllBlocks(0);
      if (world.options.onProgress)
        world.options.onProgress(at + 1, blocks.size());
    }
  // So that a host loop of launches ends too.
  if (world.options.stepsOfAllBlocks)
    machine.spend(first);
}

} // namespace vksmith::reference
