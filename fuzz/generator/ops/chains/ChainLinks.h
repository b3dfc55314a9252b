// The single choices behind a chain: an op's types and flags, its constants and its fresh operands.
#pragma once

#include "fuzz/generator/ops/chains/Chain.h"

namespace vksmith::generator {

class ChainLinks {
public:
  using Id = Chain::Id;

  ChainLinks(KernelBuilder &k, Chain &chain);

  bool allows(const ChainOp &op, ElementType from) const;
  /// Nothing if a cast has no type to go to.
  std::optional<OpUse> drawUse(const ChainOp &op, ElementType from);
  /// An input, perhaps cut down to a small range, or a result from before the chain.
  Id source(ElementType element);
  /// A constant that says something as the other operand of `op` on `subject`.
  Id constantFor(const ChainOp &op, Id subject, ElementType element);
  /// Compares `subject` with the furthest value that it takes, so that a range which is inferred
  /// too small decides the comparison wrongly.
  std::optional<Id> probe(Id subject);

  /// How many inputs get a small range.
  const int rangePercent;

private:
  ElementTypeSet usableTypes() const;
  ElementTypeSet castTargets(const ChainOp &op, ElementType from) const;
  void drawFlags(OpUse &use);
  Number drawConstant(const ChainOp &op, Id subject, ElementType element);
  Number drawShiftAmount(ElementType element);
  Id withConstant(std::string_view op, Id subject, Number number);
  Id limited(Id subject);
  std::optional<Id> widenedInput(ElementType element);
  std::optional<Id> choiceOfConstants(ElementType element);

  KernelBuilder &k;
  Dice &dice = k.dice;
  Chain &chain;
  const int flagPercent;
  /// Most flagged ops of a chain have the same flags, since a rewrite keeps those that all have.
  const int usualOverflow;
  const std::string_view usualFastMath;
};

} // namespace vksmith::generator
