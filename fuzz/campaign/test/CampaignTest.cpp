#include "conformance/check/Program.h"
#include "fuzz/campaign/Buckets.h"
#include "fuzz/campaign/Signature.h"
#include "fuzz/campaign/Suspect.h"

#include "llvm/Support/MemoryBuffer.h"

#include <gmock/gmock.h>

namespace vksmith::campaign {
namespace {

using check::CheckResult;
using check::Verdict;
using testing::ElementsAre;

std::string signature(const char *message) { return signatureOf({Verdict::InvalidSpirv, message}); }

TEST(Signature, IgnoresPlacesNumbersAndOpcodes) {
  EXPECT_EQ(signature("OpLoad Pointer <id> '18[%18]' is not a logical pointer."),
            signature("OpStore Pointer <id> '240[%x]' is not a logical pointer.\n  OpStore %x"));
  EXPECT_EQ(
      signature("a.mlir:3:4: 'spirv.SDiv' op operand #0 must be integer or vector, but got 'i1'"),
      signature("b.mlir:9:1: 'spirv.UMod' op operand #1 must be integer or matrix, but got 'i1'"));
}

TEST(Signature, TellsCausesApart) {
  EXPECT_NE(signature("Opcode IsFinite requires one of these capabilities: Kernel"),
            signature("Id is 0"));
  EXPECT_NE(signatureOf({Verdict::CompilerCrash, "crashed", check::Stage::Compile, "pass",
                         "ns::First<int>"}),
            signatureOf({Verdict::CompilerCrash, "crashed", check::Stage::Compile, "pass",
                         "ns::Second<int>"}));
}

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

std::string suspectIn(const std::string &name) {
  auto file =
      llvm::MemoryBuffer::getFile(VKSMITH_SOURCE_DIR "/corpus/stock-faults/" + name + ".mlir");
  std::unique_ptr<mlir::MLIRContext> context = check::createContext();
  auto program = llvm::cantFail(check::loadProgram(*context, name, (*file)->getBuffer()));
  return findSuspect(*program, Target()).shape();
}

TEST(Suspect, IsTheOpThatTheFaultIsIn) {
  EXPECT_EQ(suspectIn("remsi-minimum-dividend"), "arith.remsi i32");
  EXPECT_EQ(suspectIn("emulated-addi-does-not-wrap"), "arith.addi i8 emulated");
  EXPECT_EQ(suspectIn("scf-for-zero-trip-result"), "scf.for");
  EXPECT_EQ(suspectIn("strided-view-argument"), "strided-arguments");
}

TEST(Suspect, IsNoOpThatFeedsOnlyARightBuffer) {
  std::unique_ptr<mlir::MLIRContext> context = check::createContext();
  auto program = llvm::cantFail(check::loadProgram(*context, "a", R"(gpu.module @kernels {
gpu.func @kernel(%bits: i32, %real: f32, %counts: memref<i32>, %roots: memref<f32>) kernel {
  %count = math.cttz %bits : i32
  %root = math.sqrt %real : f32
  memref.store %count, %counts[] : memref<i32>
  memref.store %root, %roots[] : memref<f32>
  gpu.return
}})"));
  EXPECT_EQ(findSuspect(*program, Target(), "from memref.store at a:5:3").op, "math.cttz");
  EXPECT_EQ(findSuspect(*program, Target(), "from memref.store at a:6:3").op, "math.sqrt");
  EXPECT_EQ(findSuspect(*program, Target(), "which no op should have stored to").op, "math.sqrt");
}

TEST(Suspect, IsNoLoadThatFeedsOnlyARightBuffer) {
  std::unique_ptr<mlir::MLIRContext> context = check::createContext();
  auto program = llvm::cantFail(check::loadProgram(*context, "a", R"(gpu.module @kernels {
gpu.func @kernel(%bits: i32, %in: memref<f16>, %counts: memref<i32>, %out: memref<f16>) kernel {
  %count = math.cttz %bits : i32
  %half = memref.load %in[] : memref<f16>
  memref.store %count, %counts[] : memref<i32>
  memref.store %half, %out[] : memref<f16>
  gpu.return
}})"));
  Target target;
  target.features.set(Feature::Storage16, false);
  EXPECT_EQ(findSuspect(*program, target, "from memref.store at a:5:3").op, "math.cttz");
}

} // namespace
} // namespace vksmith::campaign
