// Turns memrefs into SPIR-V variables and index arithmetic. Upstream's patterns take only static
// strides, and know nothing of views, aliasing, or most atomics.
#include "lowering/device/Storage.h"
#include "lowering/device/Views.h"

namespace vksmith::lowering {
namespace {

void emitCopy(Emitter &emit, memref::CopyOp op, const Values &indices) {
  if (std::ssize(indices) == cast<MemRefType>(op.getSource().getType()).getRank()) {
    emit.create<memref::StoreOp>(emit.create<memref::LoadOp>(op.getSource(), indices),
                                 op.getTarget(), indices);
    return;
  }
  Value size = emit.create<memref::DimOp>(op.getSource(), std::ssize(indices));
  emit.loop(
      Values{emit.index(0)}, [&](Exprs state) { return state[0].slt(size); },
      [&](Exprs state) {
        Values inner = indices;
        inner.push_back(state[0]);
        emitCopy(emit, op, inner);
        return Values{state[0] + 1};
      });
}

Expansion simplify(Operation *op, Emitter &emit) {
  if (auto copy = dyn_cast<memref::CopyOp>(op))
    emitCopy(emit, copy, {});
  else if (!isa<memref::DeallocOp, memref::PrefetchOp>(op))
    return std::nullopt;
  return Values();
}

/// The memrefs that `memref` may be a view or a copy of, one step back.
Values sourcesOf(Value memref) {
  auto result = dyn_cast<OpResult>(memref);
  Operation *op = result ? result.getOwner() : memref.getParentBlock()->getParentOp();
  unsigned position =
      result ? result.getResultNumber() : cast<BlockArgument>(memref).getArgNumber();
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    if (memref.getParentRegion() == &loop.getBefore())
      return {loop.getInits()[position], loop.getYieldOp().getOperand(position)};
    return {loop.getConditionOp().getArgs()[position]};
  }
  if (auto branch = dyn_cast<scf::IfOp>(op))
    return {branch.thenYield().getOperand(position), branch.elseYield().getOperand(position)};
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return {select.getTrueValue(), select.getFalseValue()};
  return isa<ub::PoisonOp>(op) ? Values() : Values{op->getOperand(position)};
}

/// The memref that an op reads or writes, if it does.
TypedValue<MemRefType> accessedBy(Operation *op) {
  return TypeSwitch<Operation *, TypedValue<MemRefType>>(op)
      .Case<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(
          [](auto access) { return access.getMemref(); })
      .Default([](Operation *) { return nullptr; });
}

class MemoryLowering {
public:
  explicit MemoryLowering(KernelModule &kernel) : kernel(kernel), symbols(kernel.module) {}

  void declareStorage();
  SplitResults split(const Split &split);

private:
  struct Origin {
    Usage usage;
    std::optional<Storage> storage;
  };

  Operation *originOf(Operation *op);
  int64_t numberOf(Operation *origin);
  void recordAccess(Operation *op, TypedValue<MemRefType> memref);
  void shareLayoutAmongBuffers();
  Values access(const Split &split, ValueRange indices,
                function_ref<Values(const Storage &, Expr)> action);

