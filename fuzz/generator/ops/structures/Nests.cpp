// Nests of loops over small arrays. The generator walks each nest as it writes it, and so can keep
// every subscript in bounds.
#include "fuzz/generator/ops/Regions.h"
#include "fuzz/generator/ops/chains/Arrays.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace vksmith::generator {
namespace {

constexpr int64_t kMostSymbol = 3;

/// The value of the symbol, and then that of each counter from the outermost.
using Point = Shape;

/// (constant + the sum of factor times variable), perhaps divided.
struct Expression {
  enum class Tail : uint8_t { None, Floor, Ceil, Mod };

  int64_t at(const Point &point) const {
    int64_t sum = constant;
    for (auto [variable, factor] : terms)
      sum += factor * point[variable];
    return shift + (tail == Tail::Floor  ? llvm::divideFloorSigned(sum, divisor)
                    : tail == Tail::Ceil ? llvm::divideCeilSigned(sum, divisor)
                    : tail == Tail::Mod  ? llvm::mod(sum, divisor)
                                         : sum);
  }
  /// `names` has one for each variable.
  std::string text(const std::vector<std::string> &names) const {
    std::string sum = std::to_string(constant);
    for (auto [variable, factor] : terms)
      sum += fill(" + $0 * $1", {names[variable], factor});
    if (tail != Tail::None)
      sum = fill("($0) $1 $2", {sum,
                                tail == Tail::Floor  ? "floordiv"
                                : tail == Tail::Ceil ? "ceildiv"
                                                     : "mod",
                                divisor});
    return fill("$0 + $1", {sum, shift});
  }

  std::vector<std::pair<size_t, int64_t>> terms = {};
  int64_t constant = 0;
  Tail tail = Tail::None;
  int64_t divisor = 1, shift = 0;
};
using Expressions = std::vector<Expression>;

struct Loop {
  /// The greatest of the first, and the least of the second.
  Expressions lower, upper;
  int64_t step = 1;
};

class NestWriter {
public:
  NestWriter(KernelBuilder &k, std::string_view op, ElementType element)
      : k(k), op(op), element(element), rank(dice.between(1, 2)), size(rank == 1 ? 10 : 5),
        symbol(symbolBetween(k, 0, kMostSymbol)) {}

  void write() {
    for (int count = dice.between(1, 3); count > 0; --count)
      arrays.push_back(makeArray(k, element, Shape(rank, size)));
    for (int64_t value = 0; value <= kMostSymbol; ++value)
      points.push_back({value});
    int depth = dice.pick({rank, rank, rank + 1, 1});
    for (int count = dice.pick({1, 1, 2, 2, 3}); count > 0; --count) {
      if (dice.chance(25))
        loops.clear();
      target = dice.below(std::ssize(arrays));
      nest(isParallel() ? rank : depth);
      source = target;
    }
    for (auto [at, array] : llvm::enumerate(arrays))
      finishArray(k, array, at == target || dice.chance(60));
  }

private:
  bool isAffine() const { return op.starts_with("affine."); }
  bool isParallel() const { return op != "affine.for" && op != "scf.for"; }

  /// "affine_map<...>(counters)[symbol]". A set has a test after each expression.
  std::string applied(const Expressions &all, const std::vector<const char *> &tests = {}) const {
    std::vector<std::string> dims, texts;
    while (dims.size() < counters.size())
      dims.push_back(fill("d$0", {dims.size()}));
    std::vector<std::string> names = {"s0"};
    llvm::append_range(names, dims);
    for (const Expression &each : all)
      texts.push_back(each.text(names) + (tests.empty() ? "" : tests[texts.size()]));
    return fill(tests.empty() ? "affine_map<($0)[s0] -> ($1)>($2)[$3]"
                              : "affine_set<($0)[s0] : ($1)>($2)[$3]",
                {dims, texts, counters, symbol});
  }

  std::optional<Value> plainValueOf(const Expression &e) {
    if (e.tail != Expression::Tail::None)
      return std::nullopt;
    if (e.terms.empty())
      return k.index(e.constant + e.shift);
    if (e.terms.size() == 1 && e.terms[0].second == 1 && e.constant + e.shift == 0)
      return e.terms[0].first == 0 ? symbol : counters[e.terms[0].first - 1];
    return std::nullopt;
  }
  Value valueOf(const Expressions &all, std::string_view combining = "affine.apply") {
    std::optional<Value> plain = all.size() == 1 ? plainValueOf(all[0]) : std::nullopt;
    return plain ? *plain
                 : k.define(Index, "$0 $1",
                            {all.size() == 1 ? "affine.apply" : combining, applied(all)});
  }

  Expression drawExpression(size_t usual) {
    auto variable = [&] { return static_cast<size_t>(dice.between(0, std::ssize(counters))); };
    Expression e;
    if (dice.chance(10))
      return e;
    e.terms = {{dice.chance(75) ? std::min(usual, counters.size()) : variable(),
                dice.pick({1, 1, 1, 1, 1, -1, 2})}};
    if (dice.chance(15))
      e.terms.emplace_back(variable(), dice.pick({1, 1, -1, 2}));
    if (dice.chance(12)) {
      using enum Expression::Tail;
      e = {e.terms, dice.between(-2, 2), dice.pick({Floor, Ceil, Mod}), dice.between(2, 4)};
    }
    return e;
  }

