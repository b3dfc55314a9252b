#include "fuzz/generator/ops/Combiner.h"

namespace vksmith::generator {
namespace {

constexpr Combiner kCombiners[] = {
    {"add", "addi", "arith.addi", kIntegerOrIndexTypes},
    {"mul", "muli", "arith.muli", kIntegerOrIndexTypes},
    {"minsi", "mins", "arith.minsi", kIntegerOrIndexTypes},
    {"minui", "minu", "arith.minui", kIntegerOrIndexTypes},
    {"maxsi", "maxs", "arith.maxsi", kIntegerOrIndexTypes},
    {"maxui", "maxu", "arith.maxui", kIntegerOrIndexTypes},
    {"and", "andi", "arith.andi", kIntegerOrIndexTypes},
    {"or", "ori", "arith.ori", kIntegerOrIndexTypes},
    {"xor", "xori", "arith.xori", kIntegerOrIndexTypes},
    {"add", "addf", "arith.addf", kFloatTypes},
    {"mul", "mulf", "arith.mulf", kFloatTypes},
    {"minimumf", "minimumf", "arith.minimumf", kFloatTypes},
    {"maximumf", "maximumf", "arith.maximumf", kFloatTypes},
    {"minnumf", "minnumf", "arith.minnumf", kFloatTypes},
    {"maxnumf", "maxnumf", "arith.maxnumf", kFloatTypes},
};

/// Up to this many values can be combined before one of them decides the result alone.
constexpr int64_t kFew = 5;

Number drawInteger(Dice &data, std::string_view kind, ElementType element, int64_t count) {
  if (kind == "mul")
    return wrap(anyInteger(data, element) | 1, element);
  if (kind != "and" && kind != "or")
    return wrap(data.bits(widthOf(element)), element);
  uint64_t bit = uint64_t{1} << data.below(widthOf(element));
  if (data.below(2 * count) >= static_cast<int>(widthOf(element)))
    bit = 0;
  return wrap(kind == "and" ? ~bit : bit, element);
}

std::vector<Combiner> combinersFor(const KernelBuilder &k, ElementType element, CombinerUse use) {
  const Profile &profile = k.config.profile;
  std::vector<Combiner> found;
  for (const Combiner &combiner : kCombiners)
    if (combiner.types.has(element) &&
        (use == CombinerUse::Atomic ? profile.atomicKinds.contains(combiner.atomicName)
                                    : profile.reductionKinds.contains(combiner.name)))
      found.push_back(combiner);
  return found;
}

} // namespace

std::optional<Combiner> drawCombiner(KernelBuilder &k, ElementType element, CombinerUse use) {
  std::vector<Combiner> found = combinersFor(k, element, use);
  if (found.empty())
    return std::nullopt;
  return k.dice.chance(15) ? found.front() : k.dice.pick(found);
}

std::vector<Combiner> drawMoreCombiners(KernelBuilder &k, ElementType element, CombinerUse use) {
  std::vector<Combiner> more;
  int tenths = k.drawVariantCount(8);
  if (tenths == 0)
    return more;
  for (const Combiner &combiner : combinersFor(k, element, use)) {
    bool isShortSum = use == CombinerUse::Reduction && combiner.name == "add";
    if ((!isFloat(element) || combiner.isIdempotent() || isShortSum) && k.dice.chance(10 * tenths))
      more.push_back(combiner);
  }
  return more;
}

Value drawCombinable(KernelBuilder &k, const Combiner &combiner, const Type &type, int64_t count,
                     Source source) {
  ElementType element = type.element;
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
