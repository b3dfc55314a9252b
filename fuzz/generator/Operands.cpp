// Where a kernel's operands come from: earlier results, input columns, constants and arguments.
#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {
namespace {

constexpr size_t kMaxArguments = 8;

} // namespace

Type KernelBuilder::anyType(ElementType element) {
  return dice.chance(config.vectorPercent) ? Type(element, dice.pick(config.shapes))
                                           : Type(element);
}

Types KernelBuilder::someTypes(ElementType element, int least) {
  Types types;
  for (int count = dice.between(least, 3); count > 0; --count) {
    // Values of one type can change places.
    if (!types.empty() && dice.chance(50))
      types.push_back(types.back());
    else
      types.push_back(anyType(types.empty() ? element : *config.pickElement(dice, kAllTypes)));
  }
  return types;
}

std::optional<Value> KernelBuilder::reuse(const Type &type, Quality quality) {
  auto suits = [&](FloatFacts facts) {
    return !isFloat(type.element) || quality == Quality::Any ||
           (quality == Quality::Exact ? facts.isExact : facts.isTame());
  };
  std::vector<const Value *> found;
  for (const Scope &scope : std::span(scopes).subspan(firstVisibleScope))
    for (const Entry &entry : scope.entries)
      if (entry.isReusable && entry.value.type == type && suits(entry.value.facts))
        found.push_back(&entry.value);
  // With few to choose from, an op would too often meet one value twice.
  if (found.empty() || !dice.chance(found.size() < 3 ? 25 * static_cast<int>(found.size()) : 85))
    return std::nullopt;
  size_t recent = dice.chance(50) ? std::min<size_t>(found.size(), 3) : found.size();
  Value value = *dice.pick(std::span(found).last(recent));
  // Many rewrites need a value to have no other use.
  if (dice.perhaps(config.unshownPercent))
    markShown(value);
  return value;
}

Value KernelBuilder::create(const Type &type, Quality quality) {
  Value value;
  if (isFloat(type.element) && quality != Quality::Tame && dice.chance(35)) {
    value = drawn(type, [&](Dice &data) { return floatOfMagnitude(data, type.element, -3, 4); });
    value.facts = {true, 4, -2 - formatOf(type.element).precision};
  } else {
    value = plain(type);
  }
  // A value of this region alone is cheap to make again, so it needs no slot.
  scopes.back().entries.push_back({value, true});
  return value;
}

Value KernelBuilder::find(const Type &type, Quality quality) {
  std::optional<Value> earlier = reuse(type, quality);
  return earlier ? *earlier : create(type, quality);
}

Values KernelBuilder::tameOperands(const Types &types) {
  Values values;
  for (const Type &type : types)
    values.push_back(tameOperand(type));
  return values;
}

Value KernelBuilder::plain(const Type &type, Source source) {
  Value value = drawn(type, [&](Dice &data) { return plainNumber(data, type.element); }, source);
  value.facts = kPlainFacts;
  return value;
}

Value KernelBuilder::drawn(const Type &type, Draw draw, Source source) {
  return drawnTogether({type}, [&](Dice &data) { return Tuple{draw(data)}; }, source).front();
}

Values KernelBuilder::drawnTogether(const Types &types, DrawTuple draw, Source source) {
  VKSMITH_ASSERT(types.size() <= Tuple().size(), "a draw has a number for each type");
  bool mayFold =
      config.allows(Construct::FoldableIndexArithmetic) || types.front().element != Index;
  bool isFree = source == Source::Any || source == Source::Uniform;
  bool isConstant = isFree && mayFold && dice.chance(config.constantPercent);
  Construct argument =
      types.front().isVector ? Construct::VectorArguments : Construct::ScalarArguments;
  bool isArgument = isFree && !isConstant && config.allows(argument) &&
                    launch.arguments.size() + types.size() <= kMaxArguments &&
                    dice.chance(types.front().isVector ? config.mix.vectorArgumentPercent : 6);

  Choices stream = dice.fork();
  Dice data(stream);
  std::vector<Numbers> numbers(types.size());
  int64_t rows = isConstant || isArgument ? 1 : threads();
  for (int64_t count = rows * types.front().lanes(); count > 0; --count) {
    Tuple tuple = draw(data);
    for (size_t i = 0; i < types.size(); ++i)
      numbers[i].push_back(tuple[i]);
  }

  Values values;
  for (size_t i = 0; i < types.size(); ++i) {
    if (isConstant)
      values.push_back(define(types[i], "arith.constant $0", {typedLiteral(numbers[i], types[i])}));
    else if (isArgument)
      values.push_back(passArgument(types[i], numbers[i]));
    else if (source == Source::Lane)
      values.push_back(loadColumns(types[i], numbers[i], laneRow()));
    else
      values.push_back(
          loadColumns(types[i], numbers[i], source == Source::Uniform ? firstRow() : row()));
  }
  return values;
}

Value KernelBuilder::passArgument(const Type &type, const Numbers &numbers) {
  Value value = {fill("%arg$0$1", {launch.arguments.size(), suffix}), type};
  launch.arguments.push_back({value, typedLiteral(numbers, type)});
  return imported(value);
}

Value KernelBuilder::assemble(const Type &type, const Values &lanes) {
  if (!type.isVector)
    return lanes.front();
  if (lanes.size() > 1 && (type.rank() > 1 || config.permits("vector.from_elements", type.element)))
    return define(type, "vector.from_elements $0 : #r", {lanes});
  Value vector = define(type, "vector.broadcast $0 : #0 to #r", {lanes.front()});
  for (int64_t lane = 1; lane < std::ssize(lanes); ++lane)
    vector = define(type, "vector.insert $0, $1[$2] : #0 into #r", {lanes[lane], vector, lane});
  return vector;
}

