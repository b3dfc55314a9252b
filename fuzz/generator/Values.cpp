#include "fuzz/generator/Values.h"

#include <algorithm>

namespace vksmith::generator {

unsigned widthOf(Element element) {
  constexpr unsigned kWidths[] = {32, 1, 8, 16, 64, 32, 32, 16, 64};
  return kWidths[element];
}

std::string nameOf(Element element) {
  if (element == Index)
    return "index";
  return (isFloat(element) ? "f" : "i") + std::to_string(widthOf(element));
}

std::vector<Element> elementsOf(ElementSet set) {
  std::vector<Element> elements;
  for (Element element : kElements)
    if (contains(set, element))
      elements.push_back(element);
  return elements;
}

ElementSet withWidth(ElementSet set, unsigned least, unsigned most) {
  for (Element element : kElements)
    if (widthOf(element) < least || widthOf(element) > most)
      set &= ~setOf(element);
  return set;
}

int64_t countOf(const Shape &shape) {
  int64_t count = 1;
  for (int64_t size : shape)
    count *= size;
  return count;
}

std::string shapedName(const Shape &shape, Element element) {
  std::string name;
  for (int64_t size : shape)
    name += std::to_string(size) + "x";
  return name + nameOf(element);
}

std::string Type::name() const {
  return isVector ? "vector<" + shapedName(shape, element) + ">" : nameOf(element);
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

FloatFacts FloatFacts::roundedTo(Element element) const {
  FloatFormat format = formatOf(element);
  bool fits = high - low <= format.precision && low >= format.minExponent;
  return isExact && fits ? *this : upTo(high);
}

Types typesOf(const Values &values) {
  Types types;
  for (const Value &value : values)
    types.push_back(value.type);
  return types;
}

FloatFormat formatOf(Element element) {
  if (element == F16)
    return {11, -14, 15};
  return element == F32 ? FloatFormat{24, -126, 127} : FloatFormat{53, -1022, 1023};
}

} // namespace vksmith::generator
