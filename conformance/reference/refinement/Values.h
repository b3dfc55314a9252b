// Whether one observed scalar refines another.
#pragma once

#include "conformance/reference/refinement/Observations.h"

namespace vksmith::reference {

/// A cell, with what it takes to read it.
class SeenValue {
public:
  /// `format` is set for a float. `width` is that of an integer, whose bits may be extended.
  SeenValue(const Observations &seen, const Cell &cell, std::optional<floats::Format> format,
            unsigned width, bool isSigned = true);

  /// Whether a program that gives this may be replaced by one that gives `result`.
  bool permits(const SeenValue &result) const;
  bool hasNoValue() const { return state >= State::Poison; }
  void tally(Comparisons &counts) const;

  /// As a result: "3 (0x3)", "poison from 'arith.addi' at ...".
  std::string describeResult() const;
  std::string describePermitted() const;

private:
  bool permitsFloat(const SeenValue &result) const;
  std::string describeWitness() const;

  const Observations &seen;
  Cell cell;
  /// Open for part of a ranged float.
  State state;
  std::optional<floats::Format> format;
  unsigned width;
  bool isSigned;
};

} // namespace vksmith::reference
