#include "fuzz/generator/ops/chains/ChainLinks.h"

#include "fuzz/generator/ops/Integers.h"
#include "fuzz/generator/ops/chains/Telling.h"

namespace vksmith::generator {
namespace {

using Form = ChainOp::Form;
using Extreme = Chain::Extreme;

constexpr int kSigned = 1, kUnsigned = 2;

int drawOverflow(Dice &dice) {
  return dice.pick({kSigned, kSigned, kUnsigned, kUnsigned, kSigned | kUnsigned});
}

std::string_view drawFastMath(Dice &dice) {
  return dice.pick({"nnan", "ninf", "nnan,ninf", "nsz", "nnan,ninf,nsz", "contract", "contract",
                    "contract", "reassoc", "arcp", "afn", "fast"});
}

std::string_view drawFloatPredicate(Dice &dice) {
  return dice.pick({"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult",
                    "ule", "une", "uno", "true", "false"});
}

Number drawExponent(Dice &dice, ElementType element) {
  if (isFloat(element))
    return fromDouble(dice.pick({0.0, 1.0, -1.0, 2.0, -2.0, 3.0, 4.0, 0.5, -0.5, 0.25, 0.75}));
  return dice.between(-4, 9);
}

} // namespace

ChainLinks::ChainLinks(KernelBuilder &k, Chain &chain)
    : rangePercent(k.dice.pick({0, 0, 0, 50, 100})), k(k), chain(chain),
      flagPercent(dice.pick({0, 0, 30, 90})), usualOverflow(drawOverflow(dice)),
      usualFastMath(drawFastMath(dice)) {}

ElementTypeSet ChainLinks::usableTypes() const {
  return k.config.available &
         (k.config.allows(Construct::IeeeFloats) ? kAllTypes : kIntegerOrIndexTypes);
}

bool ChainLinks::allows(const ChainOp &op, ElementType from) const {
  if (op.isOfIndexDialect() && (chain.type.isVector || !k.config.allows(Family::Index)))
    return false;
  return (op.types & usableTypes()).has(from) && !k.config.shuns(op.name, from);
}

ElementTypeSet ChainLinks::castTargets(const ChainOp &op, ElementType from) const {
  unsigned width = widthOf(from);
  ElementTypeSet kin = isFloat(from) ? kFloatTypes : kIntegerTypes;
  switch (op.form) {
  case Form::Extend:
    return withWidth(kin, width + 1, 64);
  case Form::Truncate:
    return withWidth(kin, 1, width - 1);
  case Form::IndexCast:
    return from == Index ? k.config.conversionTargets() : ElementTypeSet{Index};
  case Form::Bitcast:
    return withWidth(kIntegerOrFloatTypes.without(kin), width, width);
  case Form::ToFloat:
    return kFloatTypes;
  default:
    return k.config.conversionTargets();
  }
}

void ChainLinks::drawFlags(OpUse &use) {
  if (!dice.chance(flagPercent))
    return;
  bool isUsual = dice.chance(75);
  if (use.op->flags == ChainOp::Flags::Overflow) {
    int overflow = isUsual ? usualOverflow : drawOverflow(dice);
    use.noSignedWrap = overflow & kSigned;
    use.noUnsignedWrap = overflow & kUnsigned;
  } else if (use.op->flags == ChainOp::Flags::FastMath) {
    use.fastMath = isUsual ? usualFastMath : drawFastMath(dice);
  } else if (use.op->flags == ChainOp::Flags::Exact) {
    use.isExact = dice.chance(50);
  }
}

std::optional<OpUse> ChainLinks::drawUse(const ChainOp &op, ElementType from) {
  OpUse use = {&op, from, from};
  drawFlags(use);
  if (op.form == Form::Compare)
    use.detail = isFloat(from) ? drawFloatPredicate(dice) : drawPredicate(k, from);
  if (op.name == "arith.truncf" && k.config.allows(Construct::RoundingModes) && dice.chance(25))
    use.detail =
        dice.pick({"to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"});
  if (op.form == Form::Extended)
    use.result = dice.below(2);
  if (op.form == Form::Compare || op.form == Form::Test ||
      (op.name == "arith.addui_extended" && use.result == 1))
    use.to = I1;
  if (!op.isCast())
    return use;
  ElementTypeSet targets = castTargets(op, from) & usableTypes(), met;
  if (targets.empty())
    return std::nullopt;
  // A cast back to a type that the chain has had makes a round trip.
  for (Id id = 0; id < chain.size(); ++id)
    met.set(chain[id].element);
  use.to = dice.pick(elementsOf(met.hasAny(targets) && dice.chance(60) ? met & targets : targets));
  return use;
}

Chain::Id ChainLinks::withConstant(std::string_view name, Id subject, Number number) {
  const ChainOp &op = chainOpNamed(name);
  ElementType element = chain[subject].element;
  if (!allows(op, element))
    return subject;
  return chain.apply({&op, element, element}, {subject, chain.constant(element, number)})
      .value_or(subject);
}

Chain::Id ChainLinks::limited(Id subject) {
  ElementType element = chain[subject].element;
  Number edge = dice.chance(70) ? tellingNumber(dice, element) : dice.between(-20, 20);
  Number span = dice.pick({1, 1, 2, 3, 3, 7, 15, 100, 127, 255});
  Number low = wrap(static_cast<uint64_t>(edge) - dice.pick<Number>({0, span, span / 2}), element);
  Number high = wrap(static_cast<uint64_t>(low) + span, element);
  switch (dice.below(7)) {
  case 0:
    return withConstant("arith.addi", withConstant("arith.andi", subject, span), low);
  case 1:
    return withConstant("arith.minsi", withConstant("arith.maxsi", subject, low), high);
  case 2:
    return withConstant("arith.minui", withConstant("arith.maxui", subject, low), high);
  case 3:
    return withConstant(dice.pick({"arith.andi", "arith.remui", "arith.remsi"}), subject, span);
  case 4:
    return withConstant(dice.pick({"arith.shrui", "arith.shrsi"}), subject,
                        widthOf(element) - 1 - span % 5);
  default:
    return withConstant(dice.pick({"arith.minsi", "arith.maxsi", "arith.minui", "arith.maxui",
                                   "arith.andi", "arith.ori"}),
                        subject, edge);
  }
}

std::optional<Chain::Id> ChainLinks::widenedInput(ElementType element) {
  const ChainOp &op =
      chainOpNamed(element == Index ? dice.pick({"arith.index_cast", "arith.index_castui"})
                                    : dice.pick({"arith.extsi", "arith.extui"}));
  ElementType from = *k.config.pickElement(dice, withWidth(kIntegerTypes, 1, widthOf(element) - 1));
  if (!allows(op, from))
    return std::nullopt;
  return chain.apply({&op, from, element}, {chain.input(from)});
}

std::optional<Chain::Id> ChainLinks::choiceOfConstants(ElementType element) {
  const ChainOp &op = chainOpNamed("arith.select");
  if (!allows(op, element))
    return std::nullopt;
  return chain.apply({&op, element, element},
                     {chain.input(I1), chain.constant(element, tellingNumber(dice, element)),
                      chain.constant(element, tellingNumber(dice, element))});
}

Chain::Id ChainLinks::source(ElementType element) {
  if (dice.chance(12))
    return chain.earlier(element);
  if (isFloat(element) || element == I1 || !dice.chance(rangePercent))
    return chain.input(element);
  std::optional<Id> ranged = dice.chance(15)   ? widenedInput(element)
                             : dice.chance(15) ? choiceOfConstants(element)
                                               : std::nullopt;
  return ranged ? *ranged : limited(chain.input(element));
}

/// Often the width of a type that the chain has had.
Number ChainLinks::drawShiftAmount(ElementType element) {
  Number width = widthOf(element), other = widthOf(chain[dice.below(std::ssize(chain))].element);
  return dice.pick<Number>({0, 1, width - 1, width / 2, other, other, width - other,
                            dice.below(width), dice.below(width), dice.below(width + 1)});
}

Number ChainLinks::drawConstant(const ChainOp &op, Id subject, ElementType element) {
  if (op.form == Form::Shift && dice.chance(90))
    return drawShiftAmount(element);
  if (op.form == Form::Power && dice.chance(85))
    return drawExponent(dice, element);
  // A number that the subject takes, or one of the chain's constants.
  Id related = dice.chance(op.form == Form::Compare ? 45 : 10) ? subject : chain.size();
  for (Id id = 0; id < chain.size(); ++id)
    if (chain[id].kind == Chain::Link::Kind::Constant && dice.chance(20))
      related = id;
  if (related < chain.size() && chain[related].element == element) {
    Extreme extreme = dice.pick({Extreme::None, Extreme::Least, Extreme::Greatest});
    if (std::optional<Number> seen = chain.witness(related, extreme, dice.chance(50)))
      return relatedNumber(dice, *seen, element);
  }
  return dice.chance(65) ? tellingNumber(dice, element) : anyNumber(dice, element);
}

Chain::Id ChainLinks::constantFor(const ChainOp &op, Id subject, ElementType element) {
  Number even = drawConstant(op, subject, element);
  bool isSplat = chain.type.lanes() == 1 || dice.chance(30);
  return chain.constant(element, even, isSplat ? even : drawConstant(op, subject, element));
}

std::optional<Chain::Id> ChainLinks::probe(Id subject) {
  const ChainOp &op = chainOpNamed("arith.cmpi");
  ElementType element = chain[subject].element;
  if (element == I1 || !allows(op, element))
    return std::nullopt;
  std::string_view predicate = drawPredicate(k, element);
  bool testsTop = predicate.ends_with("lt") || predicate.ends_with("ge");
  std::optional<Number> edge =
      chain.witness(subject, testsTop ? Extreme::Greatest : Extreme::Least, predicate[0] == 's');
  if (!edge)
    return std::nullopt;
  return chain.apply({&op, element, I1, predicate}, {subject, chain.constant(element, *edge)});
}

} // namespace vksmith::generator
