// Other ways to lower an op, for a driver that gets the plain one wrong. Every other driver gets
// the plain one, so that it is tested.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace vksmith::lowering::workaround {

/// For a driver that goes on overwriting a loop's values in threads that have left it.
inline constexpr llvm::StringRef kCarryLoopResults = "carry-loop-results";
/// For one that misorders a constant and what OpSConvert has made of a negative word.
inline constexpr llvm::StringRef kExtendByShifts = "extend-by-shifts";
/// For one whose RoundEven is wrong on f64.
inline constexpr llvm::StringRef kRoundEvenByFloor = "round-even-by-floor";
/// Floats that are moved as words are chosen with bit masks, and not with OpSelect.
inline constexpr llvm::StringRef kSelectByMasks = "select-by-masks";
inline constexpr llvm::StringRef kAll[] = {kCarryLoopResults, kExtendByShifts, kRoundEvenByFloor,
                                           kSelectByMasks};

/// The unit attribute by which a kernel's gpu.module asks for one.
inline std::string attributeFor(llvm::StringRef name) { return "vksmith.workaround." + name.str(); }

} // namespace vksmith::lowering::workaround
