// Control flow in the shapes that rewrites look for: regions that are empty or pure, values that
// are passed on unchanged or twice, and conditions that several ops share.
#pragma once

#include "fuzz/generator/ops/chains/Arrays.h"

namespace vksmith::generator {

class Structure {
public:
  Structure(KernelBuilder &k, ElementType element) : k(k), element(element) {}

  /// Writes `op`, perhaps around memory that its regions read and write.
  void write(std::string_view op);

private:
  // Structure.cpp
  void writeAny();
  /// Nothing, a few pure ops, more control flow, or any statements.
  void fillBody(const Values &atHand);
  Types drawTypes(int least);
  /// Mostly values of `atHand`, or results of the region, and often one of them twice.
  Values drawPassed(const Types &types, Values atHand);
  /// A tame value of their type that depends on both.
  Value mix(const Value &left, const Value &right);
  void offerSome(const Values &results);
  /// The whole of a region without arguments.
  Values region(std::string_view terminator, const Types &results, const Values &atHand);

  // Branches.cpp
  void ifs();
  void indexSwitch();
  void scope(std::string_view op);
  void blocks();
  void calls();

  // Loops.cpp
  struct Bounds {
    Value lower, upper, step;
    bool isUnsigned;
  };
  Bounds drawBounds(ElementType counter, bool mayBeUnsigned);
  Value drawCounterUse(const Value &counter, const Bounds &bounds);
  void record(Value use, const Values &carried, Values &next);
  Values forLoop(const Values &initial, bool isPerfect);
  void whileLoop();

  KernelBuilder &k;
  Dice &dice = k.dice;
  const ElementType element;
  std::optional<Window> memory;
  /// Of the loops that the one being written is nested in, with nothing between.
  Values outerCounters;
  int depth = 0;
};

} // namespace vksmith::generator
