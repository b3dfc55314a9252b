// Chains of affine maps, and of ops that join and split indices. No value comes near 2^31.
#include "fuzz/generator/ops/chains/Hiding.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

constexpr int64_t kMostMagnitude = 1 << 24;

/// An index, or an expression, that lies from `low` to `high`.
struct Ranged {
  int64_t magnitude() const { return std::max(-low, high); }

  std::string text;
  int64_t low, high;
};

class MapChain {
public:
  explicit MapChain(KernelBuilder &k) : k(k) {}

  /// Only an affine.apply may be the operand of a further one as a symbol.
  void add(std::string_view op) {
    dims.clear();
    symbols.clear();
    std::vector<Ranged> results = {expression(dice.between(1, 3))};
    for (int count = op == "affine.apply" ? 0 : dice.between(0, 3); count > 0; --count)
      results.push_back(dice.chance(25) ? shifted(dice.pick(results)) : expression(dice.below(3)));
    std::vector<std::string> texts;
    Ranged all = results.front();
    for (const Ranged &result : results) {
      texts.push_back(result.text);
      all = {"", std::min(all.low, result.low), std::max(all.high, result.high)};
    }
    Value value = k.define(Index, "$0 affine_map<($1)[$2] -> ($3)>($4)[$5]",
                           {op, numbered("d", dims), numbered("s", symbols), texts, dims, symbols});
    all.text = value.name;
    made.push_back(all);
  }

  void show() const { k.output({made.back().text, Index}); }

private:
  static std::vector<std::string> numbered(const char *letter,
                                           const std::vector<std::string> &all) {
    std::vector<std::string> names;
    while (names.size() < all.size())
      names.push_back(fill("$0$1", {letter, names.size()}));
    return names;
  }

  Ranged bind(const Ranged &value, bool isSymbol) {
    std::vector<std::string> &list = isSymbol ? symbols : dims;
    auto found = dice.chance(85) ? llvm::find(list, value.text) : list.end();
    if (found == list.end())
      found = list.insert(found, value.text);
    return {fill("$0$1", {isSymbol ? "s" : "d", found - list.begin()}), value.low, value.high};
  }

  Ranged input(int64_t low, int64_t high) {
    return inputs.emplace_back(Ranged{symbolBetween(k, low, high).name, low, high});
  }

  Ranged leaf() {
    if (!made.empty() && dice.chance(55))
      return bind(made.back(), k.isAtFunctionLevel() && dice.chance(40));
    Ranged value = !inputs.empty() && dice.chance(60)
                       ? dice.pick(inputs)
                       : input(dice.pick({0, -9, -40}), dice.pick({9, 40}));
    return bind(value, dice.chance(50));
  }

  Ranged positive() {
    if (dice.chance(20))
      return bind(input(1, 6), true);
    int number = dice.pick({1, 2, 2, 3, 4, 4, 6, 8});
    return {std::to_string(number), number, number};
  }

  Ranged shifted(const Ranged &value) {
    int shift = dice.pick({0, 0, 1, -1, 2, -3, 4, 8});
    return {fill("($0 + $1)", {value.text, shift}), value.low + shift, value.high + shift};
  }

  Ranged expression(int depth) {
    if (depth == 0) {
      int number = dice.between(-4, 12);
      return dice.chance(12) ? Ranged{std::to_string(number), number, number} : leaf();
    }
    Ranged left = expression(depth - 1);
    int form = left.magnitude() > kMostMagnitude / 16 ? 0 : dice.below(8);
    if (form <= 2) {
      Ranged right = positive();
      std::string_view op = form == 0 ? "mod" : form == 1 ? "floordiv" : "ceildiv";
      int64_t most = std::max(left.magnitude(), right.high);
      return {fill("($0 $1 $2)", {left.text, op, right.text}), form == 0 ? 0 : -most,
              form == 0 ? right.high : most};
    }
    if (form <= 4) {
      Ranged right = positive();
      int64_t most = left.magnitude() * right.high;
      return {fill(dice.chance(25) ? "($0 * -$1)" : "($0 * $1)", {left.text, right.text}), -most,
              most};
    }
    if (form == 5)
      return shifted(left);
    Ranged right = expression(dice.below(depth));
    int64_t most = left.magnitude() + right.magnitude();
    return {fill("($0 $1 $2)", {left.text, dice.pick({"+", "+", "-"}), right.text}), -most, most};
  }

