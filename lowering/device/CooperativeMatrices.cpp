// Matrices as those of SPV_KHR_cooperative_matrix.
#include "lowering/KernelInterface.h"
#include "lowering/device/FloatGuards.h"
#include "lowering/device/Matrices.h"
#include "lowering/device/Storage.h"
#include "support/AnyOp.h"
#include "target/Subgroups.h"

namespace vksmith::lowering {
namespace {

using Kind = gpu::MMAElementwiseOp;
using Use = spirv::CooperativeMatrixUseKHR;
constexpr size_t kNumbersOfShape = 6;

std::vector<MatrixShape> shapesOf(const KernelModule &kernel) {
  std::vector<MatrixShape> shapes;
  auto numbers = kernel.module->getAttrOfType<DenseI32ArrayAttr>(attr::kMatrixShapes);
  for (ArrayRef<int32_t> rest = numbers ? numbers.asArrayRef() : ArrayRef<int32_t>();
       rest.size() >= kNumbersOfShape; rest = rest.drop_front(kNumbersOfShape))
    shapes.push_back({static_cast<uint32_t>(rest[0]), static_cast<uint32_t>(rest[1]),
                      static_cast<uint32_t>(rest[2]), static_cast<ElementType>(rest[3]),
                      static_cast<ElementType>(rest[4]), rest[5] != 0});
  return shapes;
}

Use useOf(gpu::MMAMatrixType type) {
  return type.getOperand() == "AOp"   ? Use::MatrixA
         : type.getOperand() == "BOp" ? Use::MatrixB
                                      : Use::MatrixAcc;
}

bool hasPlaceIn(const MatrixShape &shape, Type matrix) {
  auto type = cast<gpu::MMAMatrixType>(matrix);
  Use use = useOf(type);
  return type.getShape()[0] == (use == Use::MatrixB ? shape.k : shape.m) &&
         type.getShape()[1] == (use == Use::MatrixA ? shape.k : shape.n) &&
         elementTypeOf(elementOf(type)) == (use == Use::MatrixAcc ? shape.sum : shape.factors) &&
         (use == Use::MatrixAcc || type.getElementType().isSignedInteger() == shape.isSigned);
}

/// Empty for an op that SPIR-V has only for single elements.
StringRef instructionFor(Kind kind) {
  constexpr const char *kNames[] = {
      "spirv.FAdd",    "spirv.FMul",    "spirv.FSub", "",           "",           "spirv.FDiv",
      "spirv.IAdd",    "spirv.IMul",    "spirv.ISub", "spirv.SDiv", "spirv.UDiv", "spirv.FNegate",
      "spirv.SNegate", "spirv.FConvert"};
  return kNames[static_cast<size_t>(kind)];
}

/// The low bits that are sure to be zero.
class KnownZeros {
public:
  static constexpr unsigned kAll = 32;

  static unsigned in(int64_t number) {
    return ShapedType::isDynamic(number) ? 0 : llvm::countr_zero(static_cast<uint32_t>(number));
  }

  unsigned in(OpFoldResult index) {
    if (std::optional<int64_t> number = getConstantIntValue(index))
      return in(*number);
    Value value = cast<Value>(index);
    // A value that leads back to itself has as many as its other sources give it, since every op
    // that is followed keeps those of its operands.
    if (auto [entry, isNew] = known.try_emplace(value, kAll); !isNew)
      return entry->second;
    unsigned count = compute(value);
    known.erase(value);
    return count;
  }

  /// Of the number of elements between the start of the allocation and that element.
  unsigned inAddress(TypedValue<MemRefType> memref, ArrayRef<OpFoldResult> indices) {
    auto [strides, offset] = memref.getType().getStridesAndOffset();
    unsigned count = memref.getDefiningOp<memref::SubViewOp>() ? kAll : in(offset);
    if (auto view = memref.getDefiningOp<memref::SubViewOp>())
      count = inAddress(view.getSource(), view.getMixedOffsets());
    else if (memref.getDefiningOp() ? !isa<memref::AllocOp, memref::AllocaOp, memref::GetGlobalOp>(
                                          memref.getDefiningOp())
                                    : !isa<gpu::GPUFuncOp>(memref.getParentBlock()->getParentOp()))
      return 0;
    for (auto [index, stride] : llvm::zip(indices, strides))
      count = std::min(count, in(index) + in(stride));
    return count;
  }

private:
  unsigned compute(Value value) {
    constexpr unsigned kMostVisits = 10'000;
    if (++visits > kMostVisits)
      return 0;
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      auto loop = dyn_cast<scf::WhileOp>(argument.getOwner()->getParentOp());
      unsigned number = argument.getArgNumber();
      if (!loop)
        return 0;
      if (argument.getOwner() == loop.getAfterBody())
        return in(loop.getConditionOp().getArgs()[number]);
      return std::min(in(loop.getInits()[number]), in(loop.getYieldOp().getOperand(number)));
    }
    Operation *op = value.getDefiningOp();
    auto first = [&] { return in(op->getOperand(op->getNumOperands() - 2)); };
    auto last = [&] { return in(op->getOperands().back()); };
    if (isa<arith::AddIOp, arith::SubIOp, index::AddOp, index::SubOp, arith::SelectOp,
            arith::MinSIOp, arith::MinUIOp>(op))
      return std::min(first(), last());
    if (isa<arith::MulIOp, index::MulOp>(op))
      return std::min(first() + last(), kAll);
    if (isa<arith::ShLIOp, index::ShlOp>(op))
      return std::min<int64_t>(first() + getConstantIntValue(op->getOperand(1)).value_or(0), kAll);
    return isa<arith::IndexCastOp, arith::IndexCastUIOp>(op) ? last() : 0;
  }

