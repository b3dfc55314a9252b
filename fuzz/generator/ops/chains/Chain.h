// A few elementwise ops that feed each other, planned before any is written. Each op is tried on
// many choices of inputs, and the threads then get only choices under which all of them are
// defined.
#pragma once

#include "fuzz/generator/KernelBuilder.h"
#include "fuzz/generator/ops/chains/ChainOps.h"

#include <bitset>

namespace vksmith::generator {

class Chain {
public:
  static constexpr size_t kTrials = 48;
  /// A place in `links`.
  using Id = size_t;
  using Ids = std::vector<Id>;

  struct Link {
    enum class Kind : uint8_t { Op, Input, Constant, Earlier, Poison };

    Kind kind;
    ElementType element;
    OpUse use = {};
    Ids operands = {};
    /// With an index of 32 bits and of 64, by trial.
    std::array<std::array<Sample, kTrials>, 2> samples = {};
    /// Otherwise it may be neither shown nor used, but as an arm of a select.
    bool isNeverPoison = true;
    bool dependsOnFloats = isFloat(element);
  };
  /// All that `rollBack` restores.
  struct Mark {
    size_t size;
    std::bitset<kTrials> alive;
  };
  enum class Extreme : uint8_t { None, Least, Greatest };

  /// All links have the shape of `type`.
  Chain(KernelBuilder &k, Type type);

  Id input(ElementType element);
  /// The lanes of a vector may take the two numbers in turn.
  Id constant(ElementType element, Number even, Number odd);
  Id constant(ElementType element, Number number) { return constant(element, number, number); }
  /// A result from before the chain, of which nothing is known.
  Id earlier(ElementType element);
  Id poison(ElementType element);
  /// Drops the trials in which the op is undefined, or poison unless that is tolerated. Nothing if
  /// none would be left.
  std::optional<Id> apply(const OpUse &use, const Ids &operands, bool toleratesPoison = false);

  /// A number that the link has in some trial, which a thread will then get if it stays alive.
  std::optional<Number> witness(Id id, Extreme extreme, bool isSigned);

  const Link &operator[](Id id) const { return links[id]; }
  size_t size() const { return links.size(); }
  Mark mark() const { return {links.size(), alive}; }
  void rollBack(const Mark &mark);

  /// Writes the ops, and shows the results of `shown`.
  void write(const std::set<Id> &shown);

  const Type type;

private:
  Id add(Link link);
  std::optional<size_t> trialOf(Id id, Extreme extreme, bool isSigned);
  std::vector<size_t> chooseTrials();
  Value writeConstant(const Link &link, std::span<const size_t> trials);
  Value writeLeaf(const Link &link, std::span<const size_t> trials);
  Value writeOp(const OpUse &use, const Values &operands);

  KernelBuilder &k;
  /// 2 if constants differ between even and odd lanes, which then draw on even and odd trials.
  size_t period;
  /// The inputs are written as constants, so that everything folds.
  bool isAllConstant;
  std::deque<Link> links;
  std::bitset<kTrials> alive;
  std::vector<size_t> favoured;
};

} // namespace vksmith::generator
