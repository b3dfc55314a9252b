#include "conformance/jit/Foresight.h"

#include "lowering/device/Matrices.h"
#include "lowering/device/Modules.h"
#include "support/AnyOp.h"

#include "llvm/Support/FormatVariadic.h"

namespace vksmith::jit {

using namespace mlir;

namespace {

/// The iterations of all loops that one subgroup runs, as far as constants tell.
class IterationCounter {
public:
  IterationCounter(gpu::LaunchFuncOp launch, gpu::GPUFuncOp kernel, uint64_t lanes)
      : launch(launch), kernel(kernel), lanes(lanes) {}

  uint64_t iterationsIn(Operation *op) {
    constexpr unsigned kMostVisits = 100'000;
    if (++visits > kMostVisits)
      return 0;
    if (retries(op))
      return (isSameForAllThreads(
                  op->getOperands().drop_front(isa<memref::AtomicRMWOp>(op) ? 2 : 1))
                  ? lanes
                  : 1) +
             1;
    if (auto call = dyn_cast<func::CallOp>(op))
      op = SymbolTable::lookupNearestSymbolFrom(op, call.getCalleeAttr());
    uint64_t inside = 0;
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        inside = llvm::SaturatingAdd(inside, iterationsIn(&inner));
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    return loop ? llvm::SaturatingMultiply(tripsOf(loop), llvm::SaturatingAdd<uint64_t>(inside, 1))
                : inside;
  }

private:
  /// It is a loop around a compare-exchange, in which the lanes that contend win one at a time.
  static bool retries(Operation *op) {
    auto atomic = dyn_cast<memref::AtomicRMWOp>(op);
    return isa<memref::GenericAtomicRMWOp>(op) ||
           (atomic &&
            (isa<FloatType>(atomic.getType()) || atomic.getKind() == arith::AtomicRMWKind::muli));
  }

  static bool isSameForAllThreads(ValueRange indices) {
    SetVector<Value> pending(indices.begin(), indices.end());
    for (size_t next = 0; next < pending.size(); ++next)
      if (Operation *op = pending[next].getDefiningOp()) {
        if (isa<gpu::ThreadIdOp, gpu::GlobalIdOp, gpu::LaneIdOp>(op))
          return false;
        pending.insert_range(op->getOperands());
      }
    return true;
  }

  /// For the first thread of the first block.
  std::optional<int64_t> numberOf(OpFoldResult index) {
    if (std::optional<int64_t> number = getConstantIntValue(index))
      return number;
    Value value = cast<Value>(index);
    if (auto argument = dyn_cast<BlockArgument>(value))
      return argument.getOwner() == &kernel.front() &&
                     argument.getArgNumber() < kernel.getNumArguments()
                 ? getConstantIntValue(launch.getKernelOperand(argument.getArgNumber()))
                 : std::nullopt;
    Operation *op = value.getDefiningOp();
    if (isa<gpu::ThreadIdOp, gpu::BlockIdOp, gpu::GlobalIdOp>(op))
      return 0;
    if (auto size = dyn_cast<gpu::BlockDimOp>(op))
      return getConstantIntValue(
          std::array{launch.getBlockSizeX(), launch.getBlockSizeY(),
                     launch.getBlockSizeZ()}[static_cast<size_t>(size.getDimension())]);
    return isa<arith::IndexCastOp, arith::IndexCastUIOp>(op) ? numberOf(op->getOperand(0))
                                                             : std::nullopt;
  }

  /// 1 if it is not known.
  uint64_t tripsOf(LoopLikeOpInterface loop) {
    std::optional<OpFoldResult> lower = loop.getSingleLowerBound(),
                                upper = loop.getSingleUpperBound(), step = loop.getSingleStep();
    if (!lower || !upper || !step)
      return 1;
    std::optional<int64_t> first = numberOf(*lower), end = numberOf(*upper), by = numberOf(*step);
    if (!first || !end || by.value_or(0) <= 0)
      return 1;
    return *end <= *first
               ? 0
               : llvm::divideCeil(static_cast<uint64_t>(*end) - *first, static_cast<uint64_t>(*by));
  }

  gpu::LaunchFuncOp launch;
  gpu::GPUFuncOp kernel;
  uint64_t lanes;
  unsigned visits = 0;
};

bool seesLanes(Operation *op) {
  return lowering::isMatrixOp(op) ||
         isa<gpu::LaneIdOp, gpu::SubgroupIdOp, gpu::ShuffleOp, gpu::RotateOp, gpu::SubgroupReduceOp,
             gpu::SubgroupBroadcastOp>(op);
}

} // namespace

std::vector<std::string> foreseeFaults(ModuleOp program, const Target &target,
                                       ArrayRef<drivers::KnownFault> faults) {
  std::vector<std::string> warnings;
  for (auto &[kernel, launches] : lowering::launchesByKernel(program)) {
    for (gpu::LaunchFuncOp launch : launches) {
      Dim3 block =
          lowering::fixedWorkgroupSize(kernel, launch).value_or(Dim3{target.subgroupSize, 1, 1});
      uint64_t iterations =
          IterationCounter(launch, kernel,
                           std::min(target.subgroupSize, block[0] * block[1] * block[2]))
              .iterationsIn(kernel);
      for (const drivers::KnownFault &fault : faults) {
        std::string cause;
        if (fault.loopBudget != 0 && iterations > fault.loopBudget)
          cause = llvm::formatv(
              "runs about {0} loop iterations in a subgroup, with those in which atomics retry",
              iterations);
        else if (fault.needsWholeSubgroupRows && block[0] % target.subgroupSize != 0 &&
                 block[1] * block[2] > 1 && anyOpIn(kernel, seesLanes))
          cause = "uses subgroups in a block whose rows are not whole subgroups";
        std::string warning = llvm::formatv(
            "@{0} {1}, so its results may be wrong. This driver has the known fault {2}: {3}",
            kernel.getName(), cause, fault.name, fault.description);
        if (!cause.empty() && !llvm::is_contained(warnings, warning))
          warnings.push_back(warning);
      }
    }
  }
  return warnings;
}

} // namespace vksmith::jit
