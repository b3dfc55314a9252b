// Wraps the kernel in a spirv.module, and converts what is left of it with upstream's patterns.
#include "lowering/device/Barriers.h"
#include "lowering/device/Corrections.h"
#include "lowering/device/KernelModule.h"

#include "mlir/Conversion/ArithToSPIRV/ArithToSPIRV.h"
#include "mlir/Conversion/MathToSPIRV/MathToSPIRV.h"
#include "mlir/Conversion/SCFToSPIRV/SCFToSPIRV.h"
#include "mlir/Dialect/SPIRV/Transforms/SPIRVConversion.h"

namespace vksmith::lowering {
namespace {

/// SPIR-V lists every variable from 1.4 on, and only inputs before. Upstream chooses by the
/// target's version, and then lowers the module's.
void declareEntryPoint(const KernelModule &kernel, spirv::ModuleOp module, spirv::FuncOp function) {
  SmallVector<Attribute> interface;
  for (spirv::GlobalVariableOp variable : module.getOps<spirv::GlobalVariableOp>())
    if (kernel.target.spirvMinor >= 4 || variable.storageClass() == spirv::StorageClass::Input)
      interface.push_back(FlatSymbolRefAttr::get(variable));
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  spirv::EntryPointOp::create(builder, function.getLoc(), spirv::ExecutionModel::GLCompute,
                              function, interface);
  Dim3 size = kernel.workgroupSize().value_or(Dim3{1, 1, 1});
  spirv::ExecutionModeOp::create(builder, function.getLoc(), function,
                                 spirv::ExecutionMode::LocalSize,
                                 SmallVector<int32_t>(size.begin(), size.end()));
}

} // namespace

void convertToSpirv(KernelModule &kernel) {
  lightenBarriers(kernel);
  MLIRContext *context = kernel.module.getContext();
  FeatureSet used;
  used.set(Feature::CooperativeMatrix, kernel.module->hasAttr(attr::kCooperative));
  spirv::TargetEnvAttr environment = toTargetEnv(kernel.target, context, used);
  auto builder = OpBuilder::atBlockBegin(kernel.module.getBody());
  Emitter emit(builder, kernel.function.getLoc());
  auto module =
      emit.create<spirv::ModuleOp>(spirv::AddressingModel::Logical, spirv::MemoryModel::GLSL450);
  module->setAttr(spirv::getTargetEnvAttrName(), environment);
  for (Operation &op : llvm::make_early_inc_range(*kernel.module.getBody()))
    if (&op != module && &op != kernel.function)
      op.moveBefore(module.getBody(), module.getBody()->end());

  builder.setInsertionPointToEnd(module.getBody());
  auto function =
      emit.create<spirv::FuncOp>(kernel.function.getName(), builder.getFunctionType({}, {}));
  function.getBody().takeBody(kernel.function.getBody());
  kernel.function.erase();
  function.front().back().erase();
  builder.setInsertionPointToEnd(&function.front());
  emit.create<spirv::ReturnOp>();
  declareEntryPoint(kernel, module, function);

  SPIRVTypeConverter types(environment);
  ScfToSPIRVContext scfState;
  RewritePatternSet patterns(context);
  arith::populateArithToSPIRVPatterns(types, patterns);
  populateMathToSPIRVPatterns(types, patterns);
  populateSCFToSPIRVPatterns(types, scfState, patterns);
  populateCorrections(types, patterns);
  // Features were checked where a refusal could name its cause. GLSL's and OpenCL's twins of an
  // op both have patterns, and only the first are Vulkan's.
  ConversionTarget legal(*context);
  legal.addDynamicallyLegalDialect<spirv::SPIRVDialect>(
      [](Operation *op) { return !op->getName().stripDialect().starts_with("CL."); });
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(applyFullConversion(function, legal, std::move(patterns), config)))
    kernel.refuse(function) << "an op has no SPIR-V form";
}

} // namespace vksmith::lowering
