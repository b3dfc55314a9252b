#include "fuzz/triage/CpuLowering.h"

#include "support/AnyOp.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace vksmith::triage {
namespace {

using namespace mlir;

template <typename... Ops>
bool isOneOf(Operation *op) {
  return isa<Ops...>(op);
}

template <typename... Dialects>
bool isOfDialect(Operation *op) {
  return isa_and_present<Dialects...>(op->getDialect());
}

SmallVector<Type> typesOf(Operation *op) {
  return llvm::to_vector(llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()));
}

bool hasVectors(Operation *op) { return llvm::any_of(typesOf(op), llvm::IsaPred<VectorType>); }

/// Passes flatten a memref of several dimensions by way of views.
bool mayLeadToViews(Operation *op) {
  return isa<ViewLikeOpInterface, memref::ExtractStridedMetadataOp>(op) || hasVectors(op) ||
         llvm::any_of(typesOf(op), [](Type type) {
           auto memref = dyn_cast<MemRefType>(type);
           return memref &&
                  (memref.getRank() > 1 || !memref.getLayout().isIdentity() ||
                   !memref.getElementType().isIntOrFloat() || memref.getElementTypeBitWidth() < 32);
         });
}

bool mayLeadToLoops(Operation *op) {
  return isOfDialect<scf::SCFDialect, affine::AffineDialect>(op) || hasVectors(op) ||
         isa<memref::ReallocOp>(op);
}

bool mayLeadToAffine(Operation *op) { return mayLeadToViews(op) || mayLeadToLoops(op); }

bool needsLibm(Operation *op) {
  return isa<math::AcoshOp, math::AsinhOp, math::AtanhOp, math::CbrtOp, math::ErfOp, math::ErfcOp>(
      op);
}

bool lacksLowering(Operation *op) { return isa<math::IsInfOp, math::IsNormalOp>(op); }

struct Step {
  const char *flag;
  bool (*isNeededFor)(Operation *);
};

constexpr Step kSteps[] = {
    // A scope holds several blocks between the lowering of scf and its own.
    {"-verify-each=0", isOneOf<memref::AllocaScopeOp>},
    {"-lower-affine", isOneOf<affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>},
    {"-lower-vector-mask", isOneOf<vector::MaskOp>},
    {"-test-vector-scan-lowering", isOneOf<vector::ScanOp>},
    {"-lower-vector-multi-reduction", isOneOf<vector::MultiDimReductionOp>},
    {"-convert-vector-to-scf=full-unroll", hasVectors},
    {"-expand-realloc", isOneOf<memref::ReallocOp>},
    {"-memref-expand", isOneOf<memref::ReshapeOp>},
    {"-expand-strided-metadata", mayLeadToViews},
    {"-affine-expand-index-ops",
     isOneOf<affine::AffineDelinearizeIndexOp, affine::AffineLinearizeIndexOp>},
    {"-lower-affine", mayLeadToAffine},
    {"-math-expand-ops=ops=clampf", isOneOf<math::ClampFOp>},
    {"-convert-math-to-funcs", isOneOf<math::IPowIOp, math::FPowIOp>},
    {"-convert-scf-to-cf", mayLeadToLoops},
    {"-convert-math-to-llvm", needsLibm},
    {"-convert-math-to-libm", needsLibm},
    {"-convert-vector-to-llvm", hasVectors},
};

/// LLVM packs a vector of narrow integers into bits, where a memref gives each a byte. Above rank
/// one, upstream lowers only transfers and gathers.
bool isUnfitAccess(Operation *op) {
  bool takesAnyRank = isa<vector::TransferReadOp, vector::TransferWriteOp, vector::GatherOp>(op);
  if (!takesAnyRank &&
      !isa<vector::LoadOp, vector::StoreOp, vector::MaskedLoadOp, vector::MaskedStoreOp,
           vector::ExpandLoadOp, vector::CompressStoreOp, vector::ScatterOp,
           affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(op))
    return false;
  return llvm::any_of(typesOf(op), [&](Type type) {
    if (auto memref = dyn_cast<MemRefType>(type))
      return memref.getElementType().isInteger() && memref.getElementTypeBitWidth() % 8 != 0;
    return !takesAnyRank && isa<VectorType>(type) && cast<VectorType>(type).getRank() > 1;
  });
}

bool isDeclaration(Operation *op) {
  return isa<func::FuncOp>(op) && cast<func::FuncOp>(op).isExternal();
}

} // namespace

std::optional<std::string> lowerAndRunCommand(ModuleOp program) {
  if (anyOpIn(program, isUnfitAccess) || anyOpIn(program, lacksLowering))
    return std::nullopt;
  std::string command = "mlir-opt";
  for (const Step &step : kSteps)
    if (anyOpIn(program, step.isNeededFor))
      command.append(" ").append(step.flag);
  command += " -convert-to-llvm -reconcile-unrealized-casts | mlir-runner "
             "--entry-point-result=void --shared-libs=%mlir_c_runner_utils";
  return anyOpIn(program, isDeclaration) ? command + ",%mlir_runner_utils" : command;
}

} // namespace vksmith::triage