  KernelBuilder &k;
  Dice &dice = k.dice;
  std::vector<Ranged> inputs, made;
  /// The operands of the map that is being drawn.
  std::vector<std::string> dims, symbols;
};

/// Digits of a number in a mixed radix, each below its entry of the basis.
class Digits {
public:
  explicit Digits(KernelBuilder &k) : k(k) {}

  void addFresh(int count) {
    for (; count > 0; --count) {
      Digit digit = drawRadix(dice.pick({1, 2, 2, 3, 4, 5}));
      digit.value = dice.chance(15) ? k.index(0) : indexBetween(k, 0, digit.size - 1);
      digits.insert(dice.chance(50) ? digits.begin() : digits.end(), digit);
    }
  }

  void join() {
    Values values;
    int64_t size = 1;
    for (const Digit &digit : digits) {
      values.push_back(digit.value);
      size *= digit.size;
    }
    Digit whole = {k.define(Index, "affine.linearize_index$0 [$1] by ($2) : index",
                            {dice.chance(60) ? " disjoint" : "", values, basisOf(digits)}),
                   size, std::to_string(size)};
    joined = std::exchange(digits, {whole});
  }

  /// The last digit, by the basis that it was joined with, the end of that, or another.
  void split() {
    Digit whole = digits.back();
    digits.pop_back();
    std::vector<Digit> parts;
    int64_t rest = whole.size;
    for (size_t kept = dice.chance(60) ? dice.between(0, std::ssize(joined)) : 0; kept > 0;
         --kept) {
      parts.insert(parts.begin(), joined[joined.size() - 1 - parts.size()]);
      rest = llvm::divideCeil(rest, parts.front().size);
    }
    while (parts.empty() || (rest > 1 && dice.chance(90))) {
      int64_t size = parts.size() > 2 ? rest : dice.pick<int64_t>({1, 2, 3, 4, rest});
      parts.insert(parts.begin(), drawRadix(size));
      rest = llvm::divideCeil(rest, size);
    }
    if (rest > 1)
      parts.insert(parts.begin(), drawRadix(rest));
    Values values =
        k.defineAll(Types(parts.size(), Index), "affine.delinearize_index $0 into ($1) : #r",
                    {whole.value, basisOf(parts)});
    for (auto [part, value] : llvm::zip(parts, values))
      part.value = value;
    llvm::append_range(digits, parts);
    joined.clear();
  }

  void show() {
    for (const Digit &digit : digits)
      k.output(digit.value);
  }

private:
  struct Digit {
    Value value;
    int64_t size;
    std::string radix;
  };

  Digit drawRadix(int64_t size) { return {{}, size, operandsFor(k, {{size, dice.chance(75)}})[0]}; }

  /// The outermost entry may be left out.
  std::vector<std::string> basisOf(const std::vector<Digit> &all) {
    std::vector<std::string> basis;
    for (const Digit &digit : llvm::drop_begin(all, dice.chance(30)))
      basis.push_back(digit.radix);
    return basis;
  }

  KernelBuilder &k;
  Dice &dice = k.dice;
  std::vector<Digit> digits, joined;
};

} // namespace

void emitMapChain(KernelBuilder &k, std::string_view op, ElementType) {
  MapChain chain(k);
  for (int count = k.dice.between(0, 2); count > 0; --count)
    chain.add(k.dice.pick<std::string_view>({op, "affine.apply", "affine.min", "affine.max"}));
  chain.add(op);
  chain.show();
}

void emitDigitChain(KernelBuilder &k, std::string_view op, ElementType) {
  Digits digits(k);
  digits.addFresh(k.dice.between(1, 3));
  bool joins = op == "affine.linearize_index";
  for (int count = k.dice.between(1, 3); count > 0; --count, joins = !joins) {
    joins ? digits.join() : digits.split();
    digits.addFresh(!joins && k.dice.chance(30));
  }
  digits.show();
}

} // namespace vksmith::generator
