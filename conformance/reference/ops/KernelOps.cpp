// Ids, dimensions and gpu.printf.
#include "conformance/reference/ops/Translator.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace vksmith::reference {
namespace {

using Query = uint64_t (*)(const SimtMachine &, Lane, unsigned axis);

enum Traits : uint8_t { kIsId = 0, kIsCount = 1, kSeesMapping = 2, kSeesSize = 4 };

Handlers::Handler query(unsigned traits, Query answer) {
  return [=](Translator &t, Operation *op) {
    t.requireKernel();
    if (traits & kSeesMapping)
      t.noteOnce(t.translated.seesLaneMapping);
    if (traits & (kSeesMapping | kSeesSize))
      t.noteOnce(t.translated.seesSubgroupSize);
    auto dimension = op->getAttrOfType<gpu::DimensionAttr>("dimension");
    unsigned axis = dimension ? static_cast<unsigned>(dimension.getValue()) : 0;
    auto bound = op->getAttrOfType<IntegerAttr>("upper_bound");
    uint64_t limit = bound ? uint64_t(bound.getInt()) + (traits & kIsCount) : UINT64_MAX;
    t.bind(op->getResults(), t.produce([=](SimtMachine &machine, Lane lane) {
      uint64_t value = answer(machine, lane, axis);
      if (value >= limit)
        machine.undefined(lane, "is " + Twine(value) + ", which passes its upper_bound");
      return Cell{value};
    }));
  };
}

uint64_t threadId(const SimtMachine &m, Lane lane, unsigned axis) {
  return coordinatesOf(lane, m.block)[axis];
}
uint64_t blockId(const SimtMachine &m, Lane, unsigned axis) { return m.group[axis]; }
uint64_t globalId(const SimtMachine &m, Lane lane, unsigned axis) {
  return m.group[axis] * m.block[axis] + threadId(m, lane, axis);
}
uint64_t blockDim(const SimtMachine &m, Lane, unsigned axis) { return m.block[axis]; }
uint64_t gridDim(const SimtMachine &m, Lane, unsigned axis) { return m.grid[axis]; }
uint64_t laneId(const SimtMachine &m, Lane lane, unsigned) {
  return m.mapping->seats[lane].position;
}
uint64_t subgroupId(const SimtMachine &m, Lane lane, unsigned) {
  return m.mapping->seats[lane].subgroup;
}
uint64_t subgroupCount(const SimtMachine &m, Lane, unsigned) { return m.mapping->subgroups.size(); }
uint64_t subgroupSize(const SimtMachine &m, Lane, unsigned) {
  return m.rules.promises.subgroupSize;
}

void print(Translator &t, gpu::PrintfOp op) {
  constexpr size_t kMostPrints = 1 << 20;
  t.requireKernel();
  t.notePrint();
  SmallVector<std::pair<Reg, Scalar>> arguments;
  for (Value argument : op.getArgs()) {
    if (!argument.getType().isIntOrIndexOrFloat())
      t.unsupported("prints something other than a scalar");
    Scalar type = t.scalarOf(argument);
    Scalar printed = type;
    if (type.isFloat)
      printed = Scalar::ofFloat(printedFormat(type.width));
    else if (!integerOfWidth(type.width))
      printed.width = type.width < 32 ? 32 : 64;
    arguments.emplace_back(type.isFloat
                               ? convertFloat(t, t.reg(argument), type, printed)
                               : t.resize(t.reg(argument), type.width, printed.width, true),
                           printed);
  }
  t.perform([arguments, format = op.getFormat().str()](SimtMachine &machine, Lane lane) {
    if (machine.prints.size() == kMostPrints)
      machine.unsupported("passes the reference's limit of " + Twine(kMostPrints) + " prints");
    ExpectedPrint print{machine.site, &format, {}};
    for (auto [reg, type] : arguments) {
      const Cell &cell = machine.storable(machine.at(reg, lane), lane, "in a print");
      print.firstOpen = worstOf(print.firstOpen, cell.isOpen() ? cell : Cell());
      print.arguments.push_back({type, machine.world.ranges.valueOf(cell, type.format)});
    }
    machine.prints.push_back(std::move(print));
  });
}

} // namespace

Regs launchCoordinates(Translator &t) {
  Regs coordinates;
  for (Query answer : {blockId, threadId, gridDim, blockDim})
    for (unsigned axis = 0; axis < 3; ++axis)
      coordinates.push_back(t.produce(
          [=](SimtMachine &machine, Lane lane) { return Cell{answer(machine, lane, axis)}; }));
  return coordinates;
}

void addKernelOps(Handlers &handlers) {
  handlers.add({"gpu.thread_id"}, query(kIsId, threadId));
  handlers.add({"gpu.block_id"}, query(kIsId, blockId));
  handlers.add({"gpu.global_id"}, query(kIsId, globalId));
  handlers.add({"gpu.block_dim"}, query(kIsCount, blockDim));
  handlers.add({"gpu.grid_dim"}, query(kIsCount, gridDim));
  handlers.add({"gpu.lane_id"}, query(kIsId | kSeesMapping, laneId));
  handlers.add({"gpu.subgroup_id"}, query(kIsId | kSeesMapping, subgroupId));
  handlers.add({"gpu.num_subgroups"}, query(kIsCount | kSeesMapping, subgroupCount));
  handlers.add({"gpu.subgroup_size"}, query(kIsCount | kSeesSize, subgroupSize));
  handlers.add(print);
}

} // namespace vksmith::reference
