#include "lowering/Refusal.h"
#include "lowering/device/Modules.h"
#include "support/Debug.h"

#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"

namespace vksmith::lowering {
namespace {

/// The value that `operandOf` has in every launch, if that is one constant. No operand is 0.
std::optional<int64_t> commonConstant(ArrayRef<gpu::LaunchFuncOp> launches,
                                      function_ref<Value(gpu::LaunchFuncOp)> operandOf) {
  auto values = llvm::map_to_vector(launches, [&](gpu::LaunchFuncOp launch) {
    Value operand = operandOf(launch);
    return operand ? getConstantIntValue(operand) : 0;
  });
  return !values.empty() && llvm::all_equal(values) ? values[0] : std::nullopt;
}

LogicalResult checkWorkgroupSize(Operation *where, Dim3 size, const Target &target) {
  auto refuse = [&] {
    return emitRefusal(where->getLoc()) << "a block of " << size[0] << "x" << size[1] << "x"
                                        << size[2] << " threads passes the device's ";
  };
  for (auto [threads, limit] : llvm::zip(size, target.maxWorkgroupSize))
    if (threads > limit)
      return refuse() << "maxComputeWorkGroupSize of " << limit;
  if (uint64_t{size[0]} * size[1] * size[2] > target.maxInvocations)
    return refuse() << "maxComputeWorkGroupInvocations of " << target.maxInvocations;
  return success();
}

void copyWithSymbols(gpu::GPUFuncOp kernel, gpu::GPUModuleOp into) {
  SymbolTable symbols(kernel->getParentOp());
  SetVector<Operation *> needed;
  needed.insert(kernel);
  for (size_t next = 0; next < needed.size(); ++next) {
    into.getBody()->push_front(needed[next]->clone());
    if (std::optional<SymbolTable::UseRange> uses = SymbolTable::getSymbolUses(needed[next]))
      for (const SymbolTable::SymbolUse &use : *uses)
        if (Operation *symbol = symbols.lookup(use.getSymbolRef().getRootReference()))
          needed.insert(symbol);
  }
}

LogicalResult isolate(gpu::GPUFuncOp kernel, ArrayRef<gpu::LaunchFuncOp> launches,
                      const Target &device, gpu::GPUModuleOp module) {
  Builder builder(kernel.getContext());
  for (gpu::LaunchFuncOp launch : launches)
    if (launch.hasClusterSize())
      return emitRefusal(launch.getLoc()) << "Vulkan has no clusters of workgroups";
  StringAttr home = kernel->getParentOfType<gpu::GPUModuleOp>().getSymNameAttr();
  module->setAttr(attr::kSource, SymbolRefAttr::get(home, FlatSymbolRefAttr::get(kernel)));
  module->setAttr(attr::kTarget, encodeTarget(targetOf(kernel, device), kernel.getContext()));
  if (std::optional<Dim3> size = fixedWorkgroupSize(kernel, launches)) {
    if (failed(checkWorkgroupSize(launches.empty() ? kernel.getOperation() : launches[0], *size,
                                  device)))
      return failure();
    module->setAttr(attr::kWorkgroupSize,
                    builder.getDenseI32ArrayAttr(SmallVector<int32_t>(size->begin(), size->end())));
  }
  if (auto bytes = commonConstant(
          launches, [](gpu::LaunchFuncOp launch) { return launch.getDynamicSharedMemorySize(); }))
    module->setAttr(attr::kDynamicSharedBytes, builder.getI64IntegerAttr(*bytes));
  copyWithSymbols(kernel, module);
  return success();
}

} // namespace

std::optional<Dim3> fixedWorkgroupSize(gpu::GPUFuncOp kernel,
                                       ArrayRef<gpu::LaunchFuncOp> launches) {
  DenseI32ArrayAttr declared = kernel.getKnownBlockSizeAttr();
  if (spirv::EntryPointABIAttr abi = spirv::lookupEntryPointABI(kernel); abi && !declared)
    declared = abi.getWorkgroupSize();
  Dim3 size;
  for (unsigned axis = 0; axis < size.size(); ++axis) {
    std::optional<int64_t> threads = commonConstant(launches, [&](gpu::LaunchFuncOp launch) {
      gpu::KernelDim3 block = launch.getBlockSizeOperandValues();
      return std::array{block.x, block.y, block.z}[axis];
    });
    if (launches.empty() && declared && declared.size() == 3)
      threads = declared[axis];
    // The runtime refuses a size out of this range, if the launch is ever reached.
    if (!threads || *threads < 1 || *threads > INT32_MAX)
      return std::nullopt;
    size[axis] = *threads;
  }
  return size;
}

llvm::MapVector<gpu::GPUFuncOp, SmallVector<gpu::LaunchFuncOp>> launchesByKernel(ModuleOp program) {
  llvm::MapVector<gpu::GPUFuncOp, SmallVector<gpu::LaunchFuncOp>> launches;
  SymbolTableCollection symbols;
  bool hasLaunches = false;
  program.walk([&](gpu::LaunchFuncOp launch) {
    hasLaunches = true;
    if (auto kernel = symbols.lookupSymbolIn<gpu::GPUFuncOp>(program, launch.getKernel()))
      launches[kernel].push_back(launch);
  });
  if (!hasLaunches)
    program.walk([&](gpu::GPUFuncOp function) {
      if (function.isKernel())
        launches.try_emplace(function);
    });
  return launches;
}

LogicalResult isolateKernels(ModuleOp program, const Target &device,
                             function_ref<LogicalResult(gpu::GPUFuncOp, KernelModule &)> prepare) {
  SymbolTable symbols(program);
  OpBuilder detached(program.getContext());
  for (auto &[kernel, launches] : launchesByKernel(program)) {
    auto module =
        gpu::GPUModuleOp::create(detached, kernel.getLoc(), (kernel.getName() + "_spirv").str());
    symbols.insert(module);
    if (failed(isolate(kernel, launches, device, module)))
      return failure();
    std::optional<KernelModule> copy = KernelModule::in(module);
    if (!copy)
      return emitRefusal(kernel.getLoc()) << "the launched function is not a kernel";
    VKSMITH_LOG("lowering", "isolated " << kernel.getName() << ", which has " << launches.size()
                                        << " launches");
    if (failed(prepare(kernel, *copy)))
      return failure();
  }
  return success();
}

} // namespace vksmith::lowering
