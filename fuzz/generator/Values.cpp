#include "fuzz/generator/Values.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace vksmith::generator {

std::vector<ElementType> elementsOf(ElementTypeSet set) {
  std::vector<ElementType> elements;
  set.forEach([&](ElementType element) { elements.push_back(element); });
  return elements;
}

int64_t countOf(const Shape &shape) {
  int64_t count = 1;
  for (int64_t size : shape)
    count *= size;
  return count;
}

Shape positionOf(int64_t lane, Shape shape) {
  for (int64_t &size : llvm::reverse(shape))
    lane /= std::exchange(size, lane % size);
  return shape;
}

Shape axesFrom(int64_t first, int64_t count) {
  Shape axes(count);
  std::iota(axes.begin(), axes.end(), first);
  return axes;
}

std::string shapedName(const Shape &shape, ElementType element) {
  std::string name;
  for (int64_t size : shape)
    name += std::to_string(size) + "x";
  return name.append(nameOf(element));
}

std::string Type::name() const {
  return isVector ? "vector<" + shapedName(shape, element) + ">" : std::string(nameOf(element));
}

FloatFacts FloatFacts::either(FloatFacts other) const {
  return {isExact && other.isExact, std::max(high, other.high), std::min(low, other.low)};
}

FloatFacts FloatFacts::plus(FloatFacts other) const {
  FloatFacts sum = either(other);
  ++sum.high;
  return sum;
}

FloatFacts FloatFacts::times(FloatFacts other) const {
  if (!isExact || !other.isExact)
    return upTo(high + other.high);
  return {true, high + other.high, low + other.low};
}

FloatFacts FloatFacts::roundedTo(ElementType element) const {
  FloatFormat format = formatOf(element);
  bool fits = high - low <= format.precision && low >= format.minExponent();
  return isExact && fits ? *this : upTo(high);
}

Types typesOf(const Values &values) {
  Types types;
  for (const Value &value : values)
    types.push_back(value.type);
  return types;
}

} // namespace vksmith::generator
