// What kernels give, how much of it is known, and how a device is held to it.
#include "conformance/reference/test/Programs.h"

#include <cstring>
#include <filesystem>
#include <fstream>

namespace vksmith::reference::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Known {
  const char *name;
  std::string program;
  Comparisons comparisons;
  /// The witness of the first 8 elements of %out.
  const char *output = nullptr;
};

const std::string kUnsure =
    "%unit = arith.constant 1.0 : f32 %unsure = arith.cmpf olt, %rough, %unit : f32\n";

std::string atomic(const std::string &kind, const std::string &value,
                   const std::string &index = "%c0") {
  return "memref.atomic_rmw " + kind + " " + value + ", %out[" + index +
         "] : (i32, memref<16xi32>) -> i32\n";
}

std::string doubleAndAdd(const std::string &term) {
  return "%old = memref.generic_atomic_rmw %out[%c0] : memref<16xi32> { ^bb0(%x: i32): "
         "%y = arith.muli %x, %two : i32 %z = arith.addi %y, " +
         term + " : i32 memref.atomic_yield %z : i32 }";
}

std::string allReduce(const std::string &body) {
  return "%v = gpu.all_reduce %n { ^bb0(%x: i32, %y: i32): " + body +
         " gpu.yield %z : i32 } : (i32) -> i32" + kStoreV;
}

