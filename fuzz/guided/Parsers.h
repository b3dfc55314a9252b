// One door to everything that vksmith parses by itself.
#pragma once

#include <cstdint>
#include <span>

namespace vksmith::guided {

/// The first byte picks a parser, and the rest is its input.
/// Returns whether the parser accepted it.
bool runParser(std::span<const uint8_t> bytes);

} // namespace vksmith::guided
