#include "conformance/toolchain/Toolchain.h"

#include <gmock/gmock.h>

namespace vksmith::toolchain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

Options allSet() {
  return llvm::cantFail(fromArguments({{"--pipeline", "Stock"},
                                       {"--without", "int16,INT8"},
                                       {"--passes", "round-trip,canonicalize"},
                                       {"--spirv-val", "my \xff val"},
                                       {"--step-budget", "010"},
                                       {"--timeout", "0.5"},
                                       {"--known-faults", "none"}}));
}

TEST(Options, EachTravelsAsArguments) {
  Options options = allSet();
  options.compilerCommand = options.transformCommand = options.label = "a, b";
  options.transform = "cse,sccp";
  options.passPlugins = options.dialectPlugins = {"a,b.so", "c.so"};
  options.indexWidth = 32;
  options.spirvForms = "phis";
  options.spirvTool = "tool -O";
  options.compilesOnly = true;
  options.assumptions = {.hasLinearLanes = true, .subgroupSize = 16, .allowsEqualWrites = true};
  options.sampledBlocks = 3;
  Options arrived = llvm::cantFail(fromArguments(toArguments(options)));
  for (const OptionSpec &spec : optionSpecs()) {
    EXPECT_NE(spec.print(options), spec.print({})) << spec.flag.str() << " is not tested";
    EXPECT_EQ(spec.print(arrived), spec.print(options)) << spec.flag.str();
  }
  EXPECT_THAT(toArguments({}), ElementsAre());
}

// Resuming and merging compare these with what a journal holds.
TEST(Options, ReachAJournalAsInVersionOne) {
  EXPECT_EQ(variantOf(allSet()),
            " --without=int8 --without=int16 --passes=canonicalize,round-trip");
  EXPECT_THAT(settingsOf({}),
              ElementsAre(Pair("--known-faults", ""), Pair("--spirv-val", ""),
                          Pair("--step-budget", "2000000000"), Pair("--timeout", "30.000")));
}

TEST(Options, AreQuotedForAShell) {
  Options options;
  options.compilerCommand = "echo 'it' $HOME";
  EXPECT_EQ(flagsOf(options), R"( --compiler='echo '\''it'\'' $HOME')");
}

TEST(Options, AnotherPipelineKeepsTheRest) {
  Options options;
  options.compilerCommand = "cat";
  options.hiddenFeatures = {Feature::Int8};
  EXPECT_EQ(flagsOf(options.withPipeline("stock")), " --pipeline=stock --without=int8");
}

TEST(Options, RefuseWhatTheyCannotUse) {
  for (auto [flag, value] : {std::pair{"--pipeline", "other"},
                             {"--without", "int7"},
                             {"--passes", "cse"},
                             {"--step-budget", "-1"},
                             {"--timeout", "inf"}})
    EXPECT_THAT(llvm::toString(fromArguments({{flag, value}}).takeError()), HasSubstr(value));
  Options options = allSet();
  EXPECT_EQ(llvm::toString(options.validate()), "");
  EXPECT_THAT(llvm::toString(options.withPipeline("vksmith").validate()), HasSubstr("round-trip"));
}

TEST(Toolchain, EachBuiltInHasItsNameAndAnotherToAsk) {
  for (const std::string &name : builtInNames()) {
    std::unique_ptr<Toolchain> toolchain = toolchainFor(Options().withPipeline(name));
    EXPECT_EQ(toolchain->name(), name);
    EXPECT_NE(toolchain->secondOpinion(), name);
    EXPECT_THAT(builtInNames(), testing::Contains(toolchain->secondOpinion().str()));
  }
}

} // namespace
} // namespace vksmith::toolchain
