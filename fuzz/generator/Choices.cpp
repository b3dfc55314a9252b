#include "fuzz/generator/Generator.h"

namespace vksmith::generator {
namespace {

/// SplitMix64, which gives the same stream on every platform.
uint64_t advance(uint64_t &state) {
  uint64_t bits = state += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

} // namespace

Choices::Choices(uint64_t seed, uint64_t index) : state(advance(seed) ^ index) {
  state = advance(state);
}

Choices::Choices(std::span<const uint8_t> bytes) : bytes(bytes), isSeeded(false) {}

uint64_t Choices::below(uint64_t count) {
  if (count <= 1)
    return 0;
  if (isSeeded)
    return advance(state) % count;
  uint64_t bits = 0;
  for (uint64_t rest = count - 1; rest != 0 && !bytes.empty(); rest >>= 8) {
    bits = bits << 8 | bytes.front();
    bytes = bytes.subspan(1);
  }
  return bits % count;
}

} // namespace vksmith::generator
