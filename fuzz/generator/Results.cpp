// How a kernel's results reach its output, so that a fault in any of them shows.
#include "fuzz/generator/KernelBuilder.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

/// The product of two reusable floats, plus a third, is finite.
int reusableHigh(Element element) { return element == F16 ? 7 : 30; }

} // namespace

void KernelBuilder::offer(Value value, FloatFacts facts) {
  value.facts = facts;
  bool isReusable = !isFloat(value.element()) || facts.high <= reusableHigh(value.element());
  scopes.back().entries.push_back({std::move(value), false, isReusable});
}

void KernelBuilder::offerAll(const Values &values) {
  for (const Value &value : values)
    offer(value);
}

void KernelBuilder::markShown(const Value &value) {
  // A stock case keeps each result in a slot of its own, which is quicker to reduce.
  if (config.isStock)
    return;
  for (Entry &entry : scopes.back().entries)
    entry.isShown |= entry.value.name == value.name;
}

void KernelBuilder::store(const Value &value, const Memory &memory, const Values &indices) {
  emit("memref.store $0, $1[$2] : #1", {value, memory, indices});
}

void KernelBuilder::outputAt(const Value &value, const Value &where) {
  Element element = value.element();
  if (value.type.isVector && (config.isStock || config.avoids("vector.store", element))) {
    Value flat = value.type.rank() > 1 ? reshape(value, {value.type.lanes()}) : value;
    for (int64_t lane = 0; lane < flat.type.lanes(); ++lane)
      outputAt(define(element, "vector.extract $0[$1] : #r from #0",
                      {flat, Shape(flat.type.rank(), lane)}),
               where);
    return;
  }
  if (contains(config.widened, element)) {
    const char *op = element == Index ? "arith.index_cast"
                     : element == F16 ? "arith.extf"
                                      : dice.pick({"arith.extui", "arith.extsi"});
    return outputAt(convert(op, value, element == F16 ? F32 : I32), where);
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
  std::map<Element, std::pair<Value, int>> sums;
  for (Entry &entry : scopes.back().entries) {
    if (std::exchange(entry.isShown, true))
      continue;
    if (isFloat(entry.value.element()) || config.isStock) {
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
  Buffer::Form form =
      config.isStock ? Strided : dice.pick({Heap, Device, DynamicShape, Strided, DynamicStrided});
  return form >= Strided && config.avoids("strided-arguments") ? Global : form;
}

bool KernelBuilder::hasBuffer(std::string_view role, Element element) const {
  std::string name = fill("$0_$1$2", {role, element, suffix});
  return llvm::any_of(launch.buffers, [&](const Buffer &buffer) { return buffer.name == name; });
}

Buffer &KernelBuilder::buffer(std::string_view role, Element element) {
  std::string name = fill("$0_$1$2", {role, element, suffix});
  auto found = std::ranges::find(launch.buffers, name, &Buffer::name);
  if (found != launch.buffers.end())
    return *found;
  Buffer made = {name, element, drawForm(), role != "in"};
  made.isPassedTwice = !launch.isInline && !config.isStock && dice.chance(formPercent / 4) &&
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