  Expression drawSubscript(size_t usual) {
    for (int tries = 0; tries < 4; ++tries) {
      Expression e = drawExpression(usual);
      if (points.empty())
        return e;
      auto [low, high] = std::ranges::minmax(
          llvm::to_vector(llvm::map_range(points, [&](const Point &p) { return e.at(p); })));
      if (high - low >= size)
        continue;
      e.shift = std::clamp<int64_t>(dice.pick({0, 0, 0, 1, -1, 2}), -low, size - 1 - high);
      return e;
    }
    return {};
  }

  /// Only the first `outer` counters may bound it.
  Loop drawLoop(size_t outer) {
    int64_t most = counters.size() < 2 ? size - dice.pick({0, 0, 1, 2}) : 3;
    Loop loop = {{{.constant = dice.pick({0, 0, 0, 0, 1, 2})}},
                 {{.constant = dice.chance(75) ? most : dice.between(0, most)}},
                 dice.pick({1, 1, 1, 1, 2, 3})};
    size_t variable = dice.between(0, outer);
    if (dice.chance(20))
      loop.upper.push_back({{{variable, 1}}, dice.between(0, 3)});
    if (loop.upper.size() > 1 && variable == 0 && loop.upper[1].constant + kMostSymbol <= most &&
        dice.chance(70))
      loop.upper.erase(loop.upper.begin());
    if (dice.chance(10))
      loop.lower.insert(loop.lower.begin(), {{{variable, 1}}, dice.between(0, 1)});
    if (loop.lower.size() > 1 && dice.chance(60))
      loop.lower.pop_back();
    return loop;
  }

  /// Later nests mostly repeat the loops of earlier ones.
  const Loop &loopAt(size_t level) {
    if (loops.size() <= level)
      loops.push_back(drawLoop(isParallel() ? 0 : level));
    return loops[level];
  }

  void walk(const Loop &loop) {
    std::vector<Point> inner;
    for (const Point &point : points) {
      auto values = [&](const Expressions &all) {
        return llvm::to_vector(
            llvm::map_range(all, [&](const Expression &e) { return e.at(point); }));
      };
      for (int64_t at = std::ranges::max(values(loop.lower));
           at < std::ranges::min(values(loop.upper)); at += loop.step)
        inner.emplace_back(point).push_back(at);
    }
    points = std::move(inner);
    counters.push_back(k.freshValue(Index));
  }

  void nest(int levels) {
    llvm::SaveAndRestore outerPoints(points);
    llvm::SaveAndRestore outerCounters(counters);
    if (isParallel())
      return parallelLoops(levels);
    Loop loop = loopAt(counters.size());
    Values initial = dice.chance(25) ? Values{k.plain(element)} : Values();
    Values carried = k.freshValues(typesOf(initial));
    std::string range =
        isAffine()
            ? fill("$0$1 to $2$3 step $4",
                   {loop.lower.size() > 1 ? "max " : "", applied(loop.lower),
                    loop.upper.size() > 1 ? "min " : "", applied(loop.upper), loop.step})
            : fill("$0 to $1 step $2", {valueOf(loop.lower, "affine.max"),
                                        valueOf(loop.upper, "affine.min"), k.index(loop.step)});
    walk(loop);
    Values results = k.defineAll(typesOf(initial), "$0 $1 = $2$3 {",
                                 {op, counters.back(), range, carrying(carried, initial)});
    if (levels > 1 && dice.chance(12))
      statement();
    if (levels > 1)
      nest(levels - 1);
    for (int count = levels > 1 ? dice.chance(12) : dice.pick({1, 1, 1, 2, 2, 0}); count > 0;
         --count)
      statement();
    for (Value &value : carried)
      value = combine(value, term());
    k.emit("$0$1\n}", {isAffine() ? "affine.yield" : "scf.yield", ifAny(" $0 : #0", carried)});
    for (const Value &result : results)
      k.output(result);
  }

