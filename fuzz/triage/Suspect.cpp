#include "fuzz/triage/Suspect.h"

#include "conformance/input/Parsing.h"
#include "lowering/ElementTypes.h"
#include "lowering/SupportTable.h"
#include "lowering/TargetEnv.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/IR/Iterators.h"
#include "llvm/ADT/SetOperations.h"

namespace vksmith::triage {

using namespace mlir;

namespace {

constexpr const char *kEmulatedFloat = "emulated float";

enum class Rank : uint8_t {
  Scaffolding,
  Address,
  Access,
  Trait,
  Move,
  Cast,
  Computation,
  Structure,
  Layout,
  Communication
};

/// The type that the support table lists the op under.
Type keyTypeOf(Operation *op) {
  if (op->getNumOperands() == 0 || isa<arith::SelectOp>(op))
    return op->getNumResults() == 0 ? Type() : getElementTypeOrSelf(op->getResult(0));
  return getElementTypeOrSelf(op->getOperand(0));
}

bool lacksArithmetic(Type type, const Target &target) {
  std::optional<ElementType> element = lowering::elementTypeOf(type);
  return element && lacksArithmetic(*element, target);
}

bool isWord(Type type) { return type.isIndex() || type.isInteger(32) || type.isF32(); }

bool feedsOnlyAddresses(Operation *op) {
  return op->getNumResults() != 0 && llvm::all_of(op->getUses(), [](OpOperand &use) {
           Operation *user = use.getOwner();
           if (auto store = dyn_cast<memref::StoreOp>(user))
             return use.get() != store.getValue();
           return isa<memref::LoadOp>(user) ||
                  (use.get().getType().isIndex() && isa<arith::AddIOp, arith::MulIOp>(user) &&
                   feedsOnlyAddresses(user));
         });
}

Rank rankOf(Operation *op, const Target &target) {
  if (op->hasTrait<OpTrait::IsTerminator>() && op->getNumSuccessors() == 0)
    return Rank::Scaffolding;
  if (isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp, gpu::AllReduceOp, gpu::SubgroupReduceOp,
          gpu::ShuffleOp, gpu::RotateOp, gpu::SubgroupBroadcastOp>(op))
    return Rank::Communication;
  if (isa<scf::ForOp, scf::WhileOp, scf::IndexSwitchOp, gpu::BarrierOp, func::CallOp>(op) ||
      op->getNumSuccessors() != 0)
    return Rank::Structure;
  if (isa<FunctionOpInterface, gpu::ThreadIdOp, gpu::BlockIdOp, gpu::GlobalIdOp>(op))
    return Rank::Scaffolding;
  if (isa<memref::LoadOp, memref::StoreOp, arith::ConstantOp>(op)) {
    Type type = keyTypeOf(op);
    // A float held in a wider one moves every element of its buffer, whatever is done with it.
    if (std::optional<ElementType> element = lowering::elementTypeOf(type);
        element && isFloat(*element) && lacksStorage(*element, target) &&
        !isa<arith::ConstantOp>(op))
      return Rank::Layout;
    return isWord(type) && (!type.isIndex() || isa<arith::ConstantOp>(op)) ? Rank::Scaffolding
                                                                           : Rank::Access;
  }
  if (feedsOnlyAddresses(op) && !isa<scf::IfOp>(op))
    return Rank::Address;
  if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op) && isWord(keyTypeOf(op)) &&
      isWord(getElementTypeOrSelf(op->getResult(0))))
    return Rank::Address;
  if (isa<arith::ExtUIOp, arith::ExtSIOp, arith::ExtFOp, arith::TruncIOp, arith::IndexCastOp,
          arith::IndexCastUIOp>(op))
    return Rank::Cast;
  return isa<vector::ExtractOp, vector::InsertOp, vector::BroadcastOp, vector::FromElementsOp,
             vector::ToElementsOp, vector::LoadOp, vector::StoreOp, memref::AllocOp,
             memref::AllocaOp, scf::IfOp>(op)
             ? Rank::Move
             : Rank::Computation;
}

/// An emulated value can be right in its own bits and wrong above them, which shows only in an op
/// further on. The op that made it is then the one to look at.
Operation *traceEmulatedOperands(Operation *op, const Target &target,
                                 const DenseSet<Operation *> &cleared) {
  for (Value operand : op->getOperands()) {
    Operation *source = operand.getDefiningOp();
    if (!source || cleared.contains(source) || rankOf(source, target) < Rank::Move ||
        !lacksArithmetic(getElementTypeOrSelf(operand), target))
      continue;
    if (Operation *origin = traceEmulatedOperands(source, target, cleared);
        rankOf(origin, target) >= Rank::Cast)
      return origin;
  }
  return op;
}

