#include "conformance/reference/test/Programs.h"

namespace vksmith::reference::test {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(UniformValues, AreThoseThatEveryThreadComputesAlike) {
  EXPECT_THAT(uniformValuesIn(kernel(R"(
    %varies = arith.addi %n, %one : i32 loc("varies")
    %cancels = arith.subi %n, %varies : i32 loc("cancels")
    %wraps = arith.subi %c0, %c2 : index loc("wraps")
    %loaded = memref.load %real[%t] : memref<16xf32> loc("loaded")
    %pair = vector.from_elements %cancels, %two : vector<2xi32> loc("pair"))")),
              ElementsAre(Pair("cancels", "-1 : i32"), Pair("loaded", "1.000000e+00 : f32"),
                          Pair("pair", "dense<[-1, 2]> : vector<2xi32>"),
                          Pair("wraps", "-2 : index")));
}

TEST(UniformValues, LeaveOutWhatIsInexactChangesOrNeverRuns) {
  EXPECT_THAT(uniformValuesIn(kernel(R"(
    %interval = arith.negf %rough : f32 loc("interval")
    %poison = ub.poison : i32 loc("poison")
    %open = memref.atomic_rmw addi %zero, %out[%c0] : (i32, memref<16xi32>) -> i32 loc("open")
    %used = arith.addi %open, %one : i32
    %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %zero) -> i32 {
      %next = arith.addi %a, %two : i32 loc("next")
      scf.yield %next : i32
    } loc("sum")
    scf.for %i = %c0 to %c0 step %c1 {
      %never = arith.addi %one, %two : i32 loc("never")
    })")),
              ElementsAre(Pair("sum", "6 : i32")));
}

TEST(UniformValues, SeeIntoALaunchThatIsNotOutlined) {
  EXPECT_THAT(uniformValuesIn(host(R"(
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
               threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c4, %sz = %c1) {
      %block = arith.addi %bx, %c3 : index loc("block")
      %thread = arith.addi %tx, %c3 : index loc("thread")
      %threads = arith.muli %gx, %sy : index loc("threads")
      gpu.terminator
    })")),
              ElementsAre(Pair("thread", "3 : index"), Pair("threads", "8 : index")));
}

TEST(UniformValues, EndAtAFaultOrALimit) {
  for (const char *ending :
       {"%q = arith.divui %one, %zero : i32", "%big = memref.alloc() : memref<2000xi32>",
        "scf.while : () -> () { %t = arith.constant true\n scf.condition(%t) } do { scf.yield }"})
    EXPECT_THAT(uniformValuesIn(host(std::string("%a = arith.addi %one, %two : i32 loc(\"a\")\n") +
                                     ending + "\n%b = arith.addi %a, %a : i32 loc(\"b\")"),
                                {.steps = 1000, .cells = 1000}),
                ElementsAre(Pair("a", "3 : i32")))
        << ending;
}

} // namespace
} // namespace vksmith::reference::test
