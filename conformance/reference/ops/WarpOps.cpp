// gpu.warp_execute_on_lane_0. A warp is a subgroup if the op's lane is gpu.lane_id, and otherwise a
// run of threads in the order of their linear ids.
#include "conformance/reference/ops/ControlFlow.h"
#include "conformance/reference/ops/Layout.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace vksmith::reference {
namespace {

/// A value as lane 0 has it, and the part that each lane holds.
struct Distributed {
  Regs whole, part;
  Position wholeShape, partShape;

  /// Calls `visit` with each register of the lane's part, and its place in the whole.
  void forEach(uint64_t lane, function_ref<void(Reg own, Reg ofWhole)> visit) const {
    if (wholeShape == partShape) {
      for (auto [own, ofWhole] : llvm::zip(part, whole))
        visit(own, ofWhole);
      return;
    }
    for (auto [own, position] : llvm::zip(part, positionsIn(partShape))) {
      uint64_t rest = lane;
      for (size_t axis = position.size(); axis-- > 0; rest /= wholeShape[axis] / partShape[axis])
        position[axis] += rest % (wholeShape[axis] / partShape[axis]) * partShape[axis];
      visit(own, whole[offsetOf(position, wholeShape)]);
    }
  }
};

/// Between lane 0 and the other lanes of each warp.
struct Exchange {
  Reg laneId;
  uint64_t size;
  bool isSubgroup, gathers;
  std::vector<Distributed> values;

  void operator()(SimtMachine &machine, Lanes lanes) const {
    if (!machine.world.followsMlirAlone() && lanes.size() != machine.laneCount)
      machine.unsupported("passes values, and so must be reached by all threads of the block");
    if (isSubgroup && size != machine.rules.promises.subgroupSize)
      machine.unsupported("is for warps of " + Twine(size) + " lanes, and a subgroup has " +
                          Twine(machine.rules.promises.subgroupSize));
    std::map<uint64_t, std::map<uint64_t, Lane>> warps;
    for (Lane lane : lanes) {
      uint64_t id = machine.usable(machine.at(laneId, lane), lane, "as its lane").bits;
      uint64_t warp = isSubgroup ? machine.mapping->seats[lane].subgroup : lane / size;
      if (id >= size || !warps[warp].emplace(id, lane).second)
        machine.undefined(lane, "has the lane " + Twine(id) +
                                    ", which is out of range or another thread's in its warp");
    }
    for (const auto &[number, members] : warps) {
      Lane first = members.begin()->second;
      if (members.size() != size)
        machine.undefined(first,
                          "is reached by only " + Twine(members.size()) + " lanes of its warp",
                          Fault::Divergence);
      // In descending order, so that a value which is not distributed ends as lane 0's.
      for (auto [id, lane] : llvm::reverse(members))
        for (const Distributed &value : values)
          value.forEach(id, [&](Reg own, Reg ofWhole) {
            Cell &mine = machine.at(own, lane), &firsts = machine.at(ofWhole, first);
            (gathers ? firsts : mine) = gathers ? mine : firsts;
          });
    }
  }
};

void executeOnLaneZero(Translator &t, gpu::WarpExecuteOnLane0Op op) {
  t.requireKernel();
  Reg laneId = t.reg(op.getLaneid());
  auto exchange = [&](ValueRange wholes, ArrayRef<Reg> wholeRegs, ValueRange parts, bool gathers) {
    Exchange moves{laneId,
                   op.getWarpSize(),
                   op.getLaneid().getDefiningOp<gpu::LaneIdOp>() != nullptr,
                   gathers,
                   {}};
    for (auto [whole, part] : llvm::zip(wholes, parts)) {
      size_t count = t.registerCount(whole.getType());
      moves.values.push_back({Regs(wholeRegs.take_front(count)), t.regs(part),
                              Position(shapeOf(whole)), Position(shapeOf(part))});
      wholeRegs = wholeRegs.drop_front(count);
    }
    if (parts.empty())
      return;
    t.noteCompany(Company::Workgroup);
    t.emit(moves);
  };
  Region &body = op.getWarpRegion();
  Regs arguments = t.newRegisters(t.registerCount(body.getArgumentTypes()));
  exchange(body.getArguments(), arguments, op.getArgs(), /*gathers=*/true);
  OperandRange yielded = body.front().getTerminator()->getOperands();
  Regs results =
      emitBranch(t, t.isEqual(laneId, t.index(0)), 2, yielded.getTypes(), [&](size_t isFirst) {
        return isFirst ? t.inlineRegion(body, arguments)
                       : Regs(t.registerCount(yielded.getTypes()), t.poison());
      });
  t.bind(op.getResults(), t.newRegisters(t.registerCount(op.getResultTypes())));
  exchange(yielded, results, op.getResults(), /*gathers=*/false);
  // Which buffer a memref names must stay known.
  for (auto [result, value] : llvm::zip(op.getResults(), yielded))
    if (isa<BaseMemRefType>(value.getType())) {
      if (body.isAncestor(value.getParentRegion()))
        t.unsupported("yields a memref that only lane 0 has");
      t.bind(result, t.regs(value));
    }
}

} // namespace

void addWarpOps(Handlers &handlers) { handlers.add(executeOnLaneZero); }

} // namespace vksmith::reference
