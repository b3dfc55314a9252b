// A few elements of memory that one thread owns, for loads, stores and views to work on.
#pragma once

#include "fuzz/generator/KernelBuilder.h"

namespace vksmith::generator {

/// A memref whose sizes and strides are known.
struct View {
  std::string typeName() const;

  Memory memory;
  Shape sizes;
  /// Empty for the identity layout.
  Shape strides = {};
  /// Nothing if it is dynamic.
  std::optional<int64_t> offset = 0;
  /// With its leading comma.
  std::string space = {};
};

/// Eight contiguous elements. They hold tame values, and must be left so.
struct Tile {
  static constexpr int64_t kSize = 8;

  View view;
  /// Otherwise the host cannot see it, and `show` must read it back.
  bool isInBuffer = false;
};

/// Columns of the output buffer, which any access can reach with `indices`.
struct Slots {
  Values indices(KernelBuilder &k, int64_t lastOffset) const;

  Memory memory;
  int64_t first = 0;
};

Slots makeSlots(KernelBuilder &k, ElementType element, int64_t count);
Tile makeTile(KernelBuilder &k, ElementType element);
/// `op` is memref.alloc, memref.alloca or memref.get_global.
Tile makePrivateTile(KernelBuilder &k, std::string_view op, ElementType element);
void fillTile(KernelBuilder &k, const Memory &memory);
/// Sends what a tile holds to the output.
void show(KernelBuilder &k, const Tile &tile);

/// Defines the memref that `view` describes.
View defineView(KernelBuilder &k, View view, std::string_view pattern, Pieces pieces);
/// From one dimension to two, of which the first has size 2.
View expand(KernelBuilder &k, const View &view);
/// Indices that depend on data and are in bounds.
Values drawIndices(KernelBuilder &k, const Shape &sizes);

/// Uninitialised memory that a workgroup shares, in one of its spellings. Nothing if it is full.
std::optional<Memory> makeWorkgroupMemory(KernelBuilder &k, ElementType element, int64_t count);

} // namespace vksmith::generator
