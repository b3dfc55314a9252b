#include "lowering/ElementTypes.h"
#include "lowering/device/LongRuns.h"
#include "lowering/device/Matrices.h"
#include "lowering/device/Modules.h"
#include "runtime/Abi.h"
#include "support/Debug.h"

#include "mlir/Target/SPIRV/SPIRVBinaryUtils.h"
#include "mlir/Target/SPIRV/Serialization.h"

#include <spirv-tools/optimizer.hpp>

namespace vksmith::lowering {
namespace {

using spirv::Capability;
using spirv::Opcode;
using Words = SpirvWords;

/// Asks for each float control that the target has, for each type that the module uses, and
/// for reconvergence if lanes exchange values. Adds what upstream's spirv-update-vce does not
/// deduce.
void completeRequirements(spirv::ModuleOp module, spirv::VerCapExtAttr deduced,
                          const Target &target) {
  SetVector<Capability> capabilities(llvm::from_range, deduced.getCapabilities());
  SetVector<spirv::Extension> extensions(llvm::from_range, deduced.getExtensions());
  ElementTypeSet usedTypes;
  bool hasGroupOps = false;
  module.walk([&](Operation *op) {
    hasGroupOps |= op->getName().stripDialect().starts_with("GroupNonUniform");
    for (Type type : op->getResultTypes())
      if (std::optional<ElementType> element = elementTypeOf(getElementTypeOrSelf(type)))
        usedTypes.set(*element);
    if (auto variable = dyn_cast<spirv::GlobalVariableOp>(op);
        variable && variable.getBuiltIn().value_or("").contains("Subgroup"))
      capabilities.insert(Capability::GroupNonUniform);
    if (op->getName().stripDialect().starts_with("Atomic"))
      if (op->getResult(0).getType().isInteger(64))
        capabilities.insert(Capability::Int64Atomics);
  });
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  spirv::FuncOp function = *module.getOps<spirv::FuncOp>().begin();
  for (ElementType type : inListingOrder(usedTypes)) {
    std::optional<FloatControls> controls = floatControlsOf(type);
    if (!controls)
      continue;
    for (Feature feature :
         {controls->preserveSpecials, controls->roundToNearest, controls->preserveDenormals}) {
      if (!target.has(feature))
        continue;
      const SpirvRequirement &requirement = spirvRequirementOf(feature);
      auto [mode, width] = *requirement.floatControl;
      spirv::ExecutionModeOp::create(builder, module.getLoc(), function,
                                     static_cast<spirv::ExecutionMode>(mode),
                                     ArrayRef(static_cast<int32_t>(width)));
      capabilities.insert(*capabilityOf(feature));
      if (target.spirvMinor < requirement.coreMinor)
        extensions.insert(*extensionOf(feature));
    }
  }
  if (hasGroupOps && target.has(Feature::SubgroupReconvergence)) {
    spirv::ExecutionModeOp::create(builder, module.getLoc(), function,
                                   spirv::ExecutionMode::SubgroupUniformControlFlowKHR,
                                   ArrayRef<int32_t>());
    extensions.insert(*extensionOf(Feature::SubgroupReconvergence));
  }
  if (module->getParentOp()->hasAttr(attr::kCooperative)) {
    adoptVulkanMemoryModel(module);
    capabilities.insert_range(std::array{Capability::VulkanMemoryModel,
                                         Capability::VulkanMemoryModelDeviceScope,
                                         Capability::CooperativeMatrixKHR});
    extensions.insert_range(
        std::array{*extensionOf(Feature::MemoryModel), *extensionOf(Feature::CooperativeMatrix)});
  }
  module.setVceTripleAttr(spirv::VerCapExtAttr::get(static_cast<spirv::Version>(target.spirvMinor),
                                                    capabilities.getArrayRef(),
                                                    extensions.getArrayRef(), module.getContext()));
}

/// Where the first instruction that `matches` starts, or the end.
Words::iterator findInstruction(Words &words, function_ref<bool(Opcode)> matches) {
  auto at = words.begin() + spirv::kHeaderWordCount;
  while (at != words.end() && !matches(static_cast<Opcode>(*at & 0xffff)))
    at += *at >> 16;
  return at;
}

/// The dialect can put no decoration on a specialization constant composite.
void decorateWorkgroupSize(Words &words) {
  auto composite =
      findInstruction(words, [](Opcode op) { return op == Opcode::OpSpecConstantComposite; });
  if (composite == words.end())
    return;
  uint32_t id = composite[2];
  words.insert(findInstruction(words, [](Opcode op) { return op == Opcode::OpDecorate; }),
               {spirv::getPrefixedOpcode(4, Opcode::OpDecorate), id,
                static_cast<uint32_t>(spirv::Decoration::BuiltIn),
                static_cast<uint32_t>(spirv::BuiltIn::WorkgroupSize)});
}

/// The dialect has no OpString.
void addStrings(Words &words, ArrayAttr strings) {
  constexpr size_t kIdBound = 3;
  SmallVector<uint32_t> added;
  for (StringRef text : strings.getAsValueRange<StringAttr>()) {
    size_t start = added.size();
    added.append({0, words[kIdBound]++});
    spirv::encodeStringLiteralInto(added, text);
    added[start] = spirv::getPrefixedOpcode(added.size() - start, Opcode::OpString);
  }
  auto afterModes = findInstruction(words, [](Opcode op) {
    return !llvm::is_contained({Opcode::OpCapability, Opcode::OpExtension, Opcode::OpExtInstImport,
                                Opcode::OpMemoryModel, Opcode::OpEntryPoint,
                                Opcode::OpExecutionMode},
                               op);
  });
  words.insert(afterModes, added.begin(), added.end());
}

LogicalResult runSpirvOpt(Words &words, Location location) {
  std::string complaint;
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_3);
  optimizer.SetMessageConsumer([&](spv_message_level_t, const char *, const spv_position_t &,
                                   const char *message) { complaint = message; });
  spvtools::OptimizerOptions options;
  options.set_preserve_bindings(true);
  options.set_preserve_spec_constants(true);
  if (!optimizer.RegisterPerformancePasses().Run(words.data(), words.size(), &words, options))
    return emitError(location) << "spirv-opt failed: " << complaint;
  return success();
}

} // namespace

FailureOr<Words> serializeKernel(spirv::ModuleOp module, const Target &target, bool optimize) {
  std::optional<spirv::VerCapExtAttr> deduced = module.getVceTriple();
  if (!deduced)
    return emitError(module.getLoc()) << "expected a spirv.module that spirv-update-vce has seen";
  groupLongRuns(module);
  completeRequirements(module, *deduced, target);
  SmallVector<uint32_t> serialized;
  if (failed(spirv::serialize(module, serialized)))
    return failure();
  Words words(serialized.begin(), serialized.end());
  decorateWorkgroupSize(words);
  Operation *holder = module->getParentOp();
  // The SPIRV-Tools that is linked in may not know cooperative matrices.
  if (optimize && !holder->hasAttr(attr::kCooperative) &&
      failed(runSpirvOpt(words, module.getLoc())))
    return failure();
  if (holder->hasAttr(attr::kAsksSubgroupSize))
    addStrings(words,
               Builder(holder).getStrArrayAttr(StringRef(std::string(abi::kSubgroupSizeTag) +
                                                         std::to_string(target.subgroupSize))));
  if (auto strings = holder->getAttrOfType<ArrayAttr>(attr::kStrings))
    addStrings(words, strings);
  VKSMITH_LOG("lowering",
              "serialized " << words.size() << " words of SPIR-V 1." << target.spirvMinor);
  return words;
}

} // namespace vksmith::lowering
