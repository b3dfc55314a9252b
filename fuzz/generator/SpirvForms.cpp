#include "fuzz/generator/SpirvForms.h"

#include "fuzz/generator/Text.h"
#include "lowering/forms/Inventory.h"

#include "llvm/ADT/StringExtras.h"

namespace vksmith::generator {
namespace {

struct Source {
  /// The last two stand for each instruction whose name starts so.
  llvm::StringLiteral instruction, ops;
};

/// The chief ones. A kernel that has the instruction all the same is skipped once it is compiled.
constexpr Source kSources[] = {
    {"OpSDiv",
     "arith.divsi arith.ceildivsi arith.floordivsi index.divs index.ceildivs index.floordivs"},
    {"OpUDiv", "arith.divui arith.ceildivui index.divu index.ceildivu"},
    {"OpUMod", "arith.remui arith.remsi index.remu index.rems"},
    {"OpShiftRightArithmetic", "arith.shrsi index.shrs"},
    {"OpShiftRightLogical", "arith.shrui index.shru"},
    {"OpShiftLeftLogical", "arith.shli index.shl"},
    {"OpBitwiseXor", "arith.xori index.xor"},
    {"OpBitwiseOr", "arith.ori index.or"},
    {"OpBitCount", "math.ctpop"},
    {"OpIAddCarry", "arith.addui_extended"},
    {"OpUMulExtended", "arith.mului_extended"},
    {"OpSMulExtended", "arith.mulsi_extended"},
    {"SAbs", "math.absi arith.remsi index.rems"},
    {"SMin", "arith.minsi index.mins"},
    {"SMax", "arith.maxsi index.maxs"},
    {"UMin", "arith.minui index.minu"},
    {"UMax", "arith.maxui index.maxu"},
    {"FindUMsb", "math.ctlz"},
    {"FindILsb", "math.cttz"},
    {"OpFDiv", "arith.divf"},
    {"OpFNegate", "arith.negf"},
    {"OpConvertSToF", "arith.sitofp"},
    {"OpConvertUToF", "arith.uitofp"},
    {"OpConvertFToS", "arith.fptosi"},
    {"OpConvertFToU", "arith.fptoui"},
    {"OpFConvert", "arith.extf arith.truncf"},
    {"Fma", "math.fma vector.fma"},
    {"Floor", "math.floor"},
    {"Ceil", "math.ceil"},
    {"RoundEven", "math.roundeven"},
    {"Sqrt", "math.sqrt"},
    {"InverseSqrt", "math.rsqrt"},
    {"Exp", "math.exp math.expm1"},
    {"Log", "math.log math.log1p math.log10"},
    {"Pow", "math.powf"},
    {"Sin", "math.sin math.sincos"},
    {"Cos", "math.cos math.sincos"},
    {"OpControlBarrier", "gpu.barrier gpu.all_reduce"},
    {"OpAtomic", "memref.atomic_rmw memref.generic_atomic_rmw"},
    {"OpGroupNonUniform",
     "gpu.subgroup_reduce gpu.all_reduce gpu.shuffle gpu.rotate gpu.subgroup_broadcast"},
};

std::vector<std::string> drawRules(Dice &dice, const Options &options, uint64_t seed,
                                   uint64_t index) {
  constexpr uint64_t kRulesPerCase = 16;
  llvm::ArrayRef<forms::RuleInfo> all = forms::allRules();
  std::set<int64_t> chosen;
  uint64_t casesPerRound = llvm::divideCeil(all.size(), kRulesPerCase);
  Choices ofRound(~seed, index / casesPerRound);
  std::vector<int64_t> order = Dice(ofRound).permutation(std::ssize(all));
  for (uint64_t step = 0; step < kRulesPerCase; ++step)
    chosen.insert(order[(index % casesPerRound * kRulesPerCase + step) % all.size()]);
  // These change the whole kernel, and are what most front ends give a driver.
  for (auto [position, rule] : llvm::enumerate(all))
    if (rule.form() == "phis" ? dice.chance(30) : rule.form() == "spirv-opt" && dice.chance(5))
      chosen.insert(static_cast<int64_t>(position));
  std::vector<std::string> names;
  for (int64_t position : chosen)
    if (const forms::RuleInfo &rule = all[position]; rule.suits(options.target) &&
                                                     !options.avoided.contains(rule.name) &&
                                                     !options.avoided.contains(rule.form().str()))
      names.push_back(fill("\"$0\"", {rule.name}));
  return names;
}

} // namespace

std::string drawFormAttributes(Dice &dice, const Options &options, uint64_t seed, uint64_t index) {
  std::vector<std::string> avoided;
  for (const std::string &entry : options.avoided)
    if (!forms::instructionNamed(entry).empty())
      avoided.push_back(fill("\"$0\"", {entry}));
  std::string text =
      avoided.empty() ? "" : fill(", $0 = [$1]", {forms::kAvoidedAttribute, avoided});
  if (options.profile.mix.formPercent == 0)
    return text;
  text += fill(", $0 = $1 : i32", {forms::kSeedAttribute, dice.bits(31)});
  if (dice.perhaps(options.profile.mix.formPercent))
    text += fill(", $0 = [$1]", {forms::kFormsAttribute, drawRules(dice, options, seed, index)});
  return text;
}

Options withSourcesAvoided(Options options) {
  for (llvm::StringRef entry : std::set(options.avoided))
    for (const Source &source : kSources)
      if (entry == source.instruction ||
          (&source >= std::end(kSources) - 2 && entry.starts_with(source.instruction)))
        for (llvm::StringRef op : llvm::split(source.ops, ' '))
          options.avoided.emplace(op);
  return options;
}

} // namespace vksmith::generator
