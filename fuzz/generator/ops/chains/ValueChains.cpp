// Chains of related elementwise ops, in the shapes that folders and rewrites look for.
#include "fuzz/generator/ops/chains/ChainLinks.h"
#include "fuzz/generator/ops/chains/Circles.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

using Id = Chain::Id;
using Ids = Chain::Ids;
using Kind = Chain::Link::Kind;
using Form = ChainOp::Form;

/// An op may find no trial in which it is defined, and is then drawn again.
constexpr int kTriesPerOp = 4;

class Grower {
public:
  Grower(KernelBuilder &k, const Type &type) : k(k), chain(k, type), links(k, chain) {}
  void write(const ChainOp &head);

private:
  bool isUsable(Id id, ElementType element) const {
    return chain[id].element == element && chain[id].isNeverPoison;
  }
  std::optional<Id> kinOf(Id subject, ElementType element);
  std::optional<Id> twinOf(Id subject);
  Id partnerOf(const ChainOp &op, Id subject, ElementType element);
  Id conditionFor(Id subject);
  Id poisonFor(Id subject);
  std::optional<Id> select(const ChainOp &op, Id subject);
  std::optional<Id> applyTo(const ChainOp &op, Id subject);
  bool extend(const ChainOp &op, Id subject);
  bool extendOnce(const Circle &circle);
  std::set<Id> drawShown();

  KernelBuilder &k;
  Dice &dice = k.dice;
  Chain chain;
  ChainLinks links;
  /// The op that was added last.
  Id tip = 0;
};

/// An earlier link, most often one that `subject` is made from.
std::optional<Id> Grower::kinOf(Id subject, ElementType element) {
  Ids found;
  if (dice.chance(70))
    found = chain[subject].operands;
  std::erase_if(found, [&](Id id) { return !isUsable(id, element); });
  if (found.empty())
    for (Id id = 0; id < chain.size(); ++id)
      if (id != subject && isUsable(id, element))
        found.push_back(id);
  return found.empty() ? std::nullopt : std::optional(dice.pick(found));
}

/// The op of `subject` once more, on some of the same operands, perhaps with other flags or
/// swapped.
std::optional<Id> Grower::twinOf(Id subject) {
  if (chain[subject].kind != Kind::Op)
    return std::nullopt;
  OpUse use = chain[subject].use;
  Ids operands = chain[subject].operands;
  for (Id &operand : operands)
    if (dice.chance(chain[operand].kind == Kind::Constant ? 20 : operands.size() == 1 ? 90 : 50))
      operand = chain.input(chain[operand].element);
  if ((use.op->form == Form::Binary || use.op->form == Form::Compare) && dice.chance(20))
    std::swap(operands[0], operands[1]);
  if (std::optional<OpUse> other =
          dice.chance(20) ? links.drawUse(*use.op, use.from) : std::nullopt;
      other && other->to == use.to)
    use = *other;
  return chain.apply(use, operands);
}

Id Grower::partnerOf(const ChainOp &op, Id subject, ElementType element) {
  bool isAlike = chain[subject].element == element;
  bool wantsConstant = op.form == Form::Shift || op.form == Form::Power;
  std::optional<Id> found;
  if (isAlike && !wantsConstant && dice.chance(chain[subject].operands.size() == 1 ? 45 : 8))
    found = twinOf(subject);
  else if (dice.chance(wantsConstant ? 70 : 50))
    found = links.constantFor(op, subject, element);
  else if (dice.chance(50))
    found = isAlike && dice.chance(25) ? subject : kinOf(subject, element);
  return found ? *found : links.source(element);
}

/// One that the chain has already, or a comparison of `subject`, or an input.
Id Grower::conditionFor(Id subject) {
  std::optional<Id> found = dice.chance(65) ? kinOf(subject, I1) : std::nullopt;
  ElementType element = chain[subject].element;
  const ChainOp &compare = chainOpNamed(isFloat(element) ? "arith.cmpf" : "arith.cmpi");
  if (!found && dice.chance(55) && links.allows(compare, element))
    found = applyTo(compare, subject);
  if (found)
    return *found;
  return dice.chance(20) ? links.constantFor(compare, subject, I1) : links.source(I1);
}

/// A value that is poison in some or all trials.
Id Grower::poisonFor(Id subject) {
  ElementType element = chain[subject].element;
  const ChainOp &op = chainOpNamed(dice.pick({"arith.addi", "arith.muli", "arith.shli"}));
  if (!k.config.allows(Construct::PoisonArithmetic) || !links.allows(op, element) ||
      dice.chance(40))
    return k.config.shuns("ub.poison", element) ? subject : chain.poison(element);
  OpUse use = {.op = &op, .from = element, .to = element, .noSignedWrap = true};
  return chain.apply(use, {subject, partnerOf(op, subject, element)}, true).value_or(subject);
}

