// What is known of subgroup ops under each promise. Subgroups have 8 lanes here.
#include "conformance/reference/test/Programs.h"

namespace vksmith::reference::test {
namespace {

using testing::HasSubstr;

const std::string kLane = "%l = gpu.lane_id %i = arith.index_cast %l : index to i32\n";
const std::string kCount = "%v = gpu.subgroup_reduce add %one : (i32) -> i32" + kStoreV;
const std::string kSwap = kLane + R"(%w = arith.constant 8 : i32
  %other, %ok = gpu.shuffle xor %i, %one, %w : i32 %v = arith.xori %other, %i : i32
)";

Promises promising(bool fillsSubgroups, bool subgroupsReconverge) {
  Promises promises;
  promises.subgroupSize = 8;
  promises.fillsSubgroups = fillsSubgroups;
  promises.subgroupsReconverge = subgroupsReconverge;
  return promises;
}
const Promises kAll = promising(true, true), kPartlyFull = promising(false, true),
               kNoReconvergence = promising(true, false);

/// Of two subgroups' threads: how many results are exact, and how many open.
std::pair<int, int> exactAndOpen(const std::string &body, const Promises &promises) {
  Options options;
  options.promises = promises;
  Result result = runProgram(kernel(body, 1, 16), options);
  EXPECT_EQ(result.status, Status::Finished) << result.message;
  return {result.comparisons.exact, result.comparisons.open};
}

TEST(Subgroups, LanesCanBeCountedOnOnlyWhenFull) {
  for (const std::string &body :
       {kCount, kSwap + kStoreV,
        "%s = gpu.num_subgroups : index %v = arith.index_cast %s : index to i32" + kStoreV}) {
    EXPECT_EQ(exactAndOpen(body, kAll), std::pair(16, 0)) << body;
    EXPECT_EQ(exactAndOpen(body, kPartlyFull), std::pair(0, 16)) << body;
  }
}

TEST(Subgroups, TheFirstLaneMayBeEmpty) {
  std::string body = kLane + "%v = gpu.subgroup_broadcast %i, first_active_lane : i32" + kStoreV;
  EXPECT_EQ(exactAndOpen(body, kAll), std::pair(16, 0));
  EXPECT_EQ(exactAndOpen(body, kPartlyFull), std::pair(0, 16));
}

TEST(Subgroups, WhatNoPackingChangesStaysExact) {
  EXPECT_EQ(exactAndOpen(R"(%part = gpu.subgroup_reduce maxsi %n : (i32) -> i32
                            %v = gpu.all_reduce maxsi %part {} : (i32) -> i32)" +
                             kStoreV,
                         promising(false, false)),
            std::pair(16, 0));
}

TEST(Subgroups, OneSubgroupsBranchNeedsReconvergence) {
  for (const std::string &op :
       {std::string("%v = gpu.subgroup_reduce add %one : (i32) -> i32"), kSwap,
        kLane + "%v = gpu.subgroup_broadcast %i, specific_lane %two : i32"}) {
    std::string body = R"(%s = gpu.subgroup_id : index %own = gpu.lane_id
      %chosen = arith.cmpi eq, %s, %c0 : index
      scf.if %chosen {)" +
                       op + " memref.store %v, %out[%own] : memref<16xi32> }";
    EXPECT_EQ(exactAndOpen(body, kAll), std::pair(8, 0)) << op;
    EXPECT_EQ(exactAndOpen(body, kNoReconvergence), std::pair(0, 8)) << op;
  }
}

TEST(Subgroups, AWholeWorkgroupAlwaysReconverges) {
  EXPECT_EQ(exactAndOpen("scf.if %first { %unused = arith.addi %n, %n : i32 }" + kCount,
                         kNoReconvergence),
            std::pair(16, 0));
}

TEST(Subgroups, LanesDoNotMeetAcrossThePassesOfALoop) {
  auto countIn = [](const std::string &pass) {
    return R"(cf.br ^loop(%c0 : index)
      ^loop(%pass: index):
        %odd = arith.remui %t, %c2 : index
        %mine = arith.cmpi eq, %pass, )" +
           pass + R"( : index
        cf.cond_br %mine, ^count, ^next
      ^count:
        )" +
           kCount +
           R"( cf.br ^next
      ^next:
        %later = arith.addi %pass, %c1 : index
        %more = arith.cmpi ult, %later, %c2 : index
        cf.cond_br %more, ^loop(%later : index), ^end
      ^end:)";
  };
  EXPECT_EQ(exactAndOpen(countIn("%c1"), kAll), std::pair(16, 0));
  EXPECT_EQ(exactAndOpen(countIn("%odd"), kAll), std::pair(0, 16));
}

/// Changes nothing, so it is right only for a kernel that stores zeros.
struct IdleDevice : Device {
  explicit IdleDevice(const Promises &promises) : promises(promises) {}

  llvm::Expected<Promises> prepare(const Launch &) override { return promises; }
  llvm::Expected<std::vector<Print>> launch(Launch &) override {
    ++launches;
    return std::vector<Print>();
  }
  Result run(const std::string &body) {
    Options options;
    options.device = this;
    return runProgram(kernel(body + " memref.store %zero, %out[%g] : memref<16xi32>", 1, 16),
                      options);
  }

  Promises promises;
  int launches = 0;
};

TEST(Subgroups, NoDeviceGetsALaunchThatAPackingTakesOutOfBounds) {
  for (const std::string &index :
       {std::string("%s = gpu.subgroup_id : index %at = arith.muli %s, %c8 : index"),
        kSwap + "%at = arith.index_cast %v : i32 to index"}) {
    std::string body = index + " %unused = memref.load %real[%at] : memref<16xf32>";
    IdleDevice full(kAll), partial(kPartlyFull);
    EXPECT_EQ(full.run(body).status, Status::Finished);
    EXPECT_EQ(full.launches, 1);
    Result refused = partial.run(body);
    EXPECT_EQ(refused.status, Status::Unsupported);
    EXPECT_THAT(refused.message,
                testing::AllOf(HasSubstr("out of bounds"), HasSubstr("only partly full")));
    EXPECT_EQ(partial.launches, 0);
  }
}

} // namespace
} // namespace vksmith::reference::test
