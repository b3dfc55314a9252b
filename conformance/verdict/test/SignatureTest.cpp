#include "conformance/verdict/Signature.h"

#include "conformance/verdict/Frames.h"
#include "conformance/verdict/Progress.h"

#include <gmock/gmock.h>

namespace vksmith {
namespace {

std::string signature(const char *diagnostic, Place place = {}) {
  return signatureOf({Verdict::InvalidSpirv, {Reason::Diagnostic, diagnostic, std::move(place)}});
}

TEST(Signature, IgnoresPlacesNumbersAndOpcodes) {
  EXPECT_EQ(signature("OpLoad Pointer <id> '18[%18]' is not a logical pointer."),
            signature("OpStore Pointer <id> '240[%x]' is not a logical pointer.\n  OpStore %x"));
  EXPECT_EQ(
      signature("'spirv.SDiv' op operand #0 must be integer or vector, but got 'i1'", {"a", 3, 4}),
      signature("b.mlir:9:1: 'spirv.UMod' op operand #1 must be integer or matrix, but got 'i1'"));
}

TEST(Signature, TellsCausesApart) {
  EXPECT_NE(signature("Opcode IsFinite requires one of these capabilities: Kernel"),
            signature("Id is 0"));
  auto crashIn = [](const char *pattern) {
    return signatureOf(
        {Verdict::CompilerCrash, {Reason::Crashed, "", {}, Stage::Compile, "pass", pattern}});
  };
  EXPECT_NE(crashIn("ns::First<int>"), crashIn("ns::Second<int>"));
}

std::string crashAt(const char *pass, const std::string &frames) {
  CheckResult crash{Verdict::CompilerCrash, {Reason::Crashed, "", {}, Stage::Transform, pass}};
  crash.failure.frames =
      framesInStackDump(" #0 0x1 llvm::sys::RunSignalHandlers() (/lib/a.so+0x1)\n" + frames);
  return signatureOf(crash);
}

TEST(Signature, OfACrashInAPassGoesByItsTopFrames) {
  EXPECT_NE(crashAt("p", " #1 0x2 mlir::first(int)\n"),
            crashAt("p", " #1 0x2 mlir::second(int)\n"));
  EXPECT_EQ(crashAt("p", " #1 0x2 mlir::first<int>(int) (/lib/b.so+0x2)\n"),
            crashAt("p", "1  b.so 0x7 mlir::first<long>(long) + 12\n"));
}

TEST(Signature, OfAFoldIsTheSameUnderAnyPass) {
  std::string frames = " #1 0x2 mlir::Value::getType()\n #2 0x3 mlir::arith::AddIOp::fold(int)\n";
  EXPECT_EQ(crashAt("canonicalize", frames), crashAt("sccp", frames));
}

TEST(Signature, OfOpsThatMayNotStandWhereTheyAreGoesByThePass) {
  auto invalid = [](const char *pass, const char *pattern, const char *diagnostic) {
    return signatureOf({Verdict::InvalidIr,
                        {Reason::Diagnostic, diagnostic, {}, Stage::Transform, pass, pattern}});
  };
  const char *inMask = "'vector.mask' op expects only one operation to mask";
  EXPECT_EQ(invalid("p", "First", inMask), invalid("p", "Second", inMask));
  EXPECT_NE(invalid("p", "First", inMask), invalid("q", "First", inMask));
  EXPECT_NE(invalid("p", "First", inMask), invalid("p", "First", "operand #0 does not dominate"));
  EXPECT_EQ(invalid("p", "", "wrong type"), crashAt("p", " #1 0x2 mlir::AsmPrinter::print()\n"));
  EXPECT_NE(invalid("p", "First", "wrong type"), invalid("p", "Second", "wrong type"));
}

TEST(Frames, OfAnOutsideToolStartBelowItsSignalHandler) {
  using testing::ElementsAre;
  EXPECT_THAT(topFramesInStackDump("0  libLLVM.so 0x7f01 llvm::sys::PrintStackTrace(int) + 61\n"
                                   "1  libLLVM.so 0x7f02\n"
                                   "2  libc.so.6  0x7f03\n"
                                   "3  libMLIR.so 0x7f04 mlir::Value::getType() + 1\n"
                                   "4  libMLIR.so 0x7f1234abc\n"
                                   "5  libMLIR.so 0x7f06 mlir::caller(int) + 9\n"
                                   "6  libMLIR.so 0x7f07 mlir::driver(int) + 9\n"),
              ElementsAre("libMLIR.so+0x...abc", "mlir::caller"));
  EXPECT_THAT(topFramesInStackDump(" #0 0x1 SignalHandler(int) /src/Signals.cpp:0:0\n"
                                   " #1 0x2 (/lib/libc.so.6+0x3c050)\n"
                                   " #2 0x3 convertLoop(mlir::Value) /src/Loops.cpp:7:3\n"
                                   " #3 0x4 mlir::caller<int>(int) (/bin/mlir-opt+0x4)\n"),
              ElementsAre("convertLoop", "mlir::caller"));
}

std::string ending(Stage stage, Reason how, const char *detail) {
  Progress progress;
  progress.enter(stage);
  return signatureOf(progress.cutShort(how, detail));
}

std::string evaluated(Reason rule) {
  return signatureOf({Verdict::Mismatch, {rule, ", and the value reaches a buffer", {"a", 1, 1}}});
}

// Users' --known folders hold these.
TEST(Signature, IsThatOfVersionOne) {
  EXPECT_EQ(ending(Stage::Driver, Reason::Crashed, "Segmentation fault"),
            "driver-crash: the driver crashed: Segmentation fault  ");
  EXPECT_EQ(ending(Stage::Compile, Reason::Crashed, "Aborted"),
            "compiler-crash: the compiler crashed  ");
  EXPECT_EQ(ending(Stage::Reference, Reason::Exited, "3"),
            "internal-error: vksmith's reference exited with status  ");
  EXPECT_EQ(ending(Stage::Driver, Reason::TimedOut, "30.00"),
            "timeout: the driver did not finish in . s (see --timeout)  ");
  EXPECT_EQ(evaluated(Reason::WrongResult), "mismatch:   ");
  EXPECT_EQ(evaluated(Reason::AccessOutOfBounds), "mismatch:   ");
  EXPECT_EQ(evaluated(Reason::SignedWrap),
            "mismatch: the SPIR-V is undefined: signed overflow under  ");
  EXPECT_EQ(evaluated(Reason::ShiftTooWide),
            "mismatch: the SPIR-V is undefined: the shift is as wide as its operand,  ");
}

TEST(Failure, IsWordedFromItsData) {
  Failure wrong{.reason = Reason::WrongResult,
                .wrongResult = {2, "k", {{1, 7, "3", "4", "memref.store", {"a", 5, 3}}}, 9}};
  EXPECT_EQ(wrong.describe(), "9 element(s) differ after launch 2, of @k\n"
                              "argument 1[7]: got 3, permitted 4, from memref.store at a:5:3");
  Failure crash{Reason::Crashed, "Aborted", {"a", 1, 2}, Stage::Compile, "cse", "", "last words"};
  EXPECT_EQ(crash.summary(), "the compiler crashed: Aborted, in cse");
  EXPECT_EQ(crash.describe(), "a:1:2: the compiler crashed: Aborted, in cse\nlast words");
}

} // namespace
} // namespace vksmith
