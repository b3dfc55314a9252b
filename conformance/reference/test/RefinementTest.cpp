#include "conformance/reference/test/Rewrites.h"

namespace vksmith::reference::test {
namespace {

using enum Refinement::Kind;
using testing::HasSubstr;

TEST_P(Rewrites, AreJudged) {
  const Rewrite &rewrite = GetParam();
  Behaviour source = observeProgram(replaced(rewrite.program, "$", rewrite.before));
  ASSERT_EQ(source.outcome.status, Status::Finished) << source.outcome.message;
  EXPECT_LE(compare(source, source).kind, Unknown) << compare(source, source).message;
  Behaviour result = observeProgram(replaced(rewrite.program, "$", rewrite.after),
                                    {.stepBudget = 100 * source.steps});
  Refinement refinement = compare(source, result);
  EXPECT_EQ(refinement.kind, rewrite.kind) << refinement.message;
  EXPECT_THAT(refinement.message, HasSubstr(rewrite.message));
}

const std::string kStored = kernel("$" + kStoreV);
const std::string kPrinted = host("$ vector.print %v : i32");
const std::string kDoubled = "%v = arith.addi %n, %n : i32\n";
const std::string kThree = "%v = arith.constant 3 : i32\n";
const std::string kPoison = "%p = ub.poison : i32  %maybe = ub.poison : i1\n";
const std::string kUninitialised =
    "%m = memref.alloca() : memref<i32> %u = memref.load %m[] : memref<i32>\n";
/// Which thread gets which value is open.
const std::string kTicket = R"(
  %slot = arith.constant 15 : index
  %ticket = memref.atomic_rmw addi %one, %out[%slot] : (i32, memref<16xi32>) -> i32
)";

std::string exchange(const std::string &between, const std::string &use) {
  return "memref.store %n, %shared[%t] : memref<8xi32, 3>\n" + between + R"(
    %other = arith.xori %t, %c1 : index
    %w = memref.load %shared[%other] : memref<8xi32, 3>
    %v = arith.addi %one, )" +
         use + " : i32";
}

std::string inlineLaunch(const std::string &body) {
  return R"(gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {)" +
         body + " gpu.terminator }\n";
}

std::string storeToCell(const std::string &value) {
  return "memref.store " + value + ", %cell[] : memref<i32>\n";
}

const std::string kWithGlobal = host("%cell = memref.get_global @cell : memref<i32> $", R"(
  memref.global @cell : memref<i32> = dense<0>
  gpu.module @kernels {
    gpu.func @k(%value: i32, %cell: memref<i32>) kernel {
      memref.store %value, %cell[] : memref<i32>
      gpu.return
    }
  })");

std::string launchWith(const std::string &value, const std::string &cell = "%cell") {
  return "gpu.launch_func @kernels::@k blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(" +
         value + " : i32, " + cell + " : memref<i32>)\n";
}

const std::string kFresh = "%fresh = memref.alloc() : memref<i32>\n";
const std::string kPrintOne = "gpu.printf \"%d\", %one : i32\n";
const std::string kPrintTwo = "gpu.printf \"%d\", %two : i32\n";

