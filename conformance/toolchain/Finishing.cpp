#include "conformance/toolchain/Finishing.h"

#include "conformance/input/Parsing.h"
#include "conformance/toolchain/ToolExit.h"
#include "conformance/toolchain/Validator.h"
#include "lowering/KernelInterface.h"
#include "lowering/device/Modules.h"
#include "lowering/forms/Inventory.h"
#include "lowering/forms/Module.h"
#include "lowering/forms/Optimizer.h"
#include "support/SpirvTools.h"

namespace vksmith::toolchain {

using namespace mlir;

namespace {

llvm::Expected<std::vector<std::string>> namesIn(ModuleOp program, StringRef attribute) {
  std::vector<std::string> names;
  Attribute given = program->getAttr(attribute);
  auto list = dyn_cast_if_present<ArrayAttr>(given);
  if (given && (!list || !llvm::all_of(list, llvm::IsaPred<StringAttr>)))
    return conclude(Verdict::BadInput, input::placeOf(program.getLoc()),
                    attribute + " must be an array of strings");
  if (list)
    llvm::append_range(
        names, llvm::map_range(list.getAsValueRange<StringAttr>(), std::mem_fn(&StringRef::str)));
  return names;
}

/// The op that allocates it, or the name of its global, with the type that it has there.
std::pair<const void *, MemRefType> originOf(Value memref) {
  while (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
    memref = view.getViewSource();
  Operation *op = memref.getDefiningOp();
  if (auto global = dyn_cast_if_present<memref::GetGlobalOp>(op))
    return {global.getNameAttr().getAsOpaquePointer(), global.getType()};
  if (isa_and_nonnull<memref::AllocOp, memref::AllocaOp, gpu::AllocOp>(op))
    return {op, cast<MemRefType>(memref.getType())};
  return {};
}

auto separateBuffersOf(const CompiledKernel &kernel, SymbolRefAttr name, ModuleOp program) {
  decltype(forms::Request::separateBytes) bytes;
  std::set<std::pair<uint32_t, uint32_t>> doubtful;
  program.walk([&](gpu::LaunchFuncOp launch) {
    if (launch.getKernel() != name)
      return;
    OperandRange arguments = launch.getKernelOperands();
    auto buffers = lowering::KernelInterface::readFrom(kernel.binary, arguments.getTypes()).buffers;
    for (auto [argument, set, binding] : buffers) {
      auto [origin, type] = originOf(arguments[argument]);
      auto mayAlias = [&](const lowering::KernelInterface::Buffer &other) {
        return llvm::is_contained({origin, static_cast<const void *>(nullptr)},
                                  originOf(arguments[other.argument]).first);
      };
      if (!origin || !type.hasStaticShape() || !type.getLayout().isIdentity() ||
          llvm::count_if(buffers, mayAlias) != 1)
        doubtful.emplace(set, binding);
      else
        bytes[{set, binding}] =
            std::max<uint64_t>(bytes[{set, binding}],
                               type.getNumElements() * lowering::bytesOf(type.getElementType()));
    }
  });
  std::erase_if(bytes, [&](const auto &entry) { return doubtful.contains(entry.first); });
  return bytes;
}

llvm::Error hideOperands(CompiledKernel &kernel, const Compilation &compilation) {
  if (compilation.hiding.empty())
    return llvm::Error::success();
  llvm::Error error =
      drivers::hideOperands(kernel.spirv, compilation.hiding).moveInto(kernel.spirv);
  if (!error)
    error = validate(kernel.spirv, compilation.device.target);
  // That is no fault of the toolchain's.
  return error ? conclude(Verdict::Unsupported, llvm::toString(std::move(error)))
               : std::move(error);
}

/// Validates what a step has left, and lays a complaint at its door.
llvm::Error accept(llvm::Expected<forms::Words> words, StringRef step, CompiledKernel &kernel,
                   const Compilation &compilation) {
  if (!words)
    return conclude(
        {Verdict::InvalidSpirv,
         {Reason::Diagnostic, llvm::toString(words.takeError()), {}, Stage::Compile, step.str()}});
  kernel.spirv = std::move(*words);
  if (compilation.observer)
    compilation.observer->beforeValidation(kernel.spirv);
  compilation.progress.enter(Stage::Validate);
  llvm::Error error = validate(kernel.spirv, compilation);
  if (!error)
    return error;
  CheckResult result = resultOf(std::move(error));
  result.failure.pass = step;
  return conclude(std::move(result));
}

llvm::Error applyForms(CompiledKernel &kernel, SymbolRefAttr name, ModuleOp program,
                       const Compilation &compilation) {
  forms::Request request{.rules = {}, .target = kernel.target};
  std::vector<std::string> avoided;
  if (llvm::Error error = formsOf(program, compilation.options).moveInto(request.rules))
    return error;
  if (llvm::Error error = namesIn(program, forms::kAvoidedAttribute).moveInto(avoided))
    return error;
  request.avoided = {avoided.begin(), avoided.end()};
  // A tool does not know the device's layouts, nor that an unused variable names a buffer whose
  // address is needed. And it may be older than the second float controls.
  if (!compilation.options.spirvTool.empty())
    request.target.features = request.target.features.without(
        {Feature::UniformStandardLayout, Feature::BufferAddresses, Feature::FloatControls2});
  if (auto seed = program->getAttrOfType<IntegerAttr>(forms::kSeedAttribute))
    request.seed = seed.getValue().getLimitedValue();
  // The rules know nothing of cooperative matrices.
  if (!request.rules.empty() && !needsNewerSpirvTools(kernel.spirv)) {
    request.separateBytes = separateBuffersOf(kernel, name, program);
    auto rewrite = [&] {
      compilation.progress.enter(Stage::Compile);
      compilation.progress.pass.set(kFormsStep);
      return accept(forms::rewrite(kernel.spirv, request), kFormsStep, kernel, compilation);
    };
    // Forms have constants of their own to hide, which cannot be done once this one is applied.
    bool endsLater = !compilation.hiding.empty() && request.rules.erase(forms::kLastRule) != 0;
    if (llvm::Error error = rewrite())
      return error;
    if (llvm::Error error = hideOperands(kernel, compilation))
      return error;
    request.rules = {forms::kLastRule};
    if (llvm::Error error = endsLater ? rewrite() : llvm::Error::success())
      return error;
  }
  if (!avoided.empty())
    for (const std::string &instruction :
         llvm::make_first_range(forms::countInstructions(kernel.spirv)))
      if (request.avoided.contains(instruction))
        return conclude(Verdict::Unsupported, "the kernel cannot do without " + instruction);
  return llvm::Error::success();
}

llvm::Error applySubstitute(CompiledKernel &kernel, SymbolRefAttr name,
                            const Compilation &compilation) {
  const auto &[module, passes] = compilation.substitute;
  if (module.kernel != nameOf(name))
    return llvm::Error::success();
  compilation.progress.enter(Stage::Compile);
  if (llvm::Error error = accept(module.words, "", kernel, compilation))
    return error;
  if (!passes.empty())
    if (llvm::Error error = accept(forms::optimize(module.words, passes), "", kernel, compilation))
      return error;
  return hideOperands(kernel, compilation);
}

llvm::Error applyTool(CompiledKernel &kernel, const Compilation &compilation) {
  compilation.progress.enter(Stage::Compile);
  compilation.progress.pass.set(kToolStep);
  llvm::Expected<CommandOutcome> outcome = runCommand(
      compilation.options.spirvTool,
      {reinterpret_cast<const char *>(kernel.spirv.data()), kernel.spirv.size() * sizeof(uint32_t)},
      ".spv", compilation.progress.scratchFolder.str());
  if (!outcome)
    return outcome.takeError();
  if (llvm::Error error = judgeExit(*outcome, "the tool", Stage::Compile)) {
    CheckResult result = resultOf(std::move(error));
    result.failure.pass = kToolStep;
    return conclude(std::move(result));
  }
  forms::Words words = lowering::wordsOf(outcome->output);
  if (words.empty() || words.front() != spv::MagicNumber)
    return conclude(Verdict::BadInput, "the tool of --spirv-tool wrote no SPIR-V. It must write to "
                                       "standard output, or to {output}");
  return accept(forms::withStringsOf(kernel.spirv, words), kToolStep, kernel, compilation);
}

} // namespace

llvm::Expected<std::set<std::string>> formsOf(ModuleOp program, const Options &options) {
  std::set<std::string> rules;
  if (options.spirvForms == "none" || !toolchainFor(options)->traits().takesForms)
    return rules;
  std::vector<std::string> names;
  if (!options.spirvForms.empty())
    for (StringRef name : llvm::split(options.spirvForms, ','))
      names.emplace_back(name);
  else if (llvm::Error error = namesIn(program, forms::kFormsAttribute).moveInto(names))
    return error;
  for (const std::string &name : names) {
    llvm::Expected<std::vector<std::string>> named = forms::rulesNamed(name);
    if (!named)
      return conclude(Verdict::BadInput, input::placeOf(program.getLoc()),
                      llvm::toString(named.takeError()));
    rules.insert(named->begin(), named->end());
  }
  return rules;
}

llvm::Error finish(CompiledKernel &kernel, SymbolRefAttr name, ModuleOp program,
                   const Compilation &compilation) {
  // First, since a form may keep a constant from being seen as one here, but not in the driver.
  if (llvm::Error error = hideOperands(kernel, compilation))
    return error;
  if (llvm::Error error = applyForms(kernel, name, program, compilation))
    return error;
  if (llvm::Error error = applySubstitute(kernel, name, compilation))
    return error;
  return compilation.options.spirvTool.empty() ? llvm::Error::success()
                                               : applyTool(kernel, compilation);
}

} // namespace vksmith::toolchain