const Known kKnown[] = {
    {"IndexHas32Bits",
     kernel(
         "%w = index.sizeof %m = index.sub %c0, %c1 %h = index.shru %m, %c8 %s = index.add %h, %w "
         "%v = index.castu %s : index to i32" +
             kStoreV,
         1, 1),
     {1, 0, 0},
     "16777247, 0"},
    {"LoopCounterDoesNotWrap",
     kernel(
         R"(%low = arith.constant 100 : i8 %high = arith.constant 127 : i8 %by = arith.constant 20 : i8
       %v = scf.for %i = %low to %high step %by iter_args(%a = %n) -> i32 : i8 { %s = arith.addi %a, %one : i32 scf.yield %s : i32 })" +
         kStoreV),
     {8, 0, 0},
     "2, 3, 4, 5"},
    {"CarriedValuesSwap",
     kernel(
         R"(%v, %w = scf.for %i = %c0 to %t step %c1 iter_args(%x = %one, %y = %two) -> (i32, i32) {
       scf.yield %y, %x : i32, i32 })" +
         kStoreV),
     {8, 0, 0},
     "1, 2, 1, 2"},
    {"LanesLeaveALoopAndMeetAtABarrier",
     kernel(R"(cf.br ^test(%zero : i32)
       ^test(%i: i32): %more = arith.cmpi slt, %i, %n : i32 cf.cond_br %more, ^step, ^done
       ^step: %next = arith.addi %i, %one : i32 cf.br ^test(%next : i32)
       ^done: memref.store %i, %shared[%t] : memref<8xi32, 3> gpu.barrier
       %other = arith.xori %t, %c1 : index %v = memref.load %shared[%other] : memref<8xi32, 3>)" +
            kStoreV),
     {8, 0, 0},
     "1, 0, 3, 2"},
    {"MemRefsDifferByLane",
     kernel(
         R"(%table = memref.get_global @table : memref<2xi32> %own = memref.alloca() : memref<2xi32>
       memref.store %n, %own[%c1] : memref<2xi32> %m = arith.select %first, %table, %own : memref<2xi32>
       %v = memref.load %m[%c1] : memref<2xi32>)" +
         kStoreV),
     {8, 0, 0},
     "7, 1, 2, 3"},
    {"EmptyGrid", kernel("memref.store %one, %out[%g] : memref<16xi32>", 0), {0, 0, 0}, "0, 0"},
    {"IntervalSurvivesAViewOfBytes",
     kernel(R"(%bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
       %m = memref.view %bytes[%c8][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<8xf32, #gpu.address_space<workgroup>>
       memref.store %rough, %m[%t] : memref<8xf32, #gpu.address_space<workgroup>> gpu.barrier
       %v = memref.load %m[%c0] : memref<8xf32, #gpu.address_space<workgroup>> memref.store %v, %real[%t] : memref<16xf32>)"),
     {0, 8, 0}},
    {"IntervalSurvivesALongLoop",
     kernel(R"(%many = arith.constant 5000 : index
       %v = scf.for %i = %c0 to %many step %c1 iter_args(%a = %rough) -> f32 { %s = arith.addf %a, %rough : f32 scf.yield %s : f32 }
       %limit = arith.constant 2.0 : f32 %small = arith.cmpf olt, %rough, %limit : f32 %e = arith.extui %small : i1 to i32
       memref.store %e, %out[%t] : memref<16xi32> memref.store %v, %real[%t] : memref<16xf32>)"),
     {8, 8, 0},
     "1, 1"},
    {"SelectTakesTheHull",
     kernel(
         kUnsure +
         R"(%x = arith.select %unsure, %unit, %angle : f32 memref.store %x, %real[%t] : memref<16xf32>
       %v = arith.select %unsure, %n, %zero : i32)" +
         kStoreV),
     {1, 8, 7}},
    {"OneSureOperandDecides",
     kernel(kUnsure + "%both = arith.andi %unsure, %first : i1 %v = arith.extui %both : i1 to i32" +
            kStoreV),
     {7, 0, 1}},
    {"OpenBranchOpensWhatEitherArmWrites",
     kernel(kUnsure + "scf.if %unsure { memref.store %unit, %real[%t] : memref<16xf32> }"
                      "memref.store %n, %out[%t] : memref<16xi32>"),
     {8, 0, 16}},
    {"OpenLoopOpensItsResults",
     kernel(kUnsure + R"(%trips = arith.select %unsure, %c1, %c2 : index
       %v = scf.for %i = %c0 to %trips step %c1 iter_args(%a = %n) -> i32 { scf.yield %one : i32 })" +
            kStoreV),
     {0, 0, 8}},
    {"OpenBranchOpensPrivateMemory",
     kernel(kUnsure + R"(%own = memref.alloca() : memref<i32> memref.store %n, %own[] : memref<i32>
       scf.if %unsure { memref.store %two, %own[] : memref<i32> } %v = memref.load %own[] : memref<i32>)" +
            kStoreV),
     {0, 0, 8}},
    {"OpenAddressOpensTheBuffer",
     kernel(kUnsure + "%i = arith.select %unsure, %c1, %c2 : index memref.store %one, %out[%i] : "
                      "memref<16xi32>",
            1, 1),
     {0, 0, 16}},
    {"CommutingAtomics", kernel("%old = " + atomic("addi", "%n"), 2), {1, 0, 0}, "56, 0"},
    {"MixedAtomics",
     kernel("%x = " + atomic("addi", "%n") + "%y = " + atomic("muli", "%two")),
     {0, 0, 1}},
    {"MixedAtomicsAcrossABarrier",
     kernel("%x = " + atomic("addi", "%n") + "gpu.barrier %y = " + atomic("muli", "%two")),
     {1, 0, 0},
     "7168, 0"},
    {"BarriersDoNotOrderWorkgroups",
     kernel("%x = " + atomic("addi", "%n") + "gpu.barrier %y = " + atomic("muli", "%two"), 2),
     {0, 0, 1}},
    {"AssignsOfOneValue", kernel("%old = " + atomic("assign", "%two"), 2), {1, 0, 0}, "2, 0"},
    {"AssignsOfManyValues", kernel("%old = " + atomic("assign", "%n")), {0, 0, 1}},
    {"ContendedOldValue",
     kernel("%v = " + atomic("addi", "%one", "%c8") + kStoreV),
     {1, 0, 8},
     "0, 1, 2"},
    {"UncontendedOldValue",
     kernel("%x = " + atomic("addi", "%n", "%t") + "%y = " + atomic("muli", "%two", "%t") +
            "%v = arith.addi %y, %one : i32" + kStoreV),
     {8, 0, 0},
     "1, 2, 3"},
    {"OneBodyWithEqualCaptures", kernel(doubleAndAdd("%one")), {1, 0, 0}, "255, 0"},
    {"OneBodyWithOtherCaptures", kernel(doubleAndAdd("%n")), {0, 0, 1}},
    {"FloatAtomicsRoundInAnyOrder",
     kernel("%old = memref.atomic_rmw addf %angle, %real[%c0] : (f32, memref<16xf32>) -> f32", 2),
     {0, 1, 0}},
    {"CommutativeReductionBody",
     kernel(allReduce(
         "%s = arith.addi %x, %y : i32 %k = arith.constant 1 : i32 %z = arith.addi %s, %k : i32")),
     {8, 0, 0},
     "35, 35"},
    {"OrderedReductionBody", kernel(allReduce("%z = arith.subi %x, %y : i32")), {0, 0, 8}},
    {"WholeSubgroup",
     kernel("%v = gpu.subgroup_reduce add %n : (i32) -> i32" + kStoreV),
     {8, 0, 0},
     "28, 28"},
    {"PartlyActiveSubgroup",
     kernel("scf.if %first { %v = gpu.subgroup_reduce add %n : (i32) -> i32" + kStoreV + "}"),
     {0, 0, 1}},
    {"ClustersDependOnTheMapping",
     kernel("%v = gpu.subgroup_reduce add %n cluster(size = 2, stride = 2) : (i32) -> i32" +
            kStoreV),
     {0, 0, 8},
     "2, 4, 2, 4, 10, 12, 10, 12"},
    {"LaneIdIsOpen",
     kernel("%l = gpu.lane_id %v = arith.index_cast %l : index to i32" + kStoreV),
     {0, 0, 8},
     "0, 1, 2"},
    {"ShuffleOfLaneIds",
     kernel(R"(%l = gpu.lane_id %i = arith.index_cast %l : index to i32 %w = arith.constant 8 : i32
       %s, %ok = gpu.shuffle xor %i, %two, %w : i32 %r, %fine = gpu.rotate %s, 1, 8 : i32
       memref.store %r, %out[%l] : memref<16xi32>)"),
     {8, 0, 0},
     "3, 0, 1, 6, 7, 4, 5, 2"},
    {"Broadcast",
     kernel("%l = gpu.lane_id %i = arith.index_cast %l : index to i32 %v = gpu.subgroup_broadcast "
            "%i, specific_lane %two : i32" +
            kStoreV),
     {8, 0, 0},
     "2, 2"},
    {"FaultUnderAnotherMapping",
     kernel("%l = gpu.lane_id %same = arith.cmpi eq, %l, %t : index cf.assert %same, \"\" "
            "memref.store %n, %out[%t] : memref<16xi32>"),
     {0, 0, 16}},
};

