// What one case draws before it writes anything: its target, its types, its ops and their weights.
#pragma once

#include "fuzz/generator/Dice.h"
#include "fuzz/generator/OpTable.h"

#include <map>

namespace vksmith::generator {

struct WeightedOp {
  std::string name;
  const OpRow *row = nullptr;
  std::vector<Element> elements;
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
  bool uses(Family family) const;
  bool avoids(std::string_view shape) const { return options.avoided.contains(std::string(shape)); }
  bool avoids(std::string_view op, Element element) const;
  bool isEmulated(Element element) const;
  /// Whether to leave out this use of an op, because it is avoided or would be rejected.
  bool shuns(std::string_view op, Element element) const;
  /// Whether NaN, infinities and -0 have a promised meaning.
  bool keepsSpecials(Element element) const;
  const WeightedOp &pickOp(Dice &dice) const;
  /// The other ops of the dialect that `emit` writes on `element`, less those shunned.
  std::vector<std::string> siblingsOf(std::string_view op, Emitter *emit, Element element) const;
  /// One of `wanted` that the target has, and that the case favours if there is such a one.
  std::optional<Element> pickElement(Dice &dice, ElementSet wanted) const;
  /// The integers that a float or an index may become.
  ElementSet conversionTargets() const { return isCautious ? kWords : kFixedIntegers; }
  /// The module's `spirv.target_env` and optional passes, if it has them, each after a comma.
  std::string moduleAttributes() const;

  const Options &options;
  const bool isStock;
  /// Stay clear of what stock MLIR rejects. Some stock cases do not, since a rejection may be a
  /// fault, and a later MLIR may take more.
  bool isCautious = false;
  /// The device, less what the module's `spirv.target_env` leaves out.
  Target target;
  /// Element types that the target can compute with, and those of them that the case favours.
  ElementSet available = 0, favoured = 0;
  /// Types that cross buffers as i32 or f32.
  ElementSet widened = 0;
  std::vector<WeightedOp> ops;
  /// The few shapes of elementwise ops, so that their results meet again.
  std::vector<Shape> shapes;
  int vectorPercent = 0, constantPercent = 0, flagPercent = 0, specialPercent = 0,
      variantPercent = 0;

private:
  void drawCeiling(Dice &dice);
  void drawPasses(Dice &dice);
  void drawTypes(Dice &dice);
  void drawShapes(Dice &dice);
  std::vector<WeightedOp> candidates(ElementSet types) const;
  void drawOps(Dice &dice);

  bool isSkewed = true, hasCeiling = false, hasWrapDecorations = false;
  std::vector<std::string> passes;
  int totalWeight = 0;
  std::map<uint32_t, size_t> opByGene;
};

} // namespace vksmith::generator
