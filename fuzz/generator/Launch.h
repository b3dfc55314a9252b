// A finished kernel, and all that the host must know to launch it.
#pragma once

#include "fuzz/generator/Numbers.h"

#include <deque>

namespace vksmith::generator {

/// A global with a row for each thread. Each input, output and scratch slot is a column.
struct Buffer {
  /// How the host passes it.
  enum class Form : uint8_t { Global, Heap, Device, DynamicShape, Strided, DynamicStrided };

  /// Its type is an alias, since the columns are not known until the kernel is written.
  Memory memory() const { return {"%" + name, "!" + name, element}; }
  int64_t add(Numbers column) {
    columns.push_back(std::move(column));
    return std::ssize(columns) - 1;
  }

  std::string name;
  ElementType element = I32;
  Form form = Form::Global;
  bool isWritten = false;
  /// Also passed under a second name.
  bool isPassedTwice = false;
  std::vector<Numbers> columns = {};
};

struct Geometry {
  int64_t blockSize() const { return int64_t{block[0]} * block[1] * block[2]; }
  int64_t threads() const { return blockSize() * grid[0] * grid[1] * grid[2]; }

  Dim3 grid = {1, 1, 1}, block = {1, 1, 1};
};

struct Launch {
  /// A scalar or a vector, and the attribute of the host's constant for it.
  struct Argument {
    Value value;
    std::string literal;
  };

  std::string name;
  Geometry geometry;
  /// A gpu.launch, which has no gpu.module to hold functions or globals.
  bool isInline = false;
  std::deque<Buffer> buffers;
  std::vector<Argument> arguments;
  /// Buffers of the launch before, which this one reads.
  std::vector<Memory> borrowed;
  std::vector<Memory> workgroupAttributions, privateAttributions;
  int64_t dynamicSharedBytes = 0;
  /// The kernel's ops without the last terminator, and the functions and globals that they use.
  std::string body, symbols;
  /// Columns of the i32 output that hold one exact answer, for a later launch to read.
  std::vector<int64_t> checksumColumns;
};

} // namespace vksmith::generator
