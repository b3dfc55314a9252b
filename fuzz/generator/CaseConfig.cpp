#include "fuzz/generator/CaseConfig.h"

#include "fuzz/generator/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/DJB.h"

namespace vksmith::generator {
namespace {

/// A capability of a `spirv.target_env`, by the first feature that has it.
struct Capability {
  const SpirvRequirement &spirv() const { return spirvRequirementOf(feature); }
  /// A float control has one for each width.
  FeatureSet features() const {
    return FeatureSet::where([&](Feature other) {
      std::optional<SpirvCapability> own = spirvRequirementOf(other).capability;
      return own && own->number == spirv().capability->number;
    });
  }

  Feature feature;
  /// How often a ceiling leaves it out, in percent.
  int dropPercent;
};

using enum Feature;
constexpr Capability kCapabilities[] = {
    {Int8, 15},
    {Int16, 15},
    {Float16, 15},
    {Storage8, 15},
    {Storage16, 15},
    {Int64, 10},
    {Float64, 10},
    {Int64Atomics, 10},
    {VariablePointers, 50},
    {SubgroupBasic, 0},
    {SubgroupVote, 10},
    {SubgroupArithmetic, 5},
    {SubgroupBallot, 10},
    {SubgroupShuffle, 5},
    {SubgroupShuffleRelative, 10},
    {SubgroupClustered, 20},
    {PreserveSpecials16, 20},
    {RoundToNearest16, 20},
    {PreserveDenormals16, 50},
};

constexpr ElementTypeSet kNarrowTypes = withWidth(kAllTypes, 1, 31);
constexpr ElementTypeSet kAlwaysThere = {I1, I32, Index, F32};
constexpr int64_t kMaxSpirvLanes = 4;

bool servesNarrowType(Feature feature) {
  return llvm::any_of(elementsOf(kNarrowTypes), [&](ElementType element) {
    return infoOf(element).arithmetic == feature || infoOf(element).storage == feature;
  });
}

/// Too few for an input and an output of each type. Vulkan guarantees only four.
bool hasFewBuffers(const Options &options) { return options.maxBuffers < 16; }

/// Narrow values travel in the buffers of i32 and f32, so these types seldom need more than four.
ElementTypeSet drawTypesForFewBuffers(Dice &dice, ElementTypeSet available) {
  ElementType own = dice.pick(elementsOf(available));
  return {I1, I32, Index, own, isFloat(own) && kNarrowTypes.has(own) ? F32 : I32};
}

int weightOf(const OpRow &row, const Mix &mix) {
  auto percentOf = [&](std::string_view name) {
    auto found = mix.weightPercents.find(name);
    return found == mix.weightPercents.end() ? 100 : found->second;
  };
  int family = percentOf(kFamilyNames[static_cast<size_t>(row.family)]);
  return std::max(row.weight * family * (row.needs ? percentOf(nameOf(*row.needs)) : 100) / 10000,
                  1);
}

} // namespace

uint32_t WeightedOp::id() const {
  uint32_t family = llvm::djbHash(kFamilyNames[static_cast<size_t>(row->family)]);
  return llvm::djbHash(row->variant, llvm::djbHash(name, family));
}

CaseConfig::CaseConfig(Dice &dice, const Options &options)
    : options(options), target(options.target), constructs(profile.constructs) {
  avoidsRejections = dice.perhaps(profile.rejections.avoidPercent);
  if (avoidsRejections)
    constructs = constructs.without(profile.rejections.constructs);
  isSkewed = dice.perhaps(mix.skewedPercent);
  target.spirvMinor = std::min(target.spirvMinor, profile.maxSpirvMinor);
  target.features = target.features & profile.features;
  hasCeiling = target.features != options.target.features || !allows(Construct::NoTargetEnv) ||
               dice.perhaps(mix.targetEnvPercent);
  if (hasCeiling)
    drawCeiling(dice);
  for (const Capability &capability : kCapabilities)
    if (capability.spirv().extension.empty() && target.spirvMinor < capability.spirv().coreMinor)
      target.features = target.features.without(capability.features());
  if (dice.chance(mix.optionalPassPercent))
    drawPasses(dice);
  drawTypes(dice);
  drawShapes(dice);
  drawOps(dice);
  constantPercent = isSkewed ? dice.oneOf(mix.constantPercents) : 15;
  flagPercent = isSkewed ? dice.pick({0, 10, 40}) : 10;
  specialPercent = isSkewed ? dice.pick({0, 15, 40}) : 15;
  if (!dice.perhaps(mix.specialsCasePercent))
    specialPercent = 0;
  if (hasWrapDecorations)
    flagPercent = 50;
  if (allows(Construct::SharedOperands))
    variantPercent = dice.pick({0, 70, 100, 100, 100});
  if (allows(Construct::UnshownLinks)) {
    unshownPercent = dice.pick({0, 70, 100, 100});
    deadPercent = dice.pick({0, 0, 0, 20});
  }
}

void CaseConfig::drawCeiling(Dice &dice) {
  uint32_t minor = dice.pick({3, 0, 1, 2, 3, 3, 4, 4, 5, 5, 6});
  if (avoids("spirv-1.4"))
    minor = std::min(minor, 3U);
  if (minor > mix.usualMaxSpirvMinor && !dice.perhaps(mix.laterSpirvPercent))
    minor = mix.usualMaxSpirvMinor;
  target.spirvMinor = std::min(target.spirvMinor, minor);
  hasWrapDecorations = dice.chance(12);
  enum { Native, Emulated, Mixed };
  int narrow = allows(Construct::MixedNarrowFeatures) && dice.chance(25)
                   ? Mixed
                   : dice.pick({Native, Emulated});
  for (const Capability &capability : kCapabilities) {
    bool isDropped = dice.chance(capability.dropPercent);
    if (servesNarrowType(capability.feature))
      isDropped = narrow == Mixed ? dice.chance(50) : narrow == Emulated;
    if (isDropped)
      target.features = target.features.without(capability.features());
  }
  // In a target_env the second implies the first.
  if (!has(Int64))
    target.features.set(Int64Atomics, false);
}

void CaseConfig::drawPasses(Dice &dice) {
  for (const std::string &pass : profile.optionalPasses)
    if (dice.chance(30) && !avoids(pass))
      passes.push_back(fill("\"$0\"", {pass}));
}

void CaseConfig::drawTypes(Dice &dice) {
  // A narrow type that the target lacks is emulated, but a wide one is not.
  available = (profile.types | kAlwaysThere) & ElementTypeSet::where([&](ElementType element) {
                return kNarrowTypes.has(element) || !isEmulated(element, target);
              });
  if (!allows(Family::Float) && !allows(Family::Math))
    available = available.without(kFloatTypes);
  if (hasFewBuffers(options))
    available = available & drawTypesForFewBuffers(dice, available);
  favoured = isSkewed ? ElementTypeSet() : available;
  for (int count = dice.oneOf(mix.typeCounts); count > 0; --count)
    favoured.set(dice.pick(elementsOf(available)));
  for (ElementType element : elementsOf(kNarrowTypes)) {
    bool isAvoided = shuns("memref.load", element) || shuns("memref.store", element);
    widened.set(element, dice.chance(mix.widenedPercent) || isAvoided || hasFewBuffers(options));
  }
  widened = widened | mix.alwaysWidened;
  widened.set(Index, !permits("memref.load", Index) || !permits("memref.store", Index) ||
                         hasFewBuffers(options));
}

void CaseConfig::drawShapes(Dice &dice) {
  if (allows(Family::Vector))
    vectorPercent = dice.oneOf(mix.vectorPercents);
  std::vector<Shape> fitting = mix.vectorShapes;
  std::erase_if(fitting, [&](const Shape &shape) {
    bool isLong = llvm::any_of(shape, [](int64_t size) { return size > kMaxSpirvLanes; });
    return (isLong && !allows(Construct::LongVectors)) ||
           (shape.size() > 1 && !allows(Construct::MultiDimVectors));
  });
  if (fitting.empty())
    fitting = {{kMaxSpirvLanes}};
  for (int count = dice.between(1, 2); count > 0; --count)
    shapes.push_back(dice.oneOf(fitting));
}

std::vector<WeightedOp> CaseConfig::candidates(ElementTypeSet types) const {
  std::vector<WeightedOp> found;
  for (const OpRow &row : opTable()) {
    if (!allows(row.family) || (row.needs && !allows(*row.needs)) ||
        (row.family == Family::Subgroup && !has(SubgroupBasic)))
      continue;
    int weight = weightOf(row, mix);
    for (std::string &name : row.names()) {
      WeightedOp op = {std::move(name), &row, elementsOf(row.types & types), weight};
      std::erase_if(op.elements, [&](ElementType element) { return shuns(op.name, element); });
      if (!op.elements.empty())
        found.push_back(std::move(op));
    }
  }
  return found;
}

void CaseConfig::drawOps(Dice &dice) {
  ops = candidates(favoured);
  if (ops.empty())
    ops = candidates(available);
  auto weigh = [&] {
    totalWeight = 0;
    for (const WeightedOp &op : ops)
      totalWeight += op.weight;
  };
  weigh();
  if (!isSkewed || ops.empty())
    return;
  std::vector<WeightedOp> kept;
  for (int count = dice.oneOf(mix.opCounts); count > 0; --count) {
    kept.push_back(pickOp(dice));
    kept.back().weight = dice.pick({1, 2, 4});
  }
  ops = std::move(kept);
  weigh();
}

void CaseConfig::adopt(std::span<const Gene> genes) {
  std::set<uint32_t> named;
  for (const Gene &gene : genes)
    named.insert(gene.op);
  ops.clear();
  for (WeightedOp &op : candidates(available))
    if (named.contains(op.id())) {
      opByGene[op.id()] = ops.size();
      ops.push_back(std::move(op));
    }
}

const WeightedOp *CaseConfig::opOf(const Gene &gene) const {
  auto found = opByGene.find(gene.op);
  return found == opByGene.end() ? nullptr : &ops[found->second];
}

bool CaseConfig::allows(Family family) const {
  return options.families.empty() ||
         options.families.contains(std::string(kFamilyNames[static_cast<size_t>(family)]));
}

bool CaseConfig::uses(Family family) const {
  return llvm::any_of(ops, [&](const WeightedOp &op) { return op.row->family == family; });
}

bool CaseConfig::avoids(std::string_view op, ElementType element) const {
  if (options.avoided.empty())
    return false;
  std::string typed = fill("$0 $1", {op, element});
  return avoids(op) || avoids(typed) ||
         (isHeldInWords(element, target) && avoids(typed + " emulated"));
}

bool CaseConfig::permits(std::string_view op, ElementType element) const {
  if (!profile.ops.has(op, element))
    return false;
  const Rejections &rejected = profile.rejections;
  return !avoidsRejections ||
         !(rejected.ops.has(op, element) ||
           (lacksArithmetic(element, target) && rejected.opsWithoutArithmetic.has(op, element)));
}

bool CaseConfig::shuns(std::string_view op, ElementType element) const {
  return !permits(op, element) || avoids(op, element);
}

bool CaseConfig::excludes(std::string_view op, std::optional<ElementType> element) const {
  ElementTypeSet types = profile.ops.of(op);
  // A profile need not list terminators and the like, which come with their ops.
  if ((element ? !types.has(*element) : types.empty()) && isInOpTable(op))
    return true;
  return element ? avoids(op, *element) : avoids(op);
}

bool CaseConfig::mayFlatten(const Type &vector) const {
  return (vector.lanes() <= kMaxSpirvLanes || allows(Construct::LongVectors)) &&
         (vector.rank() == 1 || permits("vector.shape_cast", vector.element));
}

bool CaseConfig::movesWhole(std::string_view op, const Type &vector) const {
  return allows(Construct::VectorInputsAndOutputs) && permits(op, vector.element) &&
         mayFlatten(vector);
}

bool CaseConfig::keepsSpecials(ElementType element) const {
  // A narrow float is computed in f32 wherever the target has no instruction for it.
  return preservesSpecials(element, target.features) &&
         (!kNarrowTypes.has(element) || preservesSpecials(F32, target.features));
}

const WeightedOp &CaseConfig::pickOp(Dice &dice) const {
  VKSMITH_ASSERT(totalWeight > 0, "the case has ops");
  int ticket = dice.below(totalWeight);
  return *llvm::find_if(ops, [&](const WeightedOp &op) { return (ticket -= op.weight) < 0; });
}

std::vector<std::string> CaseConfig::siblingsOf(std::string_view op, Emitter *emit,
                                                ElementType element) const {
  std::vector<std::string> siblings;
  for (const OpRow &row : opTable())
    if (row.emit == emit && op.starts_with(row.dialect) && row.types.has(element))
      for (std::string &name : row.names())
        if (name != op && !shuns(name, element))
          siblings.push_back(std::move(name));
  return siblings;
}

std::optional<ElementType> CaseConfig::pickElement(Dice &dice, ElementTypeSet wanted) const {
  ElementTypeSet set = wanted & favoured;
  if (set.empty() || dice.chance(20))
    set = wanted & available;
  return set.empty() ? std::nullopt : std::optional(dice.pick(elementsOf(set)));
}

std::string CaseConfig::moduleAttributes() const {
  std::string asked = ifAny(", vksmith.passes = [$0]", passes);
  std::vector<std::string> undrawn;
  for (const std::string &entry : options.avoided)
    if (entry.starts_with(kAvoidedPassPrefix))
      undrawn.push_back(fill("\"$0\"", {entry.substr(kAvoidedPassPrefix.size())}));
  if (!undrawn.empty())
    asked += fill(", $0 = [$1]", {kAvoidedPassesAttribute, undrawn});
  if (!hasCeiling)
    return asked;
  std::vector<std::string_view> capabilities = {"Shader"};
  std::vector<std::string_view> extensions = {"SPV_KHR_storage_buffer_storage_class"};
  for (const Capability &capability : kCapabilities) {
    if (!target.features.hasAny(capability.features()))
      continue;
    const SpirvRequirement &spirv = capability.spirv();
    capabilities.push_back(spirv.capability->name);
    if (!spirv.extension.empty() && !llvm::is_contained(extensions, spirv.extension))
      extensions.push_back(spirv.extension);
  }
  if (hasWrapDecorations)
    extensions.emplace_back("SPV_KHR_no_integer_wrap_decoration");
  return fill(", spirv.target_env = #spirv.target_env<#spirv.vce<v1.$0, [$1], [$2]>, "
              "#spirv.resource_limits<subgroup_size = $3>>",
              {target.spirvMinor, capabilities, extensions, target.subgroupSize}) +
         asked;
}

} // namespace vksmith::generator
