// NumPy's .npy files, of format 1.0, 2.0 and 3.0.
#pragma once

#include "llvm/Support/Error.h"

#include <vector>

namespace vksmith::npy {

inline constexpr uint64_t kMaxElements = uint64_t{1} << 26;
inline constexpr size_t kMaxRank = 32;

struct Array {
  /// NumPy's letter: b, i, u, f, or V for bytes that it does not know.
  char kind = 'f';
  unsigned elementBytes = 4;
  std::vector<int64_t> shape;
  /// Little-endian, in row-major order.
  std::string bytes;

  /// As NumPy names them: "float32", "(2, 3)".
  std::string typeName() const;
  static std::string describe(const std::vector<int64_t> &shape);
};

/// Takes either byte order, and Fortran's order of elements too.
llvm::Expected<Array> parse(llvm::StringRef file);
/// Reads no further than the header says that the file goes.
llvm::Expected<Array> read(const std::string &path);
std::string serialize(const Array &array);

} // namespace vksmith::npy