  DenseMap<Value, unsigned> known;
  unsigned visits = 0;
};

/// Whether it is in a buffer or in workgroup memory, and aligned as
/// VUID-RuntimeSpirv-OpCooperativeMatrixLoadKHR-08986 requires.
bool isReachable(const MatrixAccess &access) {
  constexpr int64_t kEnough = 16, kWord = 4;
  int64_t each = bytesOf(access.type.getElementType());
  int64_t bytes =
      std::clamp(access.type.getShape()[access.isTransposed ? 0 : 1] * each, kWord, kEnough);
  unsigned needed =
      llvm::Log2_64_Ceil(bytes) - std::min(llvm::Log2_64(each), llvm::Log2_64_Ceil(bytes));
  Value origin = access.memref;
  while (auto view = origin.getDefiningOp<memref::SubViewOp>())
    origin = view.getSource();
  auto argument = dyn_cast<BlockArgument>(origin);
  auto kernel = origin.getParentRegion()->getParentOfType<gpu::GPUFuncOp>();
  bool isShared = argument ? argument.getOwner() == &kernel.front() &&
                                 argument.getArgNumber() < kernel.getFirstPrivateAttributionIndex()
                           : isWorkgroupMemory(cast<MemRefType>(origin.getType()));
  return isShared && std::min(KnownZeros::in(access.lead),
                              KnownZeros().inAddress(access.memref,
                                                     getAsOpFoldResult(access.indices))) >= needed;
}

bool suitsOp(Operation *op, ArrayRef<MatrixShape> shapes, const Target &target) {
  auto isOffered = [&](auto matrices) {
    return llvm::any_of(shapes, [&](const MatrixShape &shape) {
      return llvm::all_of(matrices, [&](Type type) { return hasPlaceIn(shape, type); });
    });
  };
  for (Type type : op->getResultTypes()) {
    auto matrix = dyn_cast<gpu::MMAMatrixType>(type);
    if (!matrix)
      continue;
    Type element = elementOf(matrix);
    if (!isOffered(ArrayRef(type)) || !isNative(element, target) || isa<arith::SelectOp>(op) ||
        (isa<FloatType>(element) && !hasSpecialsMode(element, target)))
      return false;
  }
  if (std::optional<MatrixAccess> access = MatrixAccess::of(op))
    return isReachable(*access);
  return TypeSwitch<Operation *, bool>(op)
      .Case([&](gpu::SubgroupMmaComputeOp) { return isOffered(op->getOperandTypes()); })
      .Case([](gpu::SubgroupMmaConstantMatrixOp constant) {
        return constant.getValue().getType() == elementOf(constant.getType());
      })
      .Case([](gpu::SubgroupMmaElementwiseOp each) {
        return !instructionFor(each.getOpType()).empty() &&
               useOf(each.getType()) ==
                   useOf(cast<gpu::MMAMatrixType>(each.getArgs()[0].getType()));
      })
      .Default([](Operation *other) { return !isMatrixOp(other); });
}

} // namespace

std::optional<MatrixAccess> MatrixAccess::of(Operation *op) {
  auto describe = [](auto access, Value memref, Value matrix) {
    return MatrixAccess{cast<TypedValue<MemRefType>>(memref), access.getIndices(),
                        cast<gpu::MMAMatrixType>(matrix.getType()),
                        access.getLeadDimension().getSExtValue(),
                        access.getTranspose().value_or(false)};
  };
  if (auto load = dyn_cast<gpu::SubgroupMmaLoadMatrixOp>(op))
    return describe(load, load.getSrcMemref(), load.getRes());
  if (auto store = dyn_cast<gpu::SubgroupMmaStoreMatrixOp>(op))
    return describe(store, store.getDstMemref(), store.getSrc());
  return std::nullopt;
}

Type elementOf(gpu::MMAMatrixType type) {
  Type element = type.getElementType();
  return element.isInteger() ? IntegerType::get(type.getContext(), widthOf(element)) : element;
}

