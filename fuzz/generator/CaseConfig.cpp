#include "fuzz/generator/CaseConfig.h"

#include "fuzz/generator/StockLimits.h"
#include "fuzz/generator/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DJB.h"

namespace vksmith::generator {
namespace {

struct Capability {
  const char *name;
  FeatureSet features;
  /// How often a ceiling leaves it out, in percent.
  int dropPercent;
  const char *extension = nullptr;
  uint32_t leastMinor = 0;
};

using enum Feature;
constexpr const char *kFloatControls = "SPV_KHR_float_controls";
constexpr Capability kCapabilities[] = {
    {"Int8", {Int8}, 15},
    {"Int16", {Int16}, 15},
    {"Float16", {Float16}, 15},
    {"StorageBuffer8BitAccess", {Storage8}, 15, "SPV_KHR_8bit_storage"},
    {"StorageBuffer16BitAccess", {Storage16}, 15, "SPV_KHR_16bit_storage"},
    {"Int64", {Int64}, 10},
    {"Float64", {Float64}, 10},
    {"Int64Atomics", {Int64Atomics}, 10},
    {"VariablePointers", {VariablePointers}, 50, "SPV_KHR_variable_pointers"},
    {"GroupNonUniform", {SubgroupBasic}, 0, nullptr, 3},
    {"GroupNonUniformVote", {SubgroupVote}, 10, nullptr, 3},
    {"GroupNonUniformArithmetic", {SubgroupArithmetic}, 5, nullptr, 3},
    {"GroupNonUniformBallot", {SubgroupBallot}, 10, nullptr, 3},
    {"GroupNonUniformShuffle", {SubgroupShuffle}, 5, nullptr, 3},
    {"GroupNonUniformShuffleRelative", {SubgroupShuffleRelative}, 10, nullptr, 3},
    {"GroupNonUniformClustered", {SubgroupClustered}, 20, nullptr, 3},
    {"SignedZeroInfNanPreserve",
     {PreserveSpecials16, PreserveSpecials32, PreserveSpecials64},
     20,
     kFloatControls},
    {"RoundingModeRTE", {RoundToNearest16, RoundToNearest32, RoundToNearest64}, 20, kFloatControls},
    {"DenormPreserve",
     {PreserveDenormals16, PreserveDenormals32, PreserveDenormals64},
     50,
     kFloatControls},
};
constexpr FeatureSet kNarrow = {Int8, Int16, Float16, Storage8, Storage16};

bool overlap(FeatureSet a, FeatureSet b) { return (a.bits() & b.bits()) != 0; }

} // namespace

uint32_t WeightedOp::id() const {
  return llvm::djbHash(name, llvm::djbHash(kFamilyNames[static_cast<size_t>(row->family)]));
}

CaseConfig::CaseConfig(Dice &dice, const Options &options)
    : options(options), isStock(options.profile.isStock), target(options.target) {
  isCautious = isStock && dice.chance(80);
  isSkewed = isStock || dice.chance(80);
  hasCeiling = isStock || dice.chance(60);
  if (hasCeiling)
    drawCeiling(dice);
  for (const Capability &capability : kCapabilities)
    if (target.spirvMinor < capability.leastMinor)
      target.features = target.features.without(capability.features);
  if (dice.chance(isStock ? 40 : 20))
    drawPasses(dice);
  drawTypes(dice);
  drawShapes(dice);
  drawOps(dice);
  constantPercent = isSkewed ? dice.pick({5, 15, 15, 50}) : 15;
  flagPercent = isSkewed ? dice.pick({0, 10, 40}) : 10;
  specialPercent = isSkewed ? dice.pick({0, 15, 40}) : 15;
  if (isStock && !dice.chance(15))
    specialPercent = 0;
  if (hasWrapDecorations)
    flagPercent = 50;
  if (!isStock)
    variantPercent = dice.pick({0, 70, 100, 100, 100});
}

void CaseConfig::drawCeiling(Dice &dice) {
  uint32_t minor = dice.pick({3, 0, 1, 2, 3, 3, 4, 4, 5, 5, 6});
  // Upstream's entry points are invalid from 1.4 on, which would hide every other fault.
  if (minor > 3 && (avoids("spirv-1.4") || (isStock && !dice.chance(10))))
    minor = 3;
  target.spirvMinor = std::min(target.spirvMinor, minor);
  hasWrapDecorations = dice.chance(12);
  enum { Native, Emulated, Mixed };
  int narrow = !isCautious && dice.chance(25) ? Mixed : dice.pick({Native, Emulated});
  for (const Capability &capability : kCapabilities) {
    bool isDropped = dice.chance(capability.dropPercent);
    if (overlap(capability.features, kNarrow))
      isDropped = narrow == Mixed ? dice.chance(50) : narrow == Emulated;
    if (isDropped)
      target.features = target.features.without(capability.features);
  }
  // In a target_env the second implies the first.
  if (!has(Int64))
    target.features.set(Int64Atomics, false);
}

void CaseConfig::drawPasses(Dice &dice) {
  std::vector<const char *> candidates = {"canonicalize", "spirv-rewrite-inserts",
                                          "spirv-webgpu-prepare"};
  if (isStock)
    candidates.insert(candidates.end(), {"unroll-vectors", "spirv-canonicalize-gl", "round-trip"});
  for (const char *pass : candidates)
    if (dice.chance(30) && !avoids(pass))
      passes.push_back(fill("\"$0\"", {pass}));
}

void CaseConfig::drawTypes(Dice &dice) {
  available = kAll & ~(has(Int64) ? 0 : setOf(I64)) & ~(has(Float64) ? 0 : setOf(F64));
  if (!allows(Family::Float) && !allows(Family::Math))
    available &= ~kFloats;
  favoured = isSkewed ? 0 : available;
  for (int count = isStock ? dice.between(1, 3) : dice.between(2, 7); count > 0; --count)
    favoured |= setOf(dice.pick(elementsOf(available)));
  for (Element element : {I1, I8, I16, F16}) {
    bool isAvoided = shuns("memref.load", element) || shuns("memref.store", element);
    if (dice.chance(isStock ? 60 : 10) || isAvoided)
      widened |= setOf(element);
  }
  // Upstream gives an index in a buffer four bytes, where the host gives it eight.
  if (isStock)
    widened |= setOf(Index);
}

void CaseConfig::drawShapes(Dice &dice) {
  if (allows(Family::Vector))
    vectorPercent = isStock ? dice.pick({0, 0, 0, 60}) : dice.pick({0, 10, 10, 40});
  for (int count = dice.between(1, 2); count > 0; --count)
    shapes.push_back(
        isStock
            ? dice.pick<Shape>({{2}, {2}, {2}, {3}, {3}, {4}, {4}, {1}, {1}, {}})
            : dice.pick<Shape>(
                  {{2}, {2}, {3}, {4}, {4}, {1}, {}, {5}, {8}, {2, 2}, {2, 3}, {1, 2}, {2, 1, 2}}));
}

std::vector<WeightedOp> CaseConfig::candidates(ElementSet types) const {
  std::vector<WeightedOp> found;
  for (const OpRow &row : opTable()) {
    if (!allows(row.family) || (row.family == Family::Subgroup && !has(SubgroupBasic)))
      continue;
    for (llvm::StringRef word : llvm::split(row.ops, ' ')) {
      WeightedOp op = {fill("$0.$1", {row.dialect, word.str()}), &row,
                       elementsOf((isStock ? row.stockTypes : row.types) & types), row.weight};
      std::erase_if(op.elements, [&](Element element) { return shuns(op.name, element); });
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
  // One fault that makes a module invalid hides the others in it, so a stock case takes few ops.
  std::vector<WeightedOp> kept;
  for (int count = isStock ? dice.between(1, 6) : dice.pick({6, 12, 25, 50}); count > 0; --count) {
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

bool CaseConfig::avoids(std::string_view op, Element element) const {
  if (options.avoided.empty())
    return false;
  std::string typed = fill("$0 $1", {op, element});
  return avoids(op) || avoids(typed) || (isEmulated(element) && avoids(typed + " emulated"));
}

bool CaseConfig::shuns(std::string_view op, Element element) const {
  return avoids(op, element) || (isCautious && isRejectedByStock(op, element, target));
}

bool CaseConfig::isEmulated(Element element) const {
  if (element == I8)
    return !has(Int8) || !has(Storage8);
  if (widthOf(element) == 16)
    return !has(Int16) || !has(Storage16) || (element == F16 && !has(Float16));
  return element == I1 && !has(Storage8);
}

bool CaseConfig::keepsSpecials(Element element) const {
  // An f16 is computed in f32 wherever the target has no instruction for it.
  return has(featureForWidth(PreserveSpecials16, widthOf(element))) &&
         (element != F16 || has(PreserveSpecials32));
}

const WeightedOp &CaseConfig::pickOp(Dice &dice) const {
  int ticket = dice.below(totalWeight);
  return *llvm::find_if(ops, [&](const WeightedOp &op) { return (ticket -= op.weight) < 0; });
}

std::vector<std::string> CaseConfig::siblingsOf(std::string_view op, Emitter *emit,
                                                Element element) const {
  std::vector<std::string> siblings;
  for (const OpRow &row : opTable())
    if (row.emit == emit && op.starts_with(row.dialect) && contains(row.types, element))
      for (llvm::StringRef word : llvm::split(row.ops, ' '))
        if (std::string name = fill("$0.$1", {row.dialect, word.str()});
            name != op && !shuns(name, element))
          siblings.push_back(std::move(name));
  return siblings;
}

std::optional<Element> CaseConfig::pickElement(Dice &dice, ElementSet wanted) const {
  ElementSet set = wanted & favoured;
  if (set == 0 || dice.chance(20))
    set = wanted & available;
  return set == 0 ? std::nullopt : std::optional(dice.pick(elementsOf(set)));
}

std::string CaseConfig::moduleAttributes() const {
  std::string asked = ifAny(", vksmith.passes = [$0]", passes);
  if (!hasCeiling)
    return asked;
  std::vector<std::string> capabilities = {"Shader"};
  std::vector<std::string> extensions = {"SPV_KHR_storage_buffer_storage_class"};
  for (const Capability &capability : kCapabilities) {
    if (!overlap(capability.features, target.features))
      continue;
    capabilities.emplace_back(capability.name);
    if (capability.extension && !llvm::is_contained(extensions, capability.extension))
      extensions.emplace_back(capability.extension);
  }
  if (hasWrapDecorations)
    extensions.emplace_back("SPV_KHR_no_integer_wrap_decoration");
  return fill(", spirv.target_env = #spirv.target_env<#spirv.vce<v1.$0, [$1], [$2]>, "
              "#spirv.resource_limits<subgroup_size = $3>>",
              {target.spirvMinor, capabilities, extensions, target.subgroupSize}) +
         asked;
}

} // namespace vksmith::generator
