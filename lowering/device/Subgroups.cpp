// The size of a kernel's subgroups, and the ops that are written for warps of one size.
#include "lowering/device/Matrices.h"
#include "lowering/device/Vectors.h"
#include "support/AnyOp.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

namespace vksmith::lowering {
namespace {

/// The most lanes that any of its ops is written for.
uint64_t lanesNamedBy(Operation *root) {
  uint64_t most = 0;
  root->walk([&](Operation *op) {
    most = std::max(
        most, TypeSwitch<Operation *, uint64_t>(op)
                  .Case([](gpu::ShuffleOp shuffle) {
                    return getConstantIntValue(shuffle.getWidth()).value_or(0);
                  })
                  .Case([](gpu::RotateOp rotate) { return rotate.getWidth(); })
                  .Case([](gpu::SubgroupReduceOp reduce) {
                    return reduce.getClusterSize().value_or(0) * reduce.getClusterStride();
                  })
                  .Case([](gpu::WarpExecuteOnLane0Op warp) { return warp.getWarpSize(); })
                  .Default([](Operation *other) { return isMatrixOp(other) ? kWarpSize : 0; }));
  });
  return most;
}

uint32_t sizeWantedBy(const KernelModule &kernel) {
  if (spirv::EntryPointABIAttr abi = spirv::lookupEntryPointABI(kernel.function);
      abi && abi.getSubgroupSize())
    return *abi.getSubgroupSize();
  uint64_t named = lanesNamedBy(kernel.module);
  // A kernel that asks about its subgroups is written for any size that is wide enough.
  bool isForWarps =
      named == kWarpSize &&
      !containsOp<gpu::SubgroupSizeOp, gpu::SubgroupIdOp, gpu::NumSubgroupsOp>(kernel.module);
  return named > kernel.target.subgroupSize || isForWarps ? llvm::PowerOf2Ceil(named) : 0;
}

/// One that is a constant is checked where the shuffle is lowered.
void checkWidthAtRunTime(gpu::ShuffleOp op, uint32_t size) {
  auto cast = op.getWidth().getDefiningOp<CastOpInterface>();
  if (getConstantIntValue(op.getWidth()) ||
      (cast && cast->getOperand(0).getDefiningOp<gpu::SubgroupSizeOp>()))
    return;
  OpBuilder builder(op);
  Emitter emit(builder, op.getLoc());
  emit.create<cf::AssertOp>(Value(emit(op.getWidth()).ult(size + 1)),
                            "the width of a gpu.shuffle is above the device's subgroupSize of " +
                                std::to_string(size));
}

/// Values cross between the lanes through workgroup memory, which has a slot for each warp. So a
/// warp need not be a subgroup, unless its lane is gpu.lane_id.
class WarpLowering {
public:
  WarpLowering(KernelModule &kernel, gpu::WarpExecuteOnLane0Op op, Emitter &emit)
      : kernel(kernel), op(op), emit(emit), size(static_cast<int64_t>(op.getWarpSize())) {}

  Expansion lower() {
    Block &body = op.getWarpRegion().front();
    OperandRange yielded = body.getTerminator()->getOperands();
    Values argumentSlots, resultSlots;
    for (auto [whole, part] : llvm::zip(body.getArgumentTypes(), op.getArgs())) {
      argumentSlots.push_back(whole == part.getType() ? Value() : allocate(whole));
      if (argumentSlots.back())
        store(part, argumentSlots.back(), placeOf(part.getType(), whole));
    }
    for (Value value : yielded) {
      bool isMemRef = isa<MemRefType>(value.getType());
      if (isMemRef && op.getWarpRegion().isAncestor(value.getParentRegion()))
        kernel.refuse(op) << "a memref cannot move between lanes";
      resultSlots.push_back(isMemRef ? Value() : allocate(value.getType()));
    }
    if (kernel.wasRefused())
      return std::nullopt;
    synchronize(argumentSlots);
    emit.ifThen(emit(op.getLaneid()).eq(0), [&] {
      Values arguments = op.getArgs();
      for (auto [argument, slot, type] :
           llvm::zip(arguments, argumentSlots, body.getArgumentTypes()))
        argument = slot ? load(type, slot, placeOf(type, type)) : argument;
      for (auto [value, slot] : llvm::zip(emit.inlineCopy(body, arguments), resultSlots))
        if (slot)
          store(value, slot, placeOf(value.getType(), value.getType()));
    });
    synchronize(resultSlots);
    Values results = yielded;
    for (auto [result, slot, type] : llvm::zip(results, resultSlots, op.getResultTypes()))
      result = slot ? load(type, slot, placeOf(type, result.getType())) : result;
    // The slots serve again if this is in a loop.
    synchronize(llvm::to_vector(llvm::concat<Value>(argumentSlots, resultSlots)));
    return results;
  }

private:
  void synchronize(ArrayRef<Value> slots) {
    if (llvm::any_of(slots, [](Value slot) { return slot != nullptr; }))
      emit.create<gpu::BarrierOp>();
  }

