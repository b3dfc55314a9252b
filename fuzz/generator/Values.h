// Types and SSA values, as much as it takes to write them down.
#pragma once

#include "target/ElementType.h"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace vksmith::generator {

using enum ElementType;

inline constexpr ElementTypeSet kWords = kIntegerTypes.without({I1});

/// In the enum's order, which draws rely on.
std::vector<ElementType> elementsOf(ElementTypeSet set);
/// Those of `set` whose width is from `least` to `most`.
constexpr ElementTypeSet withWidth(ElementTypeSet set, unsigned least, unsigned most) {
  return set & ElementTypeSet::where([&](ElementType element) {
           return widthOf(element) >= least && widthOf(element) <= most;
         });
}
/// The 32-bit type that holds a narrow one, or an index, in a buffer.
constexpr ElementType wordFor(ElementType element) { return isFloat(element) ? F32 : I32; }

using Shape = std::vector<int64_t>;
int64_t countOf(const Shape &shape);
/// The indices of a vector's lane, counted in row-major order.
Shape positionOf(int64_t lane, Shape shape);
/// `count` numbers in a row.
Shape axesFrom(int64_t first, int64_t count);
/// As in "2x3xi32".
std::string shapedName(const Shape &shape, ElementType element);

struct Type {
  Type(ElementType element) : element(element) {}
  Type(ElementType element, Shape shape)
      : element(element), isVector(true), shape(std::move(shape)) {}
  /// A scalar for an empty shape.
  static Type ofRank(ElementType element, const Shape &shape) {
    return shape.empty() ? Type(element) : Type(element, shape);
  }

  Type with(ElementType other) const { return isVector ? Type(other, shape) : Type(other); }
  int64_t lanes() const { return countOf(shape); }
  int64_t rank() const { return std::ssize(shape); }
  std::string name() const;
  bool operator==(const Type &) const = default;

  ElementType element;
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
  FloatFacts roundedTo(ElementType element) const;
};

struct Value {
  ElementType element() const { return type.element; }

  std::string name;
  Type type = I32;
  FloatFacts facts = {};
};
using Values = std::vector<Value>;
Types typesOf(const Values &values);

/// A memref.
struct Memory {
  std::string name, type;
  ElementType element = I32;
};

} // namespace vksmith::generator
