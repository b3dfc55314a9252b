// Trials of the subgroup instructions. Each lane's value follows from its id, so that any lane can
// work out what the others hold, whichever of them are active.
#include "lowering/forms/Rule.h"

namespace vksmith::forms {
namespace {

using namespace spv;
using enum Feature;

class Subgroup {
public:
  explicit Subgroup(Trial &t)
      : t(t), lane(t.builtIn(BuiltInSubgroupLocalInvocationId)),
        size(t.builtIn(BuiltInSubgroupSize)), salt(t.bits()), active(ballot(t.truth(true))),
        type(drawType()) {}

  Value emit(Op op, Id resultType, const Operands &operands) const {
    Operands all = {t.word(ScopeSubgroup)};
    all.append(operands);
    return t.emit(op, resultType, all);
  }
  Value ballot(Value holds) const {
    return emit(OpGroupNonUniformBallot, t.module.vectorType(t.module.integerType(), 4), {holds});
  }
  Value hasBit(Value mask, Value of) const {
    Value word = t.emit(OpVectorExtractDynamic, of.type(), {mask, of >> 5 & 3});
    return (of < size) & ((word >> (of & 31) & 1) != 0);
  }
  Value isActive(Value of) const { return hasBit(active, of); }
  Value wordOf(Value of) const { return scrambled(of + salt, 0x51ed'270b); }
  /// Of a type that the case draws.
  Value integerOf(Value of) const {
    Value word = wordOf(of).resized(type);
    return t.module.widthOf(type) > 32 ? word << 32 | word >> 3 : word;
  }
  /// The same in all lanes, and with lane 0 in it.
  Value anyMask() const {
    Value first = t.bits() | 1;
    return t.vector({first, scrambled(first, 1), scrambled(first, 2), scrambled(first, 3)});
  }
  /// Over the lanes that count.
  Value fold(Value initial, llvm::function_ref<Value(Value of)> counts,
             llvm::function_ref<Value(Value sofar, Value of)> step) const {
    return t.fold(size, initial, [&](Value of, Value sofar) {
      return select(counts(of), step(sofar, of), sofar);
    });
  }
  Value firstOf(Value mask) const {
    return fold(
        size, [&](Value of) { return hasBit(mask, of); },
        [](Value sofar, Value of) { return select(of < sofar, of, sofar); });
  }
  Value contributes(GroupOperation operation, Value of, uint32_t cluster = 0) const {
    if (operation == GroupOperationClusteredReduce)
      return (of ^ lane) < cluster;
    return operation == GroupOperationReduce
               ? t.truth(true)
               : of < (operation == GroupOperationInclusiveScan ? lane + 1 : lane);
  }

  Trial &t;
  const Value lane, size, salt, active;
  const Id type;

private:
  Id drawType() const {
    auto [width, feature] =
        t.dice.pick<std::pair<unsigned, Feature>>({{8, Int8}, {16, Int16}, {64, Int64}});
    bool isExtended =
        t.dice.chance(30) && t.target.has(feature) && t.target.has(SubgroupExtendedTypes);
    return t.module.integerType(isExtended ? width : 32);
  }
};

Application inSubgroup(const std::function<Value(Subgroup &)> &trial) {
  return tryingAtEntry([=](Trial &t) {
    Subgroup group(t);
    return trial(group);
  });
}

Value elect(Subgroup &g) {
  return g.emit(OpGroupNonUniformElect, g.t.module.boolType(), {}) !=
         (g.lane == g.firstOf(g.active));
}

/// About one lane of a subgroup is an exception, so that both answers come up.
Application vote(Op op) {
  return inSubgroup([=](Subgroup &g) {
    auto isException = [&](Value of) { return (g.wordOf(of) & (g.size - 1)) == 0; };
    auto isThere = [&](bool wanted) {
      return g.fold(
          g.t.truth(false), [&](Value of) { return g.isActive(of); },
          [&](Value sofar, Value of) { return sofar | (isException(of) == g.t.truth(wanted)); });
    };
    Value own = isException(g.lane), any = isThere(true);
    if (op == OpGroupNonUniformAny)
      return g.emit(op, own.type(), {own}) != any;
    if (op == OpGroupNonUniformAll)
      return g.emit(op, own.type(), {own.with(OpLogicalNot)}) == any;
    Value usual = g.integerOf(g.size);
    return g.emit(op, own.type(), {select(own, usual + 1, usual)}) == (any & isThere(false));
  });
}

Value ballot(Subgroup &g) {
  auto holds = [&](Value of) { return (g.wordOf(of) & 4) != 0; };
  Value other = g.wordOf(g.lane) >> 8 & (g.size - 1);
  return g.hasBit(g.ballot(holds(g.lane)), other) != (g.isActive(other) & holds(other));
}

Value inverseBallot(Subgroup &g) {
  Value mask = g.anyMask();
  return g.emit(OpGroupNonUniformInverseBallot, g.t.module.boolType(), {mask}) !=
         g.hasBit(mask, g.lane);
}

Value ballotBit(Subgroup &g) {
  Value mask = g.anyMask(), other = g.wordOf(g.lane) & (g.size - 1);
  return g.emit(OpGroupNonUniformBallotBitExtract, g.t.module.boolType(), {mask, other}) !=
         g.hasBit(mask, other);
}

Value ballotCount(Subgroup &g) {
  auto operation = static_cast<GroupOperation>(g.t.dice.below(3));
  Value mask = g.anyMask();
  return g.emit(OpGroupNonUniformBallotBitCount, g.lane.type(), {literal(operation), mask}) !=
         g.fold(
             g.t.word(0),
             [&](Value of) { return g.hasBit(mask, of) & g.contributes(operation, of); },
             [](Value sofar, Value) { return sofar + 1; });
}

Value lowestInBallot(Subgroup &g) {
  Value last = g.active.with(OpBitwiseAnd, {g.ballot((g.wordOf(g.lane) & 2) != 0)});
  Value expected = g.firstOf(last);
  return (expected < g.size) &
         (g.emit(OpGroupNonUniformBallotFindLSB, g.lane.type(), {last}) != expected);
}

Value highestInBallot(Subgroup &g) {
  Value mask = g.anyMask();
  return g.emit(OpGroupNonUniformBallotFindMSB, g.lane.type(), {mask}) !=
         g.fold(
             g.t.word(0), [&](Value of) { return g.hasBit(mask, of); },
             [](Value, Value of) { return of; });
}

Value laneMasks(Subgroup &g) {
  Value other = g.wordOf(g.lane) & (g.size - 1), isWrong = g.t.truth(false);
  for (auto [mask, comparison] : {std::pair{BuiltInSubgroupEqMask, OpIEqual},
                                  {BuiltInSubgroupGeMask, OpUGreaterThanEqual},
                                  {BuiltInSubgroupGtMask, OpUGreaterThan},
                                  {BuiltInSubgroupLeMask, OpULessThanEqual},
                                  {BuiltInSubgroupLtMask, OpULessThan}})
    isWrong = isWrong | (g.hasBit(g.t.builtIn(mask, 4), other) != other.test(comparison, {g.lane}));
  return isWrong;
}

/// What comes from a lane that is not active has no defined value.
Application exchange(Op op) {
  return inSubgroup([=](Subgroup &g) {
    Trial &t = g.t;
    Value selector = t.below(2) & (g.size - 1), source = selector, isWhole = t.truth(true);
    uint32_t fixed = t.dice.below(std::min(t.target.subgroupSize, 4U));
    switch (op) {
    case OpGroupNonUniformBroadcast:
      source = selector = t.word(fixed);
      break;
    case OpGroupNonUniformBroadcastFirst:
      source = g.firstOf(g.active);
      break;
    case OpGroupNonUniformShuffle:
      source = selector = g.wordOf(g.lane) >> 8 & (g.size - 1);
      break;
    case OpGroupNonUniformShuffleXor:
      source = g.lane ^ selector;
      break;
    case OpGroupNonUniformShuffleUp:
    case OpGroupNonUniformShuffleDown:
      source = op == OpGroupNonUniformShuffleUp ? g.lane - selector : g.lane + selector;
      break;
    default:
      selector = t.word(op == OpGroupNonUniformQuadSwap ? fixed % 3 : fixed);
      source = op == OpGroupNonUniformQuadSwap ? g.lane ^ (fixed % 3 + 1) : (g.lane & ~3) + fixed;
      isWhole = g.isActive(g.lane ^ 1) & g.isActive(g.lane ^ 2) & g.isActive(g.lane ^ 3);
    }
    Operands operands = {g.integerOf(g.lane)};
    if (op != OpGroupNonUniformBroadcastFirst)
      operands.push_back(selector);
    return isWhole & g.isActive(source) & (g.emit(op, g.type, operands) != g.integerOf(source));
  });
}

/// The terms keep every partial result exact, and far from its identity for a while.
Value termOf(const Subgroup &g, Op op, Value of) {
  Trial &t = g.t;
  Value word = g.wordOf(of);
  switch (op) {
  case OpGroupNonUniformFAdd:
  case OpGroupNonUniformFMin:
  case OpGroupNonUniformFMax:
    return t.toFloat((word >> 24) - 128);
  case OpGroupNonUniformFMul:
    return select((word & 16) == 0, t.real(-1), select(of < 16, t.real(2), t.real(1)));
  case OpGroupNonUniformLogicalAnd:
    return (word >> 29) != 0;
  case OpGroupNonUniformLogicalOr:
  case OpGroupNonUniformLogicalXor:
    return (word >> 30) == 0;
  case OpGroupNonUniformIMul:
    return g.integerOf(of) | 1;
  case OpGroupNonUniformBitwiseAnd:
    return g.integerOf(of) | g.integerOf(of + 128) | g.integerOf(of + 256);
  case OpGroupNonUniformBitwiseOr:
    return g.integerOf(of) & g.integerOf(of + 128) & g.integerOf(of + 256);
  default:
    return g.integerOf(of);
  }
}

struct Arithmetic {
  const char *name;
  Op op;
  /// For a minimum or a maximum, the comparison by which a term wins.
  Op step;
  /// Of a signed minimum or maximum, see `identityOf`. No float reaches 1,000.
  double identity;
};

constexpr Arithmetic kArithmetic[] = {
    {"subgroups.iadd", OpGroupNonUniformIAdd, OpIAdd, 0},
    {"subgroups.fadd", OpGroupNonUniformFAdd, OpFAdd, 0},
    {"subgroups.imul", OpGroupNonUniformIMul, OpIMul, 1},
    {"subgroups.fmul", OpGroupNonUniformFMul, OpFMul, 1},
    {"subgroups.smin", OpGroupNonUniformSMin, OpSLessThan, -1},
    {"subgroups.umin", OpGroupNonUniformUMin, OpULessThan, -1},
    {"subgroups.fmin", OpGroupNonUniformFMin, OpFOrdLessThan, 1000},
    {"subgroups.smax", OpGroupNonUniformSMax, OpSGreaterThan, 0},
    {"subgroups.umax", OpGroupNonUniformUMax, OpUGreaterThan, 0},
    {"subgroups.fmax", OpGroupNonUniformFMax, OpFOrdGreaterThan, -1000},
    {"subgroups.and", OpGroupNonUniformBitwiseAnd, OpBitwiseAnd, -1},
    {"subgroups.or", OpGroupNonUniformBitwiseOr, OpBitwiseOr, 0},
    {"subgroups.xor", OpGroupNonUniformBitwiseXor, OpBitwiseXor, 0},
    {"subgroups.logical-and", OpGroupNonUniformLogicalAnd, OpLogicalAnd, 1},
    {"subgroups.logical-or", OpGroupNonUniformLogicalOr, OpLogicalOr, 0},
    {"subgroups.logical-xor", OpGroupNonUniformLogicalXor, OpLogicalNotEqual, 0},
};

Value identityOf(const Arithmetic &row, Value term) {
  Module &module = term.builder->module;
  if (row.op != OpGroupNonUniformSMin && row.op != OpGroupNonUniformSMax)
    return term.like(row.identity);
  uint64_t least = llvm::minIntN(module.widthOf(term.type()));
  return term.builder->value(module.constant(term.type(), row.identity < 0 ? ~least : least));
}

Application arithmetic(const Arithmetic &row) {
  return inSubgroup([&row](Subgroup &g) {
    Trial &t = g.t;
    auto operation =
        static_cast<GroupOperation>(t.dice.below(t.target.has(SubgroupClustered) ? 4 : 3));
    // The first lane would get an infinity, which a driver need not keep.
    if (std::abs(row.identity) > 1 && operation == GroupOperationExclusiveScan)
      operation = GroupOperationInclusiveScan;
    uint32_t cluster = std::min(t.dice.pick({1U, 2U, 4U, 4U}), t.target.subgroupSize);
    Value own = termOf(g, row.op, g.lane);
    Operands operands = {literal(operation), own};
    if (operation == GroupOperationClusteredReduce) {
      t.module.require(SubgroupClustered);
      operands.push_back(t.word(cluster));
    }
    bool picks = row.op >= OpGroupNonUniformSMin && row.op <= OpGroupNonUniformFMax;
    Value got = g.emit(row.op, own.type(), operands);
    return got !=
           g.fold(
               identityOf(row, own),
               [&](Value of) { return g.isActive(of) & g.contributes(operation, of, cluster); },
               [&](Value sofar, Value of) {
                 Value term = termOf(g, row.op, of);
                 return picks ? select(term.test(row.step, {sofar}), term, sofar)
                              : sofar.with(row.step, {term});
               });
  });
}

Value barrier(Trial &t) {
  t.effect(OpControlBarrier, {t.word(ScopeSubgroup), t.word(ScopeSubgroup), t.word(0)});
  return {};
}

} // namespace

Rules subgroupRules() {
  auto with = [](Feature more) { return FeatureSet{SubgroupBasic, SubgroupBallot, more}; };
  const FeatureSet ballots = with(SubgroupBallot);
  Rules rules = {
      {"subgroups.barrier", tryingAtEntry(barrier), {SubgroupBasic}},
      {"subgroups.elect", inSubgroup(elect), ballots},
      {"subgroups.all", vote(OpGroupNonUniformAll), with(SubgroupVote)},
      {"subgroups.any", vote(OpGroupNonUniformAny), with(SubgroupVote)},
      {"subgroups.all-equal", vote(OpGroupNonUniformAllEqual), with(SubgroupVote)},
      {"subgroups.ballot", inSubgroup(ballot), ballots},
      {"subgroups.inverse-ballot", inSubgroup(inverseBallot), ballots},
      {"subgroups.ballot-bit", inSubgroup(ballotBit), ballots},
      {"subgroups.ballot-count", inSubgroup(ballotCount), ballots},
      {"subgroups.ballot-lowest", inSubgroup(lowestInBallot), ballots},
      {"subgroups.ballot-highest", inSubgroup(highestInBallot), ballots},
      {"subgroups.lane-masks", inSubgroup(laneMasks), ballots},
      {"subgroups.broadcast", exchange(OpGroupNonUniformBroadcast), ballots},
      {"subgroups.broadcast-first", exchange(OpGroupNonUniformBroadcastFirst), ballots},
      {"subgroups.shuffle", exchange(OpGroupNonUniformShuffle), with(SubgroupShuffle)},
      {"subgroups.shuffle-xor", exchange(OpGroupNonUniformShuffleXor), with(SubgroupShuffle)},
      {"subgroups.shuffle-up", exchange(OpGroupNonUniformShuffleUp), with(SubgroupShuffleRelative)},
      {"subgroups.shuffle-down", exchange(OpGroupNonUniformShuffleDown),
       with(SubgroupShuffleRelative)},
      {"subgroups.quad-broadcast", exchange(OpGroupNonUniformQuadBroadcast), with(SubgroupQuad)},
      {"subgroups.quad-swap", exchange(OpGroupNonUniformQuadSwap), with(SubgroupQuad)}};
  for (const Arithmetic &row : kArithmetic)
    rules.push_back({row.name, arithmetic(row), with(SubgroupArithmetic)});
  return rules;
}

} // namespace vksmith::forms
