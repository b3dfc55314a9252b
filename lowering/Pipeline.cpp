#include "lowering/KernelInterface.h"
#include "lowering/StepPass.h"
#include "lowering/Workarounds.h"
#include "lowering/device/Modules.h"

#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/GPU/Utils/GPUUtils.h"
#include "mlir/Dialect/SPIRV/Transforms/Passes.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVWebGPUTransforms.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace vksmith::lowering {
namespace {

struct KernelStep {
  StringLiteral argument, description;
  void (*run)(KernelModule &);

  std::unique_ptr<Pass> operator()() const {
    return makePass<gpu::GPUModuleOp>(argument, description, [run = run](gpu::GPUModuleOp module) {
      std::optional<KernelModule> kernel = KernelModule::in(module);
      if (kernel)
        run(*kernel);
      return failure(kernel && kernel->wasRefused());
    });
  }
};

constexpr KernelStep kSimplifications[] = {
    {"vksmith-structure-control-flow", "Reduce affine, cf, scf and calls to scf.if and scf.while",
     structureControlFlow},
    {"vksmith-lower-warps", "Lower gpu.warp_execute_on_lane_0, and check the widths of shuffles",
     lowerWarps},
    {"vksmith-emulate-matrices", "Spread the matrices that the device cannot multiply over lanes",
     emulateMatrices},
    {"vksmith-bind-arguments", "Replace a kernel's arguments by buffers and parameters",
     bindArguments},
    {"vksmith-flatten-memrefs", "Replace memrefs of vectors by memrefs of scalars", flattenMemRefs},
    {"vksmith-split-vectors", "Split vectors of any shape into scalars and short vectors",
     splitVectors},
    {"vksmith-emulate-small-types", "Hold small floats and integers of odd widths in integers",
     emulateSmallTypes},
    {"vksmith-lower-printing", "Write gpu.printf and cf.assert to the print buffer", lowerPrinting},
    {"vksmith-lower-collectives", "Lower ids, reductions and shuffles", lowerCollectives},
    {"vksmith-lower-memory", "Replace memrefs by SPIR-V variables and addresses", lowerMemory},
    {"vksmith-expand-arithmetic", "Expand what SPIR-V lacks or defines more loosely than MLIR",
     expandArithmetic},
    {"vksmith-emulate-types", "Hold index and missing narrow types in 32 bits", emulateTypes},
};
constexpr KernelStep kConversion = {
    "vksmith-convert-to-spirv", "Convert a simplified kernel to a spirv.module", convertToSpirv};

/// The modules that kernels were copied from stay in the program, with ops that nothing has
/// checked or expanded. A crash of the canonicalizer on those would be for nothing.
class CanonicalizeKernels
    : public PassWrapper<CanonicalizeKernels, OperationPass<gpu::GPUModuleOp>> {
public:
  StringRef getName() const override { return optional_pass::kCanonicalize; }
  StringRef getArgument() const override { return optional_pass::kCanonicalize; }

  void runOnOperation() override {
    if (!KernelModule::in(getOperation()))
      return;
    OpPassManager passes(gpu::GPUModuleOp::getOperationName());
    passes.addPass(createCanonicalizerPass());
    if (failed(runPipeline(passes, getOperation())))
      signalPassFailure();
  }
};

std::unique_ptr<Pass> createSerializePass(bool optimize) {
  return makePass(
      "vksmith-serialize", "Replace converted kernels by gpu.binary ops", [=](ModuleOp program) {
        return replaceByBinaries(program, [&](gpu::GPUModuleOp holder, const Target &target) {
          FailureOr<spirv::ModuleOp> module = convertedIn(holder);
          return failed(module) ? FailureOr<SpirvWords>()
                                : serializeKernel(*module, target, optimize);
        });
      });
}

/// Upstream's whole pass also turns IsNan into false, and merges blocks into branches that SPIR-V
/// 1.6 rejects.
LogicalResult expandExtendedArithmetic(spirv::ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  spirv::populateSPIRVExpandExtendedMultiplicationPatterns(patterns);
  walkAndApplyPatterns(module, std::move(patterns));
  return success();
}

/// Outlining alone would turn every captured constant into an argument.
LogicalResult sinkConstants(ModuleOp program) {
  auto isConstant = [](Operation *op) { return op->hasTrait<OpTrait::ConstantLike>(); };
  return failure(program
                     .walk([&](gpu::LaunchOp launch) {
                       return WalkResult(sinkOperationsIntoLaunchOp(launch, isConstant));
                     })
                     .wasInterrupted());
}

/// Outlining starts each kernel with all twelve, which would clutter every report.
LogicalResult dropUnusedIds(ModuleOp program) {
  program.walk([](Operation *op) {
    if (isa<gpu::ThreadIdOp, gpu::BlockIdOp, gpu::BlockDimOp, gpu::GridDimOp>(op) &&
        op->use_empty())
      op->erase();
  });
  return success();
}

std::unique_ptr<Pass> createSinkPass() {
  return makePass("vksmith-sink-constants", "Copy captured constants into each gpu.launch",
                  sinkConstants);
}

} // namespace

