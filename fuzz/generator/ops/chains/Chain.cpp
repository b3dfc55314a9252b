#include "fuzz/generator/ops/chains/Chain.h"

#include "fuzz/generator/ops/chains/Telling.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace vksmith::generator {
namespace {

using Kind = Chain::Link::Kind;
using Form = ChainOp::Form;

constexpr std::array<unsigned, 2> kIndexWidths = {32, 64};

Chain::Link filledWith(Kind kind, ElementType element, Sample::State state) {
  Chain::Link link = {kind, element};
  for (auto &samples : link.samples)
    samples.fill({0, state});
  link.isNeverPoison = state < Sample::Poison;
  return link;
}

bool isLess(Number a, Number b, ElementType element, bool isSigned) {
  if (isFloat(element))
    return std::bit_cast<double>(a) < std::bit_cast<double>(b);
  return isSigned ? a < b : static_cast<uint64_t>(a) < static_cast<uint64_t>(b);
}

} // namespace

Chain::Chain(KernelBuilder &k, Type shaped)
    : type(std::move(shaped)), k(k), period(type.lanes() > 1 && k.dice.chance(35) ? 2 : 1),
      isAllConstant(k.dice.chance(k.config.constantPercent / 2)) {
  alive.set();
}

Chain::Id Chain::add(Link link) {
  links.push_back(std::move(link));
  return links.size() - 1;
}

Chain::Id Chain::input(ElementType element) {
  auto sibling = llvm::find_if(llvm::reverse(links), [&](const Link &other) {
    return other.kind == Kind::Input && other.element == element;
  });
  Choices stream = k.dice.fork();
  Dice data(stream);
  Link link = {Kind::Input, element};
  for (auto [trial, sample] : llvm::enumerate(link.samples[0]))
    sample.number = sibling != links.rend() && data.chance(20)
                        ? relatedNumber(data, sibling->samples[0][trial].number, element)
                        : anyNumber(data, element);
  link.samples[1] = link.samples[0];
  return add(std::move(link));
}

Chain::Id Chain::constant(ElementType element, Number even, Number odd) {
  Link link = {Kind::Constant, element};
  for (auto [trial, sample] : llvm::enumerate(link.samples[0])) {
    Number number = trial % period == 0 ? even : odd;
    sample.number = isFloat(element) ? number : wrap(number, element);
  }
  link.samples[1] = link.samples[0];
  return add(std::move(link));
}

Chain::Id Chain::earlier(ElementType element) {
  return add(filledWith(Kind::Earlier, element, Sample::Unknown));
}

Chain::Id Chain::poison(ElementType element) {
  return add(filledWith(Kind::Poison, element, Sample::Poison));
}

std::optional<Chain::Id> Chain::apply(const OpUse &use, const Ids &operands, bool toleratesPoison) {
  Link link = {Kind::Op, use.to, use, operands};
  link.isNeverPoison = !toleratesPoison;
  for (Id operand : operands)
    link.dependsOnFloats |= links[operand].dependsOnFloats;
  bool hasIndices = use.to == Index ||
                    llvm::is_contained(llvm::map_range(links, std::mem_fn(&Link::element)), Index);
  // A compiler may fold an index at 64 bits and run it at 32, so then the two must agree.
  bool mustAgree = hasIndices && !k.config.allows(Construct::FoldableIndexArithmetic);
  std::bitset<kTrials> left;
  std::bitset<2> lanesLeft;
  for (size_t trial = 0; trial < kTrials; ++trial) {
    if (!alive[trial])
      continue;
    auto evaluateAt = [&](size_t world) {
      std::array<Sample, 3> in;
      for (auto [at, operand] : llvm::enumerate(operands))
        in[at] = links[operand].samples[world][trial];
      return evaluate(use, std::span(in).first(operands.size()), kIndexWidths[world]);
    };
    Sample narrow = link.samples[0][trial] = evaluateAt(0);
    Sample wide = link.samples[1][trial] = hasIndices ? evaluateAt(1) : narrow;
    Sample::State worst = std::max(narrow.state, wide.state);
    if (worst >= (toleratesPoison ? Sample::Undefined : Sample::Poison) ||
        (mustAgree && (worst != Sample::Known || narrow.number != wide.number)))
      continue;
    left.set(trial);
    lanesLeft.set(trial % period);
  }
  if (lanesLeft.count() < period)
    return std::nullopt;
  alive = left;
  return add(std::move(link));
}

std::optional<size_t> Chain::trialOf(Id id, Extreme extreme, bool isSigned) {
  const Link &link = links[id];
  std::optional<size_t> best;
  for (size_t start = k.dice.below(kTrials), step = 0; step < kTrials; ++step) {
    size_t trial = (start + step) % kTrials;
    if (!alive[trial] || link.samples[1][trial].state != Sample::Known)
      continue;
    Number own = link.samples[1][trial].number,
           other = link.samples[1][best.value_or(trial)].number;
    if (!best || (extreme == Extreme::Least && isLess(own, other, link.element, isSigned)) ||
        (extreme == Extreme::Greatest && isLess(other, own, link.element, isSigned)))
      best = trial;
  }
  return best;
}