std::optional<Id> Grower::select(const ChainOp &op, Id subject) {
  Ids operands;
  if (chain[subject].element == I1 && dice.chance(75)) {
    // What was compared is what is most often chosen from.
    Id like = chain[subject].operands.empty() || dice.chance(30)
                  ? chain.input(*k.config.pickElement(dice, kIntegerOrIndexTypes))
                  : chain[subject].operands.front();
    if (!chain[like].isNeverPoison)
      return std::nullopt;
    ElementType element = chain[like].element;
    operands = {subject, like, dice.chance(50) ? kinOf(subject, element).value_or(like) : like};
    if (operands[2] == like)
      operands[2] = partnerOf(op, like, element);
    if (dice.chance(25))
      operands = {subject, links.constantFor(op, like, element),
                  links.constantFor(op, like, element)};
  } else {
    operands = {conditionFor(subject), subject, partnerOf(op, subject, chain[subject].element)};
  }
  if (dice.chance(10))
    operands[2] = poisonFor(operands[1]);
  if (dice.chance(50))
    std::swap(operands[1], operands[2]);
  ElementType element = chain[operands[1]].element;
  return links.allows(op, element) ? chain.apply({&op, element, element}, operands) : std::nullopt;
}

std::optional<Id> Grower::applyTo(const ChainOp &op, Id subject) {
  if (op.form == Form::Select)
    return select(op, subject);
  ElementType element = chain[subject].element;
  std::optional<OpUse> use = links.drawUse(op, element);
  // These become loops on a device.
  bool loops = op.name.ends_with("powi") || op.name == "arith.remf";
  if (!use || (loops && !k.spendLoopPasses((isFloat(element) ? 200 : 65) * chain.type.lanes())))
    return std::nullopt;
  Ids operands = {subject};
  if (op.name == "math.fpowi")
    return chain.apply(*use,
                       {subject, partnerOf(op, subject, *k.config.pickElement(dice, kWords))});
  if (!op.isCast() && op.form != Form::Unary && op.form != Form::Test)
    operands.push_back(partnerOf(op, subject, element));
  if (op.form == Form::Ternary)
    operands.push_back(partnerOf(op, subject, element));
  if (operands.size() > 1 &&
      dice.chance(op.form == Form::Shift || op.form == Form::Power ? 10 : 30))
    std::swap(operands.front(), operands.back());
  return chain.apply(*use, operands);
}

bool Grower::extend(const ChainOp &op, Id subject) {
  if (!chain[subject].isNeverPoison || !links.allows(op, chain[subject].element))
    return false;
  for (int tries = 0; tries < kTriesPerOp; ++tries) {
    Chain::Mark before = chain.mark();
    if (std::optional<Id> added = applyTo(op, subject)) {
      tip = *added;
      return true;
    }
    chain.rollBack(before);
  }
  return false;
}

bool Grower::extendOnce(const Circle &circle) {
  const ChainOp *op = dice.chance(20)   ? chain[tip].use.op
                      : dice.chance(85) ? dice.pick(circle)
                                        : &chainOps()[dice.below(std::ssize(chainOps()))];
  // Going back to an operand makes a value that two ops use, whose results may meet again.
  Id subject = dice.chance(12) ? dice.pick(chain[tip].operands) : tip;
  return extend(*op, subject);
}

/// Some rewrites need a value to have no other use, and others a result to be unused.
std::set<Id> Grower::drawShown() {
  bool showsAll = !k.config.allows(Construct::UnshownLinks);
  int percent = showsAll ? 100 : dice.pick({0, 0, 20, 50});
  std::set<Id> shown = {tip}, used;
  for (Id id = 0; id < chain.size(); ++id)
    used.insert(chain[id].operands.begin(), chain[id].operands.end());
  for (Id id = 0; id < chain.size(); ++id)
    if (dice.perhaps(used.contains(id) || showsAll ? percent : 90))
      shown.insert(id);
  return shown;
}

void Grower::write(const ChainOp &head) {
  if (!extend(head, links.source(chain.type.element)))
    return;
  const Circle &circle = drawCircle(dice, head);
  int length = dice.pick({0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5});
  for (int tries = 4 * length; length > 0 && tries > 0; --tries)
    length -= extendOnce(circle);
  std::set<Id> shown = drawShown();
  // The least and the greatest result are where a rewrite is most often wrong.
  bool isSigned = dice.chance(50);
  for (Chain::Extreme extreme : {Chain::Extreme::Least, Chain::Extreme::Greatest})
    if (dice.chance(50))
      (void)chain.witness(tip, extreme, isSigned);
  for (int count = 0; count < 2 && dice.chance(10 + links.rangePercent * 2 / 3); ++count)
    if (std::optional<Id> probe = links.probe(tip))
      shown.insert(*probe);
  chain.write(shown);
}

} // namespace

void emitValueChain(KernelBuilder &k, std::string_view op, ElementType element) {
  const ChainOp &head = chainOpNamed(op);
  Grower(k, head.isOfIndexDialect() ? Type(element) : k.anyType(element)).write(head);
}

} // namespace vksmith::generator
