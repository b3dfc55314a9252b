// Barriers, and the ops that pass values between the invocations of a workgroup or subgroup.
#include "conformance/reference/ops/Subgroups.h"
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Matchers.h"

namespace vksmith::reference {
namespace {

void requireWholeWorkgroup(Translator &t) {
  t.requireKernel();
  t.noteCompany(Company::Workgroup);
  t.emit([](SimtMachine &machine, Lanes lanes) {
    if (lanes.size() == machine.laneCount)
      return;
    Lane absent = 0;
    while (absent < lanes.size() && lanes[absent] == absent)
      ++absent;
    diverges(machine, lanes.front(), absent);
  });
}

void barrier(Translator &t, gpu::BarrierOp) {
  requireWholeWorkgroup(t);
  t.emit([](SimtMachine &machine, Lanes) { ++machine.epoch; });
}

std::vector<Cell> cellsIn(SimtMachine &machine, Reg reg, ArrayRef<Lane> lanes) {
  std::vector<Cell> cells;
  for (Lane lane : lanes)
    cells.push_back(machine.at(reg, lane));
  return cells;
}

/// A reduction by a body that may not be associative or commutative.
struct TrialReduction {
  Reg value, left, right, combined, result;
  const Code *body;

  /// The values wait in a queue, and a result goes back to its front for a chain, or its end for
  /// a tree. Each order runs in another lane, since the body may capture values.
  Cell reduce(SimtMachine &machine, Lanes order, bool asTree) const {
    Cells queue(machine.world.ranges, cellsIn(machine, value, order));
    Lane lane = order[asTree ? order.size() / 2 : 0];
    for (size_t next = 0; next + 1 < queue.all.size(); next += asTree ? 2 : 1) {
      machine.at(left, lane) = queue[next];
      machine.at(right, lane) = queue[next + 1];
      machine.run(*body, lane);
      (asTree ? queue.all.emplace_back() : queue[next + 1]) = machine.at(combined, lane);
    }
    return queue.all.back();
  }

  void operator()(SimtMachine &machine, Lanes lanes) const {
    LaneList reversed(llvm::reverse(lanes)), strided(lanes);
    llvm::sort(strided, [](Lane a, Lane b) { return std::pair(a % 2, a) < std::pair(b % 2, b); });
    machine.fill(result, reduce(machine, lanes, false));
    for (auto [order, asTree] : {std::pair(Lanes(reversed), false), std::pair(lanes, true),
                                 std::pair(Lanes(strided), true)}) {
      Cell other = reduce(machine, order, asTree);
      // Each order rounds in its own way, so a few of them do not bound the rest.
      const Cell &first = machine.at(result, 0);
      Cell agreed = machine.world.ranges.agreement(first, other);
      if (agreed.state == State::Ranged && !floats::isExact(machine.world.ranges.rangeOf(agreed)))
        agreed = agreed.opened();
      if (agreed.isOpen() && agreed.origin == 0)
        agreed = Cell{agreed.bits}.opened(machine.site, Why::ReductionOrder);
      machine.fill(result, agreed);
    }
  }
};

void allReduce(Translator &t, gpu::AllReduceOp op) {
  requireWholeWorkgroup(t);
  Reg value = t.reg(op.getValue()), result = t.newRegister();
  t.bind(op.getResult(), result);
  Operation *only = onlyOperatorIn(t, op.getBody());
  if (!op.getOp() && !only) {
    TrialReduction trial{value, t.newRegister(), t.newRegister(), 0, result, nullptr};
    trial.body = t.nested([&] {
      trial.combined = t.inlineRegion(op.getBody(), {trial.left, trial.right}, op.getType())[0];
    });
    return t.emit(trial);
  }
  for (Operation &inner : op.getBody().getOps())
    t.count(&inner);
  Combiner combiner =
      combinerNamed(t, only ? only->getName().stripDialect() : stringifyEnum(*op.getOp()),
                    t.scalarOf(op.getType()), only ? fastMathOf(only) : 0);
  t.emit([=](SimtMachine &machine, Lanes lanes) {
    machine.fill(result, combiner.combine(machine, cellsIn(machine, value, lanes)));
  });
}

struct Clusters {
  /// None: the whole subgroup.
  std::optional<uint64_t> size;
  uint64_t stride;

