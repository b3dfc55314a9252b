// What passes and patterns did, as entries among a run's executed ops.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <map>
#include <set>

namespace vksmith::transform {

enum class PassOutcome : uint8_t { Judged, Untouched, Declined, Unjudged };

inline constexpr llvm::StringLiteral kPatternMark = "#pattern ";

/// Journals hold these keys. Each starts with '#', as no op does.
std::string coverageKeyOf(llvm::StringRef pass, PassOutcome outcome);
std::string coverageKeyOf(llvm::StringRef pattern, llvm::StringRef op);
inline bool isCoverageKey(llvm::StringRef key) { return key.starts_with('#'); }

/// By their keys: those whose root is an op that vksmith supports.
std::set<std::string> canonicalizationPatterns();

/// For --stats: each pass with its outcomes, the patterns that fired, and the canonicalization
/// patterns of the supported ops that did not.
std::string describeCoverage(const std::map<std::string, uint64_t> &executed);

} // namespace vksmith::transform
