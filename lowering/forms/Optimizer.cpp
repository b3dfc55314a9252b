#include "lowering/forms/Optimizer.h"

#include "lowering/forms/Rule.h"

#include <spirv-tools/optimizer.hpp>

namespace vksmith::forms {
namespace {

using Flags = std::vector<std::string>;

/// Those that keep a module's meaning, whatever came before them.
Flags drawPasses(Dice dice) {
  constexpr const char *kPasses[] = {"ccp",
                                     "cfg-cleanup",
                                     "code-sink",
                                     "combine-access-chains",
                                     "convert-local-access-chains",
                                     "copy-propagate-arrays",
                                     "eliminate-dead-branches",
                                     "eliminate-dead-code-aggressive",
                                     "eliminate-dead-inserts",
                                     "eliminate-local-single-block",
                                     "eliminate-local-single-store",
                                     "if-conversion",
                                     "local-redundancy-elimination",
                                     "loop-invariant-code-motion",
                                     "merge-blocks",
                                     "private-to-local",
                                     "reduce-load-size",
                                     "redundancy-elimination",
                                     "scalar-replacement",
                                     "simplify-instructions",
                                     "strength-reduction",
                                     "vector-dce"};
  Flags flags = {"--ssa-rewrite"};
  for (unsigned count = 2 + dice.below(6); count > 0; --count)
    flags.push_back(std::string("--") + kPasses[dice.below(std::size(kPasses))]);
  return flags;
}

Application running(const std::function<Flags(Dice)> &flags) {
  return [=](const Context &context) -> llvm::Error {
    llvm::Expected<Words> words = optimize(context.module.write(), flags(Dice(context.seed)));
    return words ? Module::parse(*words).moveInto(context.module) : words.takeError();
  };
}

Application running(const Flags &flags) {
  return running([=](Dice) { return flags; });
}

} // namespace

llvm::Expected<Words> optimize(llvm::ArrayRef<uint32_t> spirv, const Flags &flags) {
  std::string complaint;
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_3);
  optimizer.SetMessageConsumer(
      [&](spv_message_level_t level, const char *, const spv_position_t &, const char *message) {
        if (level <= SPV_MSG_ERROR)
          complaint = message;
      });
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  options.set_preserve_bindings(true);
  options.set_preserve_spec_constants(true);
  Words words;
  if (!optimizer.RegisterPassesFromFlags(flags) ||
      !optimizer.Run(spirv.data(), spirv.size(), &words, options))
    return llvm::createStringError("spirv-opt failed: " + complaint);
  return withStringsOf(spirv, words);
}

Rules optimizerRules() {
  return {{"phis.variables", running(Flags{"--ssa-rewrite", "--eliminate-dead-code-aggressive"})},
          {"spirv-opt.passes", running(drawPasses)},
          {"spirv-opt.performance", running(Flags{"-O"})},
          {"spirv-opt.size", running(Flags{"-Os"})}};
}

} // namespace vksmith::forms
