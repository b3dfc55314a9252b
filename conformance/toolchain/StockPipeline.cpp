// Nothing here may correct upstream.
#include "conformance/toolchain/StockPipeline.h"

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

namespace vksmith::toolchain {
namespace {

using namespace lowering;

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

LogicalResult prepareKernel(gpu::GPUFuncOp original, KernelModule &copy) {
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
std::unique_ptr<Pass> onCopies(StringRef name, LogicalResult (*step)(gpu::GPUModuleOp)) {
  return makePass<gpu::GPUModuleOp>(name, "", [=](gpu::GPUModuleOp module) {
    return module->hasAttr(attr::kSource) ? step(module) : success();
  });
}

/// test-convert-to-spirv has no math patterns, and no pass of upstream's adds them to it. So
/// mlir-opt converts math beforehand, which is the one way in which the two forms differ. That pass
/// also folds what it does not convert, so it runs only where it must.
std::string spellConversion(const StockText &wanted) {
  return llvm::formatv("{0}test-convert-to-spirv{{convert-gpu-modules=true nest-in-gpu-module={1} "
                       "run-signature-conversion=false run-vector-unrolling={2}}",
                       wanted.hasMath ? "gpu.module(convert-math-to-spirv)," : "",
                       wanted.endsInLlvm,
                       wanted.optionalPasses.contains(optional_pass::kUnrollVectors));
}

struct Step {
  enum class On : uint8_t { GpuModule, SpirvModule };
  On on;
  /// The name that asks for it. Null if it always runs.
  const char *optionalName;
  std::unique_ptr<Pass> (*create)();
  /// For a step that is no registered pass of upstream's. It may give nothing.
  std::string (*spell)(const StockText &) = nullptr;

  bool runsWith(const std::set<std::string> &optionalPasses) const {
    return !optionalName || optionalPasses.contains(optionalName);
  }
};

/// Between the isolation of the kernels and their serialization, in order.
constexpr Step kSteps[] = {
    {Step::On::GpuModule, optional_pass::kCanonicalize, [] { return createCanonicalizerPass(); }},
    {Step::On::GpuModule, optional_pass::kUnrollVectors,
     [] {
       return onCopies(optional_pass::kUnrollVectors, [](gpu::GPUModuleOp module) {
         return spirv::unrollVectorsInFuncBodies(module);
       });
     },
     [](const StockText &) { return std::string(); }},
    {Step::On::GpuModule, nullptr, [] { return onCopies(kStockConversion, convertWithUpstream); },
     spellConversion},
    {Step::On::SpirvModule, nullptr, spirv::createSPIRVLowerABIAttributesPass},
    {Step::On::SpirvModule, optional_pass::kCanonicalizeGl, spirv::createSPIRVCanonicalizeGLPass},
    {Step::On::SpirvModule, optional_pass::kRewriteInserts, spirv::createSPIRVRewriteInsertsPass},
    {Step::On::SpirvModule, optional_pass::kWebGpuPrepare, spirv::createSPIRVWebGPUPreparePass},
    {Step::On::SpirvModule, nullptr, spirv::createSPIRVUpdateVCEPass},
};

constexpr const char *kHostToLlvm =
    "spirv-attach-target,gpu-module-to-binary,expand-strided-metadata,lower-affine,"
    "convert-scf-to-cf,convert-vector-to-llvm,finalize-memref-to-llvm,"
    "func.func(llvm-request-c-wrappers),"
    "gpu-to-llvm{use-bare-pointers-for-kernels intersperse-sizes-for-kernels},"
    "reconcile-unrealized-casts";

} // namespace

bool isStockOptionalPass(StringRef name) {
  return name == optional_pass::kRoundTrip || llvm::any_of(kSteps, [&](const Step &step) {
           return step.optionalName && name == step.optionalName;
         });
}

bool saysItIsLacking(StringRef error) {
  return error.contains("unhandled") || error.contains("unsupported") ||
         error.contains("unimplemented");
}

void addStockPipeline(OpPassManager &passes, const DeviceOptions &options) {
  passes.addPass(
      makePass("vksmith-isolate-kernels", "", [target = options.target](ModuleOp program) {
        return isolateKernels(program, target, prepareKernel);
      }));
  auto addSteps = [&](Step::On on, OpPassManager &nested) {
    for (const Step &step : kSteps)
      if (step.on == on && step.runsWith(options.optionalPasses))
        nested.addPass(step.create());
  };
  OpPassManager &kernels = passes.nest<gpu::GPUModuleOp>();
  addSteps(Step::On::GpuModule, kernels);
  addSteps(Step::On::SpirvModule, kernels.nest<spirv::ModuleOp>());
  bool roundTrip = options.optionalPasses.contains(optional_pass::kRoundTrip);
  passes.addPass(makePass(kStockSerialization, "", [=](ModuleOp program) {
    return replaceByBinaries(program, [&](gpu::GPUModuleOp holder, const Target &) {
      FailureOr<spirv::ModuleOp> module = convertedIn(holder);
      return failed(module) ? FailureOr<SpirvWords>() : serializeWithUpstream(*module, roundTrip);
    });
  }));
}

std::string stockPipelineText(const StockText &wanted) {
  std::vector<std::string> onProgram, onSpirv;
  for (const Step &step : kSteps) {
    if (!step.runsWith(wanted.optionalPasses))
      continue;
    std::string text = step.spell ? step.spell(wanted) : step.create()->getArgument().str();
    if (step.on == Step::On::SpirvModule)
      onSpirv.push_back(text);
    else if (!text.empty())
      onProgram.push_back(step.spell ? text : "gpu.module(" + text + ")");
  }
  std::string converted = "spirv.module(" + llvm::join(onSpirv, ",") + ")";
  onProgram.push_back(wanted.endsInLlvm ? "gpu.module(" + converted + ")," + kHostToLlvm
                                        : converted);
  return "builtin.module(" + llvm::join(onProgram, ",") + ")";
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

} // namespace vksmith::toolchain
