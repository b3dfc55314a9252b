// SPV_KHR_float_controls2, in place of the first float controls.
#include "lowering/forms/Rule.h"
#include "support/SpirvTools.h"

namespace vksmith::forms {
namespace {

using namespace spv;

/// A default with no fast-math flag keeps all that the modes and decorations did, and excludes
/// them.
void forbidFastMath(const Context &context) {
  constexpr uint32_t kFastMathDefault = 6028;
  Module &module = context.module;
  llvm::SmallVector<Id> floats;
  for (const Instruction &global : module.globals)
    if (global.op == OpTypeFloat)
      floats.push_back(global.result);
  if (floats.empty() || !hasNewerSpirvTools())
    return;
  module.modes.remove_if(
      [](const Instruction &mode) { return mode[1] == ExecutionModeSignedZeroInfNanPreserve; });
  module.annotations.remove_if([](const Instruction &annotation) {
    return annotation.op == OpDecorate && annotation[1] == DecorationNoContraction;
  });
  Id entry = module.entryPoints.front()[1], noFlags = module.constant(module.integerType(), 0);
  for (Id type : floats)
    module.add(module.modes,
               {OpExecutionModeId, 0, 0, {entry, literal(kFastMathDefault), type, noFlags}});
  module.require(Feature::FloatControls2);
}

} // namespace

Rules floatControlRules() {
  return {{kLastRule, editing(forbidFastMath), {Feature::FloatControls2}, 2}};
}

} // namespace vksmith::forms
