// The first and last device steps, which work on the whole program.
#pragma once

#include "lowering/device/KernelModule.h"

namespace vksmith::lowering {

/// Copies each launched kernel, with the symbols it uses, into a gpu.module of its own, and notes
/// there its target and workgroup size. `prepare` then gets the original and the copy.
LogicalResult isolateKernels(ModuleOp program, const Target &device,
                             function_ref<LogicalResult(gpu::GPUFuncOp, KernelModule &)> prepare);

/// Turns each isolated module's spirv.module into a gpu.binary, and points the launches at it.
using SpirvWords = std::vector<uint32_t>;
LogicalResult
replaceByBinaries(ModuleOp program,
                  function_ref<FailureOr<SpirvWords>(gpu::GPUModuleOp, const Target &)> serialize);

/// Our own serialization, which adds float controls and what else the dialect cannot say.
FailureOr<SpirvWords> serializeKernel(spirv::ModuleOp module, const Target &target, bool optimize);

/// The workgroup size that every launch of `kernel` gives it, if they all give one constant size.
std::optional<Dim3> fixedWorkgroupSize(gpu::GPUFuncOp kernel, ArrayRef<gpu::LaunchFuncOp> launches);

/// The launches of each kernel. A kernel with none is listed only if the program has none.
llvm::MapVector<gpu::GPUFuncOp, SmallVector<gpu::LaunchFuncOp>> launchesByKernel(ModuleOp program);

/// The binary's SPIR-V as bytes. Empty if it holds none.
StringRef spirvOf(gpu::BinaryOp binary);
/// For one that `replaceByBinaries` made.
void setSpirv(gpu::BinaryOp binary, ArrayRef<uint32_t> spirv);
SpirvWords wordsOf(StringRef bytes);
FailureOr<spirv::ModuleOp> convertedIn(gpu::GPUModuleOp holder);

} // namespace vksmith::lowering
