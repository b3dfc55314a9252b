// Ops that make one window of another. Each result has the type that MLIR infers.
#include "fuzz/generator/ops/chains/Arrays.h"
#include "fuzz/generator/ops/chains/VectorSources.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

constexpr int64_t kMostRank = 4;

Window strided(const Window &source) {
  return {.memory = source.memory, .sizes = {}, .offset = source.offset, .space = source.space};
}

Window subview(KernelBuilder &k, const Window &source) {
  int dynamicPercent = k.dice.pick({0, 0, 25, 60});
  bool isWhole = k.dice.chance(10), dropsUnits = k.dice.chance(40);
  auto extent = [&](int64_t value) { return Extent{value, !k.dice.chance(dynamicPercent)}; };
  Window result = strided(source);
  Extents offsets, sizes, steps;
  for (auto [whole, stride] : llvm::zip(source.shape(), source.strides)) {
    int64_t size = isWhole ? whole : k.dice.pick<int64_t>({whole, 1, k.dice.between(1, whole)});
    int64_t step =
        k.dice.chance(65) ? 1 : k.dice.between(1, size == 1 ? 3 : (whole - 1) / (size - 1));
    offsets.push_back(extent(k.dice.between(0, whole - 1 - (size - 1) * step)));
    sizes.push_back(extent(size));
    steps.push_back(extent(step));
    result.offset = result.offset + offsets.back() * stride;
    if (dropsUnits && size == 1 && sizes.back().isStatic)
      continue;
    result.sizes.push_back(sizes.back());
    result.strides.push_back(stride * steps.back());
  }
  return defineWindow(
      k, result, "memref.subview $0[$1] [$2] [$3] : #0 to #r",
      {source.memory, operandsFor(k, offsets), operandsFor(k, sizes), operandsFor(k, steps)});
}

Window expand(KernelBuilder &k, const Window &source) {
  Window result = strided(source);
  std::vector<std::string> groups;
  for (auto [size, stride] : llvm::zip(source.sizes, source.strides)) {
    Shape parts = k.dice.chance(60) ? drawRegrouping(k.dice, size.value) : Shape();
    if (parts.empty())
      parts = {size.value};
    Extents group;
    for (int64_t part : parts)
      group.push_back({part});
    group[k.dice.below(std::ssize(group))].isStatic = size.isStatic;
    groups.push_back(fill("[$0]", {axesFrom(result.rank(), std::ssize(group))}));
    llvm::append_range(result.sizes, group);
    for (Extent inner : Window::dense(I32, group, "").strides)
      result.strides.push_back(inner * stride);
  }
  if (result.rank() == source.rank() || result.rank() > kMostRank)
    return source;
  // To MLIR, strided<[1]> is the identity too.
  if (source.isIdentity ||
      (source.rank() == 1 && source.hasUnitStride() && source.offset.text() == "0"))
    result = Window::dense(source.memory.element, result.sizes, source.space);
  return defineWindow(k, result, "memref.expand_shape $0 [$1] output_shape [$2] : #0 into #r",
                      {source.memory, groups, operandsFor(k, result.sizes)});
}

Window collapse(KernelBuilder &k, const Window &source) {
  Window result = strided(source);
  std::vector<std::string> groups;
  auto adjoins = [&](int64_t axis) {
    return source.strides[axis - 1].value == source.strides[axis].value * source.sizes[axis].value;
  };
  for (int64_t first = 0, end = 0; first < source.rank(); first = end) {
    Extent size = source.sizes[end++];
    while (end < source.rank() && adjoins(end) && k.dice.chance(70))
      size = size * source.sizes[end++];
    int64_t last = end - 1;
    while (last > first && source.sizes[last].isStatic && source.sizes[last].value == 1)
      --last;
    Extent stride = source.strides[last];
    stride.isStatic &= last == first || source.sizes[last].isStatic;
    result.sizes.push_back(size);
    result.strides.push_back(stride);
    groups.push_back(fill("[$0]", {axesFrom(first, end - first)}));
  }
  if (result.rank() == source.rank())
    return source;
  if (source.isIdentity)
    result = Window::dense(source.memory.element, result.sizes, source.space);
  return defineWindow(k, result, "memref.collapse_shape $0 [$1] : #0 into #r",
                      {source.memory, groups});
}

