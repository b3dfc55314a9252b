// Refuses, at its source location, whatever the later steps cannot lower.
#include "lowering/KernelInterface.h"
#include "lowering/SupportTable.h"
#include "lowering/device/KernelModule.h"

namespace vksmith::lowering {
namespace {

/// Vectors become scalars, so their size is the size of the code.
constexpr int64_t kMaxVectorElements = 4096, kMaxMatrixSide = 128;

std::string describeSupportedTypes() {
  return "kernels take index, integers of 1 to 64 bits, f16, f32, f64, bf16 and the floats of 4 to "
         "8 bits, and vectors and ranked memrefs of them";
}

/// Empty if the type is fine.
std::string findTypeProblem(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type)) {
    if (!memref.isStrided())
      return "a memref's layout must be strided";
    if (memref.hasStaticShape() && memref.getNumElements() > INT32_MAX)
      return "it has too many elements for a 32-bit index";
    type = memref.getElementType();
  }
  if (auto matrix = dyn_cast<gpu::MMAMatrixType>(type)) {
    auto fits = [](int64_t size) { return size > 0 && size <= kMaxMatrixSide; };
    return llvm::all_of(matrix.getShape(), fits) ? ""
                                                 : "a matrix may have 1 to 128 rows and columns";
  }
  if (auto vector = dyn_cast<VectorType>(type)) {
    if (vector.isScalable())
      return "SPIR-V has no scalable vectors";
    int64_t elements = 1;
    for (int64_t size : vector.getShape())
      if (size > kMaxVectorElements || (elements *= size) > kMaxVectorElements)
        return "a vector may have at most 4096 elements";
    type = vector.getElementType();
  }
  return elementTypeOf(type) || smallFloatOf(type) || isOddInteger(type) ? ""
                                                                         : describeSupportedTypes();
}

void forEachType(Operation *op, function_ref<void(Type)> visit) {
  llvm::for_each(op->getOperandTypes(), visit);
  llvm::for_each(op->getResultTypes(), visit);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::for_each(block.getArgumentTypes(), visit);
}

void checkIndexConstants(KernelModule &kernel, Operation *op) {
  auto check = [&](int64_t value) {
    if (value < INT32_MIN || value > INT32_MAX)
      kernel.refuse(op) << value << " does not fit the device's 32-bit index";
  };
  if (auto choice = dyn_cast<scf::IndexSwitchOp>(op))
    llvm::for_each(choice.getCases(), check);
  if (!isa<arith::ConstantOp, index::ConstantOp>(op) ||
      !getElementTypeOrSelf(op->getResult(0)).isIndex())
    return;
  Attribute value = op->getAttr("value");
  if (auto scalar = dyn_cast<IntegerAttr>(value))
    check(scalar.getInt());
  else if (auto elements = dyn_cast<DenseIntElementsAttr>(value))
    llvm::for_each(elements.getValues<int64_t>(), check);
}

void checkMask(KernelModule &kernel, vector::MaskOp mask) {
  Operation *masked = mask.getMaskableOp();
  if (masked &&
      !isa<vector::TransferReadOp, vector::TransferWriteOp, vector::GatherOp, vector::ReductionOp,
           vector::MultiDimReductionOp, vector::ContractionOp, vector::OuterProductOp>(masked))
    kernel.refuse(mask) << "only transfers, gathers, reductions and products can be masked";
}

void checkByteShift(KernelModule &kernel, memref::ViewOp view) {
  std::optional<int64_t> shift = getConstantIntValue(view.getByteShift());
  if (shift && *shift % bytesOf(getElementTypeOrSelf(view.getType().getElementType())) != 0 &&
      !view.getSource().getDefiningOp<memref::ViewOp>())
    kernel.refuse(view) << "its shift is not a multiple of the size of its elements";
}

void checkOp(KernelModule &kernel, Operation *op) {
  const SupportRow *row = findSupport(op->getName().getStringRef());
  if (!row)
    kernel.refuse(op) << "kernels cannot use the " << op->getName().getDialectNamespace()
                      << " dialect";
  else if (row->place == Place::Host)
    kernel.refuse(op) << "it runs on the host only";
  else if (row->place == Place::Nowhere)
    kernel.refuse(op) << StringRef(row->note);
  forEachType(op, [&](Type type) {
    if (std::string problem = findTypeProblem(type); !problem.empty())
      kernel.refuse(op) << "the type " << type << " is not supported: " << problem;
  });
  if (kernel.wasRefused())
    return;
  checkWideTypes(kernel, op);
  checkIndexConstants(kernel, op);
  if (auto constant = dyn_cast<arith::ConstantOp>(op);
      constant && !isa<IntegerAttr, FloatAttr, DenseElementsAttr>(constant.getValue()))
    kernel.refuse(op) << "a vector constant must be written as dense<...>";
  if (auto mask = dyn_cast<vector::MaskOp>(op))
    checkMask(kernel, mask);
  if (auto view = dyn_cast<memref::ViewOp>(op))
    checkByteShift(kernel, view);
}

} // namespace

void checkWideTypes(KernelModule &kernel, Operation *op) {
  forEachType(op, [&](Type type) {
    auto matrix = dyn_cast<gpu::MMAMatrixType>(type);
    Type element =
        matrix ? matrix.getElementType() : getElementTypeOrSelf(getElementTypeOrSelf(type));
    std::optional<ElementType> known = elementTypeOf(element);
    if (isOddInteger(element) && widthOf(element) > 32)
      known = ElementType::I64;
    if (!known || widthOf(*known) != 64 || !lacksArithmetic(*known, kernel.target))
      return;
    kernel.refuse(op) << "the type " << element << " needs the feature "
                      << StringRef(nameOf(*infoOf(*known).arithmetic))
                      << ", which the target lacks";
  });
}

void checkSupport(KernelModule &kernel) {
  kernel.module.walk<WalkOrder::PreOrder>([&](Operation *op) { checkOp(kernel, op); });
}

} // namespace vksmith::lowering
