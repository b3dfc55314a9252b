// Turns memrefs into SPIR-V variables and index arithmetic. Upstream's patterns take only static
// strides, and know nothing of views, aliasing, or most atomics.
#include "lowering/device/FloatBits.h"
#include "lowering/device/Lives.h"
#include "lowering/device/Matrices.h"
#include "lowering/device/Storage.h"
#include "lowering/device/Views.h"

namespace vksmith::lowering {
namespace {

Expansion simplify(Operation *op, Emitter &) {
  auto copy = dyn_cast<memref::CopyOp>(op);
  if (isa<memref::DeallocOp, memref::PrefetchOp>(op) ||
      (copy && copy.getSource() == copy.getTarget()))
    return Values();
  return std::nullopt;
}

/// Calls `visit` with the address of each element in both views, from dimension `dim` inward.
void forEachPair(const View &from, const View &to, size_t dim, Expr source, Expr target,
                 function_ref<void(Expr, Expr)> visit) {
  if (dim == from.sizes.size())
    return visit(source, target);
  Emitter &emit = source.emitter();
  emit.loop(
      Values{emit.i32(0)}, [&](Exprs state) { return state[0].slt(from.sizes[dim]); },
      [&](Exprs state) {
        forEachPair(from, to, dim + 1, state[0] * from.strides[dim] + source,
                    state[0] * to.strides[dim] + target, visit);
        return Values{state[0] + 1};
      });
}

Expr differInBits(Expr left, Expr right) {
  Expr differ = left.emitter().boolean(false);
  for (auto [a, b] : llvm::zip(toWords(left), toWords(right)))
    differ = differ | a.ne(b);
  return differ;
}

/// The memref that an op reads or writes, if it does.
TypedValue<MemRefType> accessedBy(Operation *op) {
  if (std::optional<MatrixAccess> access = MatrixAccess::of(op))
    return access->memref;
  return TypeSwitch<Operation *, TypedValue<MemRefType>>(op)
      .Case<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(
          [](auto access) { return access.getMemref(); })
      .Default([](Operation *) { return nullptr; });
}

bool onlyReads(Operation *op) { return isa<memref::LoadOp, gpu::SubgroupMmaLoadMatrixOp>(op); }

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
  const Storage &storageOf(int64_t number) {
    return origins.begin()[number].second.storage.value();
  }
  void recordAccess(Operation *op, Value memref, bool writes);
  void shareLayoutAmongBuffers();
  Values among(ArrayRef<int64_t> numbers, Expr origin, TypeRange results,
               function_ref<Values(const Storage &)> action);
  void copy(const Split &split, memref::CopyOp op);
  Values access(const Split &split, ValueRange indices,
                function_ref<Values(const Storage &, Expr)> action);

