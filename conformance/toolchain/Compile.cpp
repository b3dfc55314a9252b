#include "conformance/toolchain/Compile.h"

#include "conformance/drivers/DeviceAddress.h"
#include "conformance/input/Parsing.h"
#include "conformance/toolchain/Finishing.h"
#include "conformance/toolchain/Validator.h"
#include "lowering/Pipeline.h"
#include "lowering/device/Modules.h"

namespace vksmith::toolchain {

using namespace mlir;

static llvm::Expected<CompiledProgram> validateBinaries(OwningOpRef<ModuleOp> module,
                                                        const Compilation &compilation) {
  CompiledProgram compiled{std::move(module), {}};
  compilation.progress.enter(Stage::Validate);
  for (auto binary : compiled.module->getOps<gpu::BinaryOp>()) {
    std::vector<uint32_t> words = lowering::wordsOf(lowering::spirvOf(binary));
    if (compilation.observer)
      compilation.observer->beforeValidation(words);
    if (llvm::Error error = validate(words, compilation))
      return error;
    // A binary that the program brought along has no kernel for the reference to run.
    if (auto source = binary->getAttrOfType<SymbolRefAttr>(lowering::attr::kSource))
      compiled.kernels[source] = {
          std::move(words), source.getLeafReference().str(),
          lowering::decodeTarget(binary->getAttr(lowering::attr::kTarget)).value_or(Target()),
          binary};
  }
  return compiled;
}

SubgroupOffers Compilation::subgroups() const {
  return device.name == drivers::referenceDeviceInfo().name
             ? SubgroupOffers{options.assumptions.subgroupSize}
             : device.subgroups;
}

std::string CompiledProgram::printBinaries() const {
  std::string text = "module {\n";
  for (const CompiledKernel &kernel : llvm::make_second_range(kernels))
    text += input::printed(kernel.binary) + "\n";
  return text + "}\n";
}

llvm::Expected<std::set<std::string>> optionalPassesOf(ModuleOp program, const Options &options) {
  std::set<std::string> passes = options.optionalPasses;
  auto asked = program->getAttrOfType<ArrayAttr>(lowering::optional_pass::kAttribute);
  for (Attribute entry : asked ? asked.getValue() : ArrayRef<Attribute>()) {
    auto name = dyn_cast<StringAttr>(entry);
    if (!name || !llvm::is_contained(lowering::optional_pass::kAll, name.getValue()))
      return conclude(Verdict::BadInput, input::placeOf(program.getLoc()),
                      llvm::formatv("unknown optional pass {0}", entry));
    passes.insert(name.str());
  }
  return passes;
}

llvm::Expected<CompiledProgram> compile(ModuleOp program, const Compilation &compilation) {
  compilation.progress.enter(Stage::Compile);
  OwningOpRef<ModuleOp> copy = program.clone();
  if (llvm::Error error = toolchainFor(compilation.options)->lower(*copy, compilation))
    return error;
  llvm::Expected<CompiledProgram> compiled = validateBinaries(std::move(copy), compilation);
  if (!compiled)
    return compiled;
  for (auto &[name, kernel] : compiled->kernels) {
    if (llvm::Error error = finish(kernel, name, program, compilation))
      return error;
    lowering::setSpirv(cast<gpu::BinaryOp>(kernel.binary), kernel.spirv);
  }
  return compiled;
}

llvm::Expected<CompiledProgram> reuse(MLIRContext &context, StringRef binaries,
                                      const Compilation &compilation) {
  compilation.progress.enter(Stage::Compile);
  llvm::Expected<OwningOpRef<ModuleOp>> module =
      input::parseProgram(context, "binaries.mlir", binaries);
  if (!module)
    return module.takeError();
  return validateBinaries(std::move(*module), compilation);
}

} // namespace vksmith::toolchain
