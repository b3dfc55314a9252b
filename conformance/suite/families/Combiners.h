// The ways to combine many values, which reductions and atomics share.
#pragma once

#include "conformance/suite/Sketch.h"

namespace vksmith::suite {

struct Combiner {
  /// As the vector and gpu dialects spell it, and as memref.atomic_rmw does.
  const char *kind, *atomicKind;
  bool isForFloats;
  /// Values whose combination depends on each of them, for one bit and for more.
  const char *bitSet, *set;

  const char *setFor(ElementType type) const { return widthOf(type) == 1 ? bitSet : set; }
};

inline constexpr Combiner kCombiners[] = {
    {"add", "addi", false, "any", "any"},      {"mul", "muli", false, "dense", "factors"},
    {"and", "andi", false, "dense", "dense"},  {"or", "ori", false, "sparse", "sparse"},
    {"xor", "xori", false, "any", "any"},      {"minsi", "mins", false, "sparse", "any"},
    {"minui", "minu", false, "dense", "any"},  {"maxsi", "maxs", false, "dense", "any"},
    {"maxui", "maxu", false, "sparse", "any"}, {"add", "addf", true, "", "terms"},
    {"mul", "mulf", true, "", "factors"},      {"minimumf", "minimumf", true, "", "any"},
    {"maximumf", "maximumf", true, "", "any"}, {"minnumf", "minnumf", true, "", "any"},
    {"maxnumf", "maxnumf", true, "", "any"}};

/// Adds the sketch once for each combiner that fits each type. `$K` is its kind, `$M` its atomic
/// kind and `$V` its set.
inline void addCombined(Cases &cases, llvm::StringRef group, const Sketch &sketch) {
  for (ElementType type : inListingOrder(sketch.types)) {
    for (const Combiner &combiner : kCombiners) {
      if (combiner.isForFloats != isFloat(type))
        continue;
      Sketch one = sketch;
      one.types = {type};
      for (std::string *text : {&one.variant, &one.body})
        *text =
            fill(*text,
                 {{'K', combiner.kind}, {'M', combiner.atomicKind}, {'V', combiner.setFor(type)}});
      add(cases, group, one);
    }
  }
}

} // namespace vksmith::suite
