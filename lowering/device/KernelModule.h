// One kernel on its way to SPIR-V, alone in its gpu.module, and the steps that take it there.
#pragma once

#include "lowering/Rewriting.h"
#include "lowering/TargetEnv.h"
#include "target/Matrices.h"

namespace vksmith::lowering {

/// Attributes that carry facts from step to step.
namespace attr {
/// On the gpu.module: the kernel it was copied from, its Target, and what its launches fix.
inline constexpr StringLiteral kSource = "vksmith.source";
inline constexpr StringLiteral kTarget = "vksmith.target";
inline constexpr StringLiteral kWorkgroupSize = "vksmith.workgroup_size";
inline constexpr StringLiteral kDynamicSharedBytes = "vksmith.dynamic_shared_bytes";
/// On the gpu.module: its Target has a subgroup size that the device must be asked for.
inline constexpr StringLiteral kAsksSubgroupSize = "vksmith.asks_subgroup_size";
/// On the gpu.module: the products that the device offers, and whether the kernel uses those.
inline constexpr StringLiteral kMatrixShapes = "vksmith.matrix_shapes";
inline constexpr StringLiteral kCooperative = "vksmith.cooperative_matrices";
/// On the gpu.module: the OpStrings that describe its printing.
inline constexpr StringLiteral kStrings = "vksmith.strings";
/// On a memref.global: a storage buffer's set and binding, or no numbers for push constants.
inline constexpr StringLiteral kResource = "vksmith.resource";
/// On a memref.alloca: it is workgroup memory, whatever its memory space says.
inline constexpr StringLiteral kWorkgroup = "vksmith.workgroup";
} // namespace attr

class KernelModule {
public:
  /// Empty for a module that `isolateKernels` did not make.
  static std::optional<KernelModule> in(gpu::GPUModuleOp module);

  /// Reports that `op` cannot be lowered. The step goes on, and then fails.
  InFlightDiagnostic refuse(Operation *op);
  /// Refuses `op` unless the target has the feature.
  bool require(Feature feature, Operation *op);
  bool wasRefused() const { return refused; }

  /// Empty if it is known only at run time.
  std::optional<Dim3> workgroupSize() const;

  /// Declares a buffer of unknown length, or with no `place` the push constants. Returns it as a
  /// memref that can be indexed past its declared size.
  Value declareResource(Emitter &emit, const Twine &name, Type element, ArrayRef<int32_t> place,
                        Attribute memorySpace = {});

  /// Adds a symbol to the module, renaming it if the name is taken.
  template <typename Op, typename... Arguments>
  Op declare(Arguments &&...arguments) {
    OpBuilder detached(module.getContext());
    auto op = Op::create(detached, function.getLoc(), std::forward<Arguments>(arguments)...);
    SymbolTable(module).insert(op, function->getIterator());
    return op;
  }

  gpu::GPUModuleOp module;
  gpu::GPUFuncOp function;
  Target target;

private:
  bool refused = false;
};

// The steps, in order. Pipeline.cpp says what each does.
void checkSupport(KernelModule &kernel);
/// `wanted` is a size that the user has named, or 0.
void chooseSubgroups(KernelModule &kernel, const SubgroupOffers &offers, uint32_t wanted);
void structureControlFlow(KernelModule &kernel);
void lowerWarps(KernelModule &kernel);
void emulateMatrices(KernelModule &kernel);
void bindArguments(KernelModule &kernel);
void flattenMemRefs(KernelModule &kernel);
void splitVectors(KernelModule &kernel);
void emulateSmallTypes(KernelModule &kernel);
void lowerPrinting(KernelModule &kernel);
void lowerCollectives(KernelModule &kernel);
void lowerMemory(KernelModule &kernel);
void expandArithmetic(KernelModule &kernel);
void emulateTypes(KernelModule &kernel);
void convertToSpirv(KernelModule &kernel);

/// Refuses any 64-bit value that the target cannot hold.
void checkWideTypes(KernelModule &kernel, Operation *op);

} // namespace vksmith::lowering
