#include "lowering/device/KernelModule.h"

#include "lowering/Refusal.h"

namespace vksmith::lowering {

std::optional<KernelModule> KernelModule::in(gpu::GPUModuleOp module) {
  std::optional<Target> target = decodeTarget(module->getAttr(attr::kTarget));
  if (!target)
    return std::nullopt;
  for (gpu::GPUFuncOp function : module.getOps<gpu::GPUFuncOp>()) {
    if (!function.isKernel())
      continue;
    KernelModule kernel;
    kernel.module = module;
    kernel.function = function;
    kernel.target = *target;
    return kernel;
  }
  return std::nullopt;
}

InFlightDiagnostic KernelModule::refuse(Operation *op) {
  InFlightDiagnostic diagnostic = emitRefusal(op->getLoc())
                                  << "cannot lower '" << op->getName() << "': ";
  // One cause is enough, and later ones often follow from it.
  if (std::exchange(refused, true))
    diagnostic.abandon();
  return diagnostic;
}

bool KernelModule::require(Feature feature, Operation *op) {
  if (!target.has(feature))
    refuse(op) << "it needs the feature " << StringRef(nameOf(feature))
               << ", which the target lacks";
  return target.has(feature);
}

std::optional<Dim3> KernelModule::workgroupSize() const {
  auto size = module->getAttrOfType<DenseI32ArrayAttr>(attr::kWorkgroupSize);
  if (!size || size.size() != 3)
    return std::nullopt;
  Dim3 result;
  llvm::copy(size.asArrayRef(), result.begin());
  return result;
}

Value KernelModule::declareResource(Emitter &emit, const Twine &name, Type element,
                                    ArrayRef<int32_t> place, Attribute memorySpace) {
  auto type = MemRefType::get({0}, element, MemRefLayoutAttrInterface(), memorySpace);
  auto global =
      declare<memref::GlobalOp>(name.str(), StringAttr(), type, Attribute(), false, IntegerAttr());
  global->setAttr(attr::kResource, emit.builder.getDenseI32ArrayAttr(place));
  return emit.create<memref::GetGlobalOp>(type, global.getSymName());
}

} // namespace vksmith::lowering
