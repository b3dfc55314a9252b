// The top of a crashed process's stack, which tells one crash from another.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace vksmith {

/// Stands for a function that has no symbol.
inline constexpr llvm::StringLiteral kUnnamedFrame = "?";
/// Stands for all the frames of a crash in the verifier.
inline constexpr llvm::StringLiteral kVerifierFrame = "mlir::verify";

/// From a line for each frame, with its symbol: the first few functions below those that only
/// report the crash, with no arguments of any kind.
std::vector<std::string> framesOfSymbols(llvm::StringRef lines);
/// The same from what an LLVM tool prints as it crashes.
std::vector<std::string> framesInStackDump(llvm::StringRef output);

/// The two innermost frames of such a dump that are not plumbing. One with no symbol goes by its
/// file and its place in a page of memory, which is the same in each run of one build.
std::vector<std::string> topFramesInStackDump(llvm::StringRef output);

/// Those of a driver's crash, from the first that is in neither the C library nor generated code.
std::vector<std::string> driverFramesOf(llvm::ArrayRef<std::string> frames);

/// Whether it lies in the verifier or the printer, which only read what a pass has left.
bool isCrashOnDamagedIr(llvm::ArrayRef<std::string> frames);

/// Those of `frames` that a bucket goes by, and whether they alone name the code at fault.
std::pair<std::string, bool> crashSiteOf(llvm::ArrayRef<std::string> frames);

} // namespace vksmith