  /// One op for all the levels, or one inside another.
  void parallelLoops(int levels) {
    int taken = dice.between(1, levels);
    std::vector<std::string> lower, upper, steps;
    std::vector<Loop> own;
    for (int level = 0; level < taken; ++level)
      own.push_back(loopAt(counters.size() + level));
    for (const Loop &loop : own) {
      auto bound = [&](const Expressions &all, const char *combining) {
        if (!isAffine())
          return op == "scf.forall" && all.size() == 1 && all[0].terms.empty() && dice.chance(60)
                     ? std::to_string(all[0].constant)
                     : valueOf(all, fill("affine.$0", {combining})).name;
        std::vector<std::string> texts;
        for (const Expression &e : all)
          texts.push_back(fill(e.terms.empty() ? "$0" : "$0 + symbol($1)", {e.constant, symbol}));
        return fill(all.size() == 1 ? "$1" : "$0($1)", {combining, texts});
      };
      lower.push_back(bound(loop.lower, "max"));
      upper.push_back(bound(loop.upper, "min"));
      steps.push_back(op == "scf.parallel" ? k.index(loop.step).name : std::to_string(loop.step));
    }
    for (const Loop &loop : own)
      walk(loop);
    bool reduces = op == "scf.parallel" && !isFloat(element) && taken == rank && dice.chance(30);
    Values initial = reduces ? Values{k.plain(element)} : Values();
    Values results = k.defineAll(typesOf(initial), "$0 ($1) = ($2) to ($3) step ($4)$5 {",
                                 {op, Values(counters.end() - taken, counters.end()), lower, upper,
                                  steps, ifAny(" init ($0) -> #0", initial)});
    taken < levels ? nest(levels - taken) : statement();
    if (reduces) {
      Values pair = k.freshValues({element, element});
      k.emit("scf.reduce($0 : #0) {\n^bb0($1):", {term(), declared(pair)});
      k.emit("scf.reduce.return $0 : #0\n}",
             {k.apply(dice.pick({"arith.addi", "arith.maxsi", "arith.xori"}), pair)});
    }
    k.emit("}");
    for (const Value &result : results)
      k.output(result);
  }

  /// Iterations that may run in any order keep to their own element of the array that they write.
  std::string place(size_t array) {
    bool isOwn = isParallel() && array == target;
    std::vector<std::string> subscripts;
    for (size_t axis = 1; axis <= static_cast<size_t>(rank); ++axis) {
      Expression e = isOwn ? Expression{{{axis, 1}}} : drawSubscript(axis);
      subscripts.push_back(isAffine() ? withNames(e) : valueOf({e}).name);
    }
    return fill("$0[$1] : #0", {arrays[array].whole.memory, subscripts});
  }

  std::string withNames(const Expression &e) const {
    std::vector<std::string> names = {fill("symbol($0)", {symbol})};
    for (const Value &counter : counters)
      names.push_back(counter.name);
    return e.text(names);
  }

  Value term() {
    if (!isFloat(element) && dice.chance(15))
      return element == Index ? dice.pick(counters)
                              : k.convert("arith.index_cast", dice.pick(counters), element);
    if (dice.chance(10))
      return k.constant(element, isFloat(element) ? fromDouble(3) : 3);
    size_t array = dice.chance(50) ? source : dice.below(std::ssize(arrays));
    return k.define(element, "$0.load $1", {isAffine() ? "affine" : "memref", place(array)});
  }

  Value combine(const Value &left, const Value &right) {
    return k.apply(isFloat(element)
                       ? dice.pick({"arith.addf", "arith.subf", "arith.maximumf"})
                       : dice.pick({"arith.addi", "arith.addi", "arith.subi", "arith.muli",
                                    "arith.xori", "arith.maxsi", "arith.minui", "arith.ori"}),
                   {left, right});
  }

  void statement() {
    if (isAffine() && dice.chance(15))
      return guardedStatement();
    Value value = term();
    if (dice.chance(75))
      value = combine(value, term());
    size_t array = isParallel() || dice.chance(80) ? target : dice.below(std::ssize(arrays));
    k.emit("$0.store $1, $2", {isAffine() ? "affine" : "memref", value, place(array)});
  }

  void guardedStatement() {
    Expressions tested(dice.pick({1, 1, 2}));
    std::vector<const char *> tests;
    for (Expression &e : tested) {
      e = drawExpression(dice.between(1, std::ssize(counters)));
      e.shift = dice.between(-4, 3);
      tests.push_back(dice.pick({" >= 0", " >= 0", " == 0"}));
    }
    auto holds = [&](const Point &point) {
      return llvm::all_of(llvm::zip(tested, tests), [&](auto pair) {
        int64_t value = std::get<0>(pair).at(point);
        return value == 0 || (value > 0 && std::get<1>(pair)[1] == '>');
      });
    };
    k.emit("affine.if $0 {", {applied(tested, tests)});
    for (bool arm : {true, false}) {
      llvm::SaveAndRestore outer(points);
      std::erase_if(points, [&](const Point &point) { return holds(point) != arm; });
      if (dice.chance(arm ? 95 : 70))
        statement();
      if (!arm || dice.chance(55))
        break;
      k.emit("} else {");
    }
    k.emit("}");
  }

  KernelBuilder &k;
  Dice &dice = k.dice;
  const std::string_view op;
  const ElementType element;
  const int rank;
  const int64_t size;
  const Value symbol;
  std::vector<Array> arrays;
  /// The array that this nest writes most, and the one that the last nest did.
  size_t target = 0, source = 0;
  std::vector<Loop> loops;
  Values counters;
  /// Every iteration that reaches the place being written.
  std::vector<Point> points;
};

} // namespace

void emitNest(KernelBuilder &k, std::string_view op, ElementType element) {
  constexpr int64_t kUsualTrips = 25;
  if (k.canNest(kUsualTrips) && k.spendLoopPasses(3 * kUsualTrips))
    NestWriter(k, op, element).write();
}

} // namespace vksmith::generator