/// A driver may go wrong only in a kernel that also holds some unrelated op, such as a division.
DenseSet<Operation *> findBystanders(ModuleOp program, ArrayRef<Difference> differences) {
  auto isStore = llvm::IsaPred<memref::StoreOp, vector::StoreOp>;
  auto isRightStore = [&](Operation *op) {
    return isStore(op) && llvm::none_of(differences, [&](const Difference &wrong) {
             return wrong.storedAt == input::placeOf(op->getLoc());
           });
  };
  DenseSet<Operation *> bystanders;
  if (llvm::none_of(differences, [](const Difference &wrong) {
        return StringRef(wrong.storedBy).ends_with(".store");
      }))
    return bystanders;
  program.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (isStore(op) ? isa<BlockArgument>(op->getOperand(1)) &&
                          llvm::all_of(op->getOperand(1).getUsers(), isRightStore)
                    : (isMemoryEffectFree(op) || isa<memref::LoadOp, vector::LoadOp>(op)) &&
                          op->getNumRegions() == 0 && !op->use_empty() &&
                          llvm::all_of(op->getUsers(),
                                       [&](Operation *user) { return bystanders.contains(user); }))
      bystanders.insert(op);
  });
  return bystanders;
}

SetVector<Operation *> downstreamOf(const DenseSet<Operation *> &ops) {
  SetVector<Operation *> downstream;
  for (Operation *op : ops)
    downstream.insert_range(op->getUsers());
  for (size_t next = 0; next < downstream.size(); ++next) {
    Operation *op = downstream[next];
    downstream.insert_range(op->getUsers());
    if (isa<scf::YieldOp>(op))
      downstream.insert(op->getParentOp());
  }
  return downstream;
}

/// Where the failure needs several ops that do not feed each other, it is in the op that joins
/// them.
DenseSet<Operation *> clearedBy(const Experiments &experiments) {
  DenseSet<Operation *> cleared = experiments.stillFails, cures = experiments.cures;
  for (;;) {
    SetVector<Operation *> downstream = downstreamOf(cures);
    DenseSet<Operation *> first = llvm::set_difference(cures, downstream);
    if (first.size() < 2 || first.size() == cures.size()) {
      cleared.insert_range(downstream);
      return cleared;
    }
    cleared.insert_range(first);
    llvm::set_subtract(cures, first);
  }
}

std::string unusualTrait(gpu::GPUFuncOp kernel) {
  for (auto [index, type] : llvm::enumerate(kernel.getArgumentTypes())) {
    if (kernel.getArgAttr(index, spirv::getInterfaceVarABIAttrName()))
      return kExplicitBindings;
    if (auto memref = dyn_cast<MemRefType>(type); memref && !memref.getLayout().isIdentity())
      return kStridedArguments;
  }
  return "";
}

} // namespace

std::string Suspect::typeClass() const {
  std::optional<ElementType> element = elementTypeNamed(shape.type);
  if (shape.isEmulated || narrows)
    return element && isFloat(*element) && widthOf(*element) < 32 ? kEmulatedFloat
                                                                  : "emulated integer";
  return element == ElementType::I1 ? shape.type : "";
}

Suspect throughMemory(Suspect access) {
  if (!access.isLayout || access.typeClass() != kEmulatedFloat)
    return access;
  Value memory = access.op->getOperand(isa<memref::StoreOp>(access.op) ? 1 : 0);
  if (isa_and_nonnull<memref::AllocOp, memref::AllocaOp>(memory.getDefiningOp())) {
    access.op = memory.getDefiningOp();
    access.shape.op = access.op->getName().getStringRef();
    access.isLayout = false;
  }
  return access;
}

Suspect findSuspect(ModuleOp program, const Target &device, ArrayRef<Difference> differences,
                    const Experiments &experiments) {
  DenseSet<Operation *> cleared = clearedBy(experiments);
  cleared.insert_range(findBystanders(program, differences));
  Operation *best = nullptr;
  std::string trait;
  Target target = device;
  program.walk([&](gpu::GPUModuleOp module) {
    module.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (auto kernel = dyn_cast<gpu::GPUFuncOp>(op); kernel && trait.empty()) {
        trait = unusualTrait(kernel);
        target = lowering::targetOf(kernel, device);
      }
      if (op != module && !cleared.contains(op) &&
          (rankOf(op, target) > Rank::Scaffolding || experiments.cures.contains(op)) &&
          (!best || rankOf(op, target) >= rankOf(best, target)))
        best = op;
    });
  });
  Suspect suspect;
  // Reduction drops explicit bindings first, so any that are left matter.
  if (!best || trait == kExplicitBindings ||
      (!trait.empty() && rankOf(best, target) < Rank::Trait)) {
    suspect.shape.op = trait.empty() && target.spirvMinor >= 4 ? "spirv-1.4" : trait;
    return suspect;
  }
  if (rankOf(best, target) <= Rank::Computation)
    best = traceEmulatedOperands(best, target, cleared);
  suspect.shape.op = best->getName().getStringRef().str();
  suspect.isLayout = isa<memref::LoadOp, memref::StoreOp>(best);
  suspect.narrows = isa<arith::TruncIOp>(best) &&
                    lacksArithmetic(getElementTypeOrSelf(best->getResult(0)), target);
  suspect.op = best;
  if (const lowering::SupportRow *row = lowering::findSupport(suspect.shape.op);
      row && !row->types.empty()) {
    llvm::raw_string_ostream(suspect.shape.type) << keyTypeOf(best);
    suspect.shape.isEmulated =
        lacksArithmetic(keyTypeOf(best), target) || rankOf(best, target) == Rank::Layout;
  }
  return suspect;
}

} // namespace vksmith::triage
