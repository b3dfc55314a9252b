// Memory of any shape that one thread owns, and views of it whose layout the generator knows.
#pragma once

#include "fuzz/generator/ops/chains/Hiding.h"

namespace vksmith::generator {

struct Window {
  /// Contiguous, with the identity layout.
  static Window dense(ElementType element, const Extents &sizes, std::string space);

  std::string typeName() const;
  Shape shape() const;
  int64_t rank() const { return std::ssize(sizes); }
  /// Whether the type says that the last axis is contiguous, as vector accesses need.
  bool hasUnitStride() const {
    return rank() > 0 && strides.back().isStatic && strides.back().value == 1;
  }

  Memory memory;
  Extents sizes, strides = {};
  /// Its value means nothing in a window on a kernel's buffer, where each thread has its own.
  Extent offset = {};
  bool isIdentity = false;
  /// With its leading comma.
  std::string space = {};
};

/// Defines the memref that `window` describes.
Window defineWindow(KernelBuilder &k, Window window, std::string_view pattern, Pieces pieces);
/// Applies one op that makes a view, if one suits.
Window drawView(KernelBuilder &k, const Window &source);

struct Array {
  enum class Home : uint8_t { Stack, Heap, Buffer };

  Window whole;
  Home home = Home::Stack;
};

/// Uninitialised.
Array allocateArray(KernelBuilder &k, ElementType element, const Shape &shape);
/// Its elements are tame, and differ from each other.
Array makeArray(KernelBuilder &k, ElementType element, const Shape &shape);
/// Ends its life, after sending its contents to the output if it `isShown`.
void finishArray(KernelBuilder &k, const Array &array, bool isShown = true);

} // namespace vksmith::generator