  Value allocate(Type whole) {
    if (op.getLaneid().getDefiningOp<gpu::LaneIdOp>() && size != kernel.target.subgroupSize)
      kernel.refuse(op) << "it is for warps of " << size << " lanes, and the device's "
                        << "subgroupSize is " << kernel.target.subgroupSize;
    std::optional<Dim3> block = kernel.workgroupSize();
    int64_t threads =
        block ? (*block)[0] * (*block)[1] * (*block)[2] : kernel.target.maxInvocations;
    Position shape = {llvm::divideCeilSigned(threads, size)};
    if (auto vector = dyn_cast<VectorType>(whole))
      llvm::append_range(shape, vector.getShape());
    auto entry = OpBuilder::atBlockBegin(&kernel.function.front());
    auto slot = memref::AllocaOp::create(entry, op.getLoc(),
                                         MemRefType::get(shape, getElementTypeOrSelf(whole)));
    slot->setAttr(attr::kWorkgroup, entry.getUnitAttr());
    return slot;
  }

  Value warpNumber() {
    if (op.getLaneid().getDefiningOp<gpu::LaneIdOp>())
      return emit.create<gpu::SubgroupIdOp>(IntegerAttr());
    Expr linear = emit.index(0);
    for (gpu::Dimension axis : {gpu::Dimension::z, gpu::Dimension::y, gpu::Dimension::x})
      linear = linear * Value(emit.create<gpu::BlockDimOp>(axis)) +
               Value(emit.create<gpu::ThreadIdOp>(axis));
    return linear.udiv(size);
  }

  /// Where this lane's part begins in the slot. Lanes number the parts in row-major order.
  Values placeOf(Type part, Type whole) {
    Values indices;
    Expr rest = emit(op.getLaneid());
    if (auto vector = dyn_cast<VectorType>(whole))
      for (auto [all, own] : llvm::zip(llvm::reverse(vector.getShape()),
                                       llvm::reverse(cast<VectorType>(part).getShape()))) {
        indices.insert(indices.begin(), all == own ? emit.index(0) : rest.urem(all / own) * own);
        rest = all == own ? rest : rest.udiv(all / own);
      }
    indices.insert(indices.begin(), warpNumber());
    return indices;
  }

  void store(Value value, Value slot, ValueRange indices) {
    if (isa<VectorType>(value.getType()))
      emit.create<vector::StoreOp>(value, slot, indices);
    else
      emit.create<memref::StoreOp>(value, slot, indices);
  }

  Value load(Type type, Value slot, ValueRange indices) {
    if (auto vector = dyn_cast<VectorType>(type))
      return emit.create<vector::LoadOp>(vector, slot, indices);
    return emit.create<memref::LoadOp>(slot, indices);
  }

  KernelModule &kernel;
  gpu::WarpExecuteOnLane0Op op;
  Emitter &emit;
  int64_t size;
};

} // namespace

void chooseSubgroups(KernelModule &kernel, const SubgroupOffers &offers, uint32_t wanted) {
  MLIRContext *context = kernel.module.getContext();
  wanted = wanted != 0 ? wanted : sizeWantedBy(kernel);
  if (llvm::isPowerOf2_32(wanted) && wanted != kernel.target.subgroupSize &&
      (offers.requirableSizes & wanted) != 0) {
    kernel.target.subgroupSize = wanted;
    kernel.module->setAttr(attr::kTarget, encodeTarget(kernel.target, context));
    kernel.module->setAttr(attr::kAsksSubgroupSize, UnitAttr::get(context));
  }
  if (anyOpIn(kernel.module, isMatrixOp))
    noteMatrixShapes(kernel, offers.matrixShapes);
}

void lowerWarps(KernelModule &kernel) {
  kernel.function.walk(
      [&](gpu::ShuffleOp op) { checkWidthAtRunTime(op, kernel.target.subgroupSize); });
  if (!containsOp<gpu::WarpExecuteOnLane0Op>(kernel.function))
    return;
  expandOps(kernel.function, [&](Operation *op, Emitter &emit) -> Expansion {
    auto warp = dyn_cast<gpu::WarpExecuteOnLane0Op>(op);
    return warp ? WarpLowering(kernel, warp, emit).lower() : std::nullopt;
  });
}

} // namespace vksmith::lowering
