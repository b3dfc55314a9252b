// A user's NumPy arrays as the contents of arguments, and the comparison of --expect.
#pragma once

#include "conformance/verdict/CheckResult.h"
#include "support/Npy.h"
#include "target/ElementType.h"

#include <map>

namespace vksmith::input {

struct NamedArray {
  std::string path;
  npy::Array array;
};
/// By the position of an argument.
using Arrays = std::map<unsigned, NamedArray>;

/// The scalars of an argument.
struct ArrayType {
  /// MLIR's, such as "bf16".
  std::string element;
  /// An index has 64 bits.
  uint32_t width = 32;
  /// With those of any vector last. Negative where a size is dynamic.
  std::vector<int64_t> shape;

  friend auto fieldsOf(ArrayType &t) { return std::tie(t.element, t.width, t.shape); }
};

/// Its elements as they lie in a buffer. Fails, naming the file, unless they and its shape fit.
llvm::Expected<std::string> bytesAs(const ArrayType &type, const NamedArray &given);
/// `like` is an array that fits, whose dtype is kept. It may be null.
npy::Array toArray(const ArrayType &type, std::string bytes, const npy::Array *like);

/// As numpy.isclose has them.
struct Tolerance {
  double relative = 0, absolute = 0;
};

/// Empty if each element of `got` is the one in `want`, is within the tolerance of it, or lies with
/// it in the interval that `bounds` has for it. Otherwise lines that say where and by how much.
std::string compare(const ArrayType &type, llvm::StringRef got, llvm::StringRef want,
                    const Tolerance &tolerance, llvm::ArrayRef<double> bounds);

/// Empty for an integer.
std::optional<ElementType> floatTypeOf(const ArrayType &type);

} // namespace vksmith::input