class Results : public testing::TestWithParam<Known> {};

TEST_P(Results, AreKnownAsFarAsTheSpecsSay) {
  Result result = runProgram(GetParam().program);
  ASSERT_EQ(result.status, Status::Finished) << result.message;
  auto counts = [](Comparisons each) { return std::tuple(each.exact, each.interval, each.open); };
  EXPECT_EQ(counts(result.comparisons), counts(GetParam().comparisons));
  if (GetParam().output)
    EXPECT_THAT(result.output, testing::StartsWith(std::string("( ") + GetParam().output));
}

INSTANTIATE_TEST_SUITE_P(, Results, testing::ValuesIn(kKnown),
                         [](const auto &info) { return info.param.name; });

struct FakeDevice : Device {
  std::function<void(Launch &)> change = [](Launch &) {};
  std::vector<Print> prints;
  const char *refusal = nullptr;
  int launches = 0;

  llvm::Expected<Promises> prepare(const Launch &) override {
    if (refusal)
      return llvm::createStringError(refusal);
    return Promises();
  }
  llvm::Expected<std::vector<Print>> launch(Launch &launch) override {
    ++launches;
    change(launch);
    return prints;
  }
  Result run(const std::string &program) {
    Options options;
    options.device = this;
    return runProgram(program, options);
  }
};

template <typename T>
auto writes(size_t buffer, size_t element, T value) {
  return [=](Launch &launch) {
    std::memcpy(&launch.buffers[buffer][element * sizeof(T)], &value, sizeof(T));
  };
}

TEST(Judging, NamesAWrongElementAndAStrayWrite) {
  FakeDevice device;
  device.change = writes(1, 9, 2.5F);
  Result result = device.run(kernel("memref.store %two, %out[%c3] : memref<16xi32>", 1, 1));
  ASSERT_EQ(result.status, Status::Mismatch);
  ASSERT_THAT(result.storedBy, ElementsAre("memref.store", ""));
  auto fields = [](const Difference &d) {
    return std::tuple(d.launch, d.kernel, *d.argument, d.element, d.got, d.permitted);
  };
  EXPECT_EQ(fields(result.differences[0]), std::tuple(1U, "k", 0U, 3U, "0 (0x0)", "2 (0x2)"));
  EXPECT_EQ(fields(result.differences[1]),
            std::tuple(1U, "k", 1U, 9U, "2.5 (0x40200000)", "1 (0x3f800000)"));
  EXPECT_EQ(result.output, "");
}

