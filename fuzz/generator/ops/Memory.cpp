// Loads, stores, allocations and views of memory that one thread owns.
#include "fuzz/generator/ops/Tile.h"

namespace vksmith::generator {
namespace {

/// Loads from `memory`, and often stores to it first.
void touch(KernelBuilder &k, const Memory &memory, const Shape &sizes) {
  if (k.dice.chance(70)) {
    Value value = k.tameOperand(memory.element);
    k.store(value, memory, drawIndices(k, sizes));
  }
  k.offer(k.load(memory, drawIndices(k, sizes)));
}

Shape stridesOf(const View &view) {
  if (!view.strides.empty())
    return view.strides;
  return view.sizes.size() == 1 ? Shape{1} : Shape{view.sizes[1], 1};
}

/// Four elements of a tile, from a static or a dynamic offset.
View halve(KernelBuilder &k, const View &view) {
  int64_t step = k.dice.between(1, 2), lastStart = Tile::kSize - 1 - 3 * step;
  int64_t start = k.dice.between(0, lastStart);
  bool isDynamic = k.dice.chance(50);
  View half = {view.memory, {4}, {step}, std::nullopt, view.space};
  if (view.offset && !isDynamic)
    half.offset = *view.offset + start;
  return defineView(k, half, "memref.subview $0[$1] [4] [$2] : #0 to #r",
                    {view.memory, isDynamic ? Piece(k.bounded(Index, 0, lastStart)) : start, step});
}

View transpose(KernelBuilder &k, const View &view) {
  View result = view;
  result.strides = stridesOf(view);
  std::ranges::reverse(result.sizes);
  std::ranges::reverse(result.strides);
  return defineView(k, result, "memref.transpose $0 (i, j) -> (j, i) : #0 to #r", {view.memory});
}

Memory forgetLayout(KernelBuilder &k, const View &view) {
  bool isFlat = view.sizes.size() == 1;
  std::string type =
      fill("memref<$0$1, strided<[$2], offset: ?>$3>",
           {isFlat ? "?x" : "?x?x", view.memory.element, isFlat ? "?" : "?, ?", view.space});
  return k.defineMemory(view.memory.element, type, "memref.cast $0 : #0 to #r", {view.memory});
}

/// The base, then the offset, the size and the stride of a memref with one dimension.
std::pair<Memory, Values> takeApart(KernelBuilder &k, const Memory &memory,
                                    const std::string &space) {
  Memory base = {k.freshName("%m"), fill("memref<$0$1>", {memory.element, space}), memory.element};
  Values layout = k.freshValues(Types(3, Index));
  k.defineAs(std::vector<Piece>{base, layout}, "memref.extract_strided_metadata $0 : #0 -> #r",
             {memory});
  return {base, layout};
}

View reinterpret(KernelBuilder &k, const View &view) {
  auto [base, layout] = takeApart(k, view.memory, view.space);
  int64_t stride = stridesOf(view)[0];
  View result = {view.memory, {2, 2}, {stride, 2 * stride}, std::nullopt, view.space};
  return defineView(
      k, result,
      "memref.reinterpret_cast $0 to offset: [$1], sizes: [$2], strides: [$3] : #0 to #r",
      {base, layout[0], result.sizes, result.strides});
}

/// `view` has one dimension.
View applyViewOp(KernelBuilder &k, std::string_view op, View view) {
  if (op == "memref.expand_shape")
    return expand(k, view);
  if (op == "memref.collapse_shape") {
    View expanded = expand(k, view);
    if (expanded.strides.empty())
      view.strides.clear();
    return defineView(k, view, "$0 $1 [[0, 1]] : #1 into #r", {op, expanded.memory});
  }
  if (op == "memref.transpose")
    return transpose(k, expand(k, view));
  if (op == "memref.reinterpret_cast")
    return reinterpret(k, view);
  if (op == "memref.assume_alignment")
    return defineView(k, view, "$0 $1, 1 : #1", {op, view.memory});
  if (op == "memref.distinct_objects")
    return defineView(k, view, "$0 $1 : #1", {op, view.memory});
  if (op == "memref.memory_space_cast") {
    view.space.clear();
    return defineView(k, view, "$0 $1 : #1 to #r", {op, view.memory});
  }
  if (op == "memref.cast")
    view.memory = forgetLayout(k, view);
  return view;
}

void readConstantGlobal(KernelBuilder &k, ElementType element) {
  Shape shape = k.dice.pick<Shape>({{5}, {2, 3}, {}});
  Numbers numbers(countOf(shape));
  for (Number &number : numbers)
    number = plainNumber(k.dice, element);
  std::string name = k.freshName(k.launch.name + "_table");
  Memory table = k.defineMemory(element, fill("memref<$0>", {shapedName(shape, element)}),
                                "memref.get_global @$0 : #r", {name});
  k.launch.symbols += fill("memref.global \"private\" constant @$0 : #1 = $2\n",
                           {name, table, denseLiteral(numbers, shape, element)});
  k.offer(k.load(table, drawIndices(k, shape)));
}

} // namespace

void emitLoadOrStore(KernelBuilder &k, std::string_view op, ElementType element) {
  if (k.wantsSpecials(element))
    return k.output(k.drawn(element, [&](Dice &data) { return extremeFloat(data, element); }));
  Slots slots = makeSlots(k, element, 3);
  for (int count = op == "memref.store" ? k.dice.between(1, 2) : 0; count > 0; --count) {
    Value value = k.tameOperand(element);
    k.store(value, slots.memory, slots.indices(k, 2));
  }
  // The buffer may have a second name, which must see the stores.
  Memory again = k.access(k.buffer("out", element));
  k.offer(k.load(again, slots.indices(k, 2)));
}

void emitAllocation(KernelBuilder &k, std::string_view op, ElementType element) {
  if (op == "memref.get_global" && k.launch.isInline)
    return;
  if (op == "memref.get_global" && k.dice.chance(60))
    return readConstantGlobal(k, element);
  Tile tile = makePrivateTile(k, op, element);
  touch(k, tile.view.memory, tile.view.sizes);
  if (op == "memref.alloc")
    k.emit("memref.dealloc $0 : #0", {tile.view.memory});
}

void emitAllocaScope(KernelBuilder &k, std::string_view, ElementType element) {
  if (!k.canNest())
    return;
  Value result = k.define(element, "memref.alloca_scope -> (#r) {");
  k.enter({}, {true});
  Memory cell = k.defineMemory(element, fill("memref<$0>", {element}), "memref.alloca() : #r");
  k.store(k.tameOperand(element), cell, {});
  Value loaded = k.load(cell, {});
  k.leave();
  k.emit("memref.alloca_scope.return $0 : #0\n}", {loaded});
  k.offer(result);
}

void emitView(KernelBuilder &k, std::string_view op, ElementType element) {
  Tile tile = makeTile(k, element);
  bool isHalved = op == "memref.subview" || k.dice.chance(40);
  View view = applyViewOp(k, op, isHalved ? halve(k, tile.view) : tile.view);
  touch(k, view.memory, view.sizes);
  show(k, tile);
}

void emitByteView(KernelBuilder &k, std::string_view, ElementType element) {
  int64_t bytes = widthOf(element) / 8;
  Memory raw = k.defineMemory(I8, fill("memref<$0xi8>", {(Tile::kSize + 2) * bytes}),
                              "memref.alloca() : #r");
  View view = defineView(k, {{"", "", element}, {Tile::kSize}}, "memref.view $0[$1][] : #0 to #r",
                         {raw, k.index(bytes * k.dice.between(0, 2))});
  fillTile(k, view.memory);
  touch(k, view.memory, view.sizes);
}

void emitQuery(KernelBuilder &k, std::string_view op, ElementType element) {
  Slots slots = makeSlots(k, element, 1);
  if (op == "memref.dim")
    return k.offer(k.define(Index, "$0 $1, $2 : #1", {op, slots.memory, k.bounded(Index, 0, 1)}));
  if (op == "memref.rank")
    return k.offer(k.define(Index, "$0 $1 : #1", {op, slots.memory}));
  if (op == "memref.prefetch")
    return k.emit("$0 $1[$2], read, locality<3>, data : #1",
                  {op, slots.memory, slots.indices(k, 0)});
  View half = halve(k, makeTile(k, element).view);
  k.offerAll(takeApart(k, forgetLayout(k, half), half.space).second);
}

void emitCopy(KernelBuilder &k, std::string_view op, ElementType element) {
  if (!k.spendLoopPasses(Tile::kSize + 1))
    return;
  // Two allocations, since a copy's source and target must not overlap.
  std::array tiles = {makeTile(k, element), makePrivateTile(k, "memref.alloca", element)};
  if (k.dice.chance(50))
    std::swap(tiles[0], tiles[1]);
  k.emit("$0 $1, $2 : #1 to #2",
         {op, halve(k, tiles[0].view).memory, halve(k, tiles[1].view).memory});
  show(k, tiles[1]);
}

void emitMemoryChoice(KernelBuilder &k, std::string_view op, ElementType element) {
  std::array tiles = {makeTile(k, element), makeTile(k, element)};
  std::vector<Memory> arms;
  arms.reserve(tiles.size());
  for (const Tile &tile : tiles)
    arms.push_back(
        forgetLayout(k, applyViewOp(k, tile.view.space.empty() ? "" : "memref.memory_space_cast",
                                    halve(k, tile.view))));
  Memory chosen = {k.freshName("%m"), arms[0].type, element};
  if (op == "arith.select") {
    k.defineAs(chosen, "arith.select $0, $1 : #r", {k.condition(), arms});
  } else if (op == "scf.if") {
    k.defineAs(chosen, "scf.if $0 -> (#r) {\nscf.yield $1 : #r\n} else {\nscf.yield $2 : #r\n}",
               {k.condition(), arms[0], arms[1]});
  } else if (k.spendLoopPasses(4)) {
    Memory other = {k.freshName("%m"), chosen.type, element};
    k.defineAs(std::vector{chosen, other},
               "scf.for $0 = $1 to $2 step $3 iter_args($4 = $6, $5 = $7) -> (#r) {\n"
               "scf.yield $5, $4 : #r\n}",
               {k.freshName("%i"), k.index(0), k.bounded(Index, 0, 3), k.index(1),
                k.freshName("%m"), k.freshName("%m"), arms[0], arms[1]});
  } else {
    chosen = arms[0];
  }
  touch(k, chosen, {4});
  show(k, tiles[0]);
}

} // namespace vksmith::generator
