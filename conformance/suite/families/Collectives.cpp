// Reductions over a workgroup, and the ops of a subgroup.
#include "conformance/suite/families/Combiners.h"
#include "conformance/suite/families/Families.h"

namespace vksmith::suite {
namespace {

using enum Feature;

constexpr const char *kGroup = "collective";

Sketch bySubgroup(Sketch sketch, FeatureSet needs) {
  sketch.needs = needs | FeatureSet{SubgroupBasic, FullSubgroups};
  sketch.isBySubgroup = true;
  return sketch;
}

void addWorkgroupReductions(Cases &cases) {
  // A size that is no power of two, and no multiple of a subgroup's.
  addCombined(cases, kGroup, {"gpu.all_reduce", kIntegerOrFloatTypes, "$K", R"(
      %x = suite.input $V : $T
      %result = gpu.all_reduce $K %x {} : ($T) -> $T
      suite.output %result : $T
      suite.launch 4 1 1 11 1 1)"});
  add(cases, kGroup, {"gpu.all_reduce", kIntegerOrFloatTypes, "body", R"(
      %x = suite.input terms : $T
      %result = gpu.all_reduce %x uniform {
      ^combine(%a: $T, %b: $T):
        %sum = $A %a, %b : $T
        gpu.yield %sum : $T
      } : ($T) -> $T
      suite.output %result : $T
      suite.launch 2 1 1 100 1 1)"});
}

void addSubgroupReductions(Cases &cases, ElementType type) {
  FeatureSet needs = {SubgroupArithmetic};
  if (widthOf(type) == 64)
    needs = {SubgroupArithmetic, SubgroupExtendedTypes, Int64};
  auto reduction = [&](const char *variant, const char *options, const char *value) {
    return bySubgroup({"gpu.subgroup_reduce",
                       {type},
                       variant,
                       fill(R"(
      %x = suite.input $V : $X
      %result = gpu.subgroup_reduce $K %x $O : ($X) -> $X
      suite.output %result : $X)",
                            {{'O', options}, {'X', value}})},
                      needs);
  };
  addCombined(cases, kGroup, reduction("$K", "", "$T"));
  addCombined(cases, kGroup, reduction("$K.clustered", "cluster(size = 2)", "$T"));
  for (Sketch sum :
       {reduction("add.strided", "cluster(size = 2, stride = 2)", "$T"),
        reduction("add.uniform", "uniform", "$T"), reduction("add.v2", "", "vector<2x$T>")}) {
    sum.body = fill(sum.body, {{'K', "add"}, {'V', "terms"}});
    add(cases, kGroup, sum);
  }
}

void addExchanges(Cases &cases) {
  auto exchange = [&](const char *op, const char *variant, const std::string &body) {
    add(cases, kGroup,
        bySubgroup({op, kIntegerOrFloatTypes, variant, "%x = suite.input any : $T\n" + body},
                   {SubgroupShuffle}));
  };
  // Offsets stay below 4, the least size of a subgroup that these cases take.
  for (const char *mode : {"xor", "idx", "up", "down"})
    exchange("gpu.shuffle", mode,
             fill(R"(
      %offset = suite.input [1, 3, 0, 2, 1] : i32
      %theirs, %is_valid = gpu.shuffle $M %x, %offset, %k$S : $T
      %result = arith.select %is_valid, %theirs, %x : $T
      suite.output %result : $T
      suite.output %is_valid : i1)",
                  {{'M', mode}}));
  exchange("gpu.rotate", "", R"(
      %result, %is_valid = gpu.rotate %x, 3, $S : $T
      suite.output %result : $T
      suite.output %is_valid : i1)");
  exchange("gpu.subgroup_broadcast", "first", R"(
      %result = gpu.subgroup_broadcast %x, first_active_lane : $T
      suite.output %result : $T)");
  exchange("gpu.subgroup_broadcast", "lane", R"(
      %result = gpu.subgroup_broadcast %x, specific_lane %k3 : $T
      suite.output %result : $T)");
}

} // namespace

void addCollectives(Cases &cases) {
  addWorkgroupReductions(cases);
  for (ElementType type : inListingOrder(kIntegerOrFloatTypes))
    addSubgroupReductions(cases, type);
  addExchanges(cases);
  for (std::string op :
       {"gpu.lane_id", "gpu.subgroup_id", "gpu.subgroup_size", "gpu.num_subgroups"})
    add(cases, kGroup,
        bySubgroup({op,
                    {Index},
                    "",
                    "%result = " + op + (op == "gpu.lane_id" ? "" : " : index") +
                        "\nsuite.output %result : index"},
                   {}));
}

} // namespace vksmith::suite
