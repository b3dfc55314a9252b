// Ids, dimensions, and the ops through which invocations exchange values.
#include "lowering/device/FloatBits.h"
#include "lowering/device/KernelModule.h"
#include "runtime/Abi.h"

#include "mlir/Dialect/GPU/Utils/GPUUtils.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"

namespace vksmith::lowering {
namespace {

using Kind = vector::CombiningKind;
using spirv::BuiltIn;

StringRef groupOpName(Kind kind, bool isFloat) {
  switch (kind) {
  case Kind::ADD:
    return isFloat ? "spirv.GroupNonUniformFAdd" : "spirv.GroupNonUniformIAdd";
  case Kind::MUL:
    return isFloat ? "spirv.GroupNonUniformFMul" : "spirv.GroupNonUniformIMul";
  case Kind::MINUI:
    return "spirv.GroupNonUniformUMin";
  case Kind::MAXUI:
    return "spirv.GroupNonUniformUMax";
  case Kind::MINSI:
    return "spirv.GroupNonUniformSMin";
  case Kind::MAXSI:
    return "spirv.GroupNonUniformSMax";
  case Kind::AND:
    return "spirv.GroupNonUniformBitwiseAnd";
  case Kind::OR:
    return "spirv.GroupNonUniformBitwiseOr";
  case Kind::XOR:
    return "spirv.GroupNonUniformBitwiseXor";
  case Kind::MINNUMF:
  case Kind::MAXNUMF:
  case Kind::MINIMUMF:
  case Kind::MAXIMUMF:
    break;
  }
  llvm_unreachable("the extremes of floats are found among their bits");
}

struct Cluster {
  unsigned size = 0; ///< 0 for the whole subgroup.
  unsigned stride = 1;
};

class CollectiveLowering {
public:
  explicit CollectiveLowering(KernelModule &kernel) : kernel(kernel) {
    if (!kernel.workgroupSize())
      declareWorkgroupSize();
  }

  Expansion expand(Operation *op, Emitter &emitter);

private:
  void declareWorkgroupSize();
  Expr builtin(BuiltIn which, std::optional<gpu::Dimension> axis = {});
  Expr subgroupBuiltin(BuiltIn which);
  Expr blockDim(gpu::Dimension axis);
  Expr readLane(Expr value, Expr lane);
  Expr reduceLanes(Kind kind, Expr value, Cluster cluster);
  Expr reduceNatively(Kind kind, Expr value, unsigned clusterSize);
  Expr reduceToExtreme(Kind kind, Expr value, Cluster cluster);
  Expr reduceSubgroup(gpu::SubgroupReduceOp op);
  Expr reduceWorkgroup(gpu::AllReduceOp op);
  Values exchange(Value value, Expr source, Expr width);
  Values shuffle(gpu::ShuffleOp op);
  void refuseIfWiderThanSubgroup(uint64_t lanes);