TEST(Judging, GivesADifferenceAsNumbers) {
  FakeDevice device;
  device.change = writes(1, 9, 2.5F);
  Result result = device.run(kernel(R"(
    memref.store %two, %out[%c3] : memref<16xi32>
    memref.store %rough, %real[%c0] : memref<16xf32>)",
                                    1, 1));
  const Difference &integer = result.differences.front(), &exact = result.differences.back();
  EXPECT_FALSE(integer.gotFloat || integer.isInterval || exact.isInterval);
  EXPECT_THAT(integer.permittedFloats, ElementsAre());
  EXPECT_EQ(exact.gotBits, 0x40200000U);
  EXPECT_EQ(exact.gotFloat, 2.5);
  EXPECT_THAT(exact.permittedFloats, ElementsAre(1));

  device.change = writes(1, 0, 2.5F);
  result = device.run(kernel("memref.store %rough, %real[%c0] : memref<16xf32>", 1, 1));
  ASSERT_EQ(result.differences.size(), 1U);
  EXPECT_TRUE(result.differences[0].isInterval);
  EXPECT_THAT(result.differences[0].permittedFloats, ElementsAre(testing::Lt(1), testing::Gt(1)));
}

TEST(Judging, HoldsAFloatToItsInterval) {
  std::string program = kernel("memref.store %rough, %real[%c0] : memref<16xf32>", 1, 1);
  FakeDevice device;
  device.change = writes(1, 0, 1 - 0x1p-12F);
  EXPECT_EQ(device.run(program).status, Status::Finished);
  device.change = writes(1, 0, 1 - 0x1p-10F);
  EXPECT_EQ(device.run(program).status, Status::Mismatch);
}

TEST(Judging, AStoredSignallingNanMayBeQuieted) {
  std::string program = kernel("%nan = arith.constant 0x7F800001 : f32 "
                               "memref.store %nan, %real[%c0] : memref<16xf32>",
                               1, 1);
  FakeDevice device;
  device.change = writes(1, 0, 0x7FC00001);
  EXPECT_EQ(device.run(program).status, Status::Finished);
  device.change = writes(1, 0, 0x7FC00002);
  EXPECT_EQ(device.run(program).status, Status::Mismatch);
}

TEST(Judging, GoesOnWithTheDevicesValueOfAnOpenElement) {
  FakeDevice device;
  device.change = writes(0, 0, 5);
  Result result = device.run(kernel("%old = " + atomic("assign", "%n")));
  EXPECT_EQ(result.status, Status::Finished);
  EXPECT_EQ(result.output, "( 5, 0, 0, 0, 0, 0, 0, 0 )\n");
}

TEST(Judging, UninitialisedBytesMustComeBackUnchanged) {
  std::string program = replaced(kernel(""), "memref.get_global @real", "memref.alloc()");
  FakeDevice device;
  EXPECT_EQ(device.run(program).status, Status::Finished);
  device.change = writes(1, 4, 0.0F);
  EXPECT_EQ(device.run(program).differenceCount, 1U);
}

TEST(Judging, AnOpenStoreInitialisesOnlyWhatItReaches) {
  std::string program = replaced(kernel("%old = " + atomic("addi", "%one") + R"(
    %at = arith.index_cast %old : i32 to index
    memref.store %rough, %real[%at] : memref<16xf32>)"),
                                 "memref.get_global @real", "memref.alloc()");
  program =
      replaced(program, "%printed =",
               "%x = memref.load %real[%c8] : memref<16xf32> vector.print %x : f32 %printed =");
  FakeDevice device;
  device.change = writes(0, 0, 8);
  EXPECT_THAT(device.run(program).message, HasSubstr("uninitialised"));
  device.change = [](Launch &launch) {
    writes(0, 0, 8)(launch);
    writes(1, 8, 1.0F)(launch);
  };
  EXPECT_EQ(device.run(program).status, Status::Finished);
}

TEST(Judging, AFailedAssertionIsTheProgramsFaultOnlyIfItIsOpen) {
  const std::pair<std::string, Status> kCases[] = {
      {kUnsure + "%no = arith.constant false %yes = arith.cmpi uge, %unsure, %no : i1 "
                 "cf.assert %yes, \"late\"",
       Status::Undefined},
      {kUnsure + "%no = arith.constant false %yes = arith.cmpi uge, %unsure, %no : i1 "
                 "scf.if %yes {} else { cf.assert %no, \"late\" }",
       Status::Undefined},
      {"%yes = arith.cmpi ult, %t, %c8 : index cf.assert %yes, \"late\"", Status::Mismatch}};
  for (const auto &[body, status] : kCases) {
    FakeDevice device;
    EXPECT_EQ(device.run(kernel(body)).status,
              status == Status::Mismatch ? Status::Finished : Status::Unsupported)
        << body;
    device.prints = {{"assertion failed: late", {}}};
    EXPECT_EQ(device.run(kernel(body)).status, status) << body;
  }
}

