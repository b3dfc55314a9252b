#include "fuzz/generator/ops/chains/Arrays.h"

#include "fuzz/generator/ops/chains/VectorSources.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::generator {
namespace {

constexpr int64_t kMostElementsByName = 4;
constexpr size_t kMostBuffers = 12;

Array rowOfBuffer(KernelBuilder &k, ElementType element, const Shape &shape) {
  Buffer &buffer = k.buffer(k.freshName("array"), element);
  buffer.form = Buffer::Form::Global;
  k.addPlainColumns(buffer, countOf(shape));
  Window row = {{"", "", element}, {{countOf(shape)}}, {{1}}, {0, false}};
  row = defineWindow(k, row, "memref.subview $0[$1, 0] [1, $2] [1, 1] : #0 to #r",
                     {k.access(buffer), k.row(), countOf(shape)});
  if (shape.size() == 1)
    return {row, Array::Home::Buffer};
  Extents sizes;
  for (int64_t size : shape)
    sizes.push_back({size});
  Window whole = Window::dense(element, sizes, "");
  std::tie(whole.offset, whole.isIdentity) = std::tuple(row.offset, false);
  return {defineWindow(k, whole, "memref.expand_shape $0 [[$1]] output_shape [$2] : #0 into #r",
                       {row.memory, axesFrom(0, std::ssize(shape)), shape}),
          Array::Home::Buffer};
}

Values constantIndices(KernelBuilder &k, const Shape &position) {
  Values indices;
  for (int64_t index : position)
    indices.push_back(k.index(index));
  return indices;
}

std::string inBounds(const Shape &shape) {
  return fill("{in_bounds = [$0]}", {std::vector<const char *>(shape.size(), "true")});
}

} // namespace

Window Window::dense(ElementType element, const Extents &sizes, std::string space) {
  Window window = {{"", "", element}, sizes, sizes, {}, true, std::move(space)};
  Extent stride = {1};
  for (Extent &each : llvm::reverse(window.strides))
    stride = stride * std::exchange(each, stride);
  return window;
}

std::string Window::typeName() const {
  std::string dimensions;
  for (Extent size : sizes)
    dimensions += size.text() + "x";
  std::vector<std::string> steps;
  for (Extent stride : strides)
    steps.push_back(stride.text());
  std::string layout =
      isIdentity ? "" : fill(", strided<[$0], offset: $1>", {steps, offset.text()});
  return fill("memref<$0$1$2$3>", {dimensions, memory.element, layout, space});
}

Shape Window::shape() const {
  Shape shape;
  for (Extent size : sizes)
    shape.push_back(size.value);
  return shape;
}

Window defineWindow(KernelBuilder &k, Window window, std::string_view pattern, Pieces pieces) {
  window.memory = k.defineMemory(window.memory.element, window.typeName(), pattern, pieces);
  return window;
}

Array allocateArray(KernelBuilder &k, ElementType element, const Shape &shape) {
  Extents sizes, dynamic;
  bool isStatic = k.dice.chance(85);
  for (int64_t size : shape)
    if (!sizes.emplace_back(Extent{size, isStatic || k.dice.chance(40)}).isStatic)
      dynamic.push_back(sizes.back());
  bool isOnHeap = k.dice.chance(40);
  Window whole = Window::dense(element, sizes, k.dice.chance(10) ? ", 5" : "");
  return {defineWindow(k, whole, "$0($1) : #r",
                       {isOnHeap ? "memref.alloc" : "memref.alloca", operandsFor(k, dynamic)}),
          isOnHeap ? Array::Home::Heap : Array::Home::Stack};
}

Array makeArray(KernelBuilder &k, ElementType element, const Shape &shape) {
  if (!shape.empty() && k.launch.buffers.size() < kMostBuffers && k.dice.chance(25))
    return rowOfBuffer(k, element, shape);
  Array array = allocateArray(k, element, shape);
  const Memory &memory = array.whole.memory;
  if (countOf(shape) > kMostElementsByName)
    k.emit("vector.transfer_write $0, $1[$2] $3 : #0, #1",
           {distinctConstant(k, {element, shape}), memory, Values(shape.size(), k.index(0)),
            inBounds(shape)});
  else
    for (int64_t at = 0; at < countOf(shape); ++at) {
      Value value = k.plain(element);
      k.store(value, memory, constantIndices(k, positionOf(at, shape)));
    }
  return array;
}

void finishArray(KernelBuilder &k, const Array &array, bool isShown) {
  const Memory &memory = array.whole.memory;
  Shape shape = array.whole.shape();
  if (isShown && array.home != Array::Home::Buffer && countOf(shape) > kMostElementsByName)
    k.output(k.define({memory.element, shape}, "vector.transfer_read $0[$1], $2 $3 : #0, #r",
                      {memory, Values(shape.size(), k.index(0)), k.constant(memory.element, 0),
                       inBounds(shape)}));
  else if (isShown && array.home != Array::Home::Buffer)
    for (int64_t at = 0; at < countOf(shape); ++at)
      k.output(k.load(memory, constantIndices(k, positionOf(at, shape))));
  // Some passes add the deallocations themselves.
  if (array.home == Array::Home::Heap && k.dice.chance(60))
    k.emit("memref.dealloc $0 : #0", {memory});
}

} // namespace vksmith::generator
