// How large a user's program may be. docs/running.md states the same figures.
#pragma once

#include "llvm/Support/Error.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace vksmith::input {

namespace limit {
inline constexpr uint64_t kFileBytes = uint64_t{64} << 20;
inline constexpr uint64_t kParts = 1024;
/// MLIR's parser, printer and passes recurse, and SPIR-V allows 1023 levels of control flow.
inline constexpr uint64_t kNesting = 256;
/// The validator's time grows steeply with nested loops, and the lowering's with a region's blocks.
inline constexpr uint64_t kLevelsOfLoop = 4, kBlocks = 2048;
/// The generic form takes two for each region.
inline constexpr uint64_t kBrackets = 4 * kNesting;
/// Types and attributes once aliases are written out, which a chain of aliases can double.
inline constexpr uint64_t kWrittenOut = uint64_t{1} << 26;
inline constexpr uint64_t kRank = 32;
inline constexpr uint64_t kVectorElements = 1 << 14;
inline constexpr uint64_t kConstantElements = uint64_t{1} << 26;
inline constexpr uint64_t kSyntheticElements = uint64_t{1} << 24;
inline constexpr uint64_t kPlainElements = uint64_t{1} << 18;
/// An index has 32 bits in a kernel.
inline constexpr uint64_t kThreads = UINT32_MAX;
inline constexpr uint64_t kBufferBytes = uint64_t{4} << 30, kHostBytes = uint64_t{8} << 30;
/// For whatever the figures above miss.
inline constexpr uint64_t kReadingBytes = uint64_t{2} << 30, kRunningBytes = uint64_t{12} << 30;
inline constexpr uint64_t kReadingSeconds = 30;
} // namespace limit

/// Before MLIR's parser sees the text.
llvm::Error checkBrackets(llvm::StringRef name, llvm::StringRef text);
/// Before anything else walks the program, the verifier included.
llvm::Error checkNesting(llvm::StringRef name, mlir::Operation *program);
/// On a verified program: calls, buffers, constants and launches.
llvm::Error checkSizes(llvm::StringRef name, mlir::Operation *program);

} // namespace vksmith::input
