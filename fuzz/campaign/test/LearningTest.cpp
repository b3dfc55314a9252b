#include "fuzz/campaign/Learning.h"

#include "fuzz/campaign/ProfileFile.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <gmock/gmock.h>

namespace vksmith::campaign {
namespace {

using llvm::StringRef;
using testing::HasSubstr;

/// Objects, as mlir-opt would, to the first line that matches.
struct Compiler {
  Answer operator()(const std::string &program) const {
    for (StringRef line : llvm::split(program, '\n'))
      if (refused.match(line))
        return {Answer::Refuses, "in.mlir:1:1: error: expected another thing\n" + line.str()};
    return {};
  }
  llvm::Regex refused;
};

generator::Options stockOptions() {
  generator::Options options;
  options.profile = stock22Profile();
  return options;
}

Profile learnedFrom(const Compiler &compiler) {
  return learnProfile(stockOptions(), compiler).value_or(Profile());
}

TEST(Learning, LeavesFewCasesRefused) {
  Compiler compiler{
      llvm::Regex(" = (math|affine)\\.|scf.for unsigned| exact :|vector.from_elements|xf64>")};
  generator::Options options = stockOptions();
  auto refusedOf200 = [&] {
    return llvm::count_if(llvm::seq(200), [&](int index) {
      generator::Choices choices(7, index);
      return compiler(generator::generate(choices, options)).kind == Answer::Refuses;
    });
  };
  EXPECT_GT(refusedOf200(), 60);
  options.profile = learnedFrom(compiler);
  EXPECT_LT(refusedOf200(), 30);
  EXPECT_FALSE(options.profile.features.has(Feature::Float64));
  EXPECT_FALSE(options.profile.constructs.has(Construct::UnsignedLoops));
  EXPECT_TRUE(options.profile.ops.has("scf.for", ElementType::I32));
}

TEST(Learning, GivesMoreToACompilerThatTakesMore) {
  Profile profile = learnedFrom({llvm::Regex("math.cttz")});
  EXPECT_TRUE(profile.ops.has("math.ctpop", ElementType::I32));
  EXPECT_TRUE(profile.constructs.has(Construct::MultiDimVectors));
  EXPECT_FALSE(profile.ops.has("math.cttz", ElementType::I32));
  EXPECT_FALSE(profile.constructs.has(Construct::FoldableIndexArithmetic));
}

TEST(Learning, NeedsNoDiagnostic) {
  auto silent = [](const std::string &program) {
    return Answer{StringRef(program).contains("scf.while") ? Answer::Refuses : Answer::Takes};
  };
  Profile profile = learnProfile(stockOptions(), silent).value_or(Profile());
  EXPECT_FALSE(profile.ops.has("scf.while", ElementType::I32));
  EXPECT_TRUE(profile.ops.has("scf.for", ElementType::I32));
}

TEST(Learning, KeepsWhatCrashesTheCompiler) {
  auto crashes = [](const std::string &program) {
    return Answer{StringRef(program).contains("arith.xori") ? Answer::Crashes : Answer::Takes};
  };
  Profile profile = learnProfile(stockOptions(), crashes).value_or(Profile());
  EXPECT_TRUE(profile.ops.has("arith.xori", ElementType::I32));
  EXPECT_FALSE(profile.rejections.ops.has("arith.xori", ElementType::I32));
}

TEST(Learning, GivesUpOnACompilerThatTakesNothing) {
  EXPECT_FALSE(learnProfile(stockOptions(), Compiler{llvm::Regex(".")}));
}

TEST(ProfileFile, ReadsBackHoweverItIsSaved) {
  std::string text = printProfile(stock22Profile());
  Profile expected = stock22Profile();
  expected.optionalPasses.clear();
  expected.mix.mlPercent = 0;
  std::string fromWindows =
      "\xEF\xBB\xBF\r\n" + llvm::join(llvm::to_vector(llvm::split(text, '\n')), " \r\n");
  for (const std::string &saved : {text, fromWindows, StringRef(text).upper()})
    EXPECT_TRUE(llvm::cantFail(parseProfile(saved, "p")) == expected);
}

TEST(ProfileFile, GivesCasesHoweverItIsEdited) {
  Profile widest = learnedFrom({llvm::Regex("nothing is refused")});
  widest.constructs = ConstructSet::all();
  for (uint64_t seed = 0; seed < 200; ++seed) {
    generator::Choices choices(seed, 0);
    generator::Options options;
    options.size = 30;
    Profile &edited = options.profile = widest;
    uint64_t percentKept = choices.below(101);
    auto isKept = [&](const auto &) { return choices.below(100) < percentKept; };
    edited.features = FeatureSet::where(isKept);
    edited.types = ElementTypeSet::where(isKept);
    edited.constructs = ConstructSet::where(isKept);
    edited.maxSpirvMinor = choices.below(7);
    std::erase_if(edited.mix.vectorShapes, std::not_fn(isKept));
    std::erase_if(edited.reductionKinds, std::not_fn(isKept));
    std::erase_if(edited.atomicKinds, std::not_fn(isKept));
    for (auto &[op, types] : edited.ops.listed)
      types = isIndispensable(op) ? types : ElementTypeSet::where(isKept);
    edited = llvm::cantFail(parseProfile(printProfile(edited), "p"));
    EXPECT_THAT(generator::generate(choices, options), HasSubstr("gpu.launch")) << seed;
  }
}

TEST(ProfileFile, NamesTheLineThatIsWrong) {
  for (auto [text, complaint] :
       {std::pair{"format 2", "p:1: a profile for this version starts with 'format 1'"},
        {"format 1\n\nop arith.addi i7", "p:3: 'i7' is no element type"},
        {"format 1\nop arith.nothing i8", "p:2: it must go on with an op"},
        {"format 1\nspirv 1.9", "p:2: it takes one number from 1.0 to 1.6"},
        {"format 1\navoid-percent -1", "p:2: it takes one number from 0 to 100"},
        {"format 1\nvectors 999", "p:2: '999' is not one of"},
        {"format 1\ncolour red", "p:2: a line cannot start with 'colour'"},
        {"", "p: no case can do without arith.constant"}})
    EXPECT_THAT(llvm::toString(parseProfile(text, "p").takeError()), HasSubstr(complaint));
}

} // namespace
} // namespace vksmith::campaign
