// Types and SSA values, as much as it takes to write them down.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace vksmith::generator {

enum Element : uint8_t { I32, I1, I8, I16, I64, Index, F32, F16, F64 };
inline constexpr std::array kElements = {I32, I1, I8, I16, I64, Index, F32, F16, F64};

using ElementSet = uint16_t;
template <typename... Elements>
constexpr ElementSet setOf(Elements... elements) {
  return (0 | ... | (1 << elements));
}
inline constexpr ElementSet kWords = setOf(I8, I16, I32, I64);
inline constexpr ElementSet kFixedIntegers = kWords | setOf(I1);
inline constexpr ElementSet kIntegers = kFixedIntegers | setOf(Index);
inline constexpr ElementSet kFloats = setOf(F16, F32, F64);
inline constexpr ElementSet kNoIndex = kFixedIntegers | kFloats;
inline constexpr ElementSet kAll = kIntegers | kFloats;

constexpr bool contains(ElementSet set, Element element) { return (set & setOf(element)) != 0; }
constexpr bool isFloat(Element element) { return contains(kFloats, element); }
/// In a kernel, where an index has 32 bits.
unsigned widthOf(Element element);
std::string nameOf(Element element);
std::vector<Element> elementsOf(ElementSet set);
/// Those of `set` whose width is from `least` to `most`.
ElementSet withWidth(ElementSet set, unsigned least, unsigned most);

using Shape = std::vector<int64_t>;
int64_t countOf(const Shape &shape);
/// As in "2x3xi32".
std::string shapedName(const Shape &shape, Element element);

struct Type {
  Type(Element element) : element(element) {}
  Type(Element element, Shape shape) : element(element), isVector(true), shape(std::move(shape)) {}
  /// A scalar for an empty shape.
  static Type ofRank(Element element, const Shape &shape) {
    return shape.empty() ? Type(element) : Type(element, shape);
  }

  Type with(Element other) const { return isVector ? Type(other, shape) : Type(other); }
  int64_t lanes() const { return countOf(shape); }
  int64_t rank() const { return std::ssize(shape); }
  std::string name() const;
  bool operator==(const Type &) const = default;

  Element element;
  bool isVector = false;
  Shape shape;
};
using Types = std::vector<Type>;

/// What is known of a finite float before the program runs. The default is "tame": it is exact in
/// f16 too, and is all that is assumed of a value that has passed through memory or a region.
struct FloatFacts {
  /// Every legal evaluation gives the same number.
  bool isExact = true;
  /// Its magnitude is at most 2^high and, if it is exact, it is a multiple of 2^low.
  int high = 6, low = -4;

  static FloatFacts upTo(int high) { return {false, high, 0}; }
  bool isTame() const { return isExact && high <= FloatFacts().high && low >= FloatFacts().low; }
  FloatFacts either(FloatFacts other) const;
  FloatFacts plus(FloatFacts other) const;
  FloatFacts times(FloatFacts other) const;
  FloatFacts roundedTo(Element element) const;
};

struct Value {
  Element element() const { return type.element; }

  std::string name;
  Type type = I32;
  FloatFacts facts = {};
};
using Values = std::vector<Value>;
Types typesOf(const Values &values);

/// A memref.
struct Memory {
  std::string name, type;
  Element element = I32;
};

/// Significant bits, and the exponents of the least and the greatest normal numbers.
struct FloatFormat {
  int precision, minExponent, maxExponent;
};
FloatFormat formatOf(Element element);

} // namespace vksmith::generator
