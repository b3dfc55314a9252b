// The pieces of MLIR's syntax that the scaffolding reads and writes.
#pragma once

#include "conformance/suite/Numbers.h"
#include "target/Target.h"

#include "llvm/ADT/ArrayRef.h"

namespace vksmith::suite {

/// For a name in the suite's own text, where an unknown one is a slip.
ElementType parseElementType(llvm::StringRef name);

/// A scalar, a vector, or a memref with a static shape.
struct Type {
  explicit Type(llvm::StringRef text);

  size_t size() const;
  /// Row-major: "1, 0" for element 3 of a 2x3 shape.
  std::string positionOf(size_t element) const;
  /// A number, or "dense<[...]>". The numbers repeat if they run out.
  std::string literal(const Numbers &numbers) const;

  std::string text;
  std::vector<size_t> shape;
  ElementType element;
  bool isScalar, isMemref;
};

/// `code`, after a definition of each `%c7` (an index) and `%k7` (an i32) that it uses.
std::string withConstants(llvm::StringRef code);

/// Indents each line by the braces that are open before it.
std::string indented(llvm::StringRef code);

/// What the narrow types need for their arithmetic, their storage, or both.
FeatureSet narrowTypeFeatures(bool ofArithmetic, bool ofStorage);

/// A spirv.target_env that allows all but the narrow-type features in `withheld`.
std::string targetEnvWithout(FeatureSet withheld, unsigned subgroupSize);

} // namespace vksmith::suite