  uint64_t firstOf(unsigned position) const {
    return size ? position - position % (*size * stride) + position % stride : 0;
  }
};

void reduceClusters(const Subgroup &subgroup, Clusters clusters, const Combiner &combiner,
                    Reg value, Reg result) {
  llvm::SmallMapVector<uint64_t, LaneList, 2> byCluster;
  for (unsigned position : subgroup.active)
    byCluster[clusters.firstOf(position)].push_back(subgroup.members[position]);
  SimtMachine &machine = subgroup.machine;
  for (const auto &[first, lanes] : byCluster) {
    Cell total = combiner.combine(machine, cellsIn(machine, value, lanes));
    // Vulkan does not promise which lanes run together in divergent code.
    for (Lane lane : lanes)
      machine.at(result, lane) =
          subgroup.isConverged ? total : total.opened(machine.site, Why::Divergence);
  }
}

void subgroupReduce(Translator &t, gpu::SubgroupReduceOp op) {
  Combiner combiner = combinerNamed(t, stringifyEnum(op.getOp()), t.scalarOf(op.getType()));
  combiner.picksAmongLanes = true;
  Regs values = t.regs(op.getValue()), results = t.newRegisters(values.size());
  Clusters clusters{op.getClusterSize(), op.getClusterStride()};
  forEachSubgroup(t, [=, isUniform = op.getUniform()](const Subgroup &subgroup) {
    if (clusters.size.value_or(0) * clusters.stride > subgroup.machine.rules.promises.subgroupSize)
      subgroup.machine.unsupported("has a cluster that is larger than the subgroup");
    if (isUniform)
      subgroup.requireFirst(UINT64_MAX);
    for (auto [value, result] : llvm::zip(values, results))
      reduceClusters(subgroup, clusters, combiner, value, result);
  });
  t.bind(op.getResult(), results);
}

/// A shuffle or a rotation.
struct Exchange {
  Regs values, results;
  Reg offset, width, valid;
  /// None for a rotation.
  std::optional<gpu::ShuffleMode> mode;
  unsigned valueWidth;
  /// A compiler has seen any other.
  bool hasRunTimeWidth;

  Cell read(const Subgroup &subgroup, Reg value, uint32_t source, unsigned reader) const {
    if (!subgroup.hasThreadAt(source))
      return fromEmptyLane(subgroup);
    const Cell &cell = subgroup.at(value, source);
    return subgroup.isConverged || source == reader
               ? cell
               : cell.opened(subgroup.machine.site, Why::Divergence);
  }

  /// Any bits. A sparse mapping tries large ones, so that an address made of them is found out.
  Cell fromEmptyLane(const Subgroup &subgroup) const {
    constexpr uint64_t kLarge = 0xfffff;
    return Cell{subgroup.machine.mapping->isSparse ? kLarge & maskOf(valueWidth) : 0}.opened(
        subgroup.machine.site, Why::InactiveLane);
  }

  uint32_t sourceOf(uint32_t position, uint32_t by, uint32_t count) const {
    if (!mode)
      return (position + by) % count;
    switch (*mode) {
    case gpu::ShuffleMode::XOR:
      return position ^ by;
    case gpu::ShuffleMode::UP:
      return position - by;
    case gpu::ShuffleMode::DOWN:
      return position + by;
    case gpu::ShuffleMode::IDX:
      break;
    }
    return by;
  }

  void exchange(const Subgroup &subgroup, unsigned position) const {
    Cell by = subgroup.at(offset, position), count = subgroup.at(width, position);
    uint32_t source = sourceOf(position, by.bits, count.bits);
    bool isValid = position < count.bits && source < count.bits;
    bool slides = mode == gpu::ShuffleMode::UP || mode == gpu::ShuffleMode::DOWN;
    bool isPoison = !isValid && (!mode || (slides && position < count.bits));
    Cell doubt = worstOf(by, count);
    subgroup.at(valid, position) = doubt.withBits(isValid);
    for (auto [value, result] : llvm::zip(values, results)) {
      Cell got = isPoison  ? Cell{0, subgroup.machine.site, State::Poison}
                 : isValid ? read(subgroup, value, source, position)
                           : Cell().opened(subgroup.machine.site, Why::InactiveLane);
      subgroup.at(result, position) = worstOf(got, doubt).withBits(got.bits);
    }
  }