const Rewrite kValues[] = {
    {"EqualArithmetic", Holds, kStored, kDoubled, "%v = arith.shli %n, %one : i32"},
    {"OtherArithmetic", ChangedValue, kStored, kDoubled, "%v = arith.muli %n, %n : i32",
     "6 element(s) differ after launch 1, of @k\n"
     "  argument 0[1]: got 1 (0x1), permitted 2 (0x2), from memref.store at case.mlir:"},
    {"StrayWrite", ChangedValue, kStored, kDoubled,
     kDoubled + "%far = arith.addi %t, %c8 : index memref.store %one, %out[%far] : memref<16xi32>",
     "argument 0[8]: got 1 (0x1), permitted 0 (0x0), from a new memref.store"},
    {"OtherPrintedValue", ChangedValue, kPrinted, kThree, "%v = arith.constant -3 : i32",
     "printed value 0: got -3 (0xfffffffd), permitted 3 (0x3)"},
    {"LostPrint", ChangedValue, kPrinted, kThree + "vector.print %v : i32", kThree,
     "prints 1 value(s), and should print 2"},
    {"OtherText", ChangedValue, kPrinted, kThree + "vector.print str \"a\"",
     kThree + "vector.print str \"b\""},
    {"VectorPrintedByElement", Holds, host("$"),
     "%v = arith.constant dense<[-1, 2]> : vector<2xi4> vector.print %v : vector<2xi4>",
     "%a = arith.constant -1 : i8 %b = arith.constant 2 : i8 vector.print %a : i8 vector.print %b "
     ": i8"},
    {"WideValuePrintedInParts", Unknown, host("$"),
     "%v = arith.constant 7 : i64 vector.print %v : i64",
     "%v = arith.constant dense<[7, 0]> : vector<2xi32> vector.print %v : vector<2xi32>"},
    {"NothingToCompare", Unknown, host("$"), "", kThree, "nothing could be compared"},
    {"UnknownOp", Unknown, kPrinted, kThree, kThree + "%wide = arith.constant 1 : i128"},
    {"OutlinedLaunch", Holds, kWithGlobal, inlineLaunch(storeToCell("%one")), launchWith("%one")},
    {"OutlinedWrongly", ChangedValue, kWithGlobal, inlineLaunch(storeToCell("%one")),
     launchWith("%two"), "@cell[0]: got 2"},
    {"DeadStoreInLaunch", Holds, kWithGlobal,
     inlineLaunch(storeToCell("%one")) + inlineLaunch(storeToCell("%two")),
     inlineLaunch("") + inlineLaunch(storeToCell("%two"))},
    {"DeadLaunch", Holds, kWithGlobal, launchWith("%one") + launchWith("%two"), launchWith("%two")},
    {"UnprintedAllocation", ChangedValue, kWithGlobal, kFresh + launchWith("%one", "%fresh"),
     "%dead = memref.alloc() : memref<i32>" + kFresh + launchWith("%two", "%fresh"),
     "argument 1[0]: got 2"},
    {"ReorderedKernelPrints", Holds, kernel("$"), kPrintOne + kPrintTwo, kPrintTwo + kPrintOne},
    {"OtherKernelPrint", ChangedValue, kernel("$"), kPrintOne, kPrintTwo,
     "got \"%d\", 2, permitted \"%d\", 1"},
    {"MergedLaunches", Holds, host("$"), inlineLaunch(kPrintOne) + inlineLaunch(kPrintTwo),
     inlineLaunch(kPrintOne + kPrintTwo)},
    {"OpenValueIsChosen", Holds, kStored, kTicket + "%v = arith.addi %ticket, %one : i32",
     kTicket + kThree},
    {"ValueBecomesOpen", ChangedValue, kStored, kTicket + kThree,
     kTicket + "%v = arith.addi %ticket, %one : i32", "among others"},
    {"PrintUnderOpenBranch", Holds, host(R"(vector.print %one : i32
       %nan = arith.constant 0x7FC00000 : f32  %open = arith.fptosi %nan : f32 to i1
       $)"),
     "scf.if %open { vector.print %two : i32 }", ""},
    {"ParallelReductionInAnyOrder", Holds, host(R"(vector.print %one : i32
       %v = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%zero) -> i32 {
         scf.reduce(%one : i32) { ^bb0(%a: i32, %b: i32):
           %d = arith.subi $ : i32
           scf.reduce.return %d : i32 } }
       vector.print %v : i32)"),
     "%a, %b", "%b, %a"},
};
INSTANTIATE_TEST_SUITE_P(Values, Rewrites, testing::ValuesIn(kValues), nameOfRewrite);

