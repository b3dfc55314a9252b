// How a kernel's results reach its output, so that a fault in any of them shows.
#include "fuzz/generator/KernelBuilder.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

/// The product of two reusable floats, plus a third, is finite.
int reusableHigh(ElementType element) { return std::min(formatOf(element).maxExponent() / 2, 30); }

} // namespace

void KernelBuilder::offer(Value value, FloatFacts facts) {
  value.facts = facts;
  bool isReusable = !isFloat(value.element()) || facts.high <= reusableHigh(value.element());
  scopes.back().entries.push_back({std::move(value), dice.perhaps(config.deadPercent), isReusable});
}

void KernelBuilder::lend(const Value &value) { scopes.back().entries.push_back({value, true}); }

Values KernelBuilder::recentResults() const {
  Values results;
  for (const Entry &entry : scopes.back().entries)
    if (!entry.isShown && entry.isReusable)
      results.push_back(entry.value);
  return results;
}

void KernelBuilder::offerAll(const Values &values) {
  for (const Value &value : values)
    offer(value);
}

void KernelBuilder::offerKnownIndex(const Value &value) {
  config.allows(Construct::FoldableIndexArithmetic) ? offer(value) : output(value);
}

void KernelBuilder::markShown(const Value &value) {
  // Without checksums each result has a slot of its own, which is quicker to reduce.
  if (!config.allows(Construct::Checksums) && config.unshownPercent == 0)
    return;
  for (Entry &entry : scopes.back().entries)
    entry.isShown |= entry.value.name == value.name;
}

void KernelBuilder::store(const Value &value, const Memory &memory, const Values &indices) {
  emit("memref.store $0, $1[$2] : #1", {value, memory, indices});
}

void KernelBuilder::outputAt(const Value &value, const Value &where) {
  ElementType element = value.element();
  if (value.type.isVector &&
      (!config.movesWhole("vector.store", value.type) || config.avoids("vector.store", element))) {
    bool flattens = value.type.rank() > 1 && config.mayFlatten(value.type);
    Value source = flattens ? reshape(value, {value.type.lanes()}) : value;
    for (int64_t lane = 0; lane < source.type.lanes(); ++lane)
      outputAt(define(element, "vector.extract $0[$1] : #r from #0",
                      {source, positionOf(lane, source.type.shape)}),
               where);
    return;
  }
  if (config.widened.has(element)) {
    const char *op = element == Index   ? "arith.index_cast"
                     : isFloat(element) ? "arith.extf"
                                        : dice.pick({"arith.extui", "arith.extsi"});
    return outputAt(convert(op, value, wordFor(element)), where);
  }
  Buffer &out = buffer("out", element);
  // Not zero, so that a store which is lost, or which fails to clear bits, shows.
  Number filler = isFloat(element) ? fromDouble(-7) : wrap(-91, element);
  int64_t first = addColumns(out, value.type.lanes(), [&](Dice &) { return filler; });
  Memory memory = access(out);
  if (value.type.isVector)
    emit("vector.store $0, $1[$2, $3] : #1, #0",
         {reshape(value, {value.type.lanes()}), memory, where, index(first)});
  else
    store(value, memory, {where, index(first)});
}

/// Each lane has its own odd weight, so that lanes which change places show.
Value KernelBuilder::weightedSum(Value vector) {
  Type type = vector.type;
  if (type.lanes() == 1)
    return define(type.element, "vector.extract $0[$1] : #r from #0",
                  {vector, Shape(type.rank(), 0)});
  vector = reshape(vector, {type.lanes()});
  Numbers weights;
  for (int64_t lane = 0; lane < type.lanes(); ++lane)
    weights.push_back(2 * lane * lane + 1);
  Value factors = define(vector.type, "arith.constant $0", {typedLiteral(weights, vector.type)});
  return define(type.element, "vector.reduction <add>, $0 : #0 into #r",
                {apply("arith.muli", {vector, factors})});
}

bool KernelBuilder::goesIntoChecksum(const Type &type) const {
  if (isFloat(type.element) || !config.allows(Construct::Checksums))
    return false;
  if (type.element == Index && !config.permits("arith.index_cast", Index))
    return false;
  ElementType summed = widthOf(type.element) < 32 ? I32 : type.element;
  return type.lanes() == 1 ||
         (config.mayFlatten(type.with(summed)) && config.permits("vector.reduction", summed));
}

