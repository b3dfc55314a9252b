#include "conformance/transform/catalogue/Catalogue.h"

#include "conformance/transform/catalogue/Entries.h"
#include "conformance/transform/catalogue/Inventory.h"
#include "conformance/transform/catalogue/PassOptions.h"
#include "conformance/transform/catalogue/Registration.h"

#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>
#include <set>

namespace vksmith::transform {
namespace {

using llvm::StringRef;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr const char *kLoop = R"(
  func.func @f(%n: index, %x: f16) {
    %one = arith.constant 1 : index
    scf.for %i = %one to %n step %one {
      %y = math.ceil %x : f16
    }
    return
  })";

class Catalogue : public testing::Test {
protected:
  Catalogue() {
    registerUpstreamPasses();
    mlir::DialectRegistry registry;
    registerUpstreamDialects(registry);
    context.appendDialectRegistry(registry);
  }

  mlir::ModuleOp parse(StringRef text) {
    return *programs.emplace_back(mlir::parseSourceString<mlir::ModuleOp>(text, &context));
  }

  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> programs;
};

std::string complaintAbout(const std::string &entries) {
  return llvm::toString(parseEntries(R"({"format": 1, "passes": [)" + entries + "]}").takeError());
}

bool isPipeline(const std::string &text) {
  mlir::OpPassManager passes;
  return mlir::succeeded(mlir::parsePassPipeline(text, passes));
}

TEST_F(Catalogue, EveryPassAndOptionParses) {
  ASSERT_GT(cataloguedPasses().size(), 80U);
  for (const Entry &entry : builtInEntries()) {
    if (!hasTestPasses() && entry.pass.starts_with("test-"))
      continue;
    EXPECT_TRUE(isPipeline(entry.pass)) << entry.pass;
    for (const std::vector<std::string> &choices : entry.options)
      for (const std::string &choice : choices)
        EXPECT_TRUE(isPipeline(entry.pass + "{" + choice + "}")) << entry.pass << " " << choice;
  }
}

TEST_F(Catalogue, NamesOnlyOpsAndDialectsThatExist) {
  context.loadAllAvailableDialects();
  auto expectKnown = [&](StringRef words) {
    for (StringRef word : llvm::split(words, ' ')) {
      StringRef name = word.substr(0, word.find_first_of(":*"));
      EXPECT_TRUE(context.isOperationRegistered(name) || context.getLoadedDialect(name))
          << word.str();
    }
  };
  for (const Entry &entry : builtInEntries()) {
    llvm::for_each(entry.needs, expectKnown);
    for (const Bound &bound : entry.bounds)
      expectKnown(bound.ops);
    for (const Precondition &precondition : entry.preconditions)
      if (precondition.check == "absent")
        expectKnown(precondition.of);
  }
}

TEST_F(Catalogue, DrawsWhatSuitsTheProgram) {
  mlir::ModuleOp program = parse(kLoop);
  std::mt19937_64 random(1), twin(1);
  std::set<std::string> names;
  for (int draw = 0; draw < 2000; ++draw) {
    std::string pass = drawPass(program, random, 32);
    ASSERT_EQ(pass, drawPass(program, twin, 32));
    ASSERT_TRUE(isPipeline(pass)) << pass;
    EXPECT_THAT(pass, Not(HasSubstr("32,64")));
    names.insert(pass.substr(0, pass.find('{')));
  }
  for (const char *suited : {"canonicalize", "scf-for-loop-peeling", "math-expand-ops"})
    EXPECT_THAT(names, Contains(suited));
  for (const char *unsuited : {"lower-affine", "affine-loop-coalescing", "mem2reg"})
    EXPECT_THAT(names, Not(Contains(unsuited)));
}

TEST_F(Catalogue, CountsOpsAndTheirTypes) {
  Inventory inventory(parse(kLoop));
  for (const char *words : {"scf", "scf.for", "scf*2", "math:f16", "arith:index", "gpu math.ceil"})
    EXPECT_TRUE(inventory.hasAnyOf(words)) << words;
  for (const char *words : {"gpu", "scf.for*2", "math:bf16", "math:i16", "arith:f16"})
    EXPECT_FALSE(inventory.hasAnyOf(words)) << words;
}

TEST_F(Catalogue, SaysWhichPreconditionIsBroken) {
  mlir::ModuleOp program = parse(kLoop);
  const char *narrowing = "arith-int-range-narrowing";
  EXPECT_EQ(brokenPrecondition(narrowing, "int-bitwidths-supported={8,64}", program, 64), "");
  EXPECT_THAT(brokenPrecondition(narrowing, "int-bitwidths-supported={8,64}", program, 32),
              HasSubstr("greater than that of index"));
  EXPECT_EQ(brokenPrecondition("a-plugins-pass", "", program, 64), "");
}

TEST_F(Catalogue, HoldsAPreconditionOnlyAgainstProgramsThatBreakIt) {
  auto launchOf = [&](const std::string &threads, const std::string &body) {
    return parse(R"(func.func @main(%wide: i64, %buffer: memref<i32>) {
      %n = arith.constant )" +
                 threads + R"( : index
      gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n)
                 threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) { )" +
                 body + R"( gpu.terminator }
      return })");
  };
  const char *shuffles = "test-gpu-subgroup-reduce-lowering", *wide = "arith-emulate-wide-int";
  const char *cast = "%index = arith.index_cast %wide : i64 to index\n";
  EXPECT_NE(brokenPrecondition(shuffles, "expand-to-shuffles", launchOf("8", ""), 64), "");
  EXPECT_EQ(brokenPrecondition(shuffles, "expand-to-shuffles", launchOf("64", ""), 64), "");
  EXPECT_EQ(brokenPrecondition(shuffles, "", launchOf("8", ""), 64), "");
  EXPECT_NE(brokenPrecondition(wide, "", launchOf("1", cast), 64), "");
  EXPECT_EQ(brokenPrecondition(wide, "", launchOf("1", cast), 32), "");
  EXPECT_EQ(brokenPrecondition(wide, "", launchOf("1", ""), 64), "");
  EXPECT_NE(brokenPrecondition("buffer-hoisting", "",
                               launchOf("1", "memref.dealloc %buffer : memref<i32>\n"), 64),
            "");
  EXPECT_EQ(brokenPrecondition("buffer-hoisting", "", launchOf("1", ""), 64), "");
}