  void operator()(const Subgroup &subgroup) const {
    SimtMachine &machine = subgroup.machine;
    for (unsigned position : subgroup.active)
      machine.usable(subgroup.at(width, position), subgroup.members[position], "as its width");
    if (!subgroup.isUniform(width))
      machine.undefined(subgroup.members[subgroup.active.front()],
                        "has a width that is not uniform");
    uint64_t lanes = subgroup.at(width, subgroup.active.front()).bits;
    if (unsigned size = machine.rules.promises.subgroupSize;
        (hasRunTimeWidth || machine.world.options.assumptions.subgroupSize != 0) && lanes > size &&
        !machine.world.followsMlirAlone())
      machine.unsupported("spans " + Twine(lanes) + " lanes, and a subgroup has " + Twine(size));
    subgroup.requireFirst(lanes);
    for (unsigned position : subgroup.active)
      exchange(subgroup, position);
  }
};

void emitExchange(Translator &t, Operation *op, Reg offset, Reg width,
                  std::optional<gpu::ShuffleMode> mode) {
  Regs values = t.regs(op->getOperand(0));
  Exchange exchange{values,
                    t.newRegisters(values.size()),
                    offset,
                    width,
                    t.newRegister(),
                    mode,
                    t.scalarOf(op->getOperand(0)).width,
                    mode && !matchPattern(op->getOperand(2), m_Constant())};
  forEachSubgroup(t, exchange);
  t.bind(op->getResult(0), exchange.results);
  t.bind(op->getResult(1), exchange.valid);
}

void shuffle(Translator &t, gpu::ShuffleOp op) {
  emitExchange(t, op, t.reg(op.getOffset()), t.reg(op.getWidth()), op.getMode());
}

void rotate(Translator &t, gpu::RotateOp op) {
  emitExchange(t, op, t.constant(op.getOffset()), t.constant(op.getWidth()), std::nullopt);
}

void broadcast(Translator &t, gpu::SubgroupBroadcastOp op) {
  if (isa<BaseMemRefType>(op.getType()))
    t.unsupported("of a memref is not supported");
  Regs values = t.regs(op.getSrc()), results = t.newRegisters(values.size());
  std::optional<Reg> named = op.getLane() ? std::optional(t.reg(op.getLane())) : std::nullopt;
  forEachSubgroup(t, [=](const Subgroup &subgroup) {
    Cell source =
        named ? subgroup.at(*named, subgroup.active.front()) : Cell{subgroup.active.front()};
    for (unsigned position : named ? ArrayRef(subgroup.active) : ArrayRef<unsigned>())
      source = worstOf(source, subgroup.at(*named, position)).withBits(source.bits);
    if (!subgroup.isConverged)
      source = source.opened(subgroup.machine.site, Why::Divergence);
    bool isValid = subgroup.isActive(source.bits) && (!named || subgroup.isUniform(*named));
    for (auto [value, result] : llvm::zip(values, results)) {
      Cell got =
          isValid ? subgroup.at(value, source.bits) : Cell{0, subgroup.machine.site, State::Poison};
      for (unsigned position : subgroup.active)
        subgroup.at(result, position) = worstOf(got, source).withBits(got.bits);
    }
  });
  t.bind(op.getResult(), results);
}

} // namespace

Operation *onlyOperatorIn(Translator &t, Region &body) {
  if (!body.hasOneBlock() || body.front().getOperations().size() != 2)
    return nullptr;
  Operation *op = &body.front().front();
  bool fits =
      op != t.world.options.perturbed && op->getName().getDialectNamespace() == "arith" &&
      operatorNamed(op->getName().stripDialect()) &&
      llvm::all_of(body.getArguments(),
                   [&](Value each) { return llvm::is_contained(op->getOperands(), each); }) &&
      llvm::equal(body.front().back().getOperands(), op->getResults());
  return fits ? op : nullptr;
}

void addCollectiveOps(Handlers &handlers) {
  handlers.add(barrier, allReduce, subgroupReduce, shuffle, rotate, broadcast);
}

} // namespace vksmith::reference
