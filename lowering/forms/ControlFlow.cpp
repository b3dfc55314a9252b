// Switches, other ways out of loops and kernels, hints, and code that never runs.
#include "lowering/forms/Rule.h"

namespace vksmith::forms {
namespace {

using namespace spv;

/// Visits the blocks that are there at the start, with a place before the merge or the terminator.
void forEachBlock(Module &module, llvm::function_ref<void(Block &, Builder &)> visit) {
  Function &function = module.entryFunction();
  std::vector<std::list<Block>::iterator> blocks;
  for (auto block = function.blocks.begin(); block != function.blocks.end(); ++block)
    blocks.push_back(block);
  for (auto block : blocks) {
    Builder place(module, function, block, std::prev(block->code.end(), block->merge() ? 2 : 1));
    visit(*block, place);
  }
}

Block &blockOf(Module &module, Id label) {
  return *std::ranges::find(module.entryFunction().blocks, label, &Block::label);
}

bool hasPhis(Module &module, Id label) { return blockOf(module, label).code.front().op == OpPhi; }

/// Whether both targets are blocks of its own construct, or the construct's end.
bool isPlainSelection(Module &module, Block &block) {
  const Instruction &branch = block.code.back();
  if (!block.merge() || block.merge()->op != OpSelectionMerge || branch.op != OpBranchConditional ||
      branch[1] == branch[2])
    return false;
  return llvm::none_of(module.entryFunction().blocks, [&](Block &other) {
    return &other != &block && other.merge() && llvm::any_of(other.merge()->inputs(), [&](Id exit) {
      return exit == branch[1] || exit == branch[2];
    });
  });
}

void branchesAsSwitches(const Context &context) {
  forEachBlock(context.module, [&](Block &block, Builder &place) {
    if (!isPlainSelection(context.module, block))
      return;
    Dice dice(context.seed);
    Instruction &branch = block.code.back();
    uint32_t taken = dice.pick({1U, 2U, 1000U, 0x8000'0000U}), other = dice.pick({0U, 3U, ~0U});
    Value selector = select(place.value(branch[0]), place.word(taken), place.word(other));
    bool isTakenByDefault = dice.chance(50);
    Id first = branch[isTakenByDefault ? 2 : 1];
    branch = {OpSwitch,
              0,
              0,
              {selector, branch[isTakenByDefault ? 1 : 2],
               literal(isTakenByDefault ? other : taken), first, literal(77), first}};
  });
}

/// The first case falls through to the second, and the third has two values.
Value fallThrough(Trial &t) {
  Module &module = t.module;
  Value selector = t.below(3), start = t.anyWord(), result = t.variable(start.type());
  Id first = module.newId(), second = module.newId(), third = module.newId(),
     others = module.newId(), end = module.newId();
  t.store(result, start);
  t.effect(OpSelectionMerge, {end, literal(0)});
  t.effect(OpSwitch, {selector, others, literal(0), first, literal(1), second, literal(2), third,
                      literal(5), third});
  auto arm = [&](Id label, Op op, uint32_t operand, Id next) {
    t.beginBlock(label);
    t.store(result, t.load(result).with(op, {t.word(operand)}));
    t.effect(OpBranch, {next});
  };
  arm(others, OpISub, 1, end);
  arm(first, OpIAdd, 5, second);
  arm(second, OpBitwiseXor, 9, end);
  arm(third, OpIMul, 3, end);
  t.beginBlock(end);
  Value expected = select(selector < 2, select(selector == 0, start + 5, start) ^ 9,
                          select((selector == 2) | (selector == 5), start * 3, start - 1));
  return t.load(result) != expected;
}

/// `if (done) break;` in place of a loop's own test.
void testsAsBreaks(const Context &context) {
  Module &module = context.module;
  std::set<Id> exits;
  forEachBlock(module, [&](Block &block, Builder &place) {
    if (block.merge() && block.merge()->op == OpLoopMerge)
      exits.insert((*block.merge())[0]);
    Instruction &branch = block.code.back();
    if (block.merge() || branch.op != OpBranchConditional || !exits.contains(branch[2]) ||
        hasPhis(module, branch[2]))
      return;
    // Only a test at the top: the end of an iteration may branch nowhere else.
    for (Block &other : module.entryFunction().blocks)
      if (other.label == branch[1] && other.merge() && other.merge()->op == OpLoopMerge)
        return;
    Id exit = branch[2];
    Value isDone = place.value(branch[0]).with(OpLogicalNot);
    branch = {OpBranch, 0, 0, {branch[1]}};
    place.ifThen(isDone, [&] {
      place.effect(OpBranch, {exit});
      return true;
    });
  });
}

/// Counts the set bits of four, up to a limit: it continues at a clear one, and breaks at the
/// limit.
Value breakAndContinue(Trial &t) {
  Module &module = t.module;
  Value bits = t.below(4), limit = t.below(2) + 1;
  Value position = t.variable(bits.type()), count = t.variable(bits.type());
  Id header = module.newId(), body = module.newId(), latch = module.newId(), exit = module.newId();
  auto leaveIf = [&](Value condition, Id target) {
    t.ifThen(condition, [&] {
      t.effect(OpBranch, {target});
      return true;
    });
  };
  t.store(position, t.word(0));
  t.store(count, t.word(0));
  t.effect(OpBranch, {header});
  t.beginBlock(header);
  t.effect(OpLoopMerge, {exit, latch, literal(0)});
  t.effect(OpBranch, {body});
  t.beginBlock(body);
  leaveIf((bits >> t.load(position) & 1) == 0, latch);
  t.store(count, t.load(count) + 1);
  leaveIf(t.load(count) == limit, exit);
  t.effect(OpBranch, {latch});
  t.beginBlock(latch);
  Value next = t.load(position) + 1;
  t.store(position, next);
  t.effect(OpBranchConditional, {next < 4, header, exit});
  t.beginBlock(exit);
  Value all = bits.with(OpBitCount);
  return t.load(count) != select(all < limit, all, limit);
}

/// Each odd invocation makes the kernel's last store in a branch, and returns from there.
void returnFromKernel(const Context &context) {
  forEachBlock(context.module, [&](Block &block, Builder &) {
    if (block.code.size() < 2 || block.code.back().op != OpReturn)
      return;
    auto last = std::prev(block.code.end(), 2);
    if (last->op != OpStore)
      return;
    Function &function = context.module.entryFunction();
    Builder place(context.module, function,
                  std::ranges::find(function.blocks, block.label, &Block::label), last);
    place.ifThen((place.builtIn(BuiltInLocalInvocationIndex) & 1) != 0, [&] {
      place.effect(OpStore, last->operands);
      place.effect(OpReturn);
      return true;
    });
  });
}

/// A condition that only the launch makes false: by its grid, or by the size of a buffer.
Value falseAtRunTime(StoreSite &store, Dice &dice) {
  if (dice.chance(50))
    return store.never();
  // More elements than the limit on a program's buffers allows.
  return store.emit(OpArrayLength, store.module.integerType(), {store.address()[0], literal(0)}) ==
         0x7654'3210;
}

Application deadEnd(Op ending) {
  return editing([=](const Context &context) {
    std::optional<StoreSite> store = findStore(context.module);
    if (!store || (ending == OpReturn && !store->isAtTopLevel))
      return;
    Dice dice(context.seed);
    store->ifThen(falseAtRunTime(*store, dice), [&] {
      // The real store stays the last of the kernel.
      store->store(store->pointer(), store->stored() * 3 + 1);
      store->effect(ending);
      return true;
    });
  });
}

Value deadAlternative(Site &s) {
  if (!s.module.hasElements(s.old.type, OpTypeInt) || (s.old.op != OpIAdd && !s.dice.chance(30)))
    return {};
  Value live = s.again(), dead;
  Value isNever = s.never();
  Id before = s.label(), within = 0;
  s.ifThen(isNever, [&] {
    dead = s.dice.chance(50) ? live.with(OpUDiv, {live.like(0)}) : live * live + 1;
    within = s.label();
    return false;
  });
  return s.emit(OpPhi, s.old.type, {live, before, dead, within});
}

Application hint(Op op, size_t position, std::vector<uint32_t> masks) {
  return editing([=](const Context &context) {
    Dice dice(context.seed);
    auto set = [&](Instruction &instruction) {
      if (instruction.op == op)
        instruction.operands[position] = literal(masks[dice.below(masks.size())]);
    };
    context.module.forEachInstruction(set);
    for (Function &function : context.module.functions)
      if (&function != &context.module.entryFunction())
        set(function.head.front());
  });
}

} // namespace

Rules controlFlowRules() {
  return {
      {"switches.branches", editing(branchesAsSwitches)},
      {"switches.fall-through", trying(fallThrough)},
      {"exits.break", editing(testsAsBreaks)},
      {"exits.break-and-continue", trying(breakAndContinue)},
      {"exits.return-from-kernel", editing(returnFromKernel)},
      {"dead-code.return", deadEnd(OpReturn)},
      {"dead-code.unreachable", deadEnd(OpUnreachable)},
      {"dead-code.values", replacing(deadAlternative)},
      {"controls.loops", hint(OpLoopMerge, 2, {LoopControlUnrollMask, LoopControlDontUnrollMask})},
      {"controls.selections",
       hint(OpSelectionMerge, 1, {SelectionControlFlattenMask, SelectionControlDontFlattenMask})},
      {"controls.functions",
       hint(OpFunction, 0, {FunctionControlInlineMask, FunctionControlDontInlineMask})}};
}

} // namespace vksmith::forms
