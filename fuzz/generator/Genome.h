// A case in the form that a fuzzer mutates. See docs/libfuzzer.md.
#pragma once

#include "llvm/Support/Error.h"

#include <array>
#include <span>
#include <vector>

namespace vksmith::generator {

/// The choices behind one part of a case. No other part draws on them, so changing a gene leaves
/// the rest of the case much as it was.
struct Gene {
  /// A hash of the op's name, which holds when the generator learns more ops.
  uint32_t op = 0;
  uint32_t seed = 0;
  uint8_t element = 0;
  /// The choice with this number, counting from 1, is `nudge` / 65536 of the way along its range.
  uint8_t nudged = 0;
  uint16_t nudge = 0;

  bool operator==(const Gene &) const = default;
};

struct Genome {
  enum Setting : uint8_t { kPlan, kLaunch, kHost, kSettingCount };
  static constexpr size_t kMaxStatements = 1024;

  std::array<Gene, kSettingCount> settings = {};
  /// In program order. An op with regions takes the next few for them.
  std::vector<Gene> statements;

  bool operator==(const Genome &) const = default;
};

std::vector<uint8_t> encode(const Genome &genome);
/// Refuses only another format version and too many statements. Missing bytes are zeros.
llvm::Expected<Genome> decode(std::span<const uint8_t> bytes);
/// How many statements fit.
size_t statementsIn(size_t byteCount);

} // namespace vksmith::generator