std::optional<Number> Chain::witness(Id id, Extreme extreme, bool isSigned) {
  std::optional<size_t> trial = trialOf(id, extreme, isSigned);
  if (!trial)
    return std::nullopt;
  favoured.push_back(*trial);
  return links[id].samples[1][*trial].number;
}

void Chain::rollBack(const Mark &mark) {
  links.erase(links.begin() + static_cast<ptrdiff_t>(mark.size), links.end());
  alive = mark.alive;
}

/// A trial for each lane of each thread.
std::vector<size_t> Chain::chooseTrials() {
  std::vector<size_t> order(favoured.rbegin(), favoured.rend());
  llvm::append_range(order, llvm::seq(kTrials));
  std::array<std::vector<size_t>, 2> usable;
  std::bitset<kTrials> left = alive;
  for (size_t trial : order)
    if (left[trial]) {
      usable[trial % period].push_back(trial);
      left.reset(trial);
    }
  std::vector<size_t> trials;
  std::array<size_t, 2> taken = {};
  for (int64_t at = 0; at < k.threads() * type.lanes(); ++at) {
    size_t parity = at % type.lanes() % period;
    trials.push_back(usable[parity][taken[parity]++ % usable[parity].size()]);
  }
  return trials;
}

Value Chain::writeConstant(const Link &link, std::span<const size_t> trials) {
  Type own = type.with(link.element);
  Numbers numbers;
  for (size_t trial : trials.first(type.lanes()))
    numbers.push_back(link.samples[0][trial].number);
  if (own == Index && k.config.allows(Family::Index) && !k.config.shuns("index.constant", Index) &&
      k.dice.chance(20))
    return k.define(own, "index.constant $0", {numbers[0]});
  if (llvm::all_equal(numbers))
    return k.constant(own, numbers[0]);
  return k.define(own, "arith.constant $0", {typedLiteral(numbers, own)});
}

Value Chain::writeLeaf(const Link &link, std::span<const size_t> trials) {
  Type own = type.with(link.element);
  if (link.kind == Kind::Earlier)
    return k.operand(own);
  if (link.kind == Kind::Poison)
    return k.define(own, "ub.poison : #r");
  if (link.kind == Kind::Constant || isAllConstant)
    return writeConstant(link, trials);
  size_t next = 0;
  return k.drawn(
      own, [&](Dice &) { return link.samples[0][trials[next++]].number; }, Source::Column);
}

Value Chain::writeOp(const OpUse &use, const Values &in) {
  std::string_view op = use.op->name;
  std::string flags = use.flagText();
  if ((use.isExact && !k.config.allows(Construct::ExactFlags)) ||
      (op == "arith.trunci" && !k.config.allows(Construct::TruncationFlags)))
    flags.clear();
  Type result = type.with(use.to);
  if (use.op->isCast())
    return k.define(result, use.detail.empty() ? "$0 $1$3 : #1 to #r" : "$0 $1 $2$3 : #1 to #r",
                    {op, in[0], use.detail, flags});
  if (op == "index.cmp")
    return k.define(result, "$0 $1($2)", {op, use.detail, in});
  if (op == "math.clampf")
    return k.define(result, "$0 $1 to [$2, $3]$4 : #r", {op, in[0], in[1], in[2], flags});
  switch (use.op->form) {
  case Form::Compare:
    return k.define(result, "$0 $1, $2, $3$4 : #2", {op, use.detail, in[0], in[1], flags});
  case Form::Select:
    return k.select(in[0], in[1], in[2]);
  case Form::Extended: {
    bool isSum = op == "arith.addui_extended";
    Values both = k.defineAll({in[0].type, isSum ? type.with(I1) : in[0].type},
                              isSum ? "$0 $1, $2 : #r" : "$0 $1, $2 : #1", {op, in[0], in[1]});
    if (!k.config.allows(Construct::UnshownLinks) || k.dice.chance(30))
      k.output(both[1 - use.result]);
    return both[use.result];
  }
  default:
    if (use.op->form == Form::Test && !flags.empty())
      flags = fill(" {fastmath = #arith.fastmath<$0>}", {use.fastMath});
    if (use.op->form == Form::Test || op == "math.fpowi")
      return k.define(result, "$0 $1$2 : #1", {op, in, flags});
    return k.apply(op, in, flags);
  }
}

void Chain::write(const std::set<Id> &shown) {
  std::vector<size_t> trials = chooseTrials();
  std::vector<std::optional<Value>> values(links.size());
  for (auto [id, link] : llvm::enumerate(links)) {
    if (link.kind != Kind::Op)
      continue;
    Values operands;
    for (Id operand : link.operands) {
      if (!values[operand])
        values[operand] = writeLeaf(links[operand], trials);
      operands.push_back(*values[operand]);
    }
    Value value = *(values[id] = writeOp(link.use, operands));
    if (!link.isNeverPoison || !shown.contains(id))
      continue;
    if (link.dependsOnFloats)
      k.output(value);
    else
      link.element == Index ? k.offerKnownIndex(value) : k.offer(value);
  }
}

} // namespace vksmith::generator
