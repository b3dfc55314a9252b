#include "target/ElementType.h"

#include <algorithm>
#include <tuple>

namespace vksmith {
namespace {

constexpr bool isConsistent(const ElementInfo &info) {
  return &infoOf(info.type) == &info && 8 * info.bytes >= info.width &&
         info.format.width() == (isFloat(info.type) ? static_cast<int>(info.width) : 0);
}
static_assert(std::ranges::all_of(kElementTable, isConsistent));

bool lacks(std::optional<Feature> feature, const Target &target) {
  return feature && !target.has(*feature);
}

bool isNarrow(ElementType type) { return widthOf(type) < 32; }

} // namespace

std::vector<ElementType> inListingOrder(ElementTypeSet types) {
  std::vector<ElementType> list;
  types.forEach([&](ElementType type) { list.push_back(type); });
  std::ranges::sort(list, {},
                    [](ElementType type) { return std::tuple(kindOf(type), widthOf(type), type); });
  return list;
}

bool isEmulated(ElementType type, const Target &target) {
  return lacksArithmetic(type, target) || (isFloat(type) && isNarrow(type) &&
                                           lacksArithmetic(*integerOfWidth(widthOf(type)), target));
}

bool lacksArithmetic(ElementType type, const Target &target) {
  return lacks(infoOf(type).arithmetic, target);
}

bool lacksStorage(ElementType type, const Target &target) {
  return lacks(infoOf(type).storage, target);
}

bool isHeldInWords(ElementType type, const Target &target) {
  return isNarrow(type) && (isEmulated(type, target) || lacksStorage(type, target));
}

bool preservesSpecials(ElementType type, FeatureSet features) {
  std::optional<FloatControls> controls = floatControlsOf(type);
  return controls && features.has(controls->preserveSpecials);
}

bool roundsToNearest(ElementType type, FeatureSet features) {
  std::optional<FloatControls> controls = floatControlsOf(type);
  return controls && features.has(controls->roundToNearest);
}

} // namespace vksmith
