// Which ops the lowering takes, on which types, and why it refuses the others. The passes, the
// manual and the campaign's coverage figures all read this one table.
#pragma once

#include "target/ElementType.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace vksmith::lowering {

enum class Place : uint8_t { Kernel, Host, Nowhere };

struct SupportRow {
  Place place;
  std::string_view dialect;
  /// Separated by spaces.
  std::string_view ops;
  /// Element types: of the first operand, but of the result for a select or an op with no
  /// operand. Empty if its meaning does not depend on a type.
  ElementTypeSet types;
  /// The reason, for a row that is refused.
  std::string_view note = {};

  std::vector<std::string> opNames() const;
};

std::span<const SupportRow> supportTable();

/// Null for an op that the table does not know.
const SupportRow *findSupport(std::string_view opName);

/// What a well-defined kernel can execute: each "op type", or "op" if its row has no types.
std::vector<std::string> executableShapes();

/// In their listing order, as in "i8, i16, f16".
std::string joinNames(ElementTypeSet types, std::string_view separator);

/// The table of docs/support.md.
std::string supportTableAsMarkdown();

} // namespace vksmith::lowering