const Rewrite kPoisons[] = {
    {"NewWrapFlag", NewPoison,
     kernel("%big = arith.constant 2147483647 : i32 %v = arith.addi %big, %n $ : i32" + kStoreV),
     "", "overflow<nsw>", "got poison from 'arith.addi' at case.mlir:"},
    {"PoisonIsReplaced", Holds, host("vector.print %one : i32 $ vector.print %v : i32"),
     "%v = ub.poison : i32", kThree},
    {"UnseenPoisonIsStored", Holds, kStored, kDoubled,
     kDoubled + kPoison + "memref.store %p, %shared[%t] : memref<8xi32, 3>"},
    {"PoisonIsPrinted", NewPoison, kernel("$"), kPrintOne, kPoison + "gpu.printf \"%d\", %p : i32"},
    {"PromotedUninitialisedMemory", Holds, host("vector.print %one : i32 $ vector.print %u : i32"),
     kUninitialised, "%u = ub.poison : i32"},
    {"LostInitialisation", NewPoison, kPrinted, kThree,
     kUninitialised + "%v = arith.addi %u, %one : i32",
     "uninitialised memory from 'memref.alloca'"},
    {"BitsWrittenIntoUninitialisedWord", Holds, kPrinted, kThree, kUninitialised + R"(
       %three = arith.constant 3 : i32  %mask = arith.constant 15 : i32
       %set = arith.ori %u, %three : i32  %clear = arith.constant -13 : i32
       %word = arith.andi %set, %clear : i32  %v = arith.andi %word, %mask : i32)"},
    {"SpeculatedBranchOnPoison", Holds, kStored, kDoubled,
     kDoubled + kPoison +
         "%x = scf.if %maybe -> i32 { scf.yield %one : i32 } else { scf.yield %two : i32 }"},
    {"ResultOfBranchOnPoison", NewPoison, kStored, kThree,
     kPoison + "%three = arith.constant 3 : i32 %v = scf.if %maybe -> i32 { scf.yield %three : i32 "
               "} else { scf.yield %three : i32 }"},
    {"StoreUnderPoison", NewPoison, kStored, kDoubled,
     kDoubled + kPoison + "scf.if %maybe { memref.store %v, %out[%g] : memref<16xi32> }",
     "to decide a branch"},
    {"PoisonAddress", NewPoison, kStored, kDoubled,
     "%i = ub.poison : index %v = memref.load %out[%i] : memref<16xi32>"},
    {"SpeculatedPoisonDivisor", Unknown, kStored, kDoubled,
     kDoubled + kPoison + "%x = arith.divui %n, %p : i32"},
};
INSTANTIATE_TEST_SUITE_P(Poison, Rewrites, testing::ValuesIn(kPoisons), nameOfRewrite);

const std::string kEndless =
    "scf.while : () -> () { %yes = arith.constant true scf.condition(%yes) } do { scf.yield }";
const std::string kFar = "%far = arith.constant 14 : index\n";
const std::string kNearTheEnd =
    R"(%low = arith.constant 120 : i8 %high = arith.constant 127 : i8 %step = arith.constant 5 : i8
  scf.for %i = %low to %high step %step : i8 { vector.print %i : i8 })";