void noteMatrixShapes(KernelModule &kernel, ArrayRef<MatrixShape> shapes) {
  SmallVector<int32_t> numbers;
  for (auto [m, n, k, factors, sum, isSigned] : shapes)
    for (uint32_t number : {m, n, k, static_cast<uint32_t>(factors), static_cast<uint32_t>(sum),
                            static_cast<uint32_t>(isSigned)})
      numbers.push_back(static_cast<int32_t>(number));
  kernel.module->setAttr(attr::kMatrixShapes,
                         DenseI32ArrayAttr::get(kernel.module.getContext(), numbers));
}

bool suitsCooperativeMatrices(const KernelModule &kernel) {
  const Target &target = kernel.target;
  std::optional<Dim3> block = kernel.workgroupSize();
  std::vector<MatrixShape> shapes = shapesOf(kernel);
  return target.has(Feature::CooperativeMatrix) && target.has(Feature::MemoryModel) &&
         target.spirvMinor >= 3 && block && hasFullSubgroups(target, block->front()) &&
         !anyOpIn(kernel.function, [&](Operation *op) { return !suitsOp(op, shapes, target); });
}

Type cooperativeTypeOf(gpu::MMAMatrixType type) {
  return spirv::CooperativeMatrixType::get(elementOf(type), type.getShape()[0], type.getShape()[1],
                                           spirv::Scope::Subgroup, useOf(type));
}

Values accessCooperatively(const Split &split, const MatrixAccess &access, Value pointer) {
  Emitter &emit = split.emit;
  Type slot = cast<spirv::PointerType>(pointer.getType()).getPointeeType();
  Value stride = emit.i32(access.lead * bytesOf(access.type.getElementType()) / bytesOf(slot));
  auto layout = emit.builder.getAttr<spirv::CooperativeMatrixLayoutKHRAttr>(
      access.isTransposed ? spirv::CooperativeMatrixLayoutKHR::ColumnMajor
                          : spirv::CooperativeMatrixLayoutKHR::RowMajor);
  auto isShared =
      emit.builder.getAttr<spirv::MemoryAccessAttr>(spirv::MemoryAccess::NonPrivatePointer);
  if (split.op->getNumResults() != 0)
    return {emit.create<spirv::KHRCooperativeMatrixLoadOp>(
        cooperativeTypeOf(access.type), pointer, layout, stride, isShared, IntegerAttr())};
  emit.create<spirv::KHRCooperativeMatrixStoreOp>(pointer, split.operandParts[0][0], layout, stride,
                                                  isShared, IntegerAttr());
  return {};
}

Value computeCooperatively(const Split &split) {
  Emitter &emit = split.emit;
  Type type = cooperativeTypeOf(cast<gpu::MMAMatrixType>(split.op->getResult(0).getType()));
  Values operands =
      llvm::map_to_vector(split.operandParts, [](ValueRange parts) { return parts[0]; });
  if (isa<gpu::SubgroupMmaConstantMatrixOp>(split.op))
    return emit.create<spirv::CompositeConstructOp>(type, operands);
  if (auto each = dyn_cast<gpu::SubgroupMmaElementwiseOp>(split.op))
    return emit.builder.create({emit.location, instructionFor(each.getOpType()), operands, type})
        ->getResult(0);
  auto product = dyn_cast<gpu::SubgroupMmaComputeOp>(split.op);
  if (!product)
    return emit.create<spirv::UndefOp>(type);
  using Flags = spirv::CooperativeMatrixOperandsKHR;
  spirv::CooperativeMatrixOperandsKHRAttr flags;
  if (cast<gpu::MMAMatrixType>(product.getOpA().getType()).getElementType().isSignedInteger())
    flags = emit.builder.getAttr<spirv::CooperativeMatrixOperandsKHRAttr>(
        Flags::ASigned | Flags::BSigned | Flags::CSigned | Flags::ResultSigned);
  return emit.create<spirv::KHRCooperativeMatrixMulAddOp>(operands[0], operands[1], operands[2],
                                                          flags);
}

void adoptVulkanMemoryModel(spirv::ModuleOp module) {
  using Semantics = spirv::MemorySemantics;
  module.setMemoryModel(spirv::MemoryModel::Vulkan);
  module.walk([](Operation *op) {
    TypeSwitch<Operation *>(op)
        .Case<spirv::LoadOp, spirv::StoreOp>([](auto access) {
          if (llvm::is_contained(
                  {spirv::StorageClass::StorageBuffer, spirv::StorageClass::Workgroup},
                  cast<spirv::PointerType>(access.getPtr().getType()).getStorageClass()))
            access.setMemoryAccess(spirv::MemoryAccess::NonPrivatePointer);
        })
        .Case([](spirv::GlobalVariableOp global) { global->removeAttr("coherent"); })
        .Case([](spirv::ControlBarrierOp barrier) {
          barrier.setMemorySemantics(barrier.getMemorySemantics() | Semantics::MakeAvailable |
                                     Semantics::MakeVisible);
        });
  });
}

} // namespace vksmith::lowering
