// gpu.printf on the host: decoding a kernel's print buffer, and formatting its records.
#pragma once

#include "runtime/Result.h"

#include <span>
#include <string_view>
#include <vector>

namespace vksmith::runtime {

struct PrintArgument {
  bool isFloat = false;
  unsigned width = 32;
  uint64_t bits = 0;
};

/// One executed gpu.printf or failed cf.assert. With no bits, it describes the op itself.
struct PrintRecord {
  std::string format;
  std::vector<PrintArgument> arguments;
  /// Its arguments are then the three ids of the thread, and the three of its block.
  bool isFailedAssertion = false;
  /// "file:line:column", if the module says.
  std::string place = {};
};

/// Parses "i32,f64,:format", the text after an OpString's tag.
Result<PrintRecord> parsePrintSite(std::string_view text);

Result<std::vector<PrintRecord>> decodePrintBuffer(std::span<const uint32_t> words,
                                                   std::span<const PrintRecord> sites);

/// As C's printf, except that each argument keeps its own type, and that a conversion with no
/// fitting argument (%s, %n, one too many) stays text.
std::string formatRecord(const PrintRecord &record);

} // namespace vksmith::runtime