Value KernelBuilder::toWord(Value value) {
  if (widthOf(value.element()) < 32)
    value = convert(dice.pick({"arith.extui", "arith.extsi"}), value, I32);
  if (value.type.isVector)
    value = weightedSum(value);
  if (value.element() == Index)
    return convert("arith.index_cast", value, I32);
  return value;
}

void KernelBuilder::storeChecksum(Value sum) {
  Buffer &out = buffer("out", sum.element());
  int64_t column = addColumns(out, 1, [](Dice &) { return 1; });
  if (sum.element() == I32)
    launch.checksumColumns.push_back(column);
  Values slot = {row(), index(column)};
  if (trips() > 1) {
    Value old = apply("arith.muli", {load(access(out), slot), constant(sum.type, 31)});
    sum = apply("arith.addi", {old, sum});
  }
  store(sum, access(out), slot);
}

void KernelBuilder::flush() {
  std::map<ElementType, std::pair<Value, int>> sums;
  for (Entry &entry : scopes.back().entries) {
    if (std::exchange(entry.isShown, true))
      continue;
    if (!goesIntoChecksum(entry.value.type)) {
      output(entry.value);
      continue;
    }
    Value word = toWord(entry.value);
    auto &[sum, terms] = sums[word.element()];
    // Scaled now and then, so that two errors seldom cancel.
    if (terms % 4 == 3)
      sum = apply("arith.muli", {sum, constant(sum.type, 31)});
    sum = terms++ == 0 ? word : apply("arith.addi", {sum, word});
  }
  for (const auto &[element, sum] : sums)
    storeChecksum(sum.first);
}

Buffer::Form KernelBuilder::drawForm() {
  using enum Buffer::Form;
  if (!dice.chance(formPercent))
    return Global;
  std::vector<Buffer::Form> forms =
      config.allowed<Buffer::Form>({{Heap, Construct::HeapBuffers},
                                    {Device, Construct::DeviceBuffers},
                                    {DynamicShape, Construct::DynamicShapeArguments},
                                    {Strided, Construct::StridedArguments},
                                    {DynamicStrided, Construct::DynamicStridedArguments}});
  Buffer::Form form = forms.empty() ? Global : dice.oneOf(forms);
  return form >= Strided && config.avoids("strided-arguments") ? Global : form;
}

bool KernelBuilder::hasBuffer(std::string_view role, ElementType element) const {
  std::string name = fill("$0_$1$2", {role, element, suffix});
  return llvm::any_of(launch.buffers, [&](const Buffer &buffer) { return buffer.name == name; });
}

Buffer &KernelBuilder::buffer(std::string_view role, ElementType element) {
  std::string name = fill("$0_$1$2", {role, element, suffix});
  auto found = std::ranges::find(launch.buffers, name, &Buffer::name);
  if (found != launch.buffers.end())
    return *found;
  Buffer made = {name, element, drawForm(), role != "in"};
  made.isPassedTwice = !launch.isInline && config.allows(Construct::AliasedArguments) &&
                       dice.chance(formPercent / 4) &&
                       llvm::none_of(launch.buffers, std::mem_fn(&Buffer::isPassedTwice));
  return launch.buffers.emplace_back(std::move(made));
}

Memory KernelBuilder::access(const Buffer &buffer) {
  Memory memory = buffer.memory();
  if (buffer.isPassedTwice && dice.chance(50))
    memory.name += "_again";
  return imported(memory);
}

int64_t KernelBuilder::addColumns(Buffer &buffer, int64_t count, Draw draw) {
  Choices stream = dice.fork();
  Dice data(stream);
  for (int64_t i = 0; i < count; ++i) {
    Numbers column(threads());
    for (Number &number : column)
      number = draw(data);
    buffer.add(std::move(column));
  }
  return std::ssize(buffer.columns) - count;
}

int64_t KernelBuilder::addPlainColumns(Buffer &buffer, int64_t count) {
  return addColumns(buffer, count, [&](Dice &data) { return plainNumber(data, buffer.element); });
}

} // namespace vksmith::generator