  KernelModule &kernel;
  Emitter *emit = nullptr;
  Operation *current = nullptr;
  SmallVector<Attribute> sizeConstants;
  DenseMap<Type, Value> scratchByType;
};

void CollectiveLowering::declareWorkgroupSize() {
  Builder builder(kernel.module.getContext());
  for (int32_t axis = 0; axis < int32_t{abi::kWorkgroupSizeSpecIds}; ++axis) {
    auto constant =
        kernel.declare<spirv::SpecConstantOp>("block_dim", builder.getI32IntegerAttr(1));
    constant->setAttr("spec_id", builder.getI32IntegerAttr(axis));
    sizeConstants.push_back(FlatSymbolRefAttr::get(constant));
  }
  kernel.declare<spirv::SpecConstantCompositeOp>(VectorType::get(3, builder.getI32Type()),
                                                 "workgroup_size",
                                                 builder.getArrayAttr(sizeConstants));
}

Expr CollectiveLowering::builtin(BuiltIn which, std::optional<gpu::Dimension> axis) {
  Value value =
      spirv::getBuiltinVariableValue(current, which, emit->builder.getI32Type(), emit->builder);
  if (axis)
    value = emit->create<spirv::CompositeExtractOp>(value, ArrayRef{static_cast<int32_t>(*axis)});
  return (*emit)(value);
}

Expr CollectiveLowering::subgroupBuiltin(BuiltIn which) {
  kernel.require(Feature::SubgroupBasic, current);
  return builtin(which);
}

Expr CollectiveLowering::blockDim(gpu::Dimension axis) {
  if (std::optional<Dim3> size = kernel.workgroupSize())
    return emit->i32((*size)[static_cast<size_t>(axis)]);
  return (*emit)(emit->create<spirv::ReferenceOfOp>(
      emit->builder.getI32Type(),
      cast<FlatSymbolRefAttr>(sizeConstants[static_cast<size_t>(axis)])));
}

/// Word by word, so that no type needs a subgroup feature of its own.
Expr CollectiveLowering::readLane(Expr value, Expr lane) {
  kernel.require(Feature::SubgroupShuffle, current);
  Exprs words = toWords(value);
  for (Expr &word : words)
    word =
        (*emit)(emit->create<spirv::GroupNonUniformShuffleOp>(spirv::Scope::Subgroup, word, lane));
  return fromWords(words, value.type());
}

Expr CollectiveLowering::reduceNatively(Kind kind, Expr value, unsigned clusterSize) {
  kernel.require(Feature::SubgroupArithmetic, current);
  if (value.width() == 64)
    kernel.require(Feature::SubgroupExtendedTypes, current);
  OperationState state(emit->location, groupOpName(kind, value.isFloat()), Value(value),
                       value.type());
  if (clusterSize)
    state.addOperands(Value(emit->create<spirv::ConstantOp>(
        emit->builder.getI32Type(),
        emit->builder.getI32IntegerAttr(static_cast<int32_t>(clusterSize)))));
  state.addAttribute("execution_scope",
                     emit->builder.getAttr<spirv::ScopeAttr>(spirv::Scope::Subgroup));
  state.addAttribute("group_operation", emit->builder.getAttr<spirv::GroupOperationAttr>(
                                            clusterSize ? spirv::GroupOperation::ClusteredReduce
                                                        : spirv::GroupOperation::Reduce));
  return (*emit)(emit->builder.create(state)->getResult(0));
}

/// Takes an integer, or a float to add or multiply, of 32 or 64 bits.
Expr CollectiveLowering::reduceLanes(Kind kind, Expr value, Cluster cluster) {
  if (!cluster.size || (cluster.stride == 1 && kernel.target.has(Feature::SubgroupClustered)))
    return reduceNatively(kind, value, cluster.size);
  // One reduction for each cluster, with all other lanes neutral. Unlike a butterfly of
  // shuffles, this holds when the subgroup is not full.
  Expr lane = subgroupBuiltin(BuiltIn::SubgroupLocalInvocationId);
  Expr own = lane.udiv(cluster.size * cluster.stride) * cluster.stride + lane.urem(cluster.stride);
  Expr count = subgroupBuiltin(BuiltIn::SubgroupSize).udiv(cluster.size);
  return emit->loop(
      Values{emit->i32(0), value}, [&](Exprs state) { return state[0].slt(count); },
      [&](Exprs state) {
        Expr mine = state[0].eq(own);
        Expr total =
            reduceNatively(kind, mine.select(value, neutralElement(*emit, kind, value.type())), 0);
        return Values{state[0] + 1, mine.select(total, state[1])};
      })[1];
}

void CollectiveLowering::refuseIfWiderThanSubgroup(uint64_t lanes) {
  if (lanes > kernel.target.subgroupSize)
    kernel.refuse(current) << "it spans " << lanes << " lanes, and the device's subgroupSize is "
                           << kernel.target.subgroupSize;
}

/// SPIR-V's FMin and FMax skip NaN and ignore zero's sign, so this compares bits, a word at a time.
Expr CollectiveLowering::reduceToExtreme(Kind kind, Expr value, Cluster cluster) {
  bool isMax = kind == Kind::MAXIMUMF || kind == Kind::MAXNUMF;
  bool nanWins = kind == Kind::MAXIMUMF || kind == Kind::MINIMUMF;
  Type type = value.type();
  Exprs words = toWords(value);
  // Both ends of the integer range map back to a NaN.
  Expr key = isNanByBits(value).select(isMax == nanWins ? INT32_MAX : INT32_MIN,
                                       flipOrder(highWord(value)));
  Expr best = reduceLanes(isMax ? Kind::MAXSI : Kind::MINSI, key, cluster);
  words.back() = isNarrowFloat(type) ? flipOrder(best).lshr(32 - value.width()) : flipOrder(best);
  if (words.size() == 2) {
    // The low word decides among the lanes that tie, the other way round if they are negative.
    Expr sign = best.ashr(31);
    Expr low = key.eq(best).select(words[0] ^ sign, isMax ? 0 : -1);
    words[0] = reduceLanes(isMax ? Kind::MAXUI : Kind::MINUI, low, cluster) ^ sign;
  }
  return fromWords(words, type);
}

Expr CollectiveLowering::reduceSubgroup(gpu::SubgroupReduceOp op) {
  Cluster cluster{op.getClusterSize().value_or(0), op.getClusterStride()};
  refuseIfWiderThanSubgroup(uint64_t{cluster.size} * cluster.stride);
  Kind kind = gpu::convertReductionKind(op.getOp());
  Expr value = (*emit)(op.getValue());
  Type type = value.type();
  if (!value.isFloat()) {
    Type wide = emit->builder.getIntegerType(std::max(value.width(), 32U));
    return reduceLanes(kind, value.resize(wide, kind == Kind::MINSI || kind == Kind::MAXSI),
                       cluster)
        .resize(type);
  }
  if (kind != Kind::ADD && kind != Kind::MUL)
    return reduceToExtreme(kind, value, cluster);
  if (isNarrowFloat(type))
    value = value.as<arith::ExtFOp>(emit->builder.getF32Type());
  return reduceLanes(kind, value, cluster).as<arith::TruncFOp>(type);
}

/// Vulkan's group ops stop at the subgroup, so this is a tree in workgroup memory.
Expr CollectiveLowering::reduceWorkgroup(gpu::AllReduceOp op) {
  using Axis = gpu::Dimension;
  Value &cached = scratchByType[op.getType()];
  if (!cached) {
    std::optional<Dim3> size = kernel.workgroupSize();
    int64_t slots = size ? (*size)[0] * (*size)[1] * (*size)[2] : kernel.target.maxInvocations;
    auto entry = OpBuilder::atBlockBegin(&kernel.function.front());
    cached = memref::AllocaOp::create(entry, op.getLoc(), MemRefType::get(slots, op.getType()));
    cached.getDefiningOp()->setAttr(attr::kWorkgroup, entry.getUnitAttr());
  }
  Value scratch = cached;
  auto slot = [&](Expr index) -> Value { return index.resize(emit->builder.getIndexType()); };
  auto load = [&](Expr index) {
    return (*emit)(emit->create<memref::LoadOp>(scratch, slot(index)));
  };
  auto id = [&](Axis axis) { return builtin(BuiltIn::LocalInvocationId, axis); };
  Expr count = blockDim(Axis::x) * blockDim(Axis::y) * blockDim(Axis::z);
  Expr self = (id(Axis::z) * blockDim(Axis::y) + id(Axis::y)) * blockDim(Axis::x) + id(Axis::x);

  emit->create<memref::StoreOp>(op.getValue(), scratch, slot(self));
  emit->create<gpu::BarrierOp>();
  emit->loop(
      Values{emit->i32(1)}, [&](Exprs state) { return state[0].slt(count); },
      [&](Exprs state) {
        Expr span = state[0] * 2, other = self + state[0];
        emit->ifThen((self & (span - 1)).eq(0) & other.slt(count), [&] {
          Expr left = load(self), right = load(other);
          std::optional<gpu::AllReduceOperation> kind = op.getOp();
          Value merged = kind ? combine(gpu::convertReductionKind(*kind), left, right)
                              : emit->inlineCopy(op.getBody().front(), Values{left, right})[0];
          emit->create<memref::StoreOp>(merged, scratch, slot(self));
        });
        emit->create<gpu::BarrierOp>();
        return Values{span};
      });
  Expr total = load(emit->i32(0));
  // The next reduction of this type reuses the scratch.
  emit->create<gpu::BarrierOp>();
  return total;
}

/// The value of lane `source`, and whether both lanes lie within `width`.
Values CollectiveLowering::exchange(Value value, Expr source, Expr width) {
  Expr lane = subgroupBuiltin(BuiltIn::SubgroupLocalInvocationId);
  width = width.apply<arith::MinUIOp>(subgroupBuiltin(BuiltIn::SubgroupSize));
  Expr valid = lane.ult(width) & source.ult(width);
  return {readLane((*emit)(value), valid.select(source, lane)), valid};
}

Values CollectiveLowering::shuffle(gpu::ShuffleOp op) {
  std::optional<int64_t> width = getConstantIntValue(op.getWidth());
  std::optional<int64_t> offset = getConstantIntValue(op.getOffset());
  // An xor with a small offset never looks outside a subgroup, however wide it claims to be.
  bool staysInside =
      op.getMode() == gpu::ShuffleMode::XOR && offset >= 0 && offset < kernel.target.subgroupSize;
  if (width && !staysInside)
    refuseIfWiderThanSubgroup(static_cast<uint32_t>(*width));
  Expr lane = subgroupBuiltin(BuiltIn::SubgroupLocalInvocationId), source = (*emit)(op.getOffset());
  if (op.getMode() == gpu::ShuffleMode::XOR)
    source = lane ^ source;
  else if (op.getMode() == gpu::ShuffleMode::UP)
    source = lane - source;
  else if (op.getMode() == gpu::ShuffleMode::DOWN)
    source = lane + source;
  return exchange(op.getValue(), source, (*emit)(op.getWidth()));
}

Expansion CollectiveLowering::expand(Operation *op, Emitter &emitter) {
  emit = &emitter;
  current = op;
  auto asIndex = [&](Expr id) { return expandTo(id.resize(emitter.builder.getIndexType())); };
  auto lane = [&] { return subgroupBuiltin(BuiltIn::SubgroupLocalInvocationId); };
  return TypeSwitch<Operation *, Expansion>(op)
      .Case([&](gpu::ThreadIdOp id) {
        return asIndex(builtin(BuiltIn::LocalInvocationId, id.getDimension()));
      })
      .Case([&](gpu::BlockIdOp id) {
        return asIndex(builtin(BuiltIn::WorkgroupId, id.getDimension()));
      })
      .Case([&](gpu::GlobalIdOp id) {
        return asIndex(builtin(BuiltIn::GlobalInvocationId, id.getDimension()));
      })
      .Case([&](gpu::GridDimOp id) {
        return asIndex(builtin(BuiltIn::NumWorkgroups, id.getDimension()));
      })
      .Case([&](gpu::BlockDimOp id) { return asIndex(blockDim(id.getDimension())); })
      .Case([&](gpu::LaneIdOp) { return asIndex(lane()); })
      .Case([&](gpu::SubgroupIdOp) { return asIndex(subgroupBuiltin(BuiltIn::SubgroupId)); })
      .Case([&](gpu::SubgroupSizeOp) { return asIndex(subgroupBuiltin(BuiltIn::SubgroupSize)); })
      .Case([&](gpu::NumSubgroupsOp) { return asIndex(subgroupBuiltin(BuiltIn::NumSubgroups)); })
      .Case([&](gpu::AllReduceOp reduce) { return expandTo(reduceWorkgroup(reduce)); })
      .Case([&](gpu::SubgroupReduceOp reduce) { return expandTo(reduceSubgroup(reduce)); })
      .Case([&](gpu::ShuffleOp exchanged) { return shuffle(exchanged); })
      .Case([&](gpu::RotateOp rotate) {
        refuseIfWiderThanSubgroup(rotate.getWidth());
        return exchange(rotate.getValue(), (lane() + rotate.getOffset()).urem(rotate.getWidth()),
                        emitter.i32(rotate.getWidth()));
      })
      .Case([&](gpu::SubgroupBroadcastOp broadcast) -> Expansion {
        if (isa<MemRefType>(broadcast.getType())) {
          kernel.refuse(op) << "a memref cannot move between lanes";
          return std::nullopt;
        }
        Expr source = broadcast.getLane() ? emitter(broadcast.getLane())
                                          : reduceNatively(Kind::MINUI, lane(), 0);
        return expandTo(readLane(emitter(broadcast.getSrc()), source));
      })
      .Default([](Operation *) { return std::nullopt; });
}

} // namespace

void lowerCollectives(KernelModule &kernel) {
  CollectiveLowering lowering(kernel);
  expandOps(kernel.function,
            [&](Operation *op, Emitter &emit) { return lowering.expand(op, emit); });
}

} // namespace vksmith::lowering
