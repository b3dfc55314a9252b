#include "fuzz/guided/Engine.h"

#include "fuzz/generator/Mutator.h"

namespace vksmith::guided {
namespace {

using generator::Genome;

constexpr size_t kCounterCount = size_t{1} << 17;
// libFuzzer clears and reads this section around each run.
__attribute__((used, retain, no_sanitize("address"),
               section("__libfuzzer_extra_counters"))) uint8_t counters[kCounterCount];

Harness *attached = nullptr;

/// libFuzzer starts from a newline if it has no corpus.
Genome genomeOf(const uint8_t *data, size_t size) {
  return llvm::expectedToOptional(generator::decode({data, size})).value_or(Genome());
}

/// At a few runs a second, small steps alone would take hours to get round the table of ops.
std::optional<Genome> perhapsAfresh(generator::Choices &choices) {
  if (choices.below(2) != 0)
    return std::nullopt;
  return generator::drawGenome(choices, attached->steeredOptions(choices));
}

size_t store(Genome genome, uint8_t *to, size_t room, generator::Choices &choices) {
  shorten(genome, generator::statementsIn(room), choices);
  std::vector<uint8_t> bytes = encode(genome);
  size_t size = std::min(bytes.size(), room);
  std::copy_n(bytes.begin(), size, to);
  return size;
}

} // namespace

void attach(Harness &harness) { attached = &harness; }

void publish(const Features &features) {
  for (const llvm::DenseSet<uint64_t> &kind : features.reached)
    for (uint64_t feature : kind)
      counters[feature % kCounterCount] = 1;
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT size_t LLVMFuzzerCustomMutator(uint8_t *data,
                                                                            size_t size,
                                                                            size_t room,
                                                                            unsigned seed) {
  generator::Choices choices(seed, 0);
  Genome genome = genomeOf(data, size);
  // With less room than the input takes, libFuzzer is minimizing it. Each success costs a new
  // process, so some steps are large.
  if (room < size) {
    shorten(genome, choices.below(generator::statementsIn(room) + 1), choices);
    return store(std::move(genome), data, room, choices);
  }
  if (std::optional<Genome> fresh = perhapsAfresh(choices))
    return store(std::move(*fresh), data, room, choices);
  mutate(genome, choices, attached->steeredOptions(choices));
  return store(std::move(genome), data, room, choices);
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT size_t
LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t firstSize, const uint8_t *second,
                          size_t secondSize, uint8_t *child, size_t room, unsigned seed) {
  generator::Choices choices(seed, 0);
  if (std::optional<Genome> fresh = perhapsAfresh(choices))
    return store(std::move(*fresh), child, room, choices);
  return store(crossOver(genomeOf(first, firstSize), genomeOf(second, secondSize), choices), child,
               room, choices);
}

} // namespace vksmith::guided
