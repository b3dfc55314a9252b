// Dense kernels: a few loads, many threads, and hundreds of short chains. See docs/generator.md.
#pragma once

#include "fuzz/generator/Numbers.h"
#include "fuzz/generator/Text.h"

#include <functional>
#include <map>

namespace vksmith::generator {

inline constexpr const char *kDenseFamily = "dense";

/// The `ordinal`th dense case of a campaign. Empty if the options leave it no ops.
std::string generateDense(Dice &dice, const Options &options, uint64_t seed, uint64_t ordinal);

/// The body of a dense kernel, on one element type.
class Chains {
public:
  Chains(Dice &dice, const Options &options, ElementType element)
      : dice(dice), options(options), element(element) {}

  /// Adds "%name = " and the pattern, in which "#r" is the element type, and returns the name.
  std::string emit(std::string_view pattern, Pieces pieces);
  std::string constant(Number number);
  /// One that a peephole may look for, often akin to the chain's last.
  Number drawConstant();
  /// One of the three loaded values.
  std::string input() { return dice.pick({"%a", "%b", "%c"}); }
  /// A constant, or else an input: often the one that the chain began with.
  std::string operand();
  std::string beginChain();
  /// A type of the other width that the target has, if any.
  std::optional<ElementType> pickType(unsigned leastWidth, unsigned mostWidth);
  bool permits(std::string_view op, ElementType type) const;

  Dice &dice;
  const Options &options;
  const ElementType element;
  std::string constants, body;
  std::optional<Number> lastConstant;

private:
  std::map<Number, std::string> constantNames;
  std::string first;
  int valueCount = 0;
};

/// A step of a chain, from a value of the element type to another, which is defined for all.
struct Link {
  /// Separated by spaces.
  std::string ops;
  std::function<std::string(Chains &, const std::string &value)> write;
};
const std::vector<Link> &integerLinks();
/// Two of them keep multiples of 1/4 up to 8 exact in an f32, whatever a driver rewrites.
const std::vector<Link> &floatLinks();

} // namespace vksmith::generator
