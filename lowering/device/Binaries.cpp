#include "lowering/device/Modules.h"

namespace vksmith::lowering {
namespace {

Attribute objectOf(Attribute target, ArrayRef<uint32_t> spirv) {
  StringRef bytes(reinterpret_cast<const char *>(spirv.data()), spirv.size() * sizeof(uint32_t));
  return gpu::ObjectAttr::get(target, gpu::CompilationTarget::Binary,
                              StringAttr::get(target.getContext(), bytes), nullptr, nullptr);
}

gpu::BinaryOp createBinary(OpBuilder &builder, Location location, StringRef name,
                           ArrayRef<uint32_t> spirv, const Target &target) {
  Attribute object = objectOf(toTargetEnv(target, builder.getContext()), spirv);
  return gpu::BinaryOp::create(builder, location, name, nullptr, ArrayRef(object));
}

} // namespace

FailureOr<spirv::ModuleOp> convertedIn(gpu::GPUModuleOp holder) {
  auto converted = holder.getOps<spirv::ModuleOp>();
  if (converted.empty())
    return emitError(holder.getLoc()) << "expected the kernel to have become a spirv.module";
  return *converted.begin();
}

SpirvWords wordsOf(StringRef bytes) {
  SpirvWords words(bytes.size() / sizeof(uint32_t));
  std::copy_n(bytes.data(), words.size() * sizeof(uint32_t),
              reinterpret_cast<char *>(words.data()));
  return words;
}

StringRef spirvOf(gpu::BinaryOp binary) {
  for (gpu::ObjectAttr object : binary.getObjects().getAsRange<gpu::ObjectAttr>())
    if (isa<spirv::TargetEnvAttr>(object.getTarget()))
      return object.getObject().getValue();
  return {};
}

void setSpirv(gpu::BinaryOp binary, ArrayRef<uint32_t> spirv) {
  auto object = cast<gpu::ObjectAttr>(binary.getObjects()[0]);
  binary.setObjectsAttr(Builder(binary).getArrayAttr(objectOf(object.getTarget(), spirv)));
}

LogicalResult
replaceByBinaries(ModuleOp program,
                  function_ref<FailureOr<SpirvWords>(gpu::GPUModuleOp, const Target &)> serialize) {
  DenseMap<Attribute, SymbolRefAttr> replacements;
  for (auto module : llvm::make_early_inc_range(program.getOps<gpu::GPUModuleOp>())) {
    auto source = module->getAttrOfType<SymbolRefAttr>(attr::kSource);
    if (std::optional<Target> target = decodeTarget(module->getAttr(attr::kTarget));
        target && source) {
      FailureOr<SpirvWords> words = serialize(module, *target);
      if (failed(words))
        return failure();
      OpBuilder builder(module);
      gpu::BinaryOp binary =
          createBinary(builder, module.getLoc(), module.getName(), *words, *target);
      binary->setDiscardableAttrs(llvm::to_vector(module->getDiscardableAttrs()));
      replacements[source] =
          SymbolRefAttr::get(module.getSymNameAttr(), source.getNestedReferences());
    }
    module.erase();
  }
  program.walk([&](gpu::LaunchFuncOp launch) {
    launch.setKernelAttr(replacements.lookup_or(launch.getKernel(), launch.getKernel()));
  });
  return success();
}

} // namespace vksmith::lowering
