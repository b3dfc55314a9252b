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

Choices::Choices(uint64_t seed, uint64_t index)
    : campaignSeed(seed), caseIndex(index), state(advance(seed) ^ index) {
  state = advance(state);
}

Choices::Choices(const Gene &gene) : state(gene.seed), gene(gene) {}

uint64_t Choices::below(uint64_t count) {
  if (!gene)
    return count <= 1 ? 0 : advance(state) % count;
  // Every choice takes one step and is scaled, so that one among a few more or fewer values
  // mostly stays the same, and those after it always do.
  uint64_t fraction = advance(state);
  if (++drawn == gene->nudged)
    fraction = uint64_t{gene->nudge} << 48 | fraction >> 16;
  return static_cast<uint64_t>(static_cast<__uint128_t>(fraction) * count >> 64);
}

} // namespace vksmith::generator