TEST(Judging, NoDeviceGetsAnAssertionThatAnotherLaneMappingFails) {
  FakeDevice device;
  Result result = device.run(
      kernel("%lane = gpu.lane_id %yes = arith.cmpi eq, %lane, %t : index cf.assert %yes, \"a\""));
  EXPECT_EQ(result.status, Status::Unsupported);
  EXPECT_EQ(device.launches, 0);
}

TEST(Judging, PrintsMayComeInAnyOrder) {
  std::string program = kernel("gpu.printf \"%d %f\", %n, %rough : i32, f32", 1, 2);
  auto print = [](uint64_t n) { return Print{"%d %f", {{false, 32, n}, {true, 32, 0x3F7FFFFF}}}; };
  FakeDevice device;
  device.prints = {print(1), print(0)};
  EXPECT_EQ(device.run(program).status, Status::Finished);
  device.prints = {print(1), print(1)};
  Result result = device.run(program);
  ASSERT_THAT(result.storedBy, ElementsAre("gpu.printf"));
  EXPECT_THAT(result.differences[0].permitted, HasSubstr("\"%d %f\", 0, ["));
}

TEST(Judging, TheDeviceNeverRunsAFaultyLaunch) {
  FakeDevice device;
  EXPECT_EQ(device.run(kernel("%v = arith.divui %one, %n : i32")).status, Status::Undefined);
  device.refusal = "no int8";
  Result result = device.run(kernel(""));
  EXPECT_EQ(result.status, Status::Stopped);
  EXPECT_THAT(result.message, HasSubstr("no int8"));
  EXPECT_EQ(device.launches, 0);
}

TEST(Measuring, CountsTheOpsThatRan) {
  Options options;
  options.countsOps = true;
  auto executed =
      runProgram(kernel("%never = arith.cmpi eq, %t, %c8 : index scf.if %never { gpu.barrier }"),
                 options)
          .executed;
  EXPECT_THAT(executed,
              testing::IsSupersetOf(std::map<std::string, uint64_t>{{"arith.cmpi index", 2},
                                                                    {"math.sin f32", 1},
                                                                    {"scf.if", 1},
                                                                    {"gpu.module", 1},
                                                                    {"gpu.return", 1}}));
  EXPECT_FALSE(executed.contains("gpu.barrier") || executed.contains("gpu.launch_func"));
}

TEST(Measuring, APerturbedResultChangesTheDigestOnlyIfItShows) {
  auto digest = [](const char *shown, const char *hidden) {
    return runProgram(kernel(std::string("%v = arith.addi %n, %n ") + shown +
                             " : i32 %w = arith.addi %v, %n " + hidden + " : i32" + kStoreV))
        .digest;
  };
  EXPECT_NE(digest("{perturbed}", ""), digest("", ""));
  EXPECT_EQ(digest("", "{perturbed}"), digest("", ""));
}

void expectCheckLines(const std::filesystem::path &path, unsigned subgroupSize,
                      bool preservesSpecials) {
  SCOPED_TRACE(path.string() + " with subgroups of " + std::to_string(subgroupSize));
  std::ifstream file(path);
  Options options;
  options.promises.subgroupSize = subgroupSize;
  options.promises.floats.fill({preservesSpecials});
  Result result = runProgram({std::istreambuf_iterator<char>(file), {}}, options);
  ASSERT_EQ(result.status, Status::Finished) << result.message;
  EXPECT_GT(result.comparisons.exact + result.comparisons.interval, 0U);
  EXPECT_EQ(result.comparisons.open, 0U);
  // Formatting a kernel's prints is the runtime's job.
  if (result.prints.empty())
    EXPECT_TRUE(runTool("FileCheck", {path.string()}, result.output));
}

TEST(Corpus, PrintsItsCheckLinesAndLeavesNothingOpen) {
  for (const char *folder : {"/corpus/workloads", "/corpus/stock-faults"}) {
    for (const auto &entry :
         std::filesystem::directory_iterator(VKSMITH_SOURCE_DIR + std::string(folder))) {
      expectCheckLines(entry.path(), 32, true);
      if (entry.path().filename().string().starts_with("subgroup"))
        for (unsigned size : {4, 8})
          expectCheckLines(entry.path(), size, false);
    }
  }
}

} // namespace
} // namespace vksmith::reference::test