TEST(Bounds, CoverOnlyTheOpsThatAPassApproximates) {
  auto bounds = approximationsOf("math-expand-ops", "");
  EXPECT_EQ(bounds.at("math.tanh").epsilons, 8);
  EXPECT_FALSE(bounds.contains("math.ceil"));
  EXPECT_TRUE(approximationsOf("canonicalize", "").empty());
}

TEST(PassOptions, AreSplitOutsideBracesAndQuotes) {
  StringRef options = "a={x b=1} c='y d' e f=false g=2,3";
  EXPECT_EQ(valueOf(options, "a"), "x b=1");
  EXPECT_EQ(valueOf(options, "g"), "2,3");
  for (const char *name : {"c", "e", "!b", "!d", "!f"})
    EXPECT_TRUE(isSet(options, name)) << name;
}

TEST(Entries, AreRefusedWithALocation) {
  EXPECT_EQ(complaintAbout(R"({"pass": "cse", "weight": 1})"), "");
  EXPECT_THAT(complaintAbout("\n{\"pass\" 1}"), HasSubstr("[2:"));
  const std::pair<const char *, const char *> cases[] = {
      {"3", "expected object at catalogue.passes[0]"},
      {R"({"pass": "cse"})", "missing value at catalogue.passes[0].weight"},
      {R"({"pass": "cse", "weight": -1})", "at catalogue.passes[0].weight"},
      {R"({"pass": "cse", "weight": 1, "need": []})", "unknown field at catalogue.passes[0].need"},
      {R"({"pass": "cse", "weight": 1, "options": [[]]})", "at catalogue.passes[0].options"},
      {R"({"pass": "cse", "weight": 1}, {"pass": "cse", "weight": 1})", "at catalogue.passes[1]"},
      {R"({"pass": "cse", "weight": 1, "bounds": [{"ops": "math.exp", "ulps": 1}]})",
       "missing value at catalogue.passes[0].bounds[0].source"},
      {R"({"pass": "cse", "weight": 1,
           "preconditions": [{"check": "x", "assumes": "y", "source": "z"}]})",
       "unknown check at catalogue.passes[0].preconditions[0].check"},
  };
  for (auto [entries, complaint] : cases)
    EXPECT_THAT(complaintAbout(entries), HasSubstr(complaint));
}

} // namespace
} // namespace vksmith::transform
