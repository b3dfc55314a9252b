// What one case draws before it writes anything: its target, its types, its ops and their weights.
#pragma once

#include "fuzz/generator/Dice.h"
#include "fuzz/generator/OpTable.h"

#include <map>

namespace vksmith::generator {

struct WeightedOp {
  std::string name;
  const OpRow *row = nullptr;
  std::vector<ElementType> elements;
  int weight = 1;

  /// As in a Gene.
  uint32_t id() const;
};

class CaseConfig {
public:
  CaseConfig(Dice &dice, const Options &options);

  /// Takes the ops that the genes name, in place of those drawn.
  void adopt(std::span<const Gene> genes);
  /// Null unless the gene is adopted, and the case may have its op.
  const WeightedOp *opOf(const Gene &gene) const;

  bool has(Feature feature) const { return target.has(feature); }
  bool allows(Family family) const;
  bool allows(Construct construct) const { return constructs.has(construct); }
  /// One of several ways to write something, and what the profile must allow for it.
  template <typename T>
  struct Alternative {
    T value;
    std::optional<Construct> needs = std::nullopt;
  };
  template <typename T>
  std::vector<T> allowed(std::initializer_list<Alternative<T>> alternatives) const {
    std::vector<T> values;
    for (const Alternative<T> &alternative : alternatives)
      if (!alternative.needs || allows(*alternative.needs))
        values.push_back(alternative.value);
    return values;
  }
  /// Whether the profile has the op on this type, and the case does not stay clear of it.
  bool permits(std::string_view op, ElementType element) const;
  /// Whether a vector may be made flat.
  bool mayFlatten(const Type &vector) const;
  /// Whether one `op`, a vector.load or a vector.store, may move an input or an output.
  bool movesWhole(std::string_view op, const Type &vector) const;

  bool uses(Family family) const;
  /// These two ask `Options::avoided`.
  bool avoids(std::string_view shape) const { return options.avoided.contains(std::string(shape)); }
  bool avoids(std::string_view op, ElementType element) const;
  /// Whether to leave out this use of an op, because it is avoided or not permitted.
  bool shuns(std::string_view op, ElementType element) const;
  /// Whether an op that has been written, perhaps around another, is a reason to draw the case
  /// again.
  bool excludes(std::string_view op, std::optional<ElementType> element) const;
  /// Whether NaN, infinities and -0 have a promised meaning.
  bool keepsSpecials(ElementType element) const;
  const WeightedOp &pickOp(Dice &dice) const;
  /// The other ops of the dialect that `emit` writes on `element`, less those shunned.
  std::vector<std::string> siblingsOf(std::string_view op, Emitter *emit,
                                      ElementType element) const;
  /// One of `wanted` that the target has, and that the case favours if there is such a one.
  std::optional<ElementType> pickElement(Dice &dice, ElementTypeSet wanted) const;
  /// The integers that a float or an index may become.
  ElementTypeSet conversionTargets() const {
    return allows(Construct::ConversionToBool) ? kIntegerTypes : kWords;
  }
  /// The module's `spirv.target_env` and optional passes, if it has them, each after a comma.
  std::string moduleAttributes() const;

  const Options &options;
  const Profile &profile = options.profile;
  const Mix &mix = profile.mix;
  /// The device, less what the module's `spirv.target_env` leaves out.
  Target target;
  /// Element types that the target can compute with, and those of them that the case favours.
  ElementTypeSet available, favoured;
  /// Types that cross buffers as i32 or f32.
  ElementTypeSet widened;
  std::vector<WeightedOp> ops;
  /// The few shapes of elementwise ops, so that their results meet again.
  std::vector<Shape> shapes;
  int vectorPercent = 0, constantPercent = 0, flagPercent = 0, specialPercent = 0,
      variantPercent = 0;
  /// Results that reach the output only through their users, and those that need not at all.
  int unshownPercent = 0, deadPercent = 0;

private:
  void drawCeiling(Dice &dice);
  void drawPasses(Dice &dice);
  void drawTypes(Dice &dice);
  void drawShapes(Dice &dice);
  std::vector<WeightedOp> candidates(ElementTypeSet types) const;
  void drawOps(Dice &dice);

  /// Whether the case stays clear of the profile's `rejections`.
  bool avoidsRejections = true;
  ConstructSet constructs;
  bool isSkewed = true, hasCeiling = false, hasWrapDecorations = false;
  std::vector<std::string> passes;
  int totalWeight = 0;
  std::map<uint32_t, size_t> opByGene;
};

} // namespace vksmith::generator