  KernelModule &kernel;
  SymbolTable symbols;
  llvm::MapVector<Operation *, Origin> origins;
  /// The origins that each access may reach, by number: for its write, or else its read.
  DenseMap<std::pair<Operation *, unsigned>, SmallVector<int64_t, 1>> reached;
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

void MemoryLowering::recordAccess(Operation *op, Value memref, bool writes) {
  Type element = getElementTypeOrSelf(memref);
  bool isAtomic = isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op);
  SetVector<Value> pending;
  pending.insert(memref);
  for (size_t next = 0; next < pending.size(); ++next) {
    Operation *origin = originOf(pending[next].getDefiningOp());
    if (!origin) {
      pending.insert_range(sourcesOf(pending[next]));
      continue;
    }
    reached[{op, writes}].push_back(numberOf(origin));
    Usage &usage = origins[origin].usage;
    usage.elementTypes.insert(element);
    usage.written |= writes;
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
      recordAccess(op, memref, !onlyReads(op));
    if (auto copy = dyn_cast<memref::CopyOp>(op)) {
      recordAccess(op, copy.getSource(), false);
      recordAccess(op, copy.getTarget(), true);
    }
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
Values MemoryLowering::among(ArrayRef<int64_t> numbers, Expr origin, TypeRange results,
                             function_ref<Values(const Storage &)> action) {
  Emitter &emit = origin.emitter();
  if (numbers.empty())
    return llvm::map_to_vector(results, [&](Type type) -> Value { return emit.constant(type, 0); });
  auto first = [&] { return action(storageOf(numbers[0])); };
  if (numbers.size() == 1)
    return first();
  return emit.ifElse(origin.eq(numbers[0]), results, first,
                     [&] { return among(numbers.drop_front(), origin, results, action); });
}

Values MemoryLowering::access(const Split &split, ValueRange indices,
                              function_ref<Values(const Storage &, Expr)> action) {
  View view = View::of(split, accessedBy(split.op));
  Expr address = view.address(split, indices);
  return among(reached.lookup({split.op, !onlyReads(split.op)}), view.origin,
               split.op->getResultTypes(),
               [&](const Storage &storage) { return action(storage, address); });
}

/// A copy onto itself must store nothing, since other threads may be using those elements.
void MemoryLowering::copy(const Split &split, memref::CopyOp op) {
  Emitter &emit = split.emit;
  View from = View::of(split, op.getSource()), to = View::of(split, op.getTarget());
  SmallVector<int64_t, 1> sources = reached.lookup({split.op, false}),
                          targets = reached.lookup({split.op, true});
  auto isBuffer = [&](int64_t number) { return storageOf(number).isBuffer(); };
  bool mayShareOrigin =
      llvm::any_of(sources, [&](int64_t source) { return llvm::is_contained(targets, source); });
  Type element = getElementTypeOrSelf(op.getSource());

  // Nothing says whether two arguments are one buffer, so between them only a change is stored.
  auto needsStoring = [&](Expr value, const Storage &storage, Expr target) {
    if (!storage.isBuffer() || llvm::none_of(sources, isBuffer))
      return emit.boolean(true);
    Expr needs = differInBits(value, storage.load(element, target));
    for (int64_t source : sources)
      if (!isBuffer(source))
        needs = from.origin.eq(source).select(emit.boolean(true), needs);
    return needs;
  };
  auto copyElement = [&](Expr source, Expr target) {
    Expr value = emit(among(sources, from.origin, element, [&](const Storage &storage) {
      return Values{storage.load(element, source)};
    })[0]);
    among(targets, to.origin, {}, [&](const Storage &storage) {
      emit.ifThen(needsStoring(value, storage, target), [&] { storage.store(value, target); });
      return Values();
    });
  };
  forEachPair(from, to, 0, from.address(split, {}), to.address(split, {}),
              [&](Expr source, Expr target) {
                emit.ifThen(mayShareOrigin ? from.origin.ne(to.origin) | source.ne(target)
                                           : emit.boolean(true),
                            [&] { copyElement(source, target); });
              });
}

SplitResults MemoryLowering::split(const Split &split) {
  if (std::optional<SplitResults> results = splitViewOp(split))
    return *results;
  Emitter &emit = split.emit;
  if (std::optional<MatrixAccess> matrix = MatrixAccess::of(split.op)) {
    // It reaches one allocation, or its matrices would have been emulated.
    Values loaded = access(split, matrix->indices, [&](const Storage &storage, Expr at) {
      return accessCooperatively(split, *matrix, storage.slotOf(elementOf(matrix->type), at));
    });
    return loaded.empty() ? SplitResults() : SplitResults{loaded};
  }
  if (llvm::any_of(split.op->getResultTypes(), llvm::IsaPred<gpu::MMAMatrixType>))
    return {{computeCooperatively(split)}};
  if (auto op = dyn_cast<memref::CopyOp>(split.op)) {
    copy(split, op);
    return {};
  }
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
  types.addConversion(cooperativeTypeOf);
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
