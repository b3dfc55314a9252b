#include "fuzz/generator/ops/Tile.h"

namespace vksmith::generator {
namespace {

/// With an input and an output buffer for each type, this stays within Vulkan's 24 per layout.
constexpr int64_t kMaxTileBuffers = 4;

bool mayUseVectors(const KernelBuilder &k) {
  return !k.config.isStock && k.config.allows(Family::Vector);
}

std::optional<Tile> makeBufferTile(KernelBuilder &k, Element element) {
  if (!k.hasBuffer("tile", element)) {
    auto isTile = [](const Buffer &buffer) { return buffer.name.starts_with("tile"); };
    if (std::ranges::count_if(k.launch.buffers, isTile) == kMaxTileBuffers)
      return std::nullopt;
    Buffer &buffer = k.buffer("tile", element);
    buffer.form = std::min(buffer.form, Buffer::Form::Device);
    k.addPlainColumns(buffer, Tile::kSize);
  }
  View view = {{"", "", element}, {Tile::kSize}, {1}, std::nullopt};
  return Tile{defineView(k, view, "memref.subview $0[$1, 0] [1, $2] [1, 1] : #0 to #r",
                         {k.access(k.buffer("tile", element)), k.row(), Tile::kSize}),
              true};
}

Memory defineGlobal(KernelBuilder &k, Element element, const std::string &type) {
  std::string name = k.freshName(k.launch.name + "_global");
  k.launch.symbols += fill("memref.global \"private\" @$0 : $1 = uninitialized\n", {name, type});
  return k.defineMemory(element, type, "memref.get_global @$0 : #r", {name});
}

Memory viewOfDynamicMemory(KernelBuilder &k, Element element, const std::string &type,
                           int64_t bytes) {
  Memory all = k.defineMemory(I8, "memref<?xi8, #gpu.address_space<workgroup>>",
                              "gpu.dynamic_shared_memory : #r");
  Value start = k.index(k.launch.dynamicSharedBytes);
  k.launch.dynamicSharedBytes += bytes;
  return k.defineMemory(element, type, "memref.view $0[$1][] : #0 to #r", {all, start});
}

} // namespace

std::string View::typeName() const {
  std::string layout;
  if (!strides.empty())
    layout = fill(", strided<[$0], offset: $1>", {strides, offset ? Piece(*offset) : Piece("?")});
  return fill("memref<$0$1$2>", {shapedName(sizes, memory.element), layout, space});
}

Values Slots::indices(KernelBuilder &k, int64_t lastOffset) const {
  return {k.row(), k.bounded(Index, first, first + lastOffset)};
}

Slots makeSlots(KernelBuilder &k, Element element, int64_t count) {
  Buffer &out = k.buffer("out", element);
  return {k.access(out), k.addPlainColumns(out, count)};
}

View defineView(KernelBuilder &k, View view, std::string_view pattern, Pieces pieces) {
  view.memory = k.defineMemory(view.memory.element, view.typeName(), pattern, pieces);
  return view;
}

View expand(KernelBuilder &k, const View &view) {
  View result = view;
  result.sizes = {2, view.sizes[0] / 2};
  bool isIdentity = view.strides.empty() || (view.strides[0] == 1 && view.offset == 0);
  result.strides = isIdentity ? Shape() : Shape{view.strides[0] * result.sizes[1], view.strides[0]};
  return defineView(k, result, "memref.expand_shape $0 [[0, 1]] output_shape [$1] : #0 into #r",
                    {view.memory, result.sizes});
}

Values drawIndices(KernelBuilder &k, const Shape &sizes) {
  Values indices;
  for (int64_t size : sizes)
    indices.push_back(size == 1 ? k.index(0) : k.bounded(Index, 0, size - 1));
  return indices;
}

void fillTile(KernelBuilder &k, const Memory &memory) {
  if (mayUseVectors(k))
    return k.emit("vector.store $0, $1[$2] : #1, #0",
                  {k.tameOperand({memory.element, {Tile::kSize}}), memory, k.index(0)});
  Values few = k.tameOperands(Types(3, memory.element));
  for (int64_t at = 0; at < Tile::kSize; ++at)
    k.store(few[at % few.size()], memory, {k.index(at)});
}

Tile makePrivateTile(KernelBuilder &k, std::string_view op, Element element) {
  View view = {{"", "", element}, {Tile::kSize}};
  view.space = k.config.isStock ? ", #spirv.storage_class<Function>"
                                : k.dice.pick({", #gpu.address_space<private>", ", 5", "", ""});
  if (op == "memref.get_global") {
    view.space = k.dice.pick({", #gpu.address_space<private>", ", #spirv.storage_class<Private>"});
    view.memory = defineGlobal(k, element, view.typeName());
  } else if (op == "memref.alloca" && !k.config.isStock && k.dice.chance(20)) {
    view.space = ", #gpu.address_space<private>";
    view.memory = k.imported(Memory{k.freshName("%own"), view.typeName(), element});
    k.launch.privateAttributions.push_back(view.memory);
  } else {
    view = defineView(k, view, "$0() : #r", {op});
  }
  fillTile(k, view.memory);
  return {view};
}

Tile makeTile(KernelBuilder &k, Element element) {
  std::optional<Tile> tile = k.dice.chance(70) ? makeBufferTile(k, element) : std::nullopt;
  return tile ? *tile : makePrivateTile(k, "memref.alloca", element);
}

void show(KernelBuilder &k, const Tile &tile) {
  const Memory &memory = tile.view.memory;
  if (tile.isInBuffer)
    return;
  if (mayUseVectors(k))
    return k.offer(k.define({memory.element, {Tile::kSize}}, "vector.load $0[$1] : #0, #r",
                            {memory, k.index(0)}));
  k.offer(k.load(memory, drawIndices(k, tile.view.sizes)));
}

std::optional<Memory> makeWorkgroupMemory(KernelBuilder &k, Element element, int64_t count) {
  // Eight bytes hold any element, however the lowering pads it.
  int64_t bytes = 8 * count;
  if (!k.spendWorkgroupBytes(bytes))
    return std::nullopt;
  enum { Attribution, Alloc, Alloca, Global, Dynamic };
  int spelling = k.config.isStock
                     ? Alloc
                     : k.dice.pick({Attribution, Attribution, Alloc, Alloca, Global, Dynamic});
  if ((spelling == Global && k.launch.isInline) ||
      (spelling == Dynamic && (element == I1 || element == Index)))
    spelling = Attribution;
  const char *space = "#gpu.address_space<workgroup>";
  if (spelling != Attribution && spelling != Dynamic)
    space = k.config.isStock ? "3" : k.dice.pick({space, "3", "#spirv.storage_class<Workgroup>"});
  std::string type = fill("memref<$0, $1>", {shapedName({count}, element), space});
  Memory memory = {k.freshName("%shared"), type, element};
  k.atKernelEntry([&] {
    if (spelling == Attribution)
      k.launch.workgroupAttributions.push_back(memory);
    else if (spelling == Global)
      memory = defineGlobal(k, element, type);
    else if (spelling == Dynamic)
      memory = viewOfDynamicMemory(k, element, type, bytes);
    else
      memory = k.defineMemory(element, type,
                              spelling == Alloc ? "memref.alloc() : #r" : "memref.alloca() : #r");
  });
  return k.imported(memory);
}

} // namespace vksmith::generator
