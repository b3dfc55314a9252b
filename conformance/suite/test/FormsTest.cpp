// Each rule of the forms of SPIR-V, on the evaluator.
#include "conformance/check/Checker.h"
#include "conformance/drivers/DeviceAddress.h"
#include "conformance/suite/Suite.h"
#include "lowering/forms/Inventory.h"
#include "support/SpirvTools.h"

#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace vksmith::suite {
namespace {

const Target kTarget = drivers::referenceDeviceInfo().target;

CheckResult evaluate(const std::string &text, const std::string &forms = "") {
  static Progress progress;
  static check::Checker checker(nullptr, progress);
  toolchain::Options options;
  options.spirvForms = forms;
  return checker.check(
      {"case", text, options, check::Route::SpirvEvaluator, check::Extra::Evidence});
}

std::string caseOf(const std::string &rule, int seed) {
  std::string name = "spirv." + rule + "." + std::to_string(seed);
  return llvm::find_if(allCases(), [&](const Case &each) { return each.name == name; })
      ->write(kTarget);
}

TEST(Forms, EachRuleChangesTheModuleAndKeepsItsAnswer) {
  const forms::Words plain = evaluate(caseOf("idioms.negation", 0), "none").evidence.launched.words;
  std::set<std::string> written;
  for (const forms::RuleInfo &rule : forms::allRules()) {
    if (!rule.suits(kTarget) || (rule.form() == "float-controls" && !hasNewerSpirvTools()))
      continue;
    bool hasChanged = false;
    for (int seed : {0, 1}) {
      CheckResult result = evaluate(caseOf(rule.name, seed));
      ASSERT_EQ(result.verdict, Verdict::Pass) << rule.name << ": " << result.message();
      hasChanged |= result.evidence.launched.words != plain;
      for (const auto &[name, count] : forms::countInstructions(result.evidence.launched.words))
        written.insert(name);
    }
    EXPECT_TRUE(hasChanged) << rule.name;
  }
  EXPECT_THAT(written, testing::IsSupersetOf({"OpPhi", "OpSwitch", "OpFunctionCall", "OpSNegate",
                                              "OpVectorShuffle", "OpBitFieldInsert", "OpDot",
                                              "OpGroupNonUniformBallot", "OpSpecConstant"}));
}

TEST(Forms, AllRulesTogetherKeepTheAnswer) {
  // spirv-opt may crash, which only a worker survives.
  std::vector<std::string> forms = forms::formNames();
  std::erase(forms, "spirv-opt");
  for (int seed : {0, 1}) {
    CheckResult result = evaluate(caseOf("idioms.negation", seed), llvm::join(forms, ","));
    EXPECT_EQ(result.verdict, Verdict::Pass) << result.message();
  }
}

TEST(Forms, NoRuleAddsAnAvoidedInstruction) {
  const forms::Words plain = evaluate(caseOf("idioms.negation", 0), "none").evidence.launched.words;
  forms::Request request{.rules = {"idioms.negation"}, .target = kTarget};
  auto hasNegation = [&] {
    return forms::countInstructions(llvm::cantFail(forms::rewrite(plain, request)))
        .contains("OpSNegate");
  };
  EXPECT_TRUE(hasNegation());
  request.avoided = {"OpSNegate"};
  EXPECT_FALSE(hasNegation());
}

} // namespace
} // namespace vksmith::suite
