// The pipeline under test with --pipeline=stock. Nothing here may correct upstream.
#include "lowering/StepPass.h"
#include "lowering/device/Modules.h"

#include "mlir/Conversion/ArithToSPIRV/ArithToSPIRV.h"
#include "mlir/Conversion/FuncToSPIRV/FuncToSPIRV.h"
#include "mlir/Conversion/GPUToSPIRV/GPUToSPIRV.h"
#include "mlir/Conversion/IndexToSPIRV/IndexToSPIRV.h"
#include "mlir/Conversion/MathToSPIRV/MathToSPIRV.h"
#include "mlir/Conversion/MemRefToSPIRV/MemRefToSPIRV.h"
#include "mlir/Conversion/SCFToSPIRV/SCFToSPIRV.h"
#include "mlir/Conversion/UBToSPIRV/UBToSPIRV.h"
#include "mlir/Conversion/VectorToSPIRV/VectorToSPIRV.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/SPIRV/Transforms/Passes.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/SPIRV/Deserialization.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "mlir/Transforms/Passes.h"

namespace vksmith::lowering {
namespace {

constexpr const char *kOptionalSpirvPasses[] = {
    optional_pass::kCanonicalizeGl, optional_pass::kRewriteInserts, optional_pass::kWebGpuPrepare};

/// For a program that names no target. From SPIR-V 1.4 on, upstream's every entry point is
/// invalid, which would hide all else.
spirv::TargetEnvAttr defaultTargetEnv(Target target, MLIRContext *context) {
  target.spirvMinor = std::min(target.spirvMinor, 3U);
  return toTargetEnv(target, context);
}

void setWorkgroupSize(gpu::GPUFuncOp kernel, Dim3 size) {
  kernel->setAttr(spirv::getEntryPointABIAttrName(),
                  spirv::getEntryPointABIAttr(kernel.getContext(),
                                              SmallVector<int32_t>(size.begin(), size.end())));
}

LogicalResult prepareKernel(gpu::GPUFuncOp original, Kernel &copy) {
  for (Type type : original.getArgumentTypes()) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref || !memref.hasStaticShape() || !memref.isStrided() ||
        !memref.getElementType().isIntOrIndexOrFloat())
      return emitError(original.getLoc())
             << "upstream's Vulkan runtime takes only static memrefs of scalars, not " << type;
  }
  std::optional<Dim3> size = copy.workgroupSize();
  if (!size)
    return emitError(original.getLoc())
           << "stock MLIR needs one constant block size for each kernel";
  setWorkgroupSize(copy.function, *size);
  spirv::TargetEnvAttr given = findTargetEnv(original);
  copy.module->setAttr(spirv::getTargetEnvAttrName(),
                       given ? given : defaultTargetEnv(copy.target, original.getContext()));
  return success();
}

/// What upstream's test-convert-to-spirv does, which is no part of its library, with math added.
LogicalResult convertWithUpstream(gpu::GPUModuleOp holder) {
  // The conversion replaces the gpu.module itself, which a pass on it must not do.
  gpu::GPUModuleOp module = holder.clone();
  holder.getBody()->clear();
  holder.getBody()->push_back(module);

  spirv::TargetEnvAttr environment = spirv::lookupTargetEnvOrDefault(module);
  spirv::MemorySpaceToStorageClassConverter spaces(spirv::mapMemorySpaceToVulkanStorageClass);
  spirv::convertMemRefTypesAndAttrs(module, spaces);
  SPIRVTypeConverter types(environment);
  ScfToSPIRVContext scfState;
  RewritePatternSet patterns(module.getContext());
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  arith::populateArithToSPIRVPatterns(types, patterns);
  populateBuiltinFuncToSPIRVPatterns(types, patterns);
  populateFuncToSPIRVPatterns(types, patterns);
  populateGPUToSPIRVPatterns(types, patterns);
  index::populateIndexToSPIRVPatterns(types, patterns);
  populateMathToSPIRVPatterns(types, patterns);
  populateMemRefToSPIRVPatterns(types, patterns);
  populateVectorToSPIRVPatterns(types, patterns);
  populateSCFToSPIRVPatterns(types, scfState, patterns);
  ub::populateUBToSPIRVConversionPatterns(types, patterns);
  return applyFullConversion(module, *SPIRVConversionTarget::get(environment), std::move(patterns));
}