llvm::Error optional_pass::checkName(StringRef name) {
  if (!llvm::is_contained(kAll, name))
    return llvm::createStringError("unknown optional pass '" + name + "'");
  if (!llvm::is_contained({kCanonicalize, kRewriteInserts, kWebGpuPrepare, kSpirvOpt}, name))
    return llvm::createStringError("the optional pass '" + name +
                                   "' is only in the stock pipeline");
  return llvm::Error::success();
}

void registerDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, arith::ArithDialect, cf::ControlFlowDialect,
                  func::FuncDialect, gpu::GPUDialect, index::IndexDialect, LLVM::LLVMDialect,
                  math::MathDialect, memref::MemRefDialect, scf::SCFDialect, spirv::SPIRVDialect,
                  ub::UBDialect, vector::VectorDialect>();
}

std::unique_ptr<Pass> createIsolatePass(const DeviceOptions &options) {
  auto prepare = [options](gpu::GPUFuncOp original, KernelModule &copy) {
    for (const std::string &name : options.workarounds)
      copy.module->setAttr(workaround::attributeFor(name), UnitAttr::get(original.getContext()));
    // First, since an interface can be laid out only for supported types.
    checkSupport(copy);
    if (copy.wasRefused())
      return failure();
    chooseSubgroups(copy, options.subgroups, options.subgroupSize);
    FailureOr<KernelInterface> interface =
        KernelInterface::of(original, options.allowPushConstants);
    if (succeeded(interface))
      interface->writeTo(copy.module);
    return LogicalResult(interface);
  };
  return makePass("vksmith-isolate-kernels", "", [=, target = options.target](ModuleOp program) {
    return isolateKernels(program, target, prepare);
  });
}

std::vector<std::function<std::unique_ptr<Pass>()>> devicePasses() {
  std::vector<std::function<std::unique_ptr<Pass>()>> passes = {
      createSinkPass, kConversion, [] { return createSerializePass(false); }};
  llvm::append_range(passes, kSimplifications);
  return passes;
}

void addOutlining(OpPassManager &passes) {
  passes.addPass(createSinkPass());
  passes.addPass(createGpuKernelOutliningPass());
  passes.addPass(makePass("vksmith-drop-unused-ids", "", dropUnusedIds));
}

void addDevicePipeline(OpPassManager &passes, const DeviceOptions &options) {
  auto wants = [&](const char *name) { return options.optionalPasses.contains(name); };
  passes.addPass(createIsolatePass(options));
  OpPassManager &kernels = passes.nest<gpu::GPUModuleOp>();
  for (const KernelStep &step : kSimplifications)
    kernels.addPass(step());
  // No earlier, since folders take an index to be 64 bits wide.
  if (wants(optional_pass::kCanonicalize))
    kernels.addPass(std::make_unique<CanonicalizeKernels>());
  kernels.addPass(createCSEPass());
  kernels.addPass(kConversion());

  OpPassManager &converted = kernels.nest<spirv::ModuleOp>();
  if (wants(optional_pass::kRewriteInserts))
    converted.addPass(spirv::createSPIRVRewriteInsertsPass());
  if (wants(optional_pass::kWebGpuPrepare))
    converted.addPass(
        makePass<spirv::ModuleOp>(optional_pass::kWebGpuPrepare, "", expandExtendedArithmetic));
  converted.addPass(spirv::createSPIRVUpdateVCEPass());
  passes.addPass(createSerializePass(wants(optional_pass::kSpirvOpt)));
}

llvm::Expected<FeatureSet> parseFeatures(ArrayRef<std::string> names) {
  FeatureSet features;
  for (StringRef name : names) {
    std::optional<Feature> feature = featureNamed(name.trim().lower());
    if (!feature)
      return llvm::createStringError(
          llvm::formatv("unknown feature '{0}'. There are: {1:$[, ]}", name,
                        llvm::make_range(kFeatureNames.begin(), kFeatureNames.end()))
              .str());
    features.set(*feature);
  }
  return features;
}

} // namespace vksmith::lowering
