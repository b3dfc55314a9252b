#include "conformance/input/Parsing.h"
#include "conformance/verdict/Signature.h"
#include "fuzz/triage/Buckets.h"
#include "fuzz/triage/Meanings.h"
#include "fuzz/triage/Suspect.h"
#include "lowering/SupportTable.h"

#include "llvm/Support/MemoryBuffer.h"

#include <gmock/gmock.h>

namespace vksmith::triage {
namespace {

using testing::ElementsAre;

Finding findingOf(const std::string &key, const std::string &trigger) {
  Finding finding;
  finding.key = finding.name = key;
  finding.result.verdict = Verdict::Mismatch;
  finding.triggers = {trigger};
  return finding;
}

TEST(Buckets, TwoOrdinaryTypesMakeTheOpATrigger) {
  Buckets buckets({});
  EXPECT_TRUE(buckets.add(findingOf("k", "arith.remsi i8 emulated")).second);
  EXPECT_FALSE(buckets.add(findingOf("k", "arith.remsi i32")).second);
  EXPECT_EQ(buckets.add(findingOf("k", "arith.remsi i64")).first->count, 3U);
  EXPECT_THAT(buckets.triggers(false),
              ElementsAre("arith.remsi", "arith.remsi i32", "arith.remsi i8 emulated"));
  EXPECT_THAT(buckets.triggers(true), ElementsAre());
}

TEST(Buckets, AFrequentFaultIsStillReducedNowAndThen) {
  Buckets buckets({});
  CheckResult failure{Verdict::Mismatch}, other{Verdict::Mismatch};
  failure.executed = {{"arith.remsi i32", 1}};
  other.executed = {{"arith.remui i32", 1}};
  int reduced = 0;
  for (int i = 0; i < 88; ++i) {
    if (buckets.attribute(failure))
      continue;
    buckets.add(findingOf("k", "arith.remsi i32"));
    ++reduced;
  }
  EXPECT_EQ(reduced, 18);
  EXPECT_EQ(buckets.all().at("k").count, 88U);
  EXPECT_EQ(buckets.attribute(other), nullptr);
}

CheckResult failureOfPass(Verdict verdict, const char *pass, const char *pattern = "") {
  return {verdict, {Reason::Stated, "", {}, Stage::Transform, pass, pattern}};
}

TEST(Buckets, AnotherPatternOfAKnownPassIsReduced) {
  CheckResult known = failureOfPass(Verdict::Mismatch, "canonicalize", "First");
  Buckets buckets({findingOf(signatureOf(known), "")});
  EXPECT_NE(buckets.attribute(known), nullptr);
  EXPECT_EQ(buckets.attribute(failureOfPass(Verdict::Mismatch, "canonicalize", "Second")), nullptr);
  EXPECT_EQ(buckets.attribute(failureOfPass(Verdict::InvalidIr, "canonicalize", "First")), nullptr);
}

TEST(Buckets, APassThatHangsIsAvoidedOnlyForAWhile) {
  Buckets buckets({});
  buckets.attribute(failureOfPass(Verdict::Timeout, "slow"));
  for (int i = 0; i < 100; ++i)
    buckets.attribute(failureOfPass(Verdict::Mismatch, "wrong"));
  EXPECT_THAT(buckets.costlyPasses(100), ElementsAre("pass slow"));
  EXPECT_THAT(buckets.costlyPasses(100'000), ElementsAre());
}

TEST(Buckets, OnlyAFindingOfTheFirstReleaseIsKnownByAFormerKey) {
  Finding old = findingOf("truncf", ""), recent = findingOf("extui", "");
  recent.formerKey = recent.key;
  Buckets buckets({old, recent});
  Finding renamed = findingOf("bitcast", ""), other = findingOf("load", "");
  renamed.formerKey = old.key;
  other.formerKey = recent.key;
  buckets.recognize(renamed);
  buckets.recognize(other);
  EXPECT_TRUE(buckets.wasKnown(renamed));
  EXPECT_FALSE(buckets.wasKnown(other));
}

TEST(Buckets, OnlyACompilersFaultIsKnownOnEveryDevice) {
  Finding ofDriver = findingOf("driver", ""), ofCompiler = findingOf("compiler", "");
  ofDriver.places = ofCompiler.places = {"stock on First"};
  ofDriver.blame = Blame::Driver;
  ofCompiler.blame = Blame::Compiler;
  Buckets buckets({ofDriver, ofCompiler});
  EXPECT_TRUE(buckets.wasKnownOn(ofDriver, "First"));
  EXPECT_FALSE(buckets.wasKnownOn(ofDriver, "Second"));
  EXPECT_TRUE(buckets.wasKnownOn(ofCompiler, "Second"));
}

TEST(Buckets, OnlyAFlakyFailureCountsUnderACrashOfItsPass) {
  Finding crash = findingOf("crash", ""), wrong = findingOf("wrong", "");
  crash.result.verdict = Verdict::CompilerCrash;
  crash.blame = wrong.blame = Blame::Compiler;
  crash.pass = "crashing";
  wrong.pass = "miscompiling";
  Buckets buckets({crash, wrong});
  auto causeOf = [&](const char *pass, bool isFlaky) {
    Finding failure = findingOf("new", "");
    failure.passOptions.emplace();
    failure.pass = pass;
    failure.isFlaky = isFlaky;
    const Finding *cause = buckets.steadyCauseOf(failure);
    return cause ? cause->key : "";
  };
  EXPECT_EQ(causeOf("crashing", true), "crash");
  EXPECT_EQ(causeOf("crashing", false), "");
  EXPECT_EQ(causeOf("miscompiling", true), "");
}

TEST(Versions, SayWhereAFaultBeganAndEnded) {
  using enum CompilerVerdict::State;
  EXPECT_EQ(
      summarizeVersions({{"a", "21.1.8", Affected}, {"b", "9.0", Free}, {"c", "22.1.8", Free}}),
      "since 21, fixed in 22");
  EXPECT_EQ(summarizeVersions(
                {{"a", "21.1.8", Affected}, {"b", "19.1.7", Unjudged}, {"c", "22.1.8", Affected}}),
            "in 21 and 22; 19 cannot judge it");
  EXPECT_EQ(summarizeVersions({{"a", "22.1.10", Free}, {"b", "22.1.8", Affected}}),
            "fixed in 22.1.10");
  EXPECT_EQ(summarizeVersions({{"old", "23.0.0git", Free}, {"new", "23.0.0git", Affected}}),
            "since `new`");
}

TEST(Meanings, CoverAllArithmetic) {
  for (const lowering::SupportRow &row : lowering::supportTable())
    if (row.place == lowering::Place::Kernel && !row.types.empty())
      for (const std::string &op : row.opNames())
        EXPECT_NE(meaningOf(op), "") << op;
}

std::string suspectIn(const std::string &name) {
  auto file =
      llvm::MemoryBuffer::getFile(VKSMITH_SOURCE_DIR "/corpus/stock-faults/" + name + ".mlir");
  std::unique_ptr<mlir::MLIRContext> context = input::createContext();
  auto program = llvm::cantFail(input::loadProgram(*context, name, (*file)->getBuffer()));
  return findSuspect(*program, Target()).shape.str();
}

TEST(Suspect, IsTheOpThatTheFaultIsIn) {
  EXPECT_EQ(suspectIn("remsi-minimum-dividend"), "arith.remsi i32");
  EXPECT_EQ(suspectIn("emulated-addi-does-not-wrap"), "arith.addi i8 emulated");
  EXPECT_EQ(suspectIn("scf-for-zero-trip-result"), "scf.for");
  EXPECT_EQ(suspectIn("strided-view-argument"), "strided-arguments");
}

Difference storedOnLine(unsigned line) {
  return {.storedBy = "memref.store", .storedAt = {"a", line, 3}};
}

TEST(Suspect, IsNoOpThatFeedsOnlyARightBuffer) {
  std::unique_ptr<mlir::MLIRContext> context = input::createContext();
  auto program = llvm::cantFail(input::loadProgram(*context, "a", R"(gpu.module @kernels {
gpu.func @kernel(%bits: i32, %real: f32, %counts: memref<i32>, %roots: memref<f32>) kernel {
  %count = math.cttz %bits : i32
  %root = math.sqrt %real : f32
  memref.store %count, %counts[] : memref<i32>
  memref.store %root, %roots[] : memref<f32>
  gpu.return
}})"));
  EXPECT_EQ(findSuspect(*program, Target(), storedOnLine(5)).shape.op, "math.cttz");
  EXPECT_EQ(findSuspect(*program, Target(), storedOnLine(6)).shape.op, "math.sqrt");
  EXPECT_EQ(findSuspect(*program, Target(), Difference{}).shape.op, "math.sqrt");
}

TEST(Suspect, IsNoLoadThatFeedsOnlyARightBuffer) {
  std::unique_ptr<mlir::MLIRContext> context = input::createContext();
  auto program = llvm::cantFail(input::loadProgram(*context, "a", R"(gpu.module @kernels {
gpu.func @kernel(%bits: i32, %in: memref<f16>, %counts: memref<i32>, %out: memref<f16>) kernel {
  %count = math.cttz %bits : i32
  %half = memref.load %in[] : memref<f16>
  memref.store %count, %counts[] : memref<i32>
  memref.store %half, %out[] : memref<f16>
  gpu.return
}})"));
  Target target;
  target.features.set(Feature::Storage16, false);
  EXPECT_EQ(findSuspect(*program, target, storedOnLine(5)).shape.op, "math.cttz");
}

} // namespace
} // namespace vksmith::triage
