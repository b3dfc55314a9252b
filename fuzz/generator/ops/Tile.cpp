#include "fuzz/generator/ops/Tile.h"

namespace vksmith::generator {
namespace {

/// With an input and an output buffer for each type, this stays within Vulkan's 24 per layout.
constexpr int64_t kMaxTileBuffers = 4;

constexpr const char *kGpuPrivate = ", #gpu.address_space<private>";
constexpr const char *kGpuWorkgroup = "#gpu.address_space<workgroup>";

enum class WorkgroupSpelling : uint8_t { Attribution, Alloc, Alloca, Global, Dynamic };

bool movesWhole(const KernelBuilder &k, std::string_view op, ElementType element) {
  return k.config.allows(Family::Vector) && k.config.movesWhole(op, {element, {Tile::kSize}});
}

const char *drawPrivateSpace(KernelBuilder &k) {
  using enum Construct;
  std::vector<const char *> spaces =
      k.config.allowed<const char *>({{kGpuPrivate, GpuAddressSpaces},
                                      {", 5", NumericPrivateSpace},
                                      {"", DefaultPrivateSpace},
                                      {"", DefaultPrivateSpace}});
  return spaces.empty() ? ", #spirv.storage_class<Function>" : k.dice.oneOf(spaces);
}

std::optional<WorkgroupSpelling> drawWorkgroupSpelling(KernelBuilder &k, ElementType element) {
  using enum WorkgroupSpelling;
  std::vector<WorkgroupSpelling> spellings =
      k.config.allowed<WorkgroupSpelling>({{Attribution, Construct::WorkgroupAttributions},
                                           {Attribution, Construct::WorkgroupAttributions},
                                           {Alloc},
                                           {Alloca, Construct::WorkgroupAlloca},
                                           {Global, Construct::WorkgroupGlobals},
                                           {Dynamic, Construct::DynamicSharedMemory}});
  WorkgroupSpelling spelling = k.dice.oneOf(spellings);
  bool fits = !(spelling == Global && k.launch.isInline) &&
              !(spelling == Dynamic && (element == I1 || element == Index)) &&
              !(spelling == Alloc && !k.config.permits("memref.alloc", element));
  if (fits)
    return spelling;
  return k.config.allows(Construct::WorkgroupAttributions) ? std::optional(Attribution)
                                                           : std::nullopt;
}

std::optional<Tile> makeBufferTile(KernelBuilder &k, ElementType element) {
  if (!k.hasBuffer("tile", element)) {
    auto isTile = [](const Buffer &buffer) { return buffer.name.starts_with("tile"); };
    if (std::ranges::count_if(k.launch.buffers, isTile) == kMaxTileBuffers)
      return std::nullopt;
    Buffer &buffer = k.buffer("tile", element);
    // A tile needs a static, contiguous row.
    if (buffer.form > Buffer::Form::Device)
      buffer.form =
          k.config.allows(Construct::DeviceBuffers) ? Buffer::Form::Device : Buffer::Form::Global;
    k.addPlainColumns(buffer, Tile::kSize);
  }
  View view = {{"", "", element}, {Tile::kSize}, {1}, std::nullopt};
  return Tile{defineView(k, view, "memref.subview $0[$1, 0] [1, $2] [1, 1] : #0 to #r",
                         {k.access(k.buffer("tile", element)), k.row(), Tile::kSize}),
              true};
}

Memory defineGlobal(KernelBuilder &k, ElementType element, const std::string &type) {
  std::string name = k.freshName(k.launch.name + "_global");
  k.launch.symbols += fill("memref.global \"private\" @$0 : $1 = uninitialized\n", {name, type});
  return k.defineMemory(element, type, "memref.get_global @$0 : #r", {name});
}

Memory viewOfDynamicMemory(KernelBuilder &k, ElementType element, const std::string &type,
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

Slots makeSlots(KernelBuilder &k, ElementType element, int64_t count) {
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
  if (movesWhole(k, "vector.store", memory.element))
    return k.emit("vector.store $0, $1[$2] : #1, #0",
                  {k.tameOperand({memory.element, {Tile::kSize}}), memory, k.index(0)});
  Values few = k.tameOperands(Types(3, memory.element));
  for (int64_t at = 0; at < Tile::kSize; ++at)
    k.store(few[at % few.size()], memory, {k.index(at)});
}

Tile makePrivateTile(KernelBuilder &k, std::string_view op, ElementType element) {
  View view = {{"", "", element}, {Tile::kSize}};
  view.space = drawPrivateSpace(k);
  if (op == "memref.get_global") {
    view.space = k.dice.oneOf(k.config.allowed<const char *>(
        {{kGpuPrivate, Construct::GpuAddressSpaces}, {", #spirv.storage_class<Private>"}}));
    view.memory = defineGlobal(k, element, view.typeName());
  } else if (op == "memref.alloca" && k.config.allows(Construct::PrivateAttributions) &&
             k.dice.chance(20)) {
    view.space = kGpuPrivate;
    view.memory = k.imported(Memory{k.freshName("%own"), view.typeName(), element});
    k.launch.privateAttributions.push_back(view.memory);
  } else {
    view = defineView(k, view, "$0() : #r", {op});
  }
  fillTile(k, view.memory);
  return {view};
}

Tile makeTile(KernelBuilder &k, ElementType element) {
  std::optional<Tile> tile = k.dice.chance(70) ? makeBufferTile(k, element) : std::nullopt;
  return tile ? *tile : makePrivateTile(k, "memref.alloca", element);
}

void show(KernelBuilder &k, const Tile &tile) {
  const Memory &memory = tile.view.memory;
  if (tile.isInBuffer)
    return;
  if (movesWhole(k, "vector.load", memory.element))
    return k.offer(k.define({memory.element, {Tile::kSize}}, "vector.load $0[$1] : #0, #r",
                            {memory, k.index(0)}));
  k.offer(k.load(memory, drawIndices(k, tile.view.sizes)));
}

std::optional<Memory> makeWorkgroupMemory(KernelBuilder &k, ElementType element, int64_t count) {
  // Eight bytes hold any element, however the lowering pads it.
  int64_t bytes = 8 * count;
  if (!k.spendWorkgroupBytes(bytes))
    return std::nullopt;
  using enum WorkgroupSpelling;
  std::optional<WorkgroupSpelling> spelling = drawWorkgroupSpelling(k, element);
  if (!spelling)
    return std::nullopt;
  const char *space = kGpuWorkgroup;
  if (spelling != Attribution && spelling != Dynamic)
    space = k.dice.oneOf(k.config.allowed<const char *>(
        {{kGpuWorkgroup, Construct::GpuAddressSpaces},
         {"3"},
         {"#spirv.storage_class<Workgroup>", Construct::WorkgroupStorageClass}}));
  std::string type = fill("memref<$0, $1>", {shapedName({count}, element), space});
  Memory memory = {k.freshName("%shared"), type, element};
  k.atKernelEntry([&] {
    switch (*spelling) {
    case Attribution:
      k.launch.workgroupAttributions.push_back(memory);
      break;
    case Alloc:
      memory = k.defineMemory(element, type, "memref.alloc() : #r");
      break;
    case Alloca:
      memory = k.defineMemory(element, type, "memref.alloca() : #r");
      break;
    case Global:
      memory = defineGlobal(k, element, type);
      break;
    case Dynamic:
      memory = viewOfDynamicMemory(k, element, type, bytes);
      break;
    }
  });
  return k.imported(memory);
}

} // namespace vksmith::generator
