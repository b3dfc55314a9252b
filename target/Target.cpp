#include "target/Target.h"

namespace vksmith {
namespace {

/// In their stored order.
template <typename SomeTarget>
auto limitsOf(SomeTarget &target) {
  return std::array{&target.spirvMinor,          &target.vulkanMinor,
                    &target.subgroupSize,        &target.maxWorkgroupSize[0],
                    &target.maxWorkgroupSize[1], &target.maxWorkgroupSize[2],
                    &target.maxInvocations,      &target.maxWorkgroupBytes};
}

} // namespace

std::vector<uint32_t> Target::toWords() const {
  const FeatureSet::Words &featureWords = features.toWords();
  std::vector<uint32_t> words = {featureWords.front()};
  for (const uint32_t *limit : limitsOf(*this))
    words.push_back(*limit);
  words.insert(words.end(), featureWords.begin() + 1, featureWords.end());
  return words;
}

std::optional<Target> Target::fromWords(std::span<const uint32_t> words) {
  Target target;
  auto limits = limitsOf(target);
  if (words.size() <= limits.size() ||
      words.size() > limits.size() + std::tuple_size_v<FeatureSet::Words>)
    return std::nullopt;
  auto word = words.begin();
  std::vector<uint32_t> featureWords = {*word++};
  for (uint32_t *limit : limits)
    *limit = *word++;
  featureWords.insert(featureWords.end(), word, words.end());
  target.features = FeatureSet::fromWords(featureWords);
  return target;
}

} // namespace vksmith
