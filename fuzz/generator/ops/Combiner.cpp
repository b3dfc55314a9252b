#include "fuzz/generator/ops/Combiner.h"

namespace vksmith::generator {
namespace {

constexpr Combiner kCombiners[] = {
    {"add", "addi", "arith.addi", kIntegers, true, true},
    {"mul", "muli", "arith.muli", kIntegers, true, false},
    {"minsi", "mins", "arith.minsi", kIntegers, true, true},
    {"minui", "minu", "arith.minui", kIntegers, true, true},
    {"maxsi", "maxs", "arith.maxsi", kIntegers, true, true},
    {"maxui", "maxu", "arith.maxui", kIntegers, true, true},
    {"and", "andi", "arith.andi", kIntegers, false, true},
    {"or", "ori", "arith.ori", kIntegers, false, true},
    {"xor", "xori", "arith.xori", kIntegers, false, false},
    {"add", "addf", "arith.addf", kFloats, true, false},
    {"mul", "mulf", "arith.mulf", kFloats, true, false},
    {"minimumf", "minimumf", "arith.minimumf", kFloats, true, false},
    {"maximumf", "maximumf", "arith.maximumf", kFloats, true, false},
    {"minnumf", "minnumf", "arith.minnumf", kFloats, true, false},
    {"maxnumf", "maxnumf", "arith.maxnumf", kFloats, true, false},
};

/// Up to this many values can be combined before one of them decides the result alone.
constexpr int64_t kFew = 5;

Number drawInteger(Dice &data, std::string_view kind, Element element, int64_t count) {
  if (kind == "mul")
    return wrap(anyInteger(data, element) | 1, element);
  if (kind != "and" && kind != "or")
    return wrap(data.bits(widthOf(element)), element);
  uint64_t bit = uint64_t{1} << data.below(widthOf(element));
  if (data.below(2 * count) >= static_cast<int>(widthOf(element)))
    bit = 0;
  return wrap(kind == "and" ? ~bit : bit, element);
}

} // namespace

Combiner drawCombiner(KernelBuilder &k, Element element, bool isAtomic) {
  std::vector<Combiner> found;
  for (const Combiner &combiner : kCombiners)
    if (contains(combiner.types, element) &&
        (!k.config.isStock || (isAtomic ? combiner.isStockAtomic : combiner.isStockReduction)))
      found.push_back(combiner);
  return k.dice.chance(15) ? found.front() : k.dice.pick(found);
}

std::vector<Combiner> drawMoreCombiners(KernelBuilder &k, Element element, bool hasFewTerms) {
  std::vector<Combiner> more;
  int tenths = k.drawVariantCount(8);
  for (const Combiner &combiner : kCombiners)
    if (tenths > 0 && contains(combiner.types, element) &&
        (!isFloat(element) || combiner.isIdempotent() || (hasFewTerms && combiner.name == "add")) &&
        k.dice.chance(10 * tenths))
      more.push_back(combiner);
  return more;
}

Value drawCombinable(KernelBuilder &k, const Combiner &combiner, const Type &type, int64_t count,
                     Source source) {
  Element element = type.element;
  bool mayReuse = source != Source::Lane && k.dice.chance(60);
  if (!isFloat(element)) {
    if (mayReuse && (count <= kFew || combiner.name == "add" || combiner.name == "xor"))
      return k.operand(type);
    return k.drawn(
        type, [&](Dice &data) { return drawInteger(data, combiner.name, element, count); }, source);
  }
  if (combiner.isIdempotent())
    return mayReuse ? k.tameOperand(type) : k.plain(type, source);
  // Small enough that every partial sum or product is exact, in f16 too.
  int scalings = k.trips() == 1 ? 3 : 0;
  return k.drawn(
      type,
      [&](Dice &data) {
        if (combiner.name == "add")
          return fromDouble(data.between(-4, 4) / 2.0);
        bool scales = count <= kFew || (data.chance(10) && scalings-- > 0);
        double factor = scales ? data.pick({2.0, 0.5, 1.0}) : 1;
        return fromDouble(data.chance(50) ? -factor : factor);
      },
      source);
}

void offerCombined(KernelBuilder &k, const Combiner &combiner, const Value &value) {
  isFloat(value.element()) && !combiner.isIdempotent() ? k.output(value) : k.offer(value);
}

} // namespace vksmith::generator