  KernelModule &kernel;
  SymbolTable symbols;
  llvm::MapVector<Operation *, Origin> origins;
  /// The origins that each access may reach, by number.
  DenseMap<Operation *, SmallVector<int64_t, 1>> reached;
  Operation *dynamicSharedMemory = nullptr;
};

/// The op that stands for the allocation which `op` yields. Null if it yields none.
Operation *MemoryLowering::originOf(Operation *op) {
  if (auto global = dyn_cast_if_present<memref::GetGlobalOp>(op))
    return symbols.lookup(global.getName());
  if (isa_and_present<gpu::DynamicSharedMemoryOp>(op))
    return dynamicSharedMemory = dynamicSharedMemory ? dynamicSharedMemory : op;
  return isa_and_present<memref::AllocOp, memref::AllocaOp>(op) ? op : nullptr;
}

int64_t MemoryLowering::numberOf(Operation *origin) {
  auto *entry = origins.try_emplace(origin).first;
  return entry - origins.begin();
}

void MemoryLowering::recordAccess(Operation *op, TypedValue<MemRefType> memref) {
  Type element = memref.getType().getElementType();
  bool isAtomic = !isa<memref::LoadOp, memref::StoreOp>(op);
  SetVector<Value> pending;
  pending.insert(memref);
  for (size_t next = 0; next < pending.size(); ++next) {
    Operation *origin = originOf(pending[next].getDefiningOp());
    if (!origin) {
      pending.insert_range(sourcesOf(pending[next]));
      continue;
    }
    reached[op].push_back(numberOf(origin));
    Usage &usage = origins[origin].usage;
    usage.elementTypes.insert(element);
    usage.written |= !isa<memref::LoadOp>(op);
    usage.atomic |= isAtomic;
  }
  if (isAtomic && widthOf(element) == 64 && kernel.require(Feature::Int64, op))
    kernel.require(Feature::Int64Atomics, op);
}

/// Two arguments may be one buffer, so all of one narrow type are packed or none is.
void MemoryLowering::shareLayoutAmongBuffers() {
  auto buffers = llvm::make_filter_range(
      origins, [](auto &entry) { return entry.first->hasAttr(attr::kResource); });
  for (auto &[op, origin] : buffers)
    for (auto &[otherOp, other] : buffers)
      for (Type type : origin.usage.elementTypes)
        if (widthOf(type) < 32 && other.usage.elementTypes.contains(type)) {
          origin.usage.atomic |= other.usage.atomic;
          origin.usage.written |= other.usage.written && origin.usage.atomic;
        }
}

void MemoryLowering::declareStorage() {
  kernel.function.walk([&](Operation *op) {
    if (TypedValue<MemRefType> memref = accessedBy(op))
      recordAccess(op, memref);
  });
  shareLayoutAmongBuffers();
  int64_t workgroupBytes = 0;
  for (auto &[op, origin] : origins) {
    const Usage &usage = origin.usage;
    auto isWide = [](Type type) { return widthOf(type) == 64; };
    if (usage.atomic && llvm::any_of(usage.elementTypes, isWide) &&
        !llvm::all_of(usage.elementTypes, isWide))
      kernel.refuse(op)
          << "it has atomics, and is viewed both with 64-bit and with narrower elements";
    origin.storage = Storage::declare(kernel, op, usage);
    workgroupBytes += origin.storage ? origin.storage->workgroupBytes() : 0;
    if (workgroupBytes > kernel.target.maxWorkgroupBytes)
      kernel.refuse(op) << "the kernel's " << workgroupBytes
                        << " bytes of workgroup memory pass the "
                        << "device's maxComputeSharedMemorySize of "
                        << kernel.target.maxWorkgroupBytes;
  }
}

/// Logical SPIR-V cannot choose between pointers, so this branches over the possible origins.
Values MemoryLowering::access(const Split &split, ValueRange indices,
                              function_ref<Values(const Storage &, Expr)> action) {
  View view = View::of(split, accessedBy(split.op));
  Expr address = view.address(split, indices);
  std::function<Values(ArrayRef<int64_t>)> among = [&](ArrayRef<int64_t> numbers) -> Values {
    if (numbers.empty())
      return llvm::map_to_vector(split.op->getResultTypes(),
                                 [&](Type type) -> Value { return split.emit.constant(type, 0); });
    auto first = [&] {
      return action(origins.begin()[numbers[0]].second.storage.value(), address);
    };
    if (numbers.size() == 1)
      return first();
    return split.emit.ifElse(view.origin.eq(numbers[0]), split.op->getResultTypes(), first,
                             [&] { return among(numbers.drop_front()); });
  };
  return among(reached.lookup(split.op));
}

SplitResults MemoryLowering::split(const Split &split) {
  if (std::optional<SplitResults> results = splitViewOp(split))
    return *results;
  Emitter &emit = split.emit;
  if (auto op = dyn_cast<memref::StoreOp>(split.op)) {
    access(split, op.getIndices(), [&](const Storage &storage, Expr at) {
      storage.store(emit(split[op.getValue()][0]), at);
      return Values();
    });
    return {};
  }
  return {TypeSwitch<Operation *, Values>(split.op)
              .Case([&](memref::LoadOp op) {
                return access(split, op.getIndices(), [&](const Storage &storage, Expr at) {
                  return Values{storage.load(op.getType(), at)};
                });
              })
              .Case([&](memref::AtomicRMWOp op) {
                Value operand = split[op.getValue()][0];
                auto update = [&](Expr old) { return combine(op.getKind(), old, operand); };
                return access(split, op.getIndices(), [&](const Storage &storage, Expr at) {
                  return Values{storage.modify(op.getType(), at, update, op.getKind(), operand)};
                });
              })
              .Case([&](memref::GenericAtomicRMWOp op) {
                auto update = [&](Expr old) {
                  return emit(emit.inlineCopy(op.body().front(), Value(old))[0]);
                };
                return access(split, op.getIndices(), [&](const Storage &storage, Expr at) {
                  return Values{storage.modify(op.getType(), at, update, std::nullopt, {})};
                });
              })
              .Default([&](Operation *op) {
                // An allocation that nothing accesses, like a poison memref, has no number.
                auto *entry = origins.find(originOf(op));
                return View::whole(emit, entry - origins.begin(),
                                   cast<MemRefType>(op->getResult(0).getType()))
                    .parts();
              })};
}

} // namespace

void lowerMemory(KernelModule &kernel) {
  expandOps(kernel.function, simplify);
  MemoryLowering lowering(kernel);
  lowering.declareStorage();
  if (kernel.wasRefused())
    return;
  TypeConverter types;
  types.addConversion([](Type type) { return type; });
  types.addConversion([](MemRefType type, SmallVectorImpl<Type> &parts) {
    parts.append(View::partCount(type), IntegerType::get(type.getContext(), 32));
    return success();
  });
  if (failed(splitValues(kernel.function, types,
                         [&](const Split &split) { return lowering.split(split); })))
    kernel.refuse(kernel.function) << "its memrefs cannot be lowered";
  for (auto global : llvm::make_early_inc_range(kernel.module.getOps<memref::GlobalOp>()))
    global.erase();
}

} // namespace vksmith::lowering