/// Forgets some of what the type says, and recalls some sizes.
Window cast(KernelBuilder &k, const Window &source) {
  Window result = source;
  for (Extent &size : result.sizes)
    size.isStatic ^= k.dice.chance(50);
  if (source.isIdentity && k.dice.chance(60)) {
    result = Window::dense(source.memory.element, result.sizes, source.space);
  } else {
    result.isIdentity = false;
    result.offset.isStatic &= k.dice.chance(50);
    for (Extent &stride : result.strides)
      stride.isStatic &= k.dice.chance(60);
  }
  return defineWindow(k, result, "memref.cast $0 : #0 to #r", {source.memory});
}

Window transpose(KernelBuilder &k, const Window &source) {
  if (source.rank() < 2)
    return source;
  Window result = strided(source);
  std::vector<std::string> from, to;
  for (int64_t axis : k.dice.permutation(source.rank())) {
    from.push_back(fill("d$0", {from.size()}));
    to.push_back(fill("d$0", {axis}));
    result.sizes.push_back(source.sizes[axis]);
    result.strides.push_back(source.strides[axis]);
  }
  return defineWindow(k, result, "memref.transpose $0 ($1) -> ($2) : #0 to #r",
                      {source.memory, from, to});
}

/// The same elements or some of them, from the source's metadata or from known numbers.
Window reinterpret(KernelBuilder &k, const Window &source) {
  Window result = source;
  result.isIdentity = false;
  std::vector<std::string> offset, sizes, strides;
  Memory base = source.memory;
  bool usesMetadata = !source.offset.isStatic || k.dice.chance(50);
  if (usesMetadata) {
    Memory extracted = {k.freshName("%m"), fill("memref<$0$1>", {base.element, source.space}),
                        base.element};
    Values layout = k.freshValues(Types(1 + 2 * source.rank(), Index));
    k.defineAs(std::vector<Piece>{extracted, layout},
               "memref.extract_strided_metadata $0 : #0 -> #r", {base});
    base = k.dice.chance(75) ? extracted : base;
    for (auto [at, value] : llvm::enumerate(layout))
      (at == 0 ? offset : at <= source.sizes.size() ? sizes : strides).push_back(value.name);
  }
  if (usesMetadata && k.dice.chance(60)) {
    for (Extent &extent : llvm::concat<Extent>(result.sizes, result.strides))
      extent.isStatic = false;
  } else {
    for (Extent &size : result.sizes)
      size = {k.dice.chance(60) ? size.value : k.dice.between(1, size.value), k.dice.chance(70)};
    for (Extent &stride : result.strides)
      stride.isStatic = k.dice.chance(70);
    sizes = operandsFor(k, result.sizes);
    strides = operandsFor(k, result.strides);
  }
  result.offset.isStatic = !usesMetadata && k.dice.chance(70);
  return defineWindow(
      k, result,
      "memref.reinterpret_cast $0 to offset: [$1], sizes: [$2], strides: [$3] : #0 to #r",
      {base, usesMetadata ? offset : operandsFor(k, {result.offset}), sizes, strides});
}

Window reshape(KernelBuilder &k, const Window &source) {
  if (!source.isIdentity)
    return source;
  Extents sizes;
  Shape shape = drawRegrouping(k.dice, countOf(source.shape()));
  if (shape.empty())
    return source;
  Memory list =
      k.defineMemory(Index, fill("memref<$0xindex>", {shape.size()}), "memref.alloca() : #r");
  for (int64_t size : shape) {
    Value value = known(k, Index, size);
    k.store(value, list, {k.index(std::ssize(sizes))});
    sizes.push_back({size, k.dice.chance(40)});
  }
  return defineWindow(k, Window::dense(source.memory.element, sizes, source.space),
                      "memref.reshape $0($1) : (#0, #1) -> #r", {source.memory, list});
}

Window castSpace(KernelBuilder &k, const Window &source) {
  Window result = source;
  result.space.clear();
  return defineWindow(k, result, "memref.memory_space_cast $0 : #0 to #r", {source.memory});
}

Window assumeAlignment(KernelBuilder &k, const Window &source) {
  return defineWindow(k, source, "memref.assume_alignment $0, 1 : #0", {source.memory});
}

} // namespace

Window drawView(KernelBuilder &k, const Window &source) {
  if (!source.space.empty() && k.dice.chance(40))
    return castSpace(k, source);
  if (source.rank() == 0)
    return k.dice.pick({cast, assumeAlignment})(k, source);
  return k.dice.pick({subview, subview, subview, subview, subview, expand, expand, collapse,
                      collapse, collapse, cast, cast, cast, transpose, reinterpret, reinterpret,
                      reshape, assumeAlignment})(k, source);
}

} // namespace vksmith::generator
