// Subgroup ops. Vulkan promises no mapping of threads to lanes, so a result either goes to the
// lane's own row (KernelBuilder::laneRow), or is used in a way that undoes the mapping.
#include "fuzz/generator/ops/Combiner.h"

namespace vksmith::generator {
namespace {

bool canCommunicate(const KernelBuilder &k, ElementType element,
                    std::initializer_list<Feature> features) {
  bool needsExtended =
      widthOf(element) > 32 ||
      (widthOf(element) < 32 && !k.config.allows(Construct::EmulatedNarrowSubgroupOps));
  return k.isUniform() && (!needsExtended || k.config.has(Feature::SubgroupExtendedTypes)) &&
         std::ranges::all_of(features, [&](Feature feature) { return k.config.has(feature); });
}

int subgroupSize(const KernelBuilder &k) { return static_cast<int>(k.config.target.subgroupSize); }

/// A power of two up to `limit`, which is one too.
int drawPowerOfTwo(KernelBuilder &k, int limit) {
  return limit >> k.dice.between(0, std::countr_zero(static_cast<unsigned>(limit)));
}

Type drawLaneType(KernelBuilder &k, ElementType element) {
  bool isVector = k.dice.chance(k.config.vectorPercent / 2);
  return isVector ? Type(element, {k.dice.between(2, 4)}) : Type(element);
}

/// Outputs a value and whether it is valid. One that is not valid may be poison.
void outputIfValid(KernelBuilder &k, const Values &results, const Value &fallback) {
  Value value = k.select(results[1], results[0], fallback);
  k.outputAt(value, k.laneRow());
  k.outputAt(results[1], k.laneRow());
}

Values shuffle(KernelBuilder &k, std::string_view mode, const Value &value, const Value &offset,
               int width) {
  return k.defineAll({value.type, I1}, "gpu.shuffle $0 $1, $2, $3 : #1",
                     {mode, value, offset, k.constant(I32, width)});
}

bool mayReduceInTwoSteps(const KernelBuilder &k, const Combiner &combiner, ElementType element) {
  return combiner.isIdempotent() && k.config.allows(Construct::TwoStepReduction) &&
         k.config.permits("gpu.all_reduce", element);
}

/// The subgroups may be partial: whichever threads they hold, the workgroup's result is the same.
void reduceInTwoSteps(KernelBuilder &k, const Combiner &combiner, ElementType element) {
  if (!mayReduceInTwoSteps(k, combiner, element) || !k.spendLoopPasses(11) ||
      !k.spendWorkgroupBytes(8 * k.blockSize()))
    return;
  Value part = k.define(element, "gpu.subgroup_reduce $0 $1 : (#1) -> #r",
                        {combiner.name, drawCombinable(k, combiner, element, k.blockSize())});
  k.offer(k.define(element, "gpu.all_reduce $0 $1 {} : (#1) -> #r", {combiner.name, part}));
}

} // namespace

void emitSubgroupId(KernelBuilder &k, std::string_view op, ElementType) {
  if (!k.hasWholeSubgroups() || !k.isUniform())
    return;
  Value id = k.define(Index, op == "gpu.lane_id" ? "$0" : "$0 : index", {op});
  op.ends_with("_id") ? k.outputAt(id, k.laneRow()) : k.output(id);
}

void emitSubgroupReduce(KernelBuilder &k, std::string_view op, ElementType element) {
  if (!canCommunicate(k, element, {Feature::SubgroupArithmetic}))
    return;
  std::optional<Combiner> combiner = drawCombiner(k, element);
  if (!combiner)
    return;
  bool isWhole = k.hasWholeSubgroups();
  if (!isWhole && k.config.options.needsWholeSubgroupRows)
    return;
  if (!isWhole || (mayReduceInTwoSteps(k, *combiner, element) && k.dice.chance(25)))
    return reduceInTwoSteps(k, *combiner, element);
  Type type =
      k.config.allows(Construct::VectorSubgroupReduce) ? drawLaneType(k, element) : Type(element);
  int size = subgroupSize(k);
  std::string cluster;
  bool canCluster =
      k.config.has(k.config.allows(Construct::EmulatedClusters) ? Feature::SubgroupShuffle
                                                                : Feature::SubgroupClustered);
  if (canCluster && k.dice.chance(40)) {
    size = drawPowerOfTwo(k, size);
    int stride =
        k.config.allows(Construct::ClusterStrides) ? drawPowerOfTwo(k, subgroupSize(k) / size) : 1;
    cluster = fill(" cluster(size = $0, stride = $1)", {size, stride});
  }
  auto hasRoom = [&] { return k.spendLoopPasses((subgroupSize(k) + 1) * type.lanes()); };
  if (!hasRoom())
    return;
  auto drawRareNaN = [&](Dice &data) {
    return data.below(size) == 0 ? specialFloat(data) : plainNumber(data, element);
  };
  Value value = combiner->isIdempotent() && k.wantsSpecials(element)
                    ? k.drawn(type, drawRareNaN, Source::Lane)
                    : drawCombinable(k, *combiner, type, size, Source::Lane);
  const char *uniform =
      k.config.allows(Construct::UniformReductions) && k.dice.chance(50) ? " uniform" : "";
  auto reduce = [&](const Combiner &by) {
    Value result =
        k.define(type, "$0 $1 $2$3$4 : (#2) -> #r", {op, by.name, value, uniform, cluster});
    k.outputAt(result, k.laneRow());
  };
  reduce(*combiner);
  for (const Combiner &other : drawMoreCombiners(k, element, CombinerUse::Reduction))
    if (hasRoom())
      reduce(other);
}

void emitShuffle(KernelBuilder &k, std::string_view, ElementType element) {
  if (!k.hasWholeSubgroups() || !canCommunicate(k, element, {Feature::SubgroupShuffle}))
    return;
  Type type = drawLaneType(k, element);
  int size = subgroupSize(k);
  if (k.dice.chance(25)) {
    // There and back again.
    Value offset = k.constant(I32, k.dice.below(size));
    Value there = shuffle(k, "xor", k.tameOperand(type), offset, size)[0];
    return k.offer(shuffle(k, "xor", there, offset, size)[0]);
  }
  std::string_view mode = k.dice.pick({"xor", "idx", "up", "down"});
  bool isRelative = mode == "up" || mode == "down";
  if (isRelative && !k.config.has(Feature::SubgroupShuffleRelative) &&
      !k.config.allows(Construct::EmulatedRelativeShuffle))
    return;
  int width = !k.config.allows(Construct::PartialShuffleWidth) || k.dice.chance(70)
                  ? size
                  : k.dice.between(1, size);
  Value value = k.plain(type, Source::Lane);
  Value offset =
      mode == "idx" || (k.config.allows(Construct::VaryingShuffleOffsets) && k.dice.chance(30))
          ? k.drawn(
                I32, [&](Dice &data) { return data.below(size); }, Source::Lane)
          : k.constant(I32, k.dice.below(size));
  outputIfValid(k, shuffle(k, mode, value, offset, width), value);
}

void emitRotate(KernelBuilder &k, std::string_view op, ElementType element) {
  if (!k.hasWholeSubgroups() || !canCommunicate(k, element, {Feature::SubgroupShuffle}))
    return;
  Value value = k.plain(drawLaneType(k, element), Source::Lane);
  int width = k.dice.chance(60) ? subgroupSize(k) : drawPowerOfTwo(k, subgroupSize(k));
  outputIfValid(
      k,
      k.defineAll({value.type, I1}, "$0 $1, $2, $3 : #1", {op, value, k.dice.below(width), width}),
      value);
}

void emitSubgroupBroadcast(KernelBuilder &k, std::string_view op, ElementType element) {
  if (!k.hasWholeSubgroups() ||
      !canCommunicate(k, element, {Feature::SubgroupShuffle, Feature::SubgroupArithmetic}))
    return;
  Value value = k.plain(drawLaneType(k, element), Source::Lane);
  std::string from = "first_active_lane";
  if (k.dice.chance(60))
    from =
        "specific_lane " +
        k.drawn(I32, [&](Dice &data) { return data.below(subgroupSize(k)); }, Source::Uniform).name;
  Value result = k.define(value.type, "$0 $1, $2 : #1", {op, value, from});
  k.outputAt(result, k.laneRow());
}

} // namespace vksmith::generator
