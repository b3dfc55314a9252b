#include "fuzz/generator/KernelBuilder.h"

#include "target/Subgroups.h"

#include "llvm/Support/SaveAndRestore.h"

namespace vksmith::generator {
namespace {

constexpr size_t kMaxDepth = 5;
/// Keeps the reference quick: no op runs more often than this in a thread.
constexpr int64_t kMaxTrips = 100;
constexpr int64_t kMaxBlockSize = 128;
constexpr int64_t kUsualThreads = 96;
/// Half of what Vulkan guarantees, which leaves room for padding and for the lowering's own use.
constexpr int64_t kMaxWorkgroupBytes = 8192;

Dim3 drawBlock(Dice &dice, const CaseConfig &config) {
  uint32_t subgroup = config.target.subgroupSize;
  if (config.uses(Family::Subgroup) && subgroup <= kMaxBlockSize && dice.chance(75)) {
    Dim3 block = {subgroup, 1, 1};
    for (uint32_t &size : block)
      if (dice.chance(35) && block[0] * block[1] * block[2] <= 32)
        size *= dice.between(2, 3);
    return block;
  }
  auto size = [&](int low, int high) { return static_cast<uint32_t>(dice.between(low, high)); };
  switch (dice.perhaps(config.mix.plainBlockPercent) ? 0 : dice.below(5)) {
  case 0:
  case 1:
    return {size(4, 24), 1, 1};
  case 2:
    return {size(1, 7), size(2, 5), 1};
  case 3:
    return {size(1, 5), size(1, 3), size(2, 3)};
  default:
    return {dice.pick({1U, 2U, 16U, 32U, 33U, 64U, 67U}), 1, 1};
  }
}

Geometry drawTinyGeometry(Dice &dice, const CaseConfig &config) {
  uint32_t subgroup = config.target.subgroupSize;
  if (config.uses(Family::Subgroup) && subgroup <= kMaxBlockSize && dice.chance(75))
    return {.block = {subgroup, 1, 1}};
  if (dice.chance(85))
    return {.block = {dice.pick({1U, 2U, 3U, 4U, 4U, 5U, 6U, 7U, 8U, 8U, 8U, 8U}), 1, 1}};
  Geometry geometry;
  for (int count = dice.between(2, 3); count > 0; --count) {
    Dim3 &sizes = dice.chance(60) ? geometry.block : geometry.grid;
    sizes[dice.below(3)] *= 2;
  }
  return geometry;
}

Geometry drawGeometry(Dice &dice, const CaseConfig &config) {
  if (dice.perhaps(config.mix.tinyLaunchPercent))
    return drawTinyGeometry(dice, config);
  Geometry geometry = {.block = drawBlock(dice, config)};
  for (size_t axis = 0; axis < 3; ++axis)
    geometry.block[axis] = std::min(geometry.block[axis], config.target.maxWorkgroupSize[axis]);
  for (uint32_t &size : geometry.grid) {
    int factor = dice.between(2, 3);
    bool grows = dice.chance(config.mix.gridAxisPercent) || geometry.threads() < 8;
    if (grows && geometry.threads() * factor <= kUsualThreads)
      size = factor;
  }
  return geometry;
}

} // namespace

KernelBuilder::KernelBuilder(Dice &dice, const CaseConfig &config, int number,
                             const Launch *previous)
    : Writer(dice, config), previous(previous), suffix(previous ? fill("_$0", {number}) : "") {
  launch.name = "kernel" + suffix;
  launch.geometry = drawGeometry(dice, config);
  launch.isInline = config.allows(Construct::InlineLaunch) && dice.chance(20);
  if (dice.perhaps(config.mix.bufferFormKernelPercent))
    formPercent = dice.oneOf(config.mix.bufferFormPercents);
}

Launch KernelBuilder::write(int size) {
  scopes.push_back({{}, true, 1, size});
  atKernelEntry([&] { numberThreads(); });
  offerPosition();
  readPreviousLaunch();
  addStatements();
  // A case that compares nothing proves nothing.
  if (std::ranges::none_of(launch.buffers, &Buffer::isWritten))
    offer(plain(I32, Source::Column));
  leave();
  VKSMITH_ASSERT(scopes.empty(), "each region that was entered is left");
  launch.body = endFunction().text();
  return std::move(launch);
}

Launch KernelBuilder::write(std::span<const Gene> statements) {
  genes = statements;
  return write(0);
}

Value KernelBuilder::linearId(std::string_view idOp, std::string_view sizeOp, const Dim3 &sizes) {
  std::optional<Value> id;
  for (int axis = 2; axis >= 0; --axis) {
    if (sizes[axis] == 1 && (id || axis > 0))
      continue;
    std::string name(1, "xyz"[axis]);
    Value part = define(Index, "$0 $1", {idOp, name});
    if (id) {
      bool asks = config.allows(Construct::QueriedSizes) && config.permits(sizeOp, Index) &&
                  !config.avoids(sizeOp) && dice.chance(50);
      Value size = asks ? define(Index, "$0 $1", {sizeOp, name}) : index(sizes[axis]);
      part = apply("arith.addi", {apply("arith.muli", {*id, size}), part});
    }
    id = part;
  }
  return *id;
}

void KernelBuilder::numberThreads() {
  threadRow = threadInBlock = linearId("gpu.thread_id", "gpu.block_dim", launch.geometry.block);
  if (threads() == blockSize())
    return;
  blockRow = apply("arith.muli", {linearId("gpu.block_id", "gpu.grid_dim", launch.geometry.grid),
                                  index(blockSize())});
  threadRow = apply("arith.addi", {*blockRow, threadInBlock});
}

/// Threads that swapped their rows would otherwise give the same output.
void KernelBuilder::offerPosition() {
  if (!config.allows(Construct::GlobalIdOperands) || !config.permits("gpu.global_id", Index) ||
      config.avoids("gpu.global_id"))
    return;
  for (size_t axis = 0; axis < 3; ++axis)
    if (launch.geometry.block[axis] * launch.geometry.grid[axis] > 1)
      offer(define(Index, "gpu.global_id $0", {std::string(1, "xyz"[axis])}));
}

bool KernelBuilder::hasWholeSubgroups() const {
  return config.has(Feature::SubgroupBasic) &&
         hasFullSubgroups(config.target, launch.geometry.block[0]);
}

Value KernelBuilder::laneRow() {
  VKSMITH_ASSERT(hasWholeSubgroups(), "lanes number the rows only where subgroups are whole");
  if (!rowOfLane)
    atKernelEntry([&] {
      rowOfLane = define(Index, "gpu.lane_id");
      if (blockSize() > config.target.subgroupSize) {
        Value start = apply("arith.muli", {define(Index, "gpu.subgroup_id : index"),
                                           index(config.target.subgroupSize)});
        rowOfLane = apply("arith.addi", {start, *rowOfLane});
      }
      if (blockRow)
        rowOfLane = apply("arith.addi", {*blockRow, *rowOfLane});
    });
  return imported(*rowOfLane);
}

int KernelBuilder::remainingOps() const {
  constexpr int kOpsToShow = 2, kOpsPerGene = 4;
  if (genes)
    return kOpsPerGene * static_cast<int>(genes->size());
  int unshown = 0;
  for (const Entry &entry : scopes.back().entries)
    unshown += !entry.isShown;
  return scopes.back().opLimit - opCount - kOpsToShow * unshown;
}

void KernelBuilder::addStatement(const WeightedOp &op, ElementType element) {
  constexpr size_t kMaxEntries = 64;
  op.row->emit(*this, op.name, element);
  // Old values retire, so that a long kernel takes linear time to write.
  if (std::vector<Entry> &entries = scopes.back().entries; entries.size() > kMaxEntries) {
    flush();
    entries.erase(entries.begin(), entries.end() - kMaxEntries / 2);
  }
}

void KernelBuilder::addDrawnStatements() {
  // An emitter may find no room for its op, and the case may have no other.
  constexpr int kMaxMisses = 12;
  for (int misses = 0; !config.ops.empty() && misses < kMaxMisses && remainingOps() > 0;) {
    int before = opCount;
    const WeightedOp &op = config.pickOp(dice);
    addStatement(op, dice.pick(op.elements));
    misses = opCount == before ? misses + 1 : 0;
  }
}

void KernelBuilder::addGeneStatements() {
  size_t count = isAtKernelLevel() ? genes->size() : dice.pick({1, 1, 2, 2, 3, 5});
  for (; count > 0 && !genes->empty(); --count) {
    const Gene &gene = genes->front();
    genes = genes->subspan(1);
    if (const WeightedOp *op = config.opOf(gene)) {
      auto following = dice.follow(gene);
      ElementType other = dice.pick(op->elements);
      auto named = std::ranges::find(op->elements, static_cast<ElementType>(gene.element));
      addStatement(*op, named == op->elements.end() ? other : *named);
    }
  }
}

void KernelBuilder::addStatements() { genes ? addGeneStatements() : addDrawnStatements(); }

void KernelBuilder::enter(const Values &arguments, Nesting nesting) {
  int share = dice.between(1, std::max(remainingOps() / 2, 1));
  Scope scope = {{}, isUniform() && nesting.isUniform, trips() * nesting.trips, opCount + share};
  scopes.push_back(std::move(scope));
  offerAll(arguments);
  scopes.back().opLimit += 2 * static_cast<int>(arguments.size());
}

void KernelBuilder::leave() {
  flush();
  scopes.pop_back();
}

Values KernelBuilder::body(const Values &arguments, const Types &results, Nesting nesting) {
  enter(arguments, nesting);
  addStatements();
  Values passed = tameOperands(results);
  if (nesting.trips == 1)
    for (const Value &value : passed)
      markShown(value);
  leave();
  return passed;
}

Values KernelBuilder::functionBody(const Values &arguments, const Types &results, int64_t calls) {
  llvm::SaveAndRestore hidden(firstVisibleScope, scopes.size());
  return body(arguments, results, {true, calls});
}

void KernelBuilder::withoutOuterValues(llvm::function_ref<void()> write) {
  llvm::SaveAndRestore hidden(firstVisibleScope, scopes.size());
  write();
}

bool KernelBuilder::canNest(int64_t innerTrips) const {
  return scopes.size() <= kMaxDepth && trips() * innerTrips <= kMaxTrips;
}

bool KernelBuilder::spendLoopPasses(int64_t passes) {
  uint64_t total = loopPasses + trips() * passes;
  if (config.options.loopBudget != 0 && total > config.options.loopBudget)
    return false;
  loopPasses = static_cast<int64_t>(total);
  return true;
}

bool KernelBuilder::spendWorkgroupBytes(int64_t bytes) {
  if (workgroupBytes + bytes > kMaxWorkgroupBytes)
    return false;
  workgroupBytes += bytes;
  return true;
}

} // namespace vksmith::generator
