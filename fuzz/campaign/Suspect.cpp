#include "fuzz/campaign/Suspect.h"

#include "conformance/check/Program.h"
#include "lowering/SupportTable.h"
#include "lowering/TargetEnv.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/IR/Iterators.h"

namespace vksmith::campaign {

using namespace mlir;

namespace {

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

bool isEmulated(Type type, const Target &target) {
  if (type && type.isF16())
    return !target.has(Feature::Float16);
  return type && type.isIntOrFloat() && !type.isInteger(1) && !lowering::isNative(type, target);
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
    if (type.isF16() && !isa<arith::ConstantOp>(op) && !target.has(Feature::Storage16))
      return Rank::Layout;
    return isWord(type) && (!type.isIndex() || isa<arith::ConstantOp>(op)) ? Rank::Scaffolding
                                                                           : Rank::Access;
  }
  if (feedsOnlyAddresses(op))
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
Operation *traceEmulatedOperands(Operation *op, const Target &target) {
  for (Value operand : op->getOperands()) {
    Operation *source = operand.getDefiningOp();
    if (!source || rankOf(source, target) < Rank::Move ||
        !isEmulated(getElementTypeOrSelf(operand), target))
      continue;
    if (Operation *origin = traceEmulatedOperands(source, target);
        rankOf(origin, target) >= Rank::Cast)
      return origin;
  }
  return op;
}

/// A driver may go wrong only in a kernel that also holds some unrelated op, such as a division.
DenseSet<Operation *> findBystanders(ModuleOp program, StringRef mismatch) {
  auto isStore = llvm::IsaPred<memref::StoreOp, vector::StoreOp>;
  auto isRightStore = [&](Operation *op) {
    return isStore(op) && !mismatch.contains(check::placeOf(op->getLoc()));
  };
  DenseSet<Operation *> bystanders;
  if (!mismatch.contains(".store at "))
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

std::string unusualTrait(gpu::GPUFuncOp kernel) {
  for (auto [index, type] : llvm::enumerate(kernel.getArgumentTypes())) {
    if (kernel.getArgAttr(index, spirv::getInterfaceVarABIAttrName()))
      return "explicit-bindings";
    if (auto memref = dyn_cast<MemRefType>(type); memref && !memref.getLayout().isIdentity())
      return "strided-arguments";
  }
  return "";
}

} // namespace

std::string Suspect::shape() const {
  return op + (type.empty() ? "" : " " + type) + (isEmulated && !type.empty() ? " emulated" : "");
}

std::string Suspect::typeClass() const {
  if (isEmulated || narrows)
    return type == "f16" ? "emulated float" : "emulated integer";
  return type == "i1" ? type : "";
}

bool suitsStockTools(ModuleOp program, const Target &device, bool mustRun) {
  auto isUnlaunchable = [](Type type) {
    return getElementTypeOrSelf(type).isInteger(1) ||
           (isa<MemRefType>(type) && getElementTypeOrSelf(type).isIndex());
  };
  return !program
              .walk([&](Operation *op) {
                bool isEmulatedMath = isa<math::MathDialect>(op->getDialect()) &&
                                      (keyTypeOf(op).isIndex() ||
                                       isEmulated(keyTypeOf(op), lowering::targetOf(op, device)));
                bool isRefusedLaunch = mustRun && isa<gpu::LaunchFuncOp>(op) &&
                                       llvm::any_of(op->getOperandTypes(), isUnlaunchable);
                return WalkResult(failure(isEmulatedMath || isRefusedLaunch));
              })
              .wasInterrupted();
}

Suspect findSuspect(ModuleOp program, const Target &device, std::string_view mismatch) {
  DenseSet<Operation *> bystanders = findBystanders(program, mismatch);
  Operation *best = nullptr;
  std::string trait;
  Target target = device;
  program.walk([&](gpu::GPUModuleOp module) {
    module.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (auto kernel = dyn_cast<gpu::GPUFuncOp>(op); kernel && trait.empty()) {
        trait = unusualTrait(kernel);
        target = lowering::targetOf(kernel, device);
      }
      if (op != module && !bystanders.contains(op) && rankOf(op, target) > Rank::Scaffolding &&
          (!best || rankOf(op, target) >= rankOf(best, target)))
        best = op;
    });
  });
  Suspect suspect;
  // Reduction drops explicit bindings first, so any that are left matter.
  if (!best || trait == "explicit-bindings" ||
      (!trait.empty() && rankOf(best, target) < Rank::Trait)) {
    suspect.op = trait.empty() && target.spirvMinor >= 4 ? "spirv-1.4" : trait;
    return suspect;
  }
  if (rankOf(best, target) <= Rank::Computation)
    best = traceEmulatedOperands(best, target);
  suspect.op = best->getName().getStringRef().str();
  suspect.isLayout = isa<memref::LoadOp, memref::StoreOp>(best);
  suspect.narrows =
      isa<arith::TruncIOp>(best) && isEmulated(getElementTypeOrSelf(best->getResult(0)), target);
  suspect.place = check::placeOf(best->getLoc());
  if (const lowering::SupportRow *row = lowering::findSupport(suspect.op);
      row && !row->types.empty()) {
    llvm::raw_string_ostream(suspect.type) << keyTypeOf(best);
    suspect.isEmulated =
        isEmulated(keyTypeOf(best), target) || rankOf(best, target) == Rank::Layout;
  }
  return suspect;
}

} // namespace vksmith::campaign
