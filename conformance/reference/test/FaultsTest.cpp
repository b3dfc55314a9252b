// Each kind of faulty program, beside a well-defined twin that differs from it only at `$`.
#include "conformance/reference/test/Twins.h"

namespace vksmith::reference::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

const std::string kMost =
    "%most = arith.constant 2147483647 : i32 %least = arith.addi %most, %one : i32 "
    "%minus = arith.constant -1 : i32\n";

const Twins kTwins[] = {
    {"OutOfBounds",
     kernel("%i = arith.addi %g, $ : index memref.store %n, %out[%i] : memref<16xi32>", 2), "%c1",
     "%c0",
     "case.mlir:[0-9]+:[0-9]+: 'memref.store' in thread .7, 0, 0. of block .1, 0, 0. is out of "
     "bounds: index 16"},
    {"OutOfBoundsInOneDimension", kernel(R"(
       %m = memref.expand_shape %out [[0, 1]] output_shape [4, 4] : memref<16xi32> into memref<4x4xi32>
       %v = memref.load %m[%c0, $] : memref<4x4xi32>)"),
     "%c4", "%c3", "index 4 in dimension 1"},
    {"ViewPastItsAllocation", kernel(R"(
       %m = memref.reinterpret_cast %out to offset: [$], sizes: [14], strides: [1] : memref<16xi32> to memref<14xi32, strided<[1], offset: ?>>
       %last = arith.constant 13 : index
       %v = memref.load %m[%last] : memref<14xi32, strided<[1], offset: ?>>)"),
     "%c3", "%c2", "element 16 of the 16"},
    {"GatherPastTheLastRow", kernel(R"(
       %m = memref.expand_shape %out [[0, 1]] output_shape [4, 4] : memref<16xi32> into memref<4x4xi32>
       %at = arith.constant dense<$> : vector<1xi32> %on = arith.constant dense<true> : vector<1xi1>
       %v = vector.gather %m[%c3, %c1] [%at], %on, %at
           : memref<4x4xi32>, vector<1xi32>, vector<1xi1>, vector<1xi32> into vector<1xi32>)"),
     "3", "-13", "out of bounds: index 16"},
    {"TransferThatClaimsToBeInBounds",
     kernel("%v = vector.transfer_read %out[%c8], %zero {in_bounds = [$]} : memref<16xi32>, "
            "vector<9xi32>"),
     "true", "false", "out of bounds"},
    {"DivisionByZero", kernel("%v = arith.remui %one, $ : i32"), "%n", "%two", "divides by zero"},
    {"DivisionOverflow", kernel(kMost + "%v = arith.$ %least, %minus : i32"), "divsi", "remsi",
     "overflows"},
    {"ZeroToANegativePower", kernel(kMost + "%v = math.ipowi $, %minus : i32"), "%zero", "%two",
     "raises 0"},
    {"StoredPoison",
     kernel(kMost +
            "%p = arith.addi %most, %n overflow<nsw> : i32 %v = arith.select %first, %p, $ : i32" +
            kStoreV),
     "%p", "%one",
     "thread .1, 0, 0.* uses poison as the value to store; it comes from 'arith.addi'"},
    {"UnsignedWrap", kernel("%v = arith.subi %n, $ overflow<nuw> : i32" + kStoreV), "%one", "%zero",
     "poison"},
    {"LossyTruncation",
     kernel("%w = arith.constant $ : i64 %v = arith.trunci %w overflow<nsw> : i64 to i32" +
            kStoreV),
     "2147483648", "-2147483648", "poison"},
    {"InexactShift", kernel("%v = arith.shrui %two, $ exact : i32" + kStoreV), "%two", "%one",
     "poison"},
    {"WideShift", kernel("%by = arith.constant $ : i32 %v = arith.shli %one, %by : i32" + kStoreV),
     "32", "31", "poison"},
    {"FloatThatDoesNotFit",
     kernel("%x = arith.constant $ : f32 %v = arith.fptosi %x : f32 to i32" + kStoreV), "3.0e9",
     "2.0e9", "poison"},
    {"VectorPosition",
     kernel("%w = vector.broadcast %n : i32 to vector<3xi32> %v = vector.extract %w[$] : i32 from "
            "vector<3xi32>" +
            kStoreV),
     "%c3", "%c2", "poison"},
    {"BranchOnPoison", kernel("%p = ub.poison : i1 scf.if $ {}"), "%p", "%first",
     "poison to decide a branch"},
    {"PoisonAddress", kernel("%p = ub.poison : index %v = memref.load %out[$] : memref<16xi32>"),
     "%p", "%t", "poison in an address"},
    {"PrintedPoison", kernel("%p = ub.poison : i32 gpu.printf \"%d\", $ : i32"), "%p", "%n",
     "poison in a print"},
    {"UninitialisedWorkgroupMemory",
     kernel("$ %v = memref.load %shared[%t] : memref<8xi32, 3>" + kStoreV), "",
     "memref.store %n, %shared[%t] : memref<8xi32, 3>", "uninitialised memory"},
    {"WorkgroupMemoryOfAnEarlierBlock",
     kernel(R"(%early = arith.cmpi ult, %b, $ : index
       scf.if %early { memref.store %n, %shared[%t] : memref<8xi32, 3> }
       %v = memref.load %shared[%t] : memref<8xi32, 3>)" +
                kStoreV,
            2),
     "%c1", "%c2", "block .1, 0, 0. uses uninitialised"},
    {"UninitialisedCopy",
     host(R"(%a = memref.alloc() : memref<2xi32> %b = memref.alloca() : memref<2xi32>
       memref.store %one, %a[%c0] : memref<2xi32> memref.copy %a, %b : memref<2xi32> to memref<2xi32>
       %v = memref.load %b[$] : memref<2xi32> vector.print %v : i32)"),
     "%c1", "%c0", "uninitialised memory in a print; it comes from 'memref.alloc'"},
    {"WriteWriteRace", kernel("memref.store %one, %out[$] : memref<16xi32>"), "%c0", "%t",
     "thread .1, 0, 0.* data race: it writes element 0 .* 'memref.store' .* in thread .0, 0, 0.* "
     "writes"},
    {"RaceAcrossWorkgroups",
     kernel("gpu.barrier memref.store %one, %out[$] : memref<16xi32> gpu.barrier", 2), "%t", "%g",
     "block .1, 0, 0. has a data race.* block .0, 0, 0. writes"},
    {"ReadAfterWriteRace",
     kernel(R"(memref.store %n, %shared[%t] : memref<8xi32, 3> $
       %v = memref.load %shared[%c0] : memref<8xi32, 3>)",
            2),
     "", "gpu.barrier", "data race: it reads"},
    {"WriteAfterReadRace", kernel(R"(%v = memref.load %out[%c0] : memref<16xi32> $
       scf.if %first { memref.store %one, %out[%c0] : memref<16xi32> })"),
     "", "gpu.barrier", "data race: it writes.* reads"},
    {"AtomicAgainstPlainRace",
     kernel(R"(%old = memref.atomic_rmw addi %one, %out[%c0] : (i32, memref<16xi32>) -> i32 $
       %v = memref.load %out[%c0] : memref<16xi32>)"),
     "", "gpu.barrier", "data race: it reads.* updates"},
    {"RaceBetweenViews",
     kernel(R"(%bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
       %m = memref.view %bytes[%c0][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<8xi32, #gpu.address_space<workgroup>>
       memref.store %n, %m[%t] : memref<8xi32, #gpu.address_space<workgroup>> $
       %v = memref.load %bytes[%c3] : memref<?xi8, #gpu.address_space<workgroup>>)"),
     "", "gpu.barrier", "data race"},
    {"DivergentBarrier",
     kernel("%in = arith.cmpi ult, $, %c1 : index scf.if %in { gpu.barrier }", 2), "%t", "%b",
     "'gpu.barrier' in thread .0, 0, 0.* is divergent: thread .1, 0, 0."},
    {"BarrierAfterSomeReturn",
     kernel("cf.cond_br %first, ^early, ^wait ^early: $ ^wait: gpu.barrier"), "gpu.return",
     "cf.br ^wait", "divergent"},
    {"DivergentAllReduce",
     kernel("%in = arith.cmpi ult, $, %c1 : index scf.if %in { %v = gpu.all_reduce add %n {} : "
            "(i32) -> i32 }"),
     "%t", "%b", "divergent"},
    {"DivergentUniformReduce",
     kernel("scf.if %first { %v = gpu.subgroup_reduce add %n $ : (i32) -> i32 }"), "uniform", "",
     "divergent"},
    {"DivergentShuffle", kernel("scf.if %first { %v, %ok = gpu.shuffle idx %n, %zero, $ : i32 }"),
     "%two", "%one", "divergent"},
    {"ShuffleFromOutOfRange",
     kernel("%w = arith.constant 8 : i32 %s, %ok = gpu.shuffle up %n, %one, %w : i32 %v = "
            "arith.select %ok, %s, $ : i32" +
            kStoreV),
     "%s", "%n", "poison"},
    {"LoopStep", kernel("scf.for %i = %c0 to %c2 step $ {}"), "%t", "%c1",
     "step that is not positive"},
    {"EndlessLoop",
     kernel("scf.while : () -> () { %go = arith.constant $ scf.condition(%go) } do { scf.yield }"),
     "true", "false", "--step-budget"},
    {"Assertion", kernel("%ok = arith.cmpi ult, %t, $ : index cf.assert %ok, \"too far\""), "%c4",
     "%c8", "thread .4, 0, 0.* fails: too far"},
    {"Unreachable",
     kernel("%ok = arith.cmpi ult, %t, $ : index cf.cond_br %ok, ^end, ^never ^never: "
            "ub.unreachable ^end:"),
     "%c4", "%c8", "is reached"},
    {"StoreToAConstant",
     kernel(
         "%table = memref.get_global @table : memref<2xi32> %own = memref.alloca() : memref<2xi32> "
         "memref.store %n, $[%c0] : memref<2xi32>"),
     "%table", "%own", "writes to the constant"},
    {"IdPastItsBound", kernel("%i = gpu.thread_id x upper_bound $"), "7", "8", "upper_bound"},
    {"UseAfterFree",
     host("%m = memref.alloc() : memref<i32> $ memref.store %one, %m[] : memref<i32>"),
     "memref.dealloc %m : memref<i32>", "", "after it was freed by 'memref.dealloc'"},
    {"EscapedAlloca",
     host("%m = memref.alloca_scope -> memref<i32> { %a = memref.$() : memref<i32> "
          "memref.alloca_scope.return %a : memref<i32> } memref.store %one, %m[] : memref<i32>"),
     "alloca", "alloc", "freed"},
    {"FreedAlloca", host("%m = memref.$() : memref<i32> memref.dealloc %m : memref<i32>"), "alloca",
     "alloc", "frees memory from"},
    {"DeviceMemoryFreedAsTheHosts",
     host("%m = gpu.alloc () : memref<i32> $.dealloc %m : memref<i32>"), "memref", "gpu",
     "frees memory from 'gpu.alloc'"},
    {"HostMemoryFreedAsTheDevices",
     host("%m = memref.alloc() : memref<i32> $.dealloc %m : memref<i32>"), "gpu", "memref",
     "frees memory from 'memref.alloc'"},
    {"FreedView",
     host("%m = gpu.alloc () : memref<8xi8> %v = memref.view %m[$][] : memref<8xi8> to "
          "memref<i32> gpu.dealloc %v : memref<i32>"),
     "%c4", "%c0", "frees a view"},
    {"OverlappingCopy", host(R"(
       %m = memref.alloc() : memref<4xi32>
       %from = memref.subview %m[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
       %to = memref.subview %m[$] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
       memref.copy %from, %to : memref<2xi32, strided<[1]>> to memref<2xi32, strided<[1], offset: ?>>)"),
     "%c1", "%c2", "overwrites element 1, which is part of its source"},
    {"HostAccessToDeviceMemory",
     host("%m = gpu.alloc $ () : memref<i32> memref.store %one, %m[] : memref<i32>"), "",
     "host_shared", "device memory"},
    {"CastToAnotherSize",
     host("%m = memref.alloc($) : memref<?xi32> %s = memref.cast %m : memref<?xi32> to "
          "memref<4xi32>"),
     "%c3", "%c4", "needs a size of 4"},
};

TEST_P(Faults, AreFoundAndTheirTwinsPass) {
  Options options;
  options.stepBudget = 100'000;
  Result faulty = runProgram(replaced(GetParam().program, "$", GetParam().faulty), options);
  EXPECT_EQ(faulty.status, Status::Undefined);
  EXPECT_THAT(faulty.message, ContainsRegex(GetParam().message));
  Result sound = runProgram(replaced(GetParam().program, "$", GetParam().sound), options);
  EXPECT_EQ(sound.status, Status::Finished) << sound.message;
}

INSTANTIATE_TEST_SUITE_P(, Faults, testing::ValuesIn(kTwins),
                         [](const auto &info) { return info.param.name; });

TEST(Limits, OfSizeAreNamed) {
  const std::pair<std::string, const char *> kCases[] = {
      {host("%m = memref.alloc() : memref<100000x100000xi8>"), "allocated elements"},
      {kernel("", 1 << 30, 4), "more than 4294967295 threads"}};
  for (const auto &[program, message] : kCases) {
    Result result = runProgram(program);
    EXPECT_EQ(result.status, Status::TooLarge) << message;
    EXPECT_THAT(result.message, HasSubstr(message));
  }
}

TEST(Limits, AreUnsupportedAndNamed) {
  const std::pair<std::string, const char *> kCases[] = {
      {host("func.call @main() : () -> ()"), "recursive"},
      {host("func.call @other() : () -> ()", "func.func private @other()"), "@other"},
      {host("%v = arith.constant 1 : i128"), "i128"},
      {host("%v = vector.vscale"), "'vector.vscale' is not an op"},
      {host("gpu.barrier"), "on the host"},
      {kernel("", 1, 100000), "threads in a block"},
      {"module {}", "no func.func @main"}};
  for (const auto &[program, message] : kCases) {
    Result result = runProgram(program);
    EXPECT_EQ(result.status, Status::Unsupported) << message;
    EXPECT_THAT(result.message, HasSubstr(message));
  }
}

} // namespace
} // namespace vksmith::reference::test