FailureOr<SpirvWords> serializeWithUpstream(spirv::ModuleOp module, bool roundTrip) {
  SmallVector<uint32_t> words;
  if (failed(spirv::serialize(module, words)))
    return failure();
  if (roundTrip) {
    OwningOpRef<spirv::ModuleOp> reread = spirv::deserialize(words, module.getContext());
    if (!reread)
      return failure();
    return serializeWithUpstream(*reread, false);
  }
  return SpirvWords(words.begin(), words.end());
}

/// The program's own modules stay until the end, so that its launches verify.
void addOnCopies(OpPassManager &kernels, StringRef name,
                 const std::function<LogicalResult(gpu::GPUModuleOp)> &step) {
  kernels.addPass(makePass<gpu::GPUModuleOp>(name, "", [=](gpu::GPUModuleOp module) {
    return module->hasAttr(attr::kSource) ? step(module) : success();
  }));
}

} // namespace

void addStockPipeline(OpPassManager &passes, const DeviceOptions &options) {
  auto wants = [&](const char *name) { return options.optionalPasses.contains(name); };
  passes.addPass(
      makePass("vksmith-isolate-kernels", "", [target = options.target](ModuleOp program) {
        return isolateKernels(program, target, prepareKernel);
      }));
  OpPassManager &kernels = passes.nest<gpu::GPUModuleOp>();
  if (wants(optional_pass::kCanonicalize))
    kernels.addPass(createCanonicalizerPass());
  if (wants(optional_pass::kUnrollVectors))
    addOnCopies(kernels, optional_pass::kUnrollVectors, spirv::unrollVectorsInFuncBodies);
  addOnCopies(kernels, "convert-to-spirv", convertWithUpstream);

  OpPassManager &converted = kernels.nest<spirv::ModuleOp>();
  converted.addPass(spirv::createSPIRVLowerABIAttributesPass());
  if (wants(optional_pass::kCanonicalizeGl))
    converted.addPass(spirv::createSPIRVCanonicalizeGLPass());
  if (wants(optional_pass::kRewriteInserts))
    converted.addPass(spirv::createSPIRVRewriteInsertsPass());
  if (wants(optional_pass::kWebGpuPrepare))
    converted.addPass(spirv::createSPIRVWebGPUPreparePass());
  converted.addPass(spirv::createSPIRVUpdateVCEPass());
  passes.addPass(makePass(
      "serialize-spirv", "", [roundTrip = wants(optional_pass::kRoundTrip)](ModuleOp program) {
        return replaceByBinaries(program, [&](gpu::GPUModuleOp holder, const Target &) {
          FailureOr<spirv::ModuleOp> module = convertedIn(holder);
          return failed(module) ? FailureOr<SpirvWords>()
                                : serializeWithUpstream(*module, roundTrip);
        });
      }));
}

void annotateForUpstream(Operation *program, const Target &target) {
  for (auto &[kernel, launches] : launchesByKernel(cast<ModuleOp>(program))) {
    if (std::optional<Dim3> size = fixedWorkgroupSize(kernel, launches))
      setWorkgroupSize(kernel, *size);
    if (!findTargetEnv(kernel))
      program->setAttr(spirv::getTargetEnvAttrName(),
                       defaultTargetEnv(target, program->getContext()));
  }
}

std::string stockPipelineText(const std::set<std::string> &optionalPasses, bool hasMath,
                              bool toLlvm) {
  std::string onSpirv = "spirv.module(spirv-lower-abi-attrs,";
  for (const char *name : kOptionalSpirvPasses)
    if (optionalPasses.contains(name))
      onSpirv.append(name).append(",");
  onSpirv += "spirv-update-vce)";
  if (toLlvm)
    onSpirv = "gpu.module(" + onSpirv +
              "),spirv-attach-target,gpu-module-to-binary,expand-strided-metadata,lower-affine,"
              "convert-scf-to-cf,"
              "convert-vector-to-llvm,finalize-memref-to-llvm,func.func(llvm-request-c-wrappers),"
              "gpu-to-llvm{use-bare-pointers-for-kernels "
              "intersperse-sizes-for-kernels},reconcile-unrealized-casts";
  // The math pass also folds what it does not convert, so it runs only where it must.
  std::string before =
      optionalPasses.contains(optional_pass::kCanonicalize) ? "gpu.module(canonicalize)," : "";
  if (hasMath)
    before += "gpu.module(convert-math-to-spirv),";
  return llvm::formatv(
      "builtin.module({0}test-convert-to-spirv{{convert-gpu-modules=true "
      "nest-in-gpu-module={1} run-signature-conversion=false run-vector-unrolling={2}},{3})",
      before, toLlvm, optionalPasses.contains(optional_pass::kUnrollVectors), onSpirv);
}

} // namespace vksmith::lowering