const Rewrite kFaults[] = {
    {"SpeculatedDivision", NewUndefinedBehaviour, kStored, kDoubled,
     kDoubled + "%x = arith.remsi %one, %n : i32", "divides by zero"},
    {"UndocumentedDivision", Unknown, kStored, kDoubled, kDoubled + "%x = index.remu %c1, %t"},
    {"LoadPastTheEnd", NewUndefinedBehaviour, kStored, kDoubled,
     kDoubled + "%x = memref.load %shared[%c8] : memref<8xi32, 3>", "out of bounds"},
    {"VectorLoadPastTheEnd", Unknown, kStored, kDoubled,
     kDoubled + kFar + "%x = vector.load %real[%far] : memref<16xf32>, vector<4xf32>"},
    {"SubviewPastTheEnd", NewUndefinedBehaviour, kStored, kDoubled,
     kDoubled + kFar +
         "%x = memref.subview %real[%far][4][1] : memref<16xf32> to memref<4xf32, strided<[1], "
         "offset: ?>>"},
    {"FaultBehindOpenChoice", Unknown,
     kernel(kTicket + "%won = arith.cmpi eq, %ticket, %n : i32 $ scf.if %go { %x = arith.divui "
                      "%one, %zero : i32 }"),
     "%yes = arith.constant true %go = arith.xori %won, %yes : i1", "%go = arith.constant true"},
    {"LostBarrier", NewRace, kStored, exchange("gpu.barrier", "%w"), exchange("", "%w"),
     "data race"},
    {"UnusedLoadRaces", Unknown, kStored, exchange("gpu.barrier", "%n"), exchange("", "%n")},
    {"ReadBeforeRacingWrite", NewRace, kernel(R"(
       %other = arith.xori %t, %c1 : index  %w = memref.load %out[%other] : memref<16xi32>
       $
       %v = arith.addi %w, %one : i32)" + kStoreV),
     "gpu.barrier", ""},
    {"RedundantStoreRaces", Unknown, kStored, kDoubled,
     kDoubled + kFar + "memref.store %zero, %out[%far] : memref<16xi32>"},
    {"StoresRace", NewRace, kStored, kDoubled,
     kDoubled + "memref.store %n, %shared[%c0] : memref<8xi32, 3>"},
    {"SunkBarrier", NewDivergence, kStored, kDoubled + "gpu.barrier",
     kDoubled + "scf.if %first { gpu.barrier }"},
    {"EndlessLoop", NewEndlessLoop, kStored, kDoubled, kDoubled + kEndless},
    {"CounterOverflowsInSource", Unknown, host("$"), kNearTheEnd, "vector.print %one : i32",
     "overflows in the source"},
    {"AffineMapOverflowsInSource", Unknown,
     host("%big = arith.constant 4611686018427387904 : index $ vector.print %v : index"),
     "%v = affine.apply affine_map<()[s] -> (s * 4)>()[%big]",
     "%v = arith.muli %big, %c4 overflow<nsw> : index"},
};
INSTANTIATE_TEST_SUITE_P(Faults, Rewrites, testing::ValuesIn(kFaults), nameOfRewrite);

const std::string kHighBit = R"(
  %shift = arith.constant 31 : index  %high = arith.shli %c2, %shift : index
  %is = arith.cmpi ne, %high, %c0 : index  %v = arith.extui %is : i1 to i32
)";

TEST(IndexWidth, HoldsForKernelsAndForTheHost) {
  for (const std::string &program : {kStored, kPrinted}) {
    auto kindAt = [&](unsigned width, const std::string &folded) {
      ObservingOptions options{.indexWidth = width};
      return compare(
                 observeProgram(replaced(program, "$", kHighBit), options),
                 observeProgram(replaced(program, "$", "%v = arith.constant " + folded + " : i32"),
                                options))
          .kind;
    };
    EXPECT_EQ(kindAt(64, "1"), Holds);
    EXPECT_EQ(kindAt(64, "0"), ChangedValue);
    EXPECT_EQ(kindAt(32, "1"), ChangedValue);
    EXPECT_EQ(kindAt(32, "0"), Holds);
  }
}

TEST(IndexWidth, OfKernelsReachesArgumentsMemoryAndPrints) {
  std::string program = host(R"(
    %big = arith.constant 6442450944 : index  %sum = arith.addi %big, %c1 : index
    %cell = memref.alloc() : memref<index>)" +
                             inlineLaunch(R"(
      %more = affine.apply affine_map<()[s] -> (s * 2)>()[%sum]
      memref.store %more, %cell[] : memref<index>
      gpu.printf "%ld", %more : index)") +
                             "%v = memref.load %cell[] : memref<index> vector.print %v : index");
  Options options;
  EXPECT_EQ(runProgram(program, options).status, Status::Unsupported);
  options.indexWidth = 64;
  Result result = runProgram(program, options);
  EXPECT_EQ(result.output, "12884901890\n");
  ASSERT_EQ(result.prints.size(), 1U);
  EXPECT_EQ(result.prints[0].arguments[0].bits, 12884901890U);
}

TEST(Behaviour, CountsStepsAndOps) {
  Behaviour seen = observeProgram(replaced(kStored, "$", kDoubled), {.countsOps = true});
  EXPECT_GT(seen.steps, 8U);
  EXPECT_EQ(seen.outcome.executed["arith.addi i32"], 1U);
  // Eight stored elements, and eight printed ones.
  EXPECT_EQ(compare(seen, seen).comparisons.exact, 16U);
}

} // namespace
} // namespace vksmith::reference::test
