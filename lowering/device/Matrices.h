// The gpu.subgroup_mma ops. A kernel has either cooperative matrices or emulated ones.
#pragma once

#include "lowering/device/KernelModule.h"

namespace vksmith::lowering {

/// The subgroup size that CUDA's kernels are written for.
inline constexpr uint32_t kWarpSize = 32;

inline bool isMatrixOp(Operation *op) {
  return op->getName().getStringRef().starts_with("gpu.subgroup_mma_");
}

/// What a load and a store of a matrix have in common.
struct MatrixAccess {
  /// Empty for any other op.
  static std::optional<MatrixAccess> of(Operation *op);

  TypedValue<MemRefType> memref;
  ValueRange indices;
  gpu::MMAMatrixType type;
  int64_t lead;
  bool isTransposed;
};

/// Signless, whatever the matrix says of its integers.
Type elementOf(gpu::MMAMatrixType type);

void noteMatrixShapes(KernelModule &kernel, ArrayRef<MatrixShape> shapes);
/// Whether the device has all of the kernel's matrices and ops, and every access is aligned as
/// Vulkan requires. Calls must be inlined, and the arguments not yet bound.
bool suitsCooperativeMatrices(const KernelModule &kernel);

Type cooperativeTypeOf(gpu::MMAMatrixType type);
/// An access through a pointer to the matrix's first element, or to the word that holds it.
Values accessCooperatively(const Split &split, const MatrixAccess &access, Value pointer);
/// Any other op with a matrix as its result.
Value computeCooperatively(const Split &split);
/// Cooperative matrices need the Vulkan memory model, under which accesses must ask to be ordered.
void adoptVulkanMemoryModel(spirv::ModuleOp module);

} // namespace vksmith::lowering