Value KernelBuilder::loadColumns(const Type &type, const Numbers &numbers, const Value &where) {
  bool isWidened = config.widened.has(type.element);
  ElementType stored = isWidened ? wordFor(type.element) : type.element;
  Buffer &input = buffer("in", stored);
  int64_t first = std::ssize(input.columns), lanes = type.lanes();
  for (int64_t lane = 0; lane < lanes; ++lane) {
    Numbers column;
    for (size_t at = lane; at < numbers.size(); at += lanes)
      column.push_back(numbers[at]);
    input.add(std::move(column));
  }
  auto narrow = [&](const Value &value) {
    const char *op = type.element == Index ? "arith.index_cast"
                     : stored == F32       ? "arith.truncf"
                                           : "arith.trunci";
    return isWidened ? convert(op, value, type.element) : value;
  };
  if (type.isVector && config.movesWhole("vector.load", type.with(stored)) &&
      !config.avoids("vector.load", stored)) {
    Value flat = define({stored, {lanes}}, "vector.load $0[$1, $2] : #0, #r",
                        {access(input), where, index(first)});
    return reshape(narrow(flat), type.shape);
  }
  Values loaded;
  for (int64_t lane = 0; lane < lanes; ++lane) {
    Memory memory = access(input);
    loaded.push_back(narrow(load(memory, {where, index(first + lane)})));
  }
  return assemble(type, loaded);
}

Value KernelBuilder::load(const Memory &memory, const Values &indices) {
  return define(memory.element, "memref.load $0[$1] : #0", {memory, indices});
}

int KernelBuilder::drawVariantCount(int most) {
  return config.variantPercent != 0 && dice.chance(config.variantPercent) ? dice.between(1, most)
                                                                          : 0;
}

std::vector<std::string> KernelBuilder::withSiblings(std::string_view op, Emitter *emit,
                                                     ElementType element) {
  std::vector<std::string> ops = {std::string(op)};
  int count = drawVariantCount(3);
  if (count == 0)
    return ops;
  for (auto others = config.siblingsOf(op, emit, element); count > 0 && !others.empty(); --count) {
    std::swap(others[dice.below(std::ssize(others))], others.back());
    ops.push_back(std::move(others.back()));
    others.pop_back();
  }
  return ops;
}

Value KernelBuilder::bounded(const Type &type, int64_t low, int64_t high) {
  bool computes = high > low && config.allows(Construct::ComputedIndices) &&
                  config.permits("arith.remui", type.element) && dice.chance(40);
  if (std::optional<Value> earlier = computes ? reuse(type, Quality::Any) : std::nullopt) {
    Value rest = apply("arith.remui", {*earlier, constant(type, high - low + 1)});
    return low == 0 ? rest : apply("arith.addi", {rest, constant(type, low)});
  }
  return drawn(type, [&](Dice &data) { return data.between(low, high); });
}

/// The latest i1 in reach or its negation, a comparison of an earlier result, or a constant.
Value KernelBuilder::sharedCondition() {
  if (dice.chance(8))
    return constant(I1, dice.below(2));
  std::optional<Value> latest, integer;
  for (const Scope &scope : std::span(scopes).subspan(firstVisibleScope))
    for (const Entry &entry : scope.entries)
      if (!entry.value.type.isVector && !isFloat(entry.value.element()))
        (entry.value.element() == I1 ? latest : integer) = entry.value;
  if (latest && dice.chance(60))
    return dice.chance(25) ? apply("arith.xori", {*latest, constant(I1, 1)}) : *latest;
  Value made =
      integer && dice.chance(40)
          ? define(I1, "arith.cmpi $0, $1, $2 : #1",
                   {dice.pick({"slt", "sge", "eq", "ne"}), *integer, constant(integer->type, 0)})
          : plain(I1, Source::Column);
  lend(made);
  return dice.chance(15) ? apply("arith.xori", {made, constant(I1, 1)}) : made;
}

Value KernelBuilder::condition(const Type &type, bool mustBeUniform) {
  if (type == I1 && !mustBeUniform && config.allows(Construct::SharedConditions))
    return sharedCondition();
  Source source = mustBeUniform ? Source::Uniform : Source::Column;
  if (!config.allows(Construct::BoolConditions) || dice.chance(25)) {
    Value word = drawn(type.with(I32), [](Dice &data) { return data.between(-4, 3); }, source);
    return compare("slt", word, constant(word.type, 0));
  }
  Value coin = plain(type, source);
  // Mixed with a coin, an earlier result steers the branch and still leaves both arms in use.
  std::optional<Value> earlier =
      mustBeUniform || !config.permits("arith.xori", I1) ? std::nullopt : reuse(type, Quality::Any);
  return earlier ? apply("arith.xori", {coin, *earlier}) : coin;
}

bool KernelBuilder::wantsSpecials(ElementType element) {
  return isFloat(element) && config.keepsSpecials(element) && dice.chance(config.specialPercent);
}

void KernelBuilder::readPreviousLaunch() {
  if (!previous || previous->checksumColumns.empty() || !config.allows(Construct::ChainedKernels))
    return;
  auto sums = std::ranges::find_if(
      previous->buffers, [](const Buffer &buffer) { return buffer.name.starts_with("out_i32"); });
  VKSMITH_ASSERT(sums != previous->buffers.end(), "checksums lie in the output of i32");
  launch.borrowed.push_back(sums->memory());
  Value where = apply("arith.remui", {row(), index(previous->geometry.threads())});
  offer(load(sums->memory(), {where, index(dice.pick(previous->checksumColumns))}));
}

} // namespace vksmith::generator
