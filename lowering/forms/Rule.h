// The kinds of rule that forms are made of.
#pragma once

#include "lowering/forms/Builder.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <functional>
#include <random>

namespace vksmith::forms {

/// The standard fixes this engine's output, and not that of its distributions.
class Dice {
public:
  explicit Dice(uint64_t seed) : engine(seed) {}

  uint32_t below(uint32_t count) { return engine() % count; }
  uint32_t word() { return static_cast<uint32_t>(engine()); }
  bool chance(uint32_t percent) { return below(100) < percent; }
  template <typename T>
  T pick(std::initializer_list<T> items) {
    return items.begin()[below(items.size())];
  }

private:
  std::mt19937_64 engine;
};

struct Context {
  Module &module;
  const Request &request;
  /// Of this rule.
  uint64_t seed;
  /// Instructions from this id on were written by rules.
  Id firstNewId;
};

struct Rule {
  const char *name;
  std::function<llvm::Error(const Context &)> apply;
  FeatureSet needs = {};
  uint32_t leastSpirvMinor = 0;
};
using Rules = std::vector<Rule>;
using Application = decltype(Rule::apply);

/// An instruction that computes a scalar or a vector from others, and the place before it. All
/// sites with one opcode draw alike, so that they stay as they are while a program is reduced.
struct Site : Builder {
  Site(const Builder &place, const Instruction &instruction, uint64_t seed);

  Value operand(size_t position) { return value(old.inputs()[position]); }
  /// The same instruction, with its decorations, on other values.
  Value again(Builder &where, Id type, llvm::ArrayRef<Value> inputs) const;
  Value again() { return again(*this, old.type, operands()); }
  llvm::SmallVector<Value, 4> operands();
  bool isGlsl(GLSLstd450 instruction) const {
    return old.op == spv::OpExtInst && old[1] == instruction;
  }

  const Instruction old;
  Dice dice;
};

/// A rule that writes an instruction in another way. It gives no value for a site that it leaves.
Application replacing(const std::function<Value(Site &)> &replacement);

/// A store of an integer to a buffer, and the place before it. Its value and its address are
/// defined, and no other invocation touches that element meanwhile.
struct StoreSite : Builder {
  Instruction &instruction;
  /// Each invocation comes here once.
  bool isAtTopLevel;

  Value pointer() { return value(instruction[0]); }
  Value stored() { return value(instruction[1]); }
  /// The access chain behind the pointer: a variable, its member and an index.
  const Instruction &address() const { return module.definitionOf(instruction[0]); }
};

/// The last, and one of 32 bits at the top level if there is such a one.
std::optional<StoreSite> findStore(Module &module);

/// Where an instruction is tried on numbers that come from a stored value.
struct Trial : Builder {
  Trial(const Builder &place, const Context &context, Id source, StoreSite &store)
      : Builder(place), target(context.request.target), dice(context.seed), site(store),
        source(source) {}

  /// Each call gives another word, which is now and then a constant.
  Value bits();
  /// The same, but often the stored value itself, which is often a boundary.
  Value anyWord() {
    return dice.chance(40) && !std::exchange(tookSource, true) ? value(source) : bits();
  }
  /// Below 2^`count`.
  Value below(unsigned count) { return bits() >> (32 - count); }
  /// Of 32 bits, from -2^(`count` - 1) on.
  Value signedBelow(unsigned count) {
    return bits().with(spv::OpShiftRightArithmetic, {word(32 - count)});
  }
  /// By way of a signed type. spirv-opt folds the conversion by the type's signedness, and a trial
  /// on the huge number that it makes of a negative one would not be exact.
  Value toFloat(Value integer) {
    return integer.to(spv::OpBitcast, module.integerType(32, true))
        .to(spv::OpConvertSToF, module.floatType());
  }
  /// A multiple of 1/4 in [-8, 8), so that short sums and products are exact in any order.
  Value number() { return toFloat(signedBelow(6)) * 0.25; }
  llvm::SmallVector<Value, 4> numbers(unsigned count);

  const Target &target;
  Dice dice;
  StoreSite &site;

private:
  Id source;
  bool tookSource = false;
};

/// A rule that works out one result in two ways, and spoils a store where they differ. `trial`
/// gives whether they do, or no value.
Application trying(const std::function<Value(Trial &)> &trial);
/// The same at the start of the kernel, where subgroups are whole. Its numbers are the same in all
/// of a subgroup.
Application tryingAtEntry(const std::function<Value(Trial &)> &trial);

/// A rule that cannot fail.
Application editing(const std::function<void(const Context &)> &edit);

/// Scatters the bits of a word.
Value scrambled(Value word, uint32_t salt);
/// Whether any lane of two scalars or vectors differs.
Value differ(Value a, Value b);
/// The same, by more than `tolerance`.
Value apart(Value a, Value b, double tolerance);

// By family, in the order in which they are applied.
Rules idiomRules();
Rules compositeRules();
Rules functionRules();
Rules integerRules();
Rules floatRules();
Rules matrixRules();
Rules subgroupRules();
Rules atomicRules();
Rules controlFlowRules();
Rules constantRules();
Rules memoryRules();
Rules optimizerRules();
Rules floatControlRules();

} // namespace vksmith::forms
