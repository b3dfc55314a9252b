// Allocations whose size, scope or type a rewrite can settle.
#include "fuzz/generator/ops/chains/Accesses.h"

namespace vksmith::generator {
namespace {

void reallocate(KernelBuilder &k, ElementType element) {
  Extent before = {k.dice.between(1, 4), k.dice.chance(50)};
  Extent after = {k.dice.between(1, 6), k.dice.chance(50)};
  auto dynamic = [&](Extent size) { return operandsFor(k, Extents(!size.isStatic, size)); };
  Window old = defineWindow(k, Window::dense(element, {before}, ""), "memref.alloc($0) : #r",
                            {dynamic(before)});
  Value place = indexBetween(k, 0, std::min(before.value, after.value) - 1);
  k.store(k.tameOperand(element), old.memory, {place});
  Window grown =
      defineWindow(k, Window::dense(element, {after}, ""), "memref.realloc $0$1 : #0 to #r",
                   {old.memory, ifAny("($0)", dynamic(after))});
  if (k.dice.chance(80))
    k.offer(k.load(grown.memory, {place}));
  finishArray(k, {grown, Array::Home::Heap}, false);
}

void viewBytes(KernelBuilder &k, ElementType element) {
  int64_t bytes = widthOf(element) / 8, shift = bytes * k.dice.between(0, 2);
  Extents sizes = {{k.dice.between(1, 2), k.dice.chance(50)},
                   {k.dice.between(1, 2), k.dice.chance(50)}};
  Window raw =
      defineWindow(k, Window::dense(I8, {{shift + 4 * bytes}}, ""), "memref.alloc() : #r", {});
  Window source = raw;
  if (k.dice.chance(40))
    source = defineWindow(k, Window::dense(I8, {{raw.sizes[0].value, false}}, ""),
                          "memref.cast $0 : #0 to #r", {raw.memory});
  Extents dynamic = sizes;
  std::erase_if(dynamic, [](Extent size) { return size.isStatic; });
  Window view =
      defineWindow(k, Window::dense(element, sizes, ""), "memref.view $0[$1][$2] : #0 to #r",
                   {source.memory, known(k, Index, shift), operandsFor(k, dynamic)});
  for (int64_t at = 0; at < countOf(view.shape()); ++at) {
    Shape position = positionOf(at, view.shape());
    Value value = k.plain(element);
    k.store(value, view.memory, {k.index(position[0]), k.index(position[1])});
  }
  Accessor(k, drawView(k, view)).touch();
  finishArray(k, {view});
  finishArray(k, {raw, Array::Home::Heap}, false);
}

void copyNothing(KernelBuilder &k, ElementType element) {
  Array source = makeArray(k, element, {2}), target = makeArray(k, element, {2});
  Extent size = {0, k.dice.chance(60)};
  auto none = [&](const Window &whole) {
    Window part = {whole.memory, {size}, whole.strides, whole.offset, false, whole.space};
    return defineWindow(k, part, "memref.subview $0[0] [$1] [1] : #0 to #r",
                        {whole.memory, operandsFor(k, {size})})
        .memory;
  };
  k.emit("memref.copy $0, $1 : #0 to #1", {none(source.whole), none(target.whole)});
  finishArray(k, source, false);
  finishArray(k, target);
}

} // namespace

void emitAllocationShape(KernelBuilder &k, std::string_view op, ElementType element) {
  if (op == "memref.realloc")
    return reallocate(k, element);
  op == "memref.view" ? viewBytes(k, element) : copyNothing(k, element);
}

} // namespace vksmith::generator
