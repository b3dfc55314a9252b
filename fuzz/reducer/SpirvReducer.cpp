#include "fuzz/reducer/SpirvReducer.h"

#include "lowering/forms/Module.h"
#include "support/Debug.h"

#include "llvm/ADT/DenseSet.h"

namespace vksmith::reducer {
namespace {

using namespace forms;
using namespace spv;

/// Edits erase nothing but their own instruction, so that any run of them can go together.
using Edits = std::vector<std::function<void()>>;

bool hasEffect(const Instruction &instruction) {
  return instruction.result == 0 || instruction.op == OpFunctionCall ||
         (instruction.op >= OpAtomicExchange && instruction.op <= OpAtomicXor) ||
         llvm::is_contained({OpAtomicFAddEXT, OpAtomicFMinEXT, OpAtomicFMaxEXT}, instruction.op);
}

bool hasAddresses(const Module &module) {
  return module.memoryModel.front()[0] != AddressingModelLogical;
}

/// Keeps the variables that say what to bind, if the module reaches its buffers by address.
void eraseUnused(Module &module) {
  llvm::DenseSet<Id> used;
  std::vector<const Instruction *> pending;
  auto use = [&](Id id) {
    if (used.insert(id).second)
      pending.push_back(&module.definitionOf(id));
  };
  for (const Instruction &global : module.globals)
    if (module.decoration(global.result, DecorationBuiltIn) == BuiltInWorkgroupSize ||
        (hasAddresses(module) && module.decoration(global.result, DecorationBinding)))
      use(global.result);
  for (const Function &function : module.functions)
    for (const Instruction &instruction : function.head)
      use(instruction.result);
  module.forEachInstruction([&](Instruction &instruction) {
    if (instruction.op != OpNop && hasEffect(instruction))
      pending.push_back(&instruction);
  });
  while (!pending.empty()) {
    const Instruction &user = *pending.back();
    pending.pop_back();
    used.insert(user.result);
    use(user.type);
    for (Operand operand : user.operands)
      if (operand.isId)
        use(operand.word);
  }
  auto eraseIfUnused = [&](Instruction &instruction) {
    if (instruction.result != 0 && !used.contains(instruction.result))
      instruction.op = OpNop;
  };
  module.forEachInstruction(eraseIfUnused);
  llvm::for_each(module.globals, eraseIfUnused);
  llvm::for_each(module.imports, eraseIfUnused);
  llvm::erase_if(module.entryPoints.front().operands,
                 [&](Operand operand) { return operand.isId && !used.contains(operand.word); });
}

/// Last first: an edit near the output does away with more.
std::vector<Instruction *> instructionsBackwards(Module &module) {
  std::vector<Instruction *> all;
  module.forEachInstruction([&](Instruction &instruction) { all.push_back(&instruction); });
  std::ranges::reverse(all);
  return all;
}

class Reduction {
public:
  Reduction(Words spirv, const SpirvJudge &judge) : best(std::move(spirv)), judge(judge) {}

  Words run() {
    constexpr int kMostRounds = 3;
    const std::vector<std::string> cleanUps[] = {
        {"--eliminate-dead-branches", "--merge-return", "--inline-entry-points-exhaustive",
         "--eliminate-dead-functions"},
        {"--freeze-spec-const", "--fold-spec-const-op-composite"},
        {"--private-to-local", "--scalar-replacement", "--ssa-rewrite",
         "--eliminate-dead-code-aggressive"},
        {"--eliminate-dead-branches", "--merge-blocks", "--eliminate-dead-functions"}};
    for (size_t round = 0, before = 0; round < kMostRounds && best.size() != before; ++round) {
      before = best.size();
      for (auto step :
           {&Reduction::dropEffects, &Reduction::replaceByConstants, &Reduction::replaceByOperands})
        tryInChunks(step);
      for (const std::vector<std::string> &flags : cleanUps)
        offer(judge.optimized(best, flags));
    }
    tryInChunks(&Reduction::dropDeclarations);
    offer(judge.optimized(best, {"--strip-debug", "--compact-ids"}));
    return best;
  }

private:
  using Step = Edits (Reduction::*)(Module &);

  bool offer(const Words &candidate) {
    if (candidate.empty() || judge.shouldStop() || candidate == best ||
        !offered.insert(candidate).second || !judge.keepsFailure(candidate))
      return false;
    VKSMITH_LOG("reducer", "kept SPIR-V of " << candidate.size() << " words");
    best = candidate;
    values.reset();
    return true;
  }

  void tryInChunks(Step step) {
    for (size_t chunk = SIZE_MAX, count = 1; chunk != 0 && count != 0;
         chunk = std::min(chunk, count) / 2) {
      for (size_t first = 0; !judge.shouldStop();) {
        Module module = llvm::cantFail(Module::parse(best));
        Edits edits = (this->*step)(module);
        count = edits.size();
        if (first >= count)
          break;
        for (const auto &edit : llvm::ArrayRef(edits).drop_front(first).take_front(chunk))
          edit();
        eraseUnused(module);
        if (!offer(module.write()))
          first += std::min(chunk, count);
      }
    }
  }

  const std::vector<uint64_t> *valuesOf(Id id) {
    if (!values)
      values = judge.valuesIn(best);
    auto found = values->find(id);
    return found == values->end() ? nullptr : &found->second;
  }

  Edits dropEffects(Module &module) {
    Edits edits;
    for (Instruction *instruction : instructionsBackwards(module))
      if (hasEffect(*instruction) &&
          (instruction->op < OpLoopMerge || instruction->op > OpUnreachable))
        edits.emplace_back([=] { instruction->op = OpNop; });
    return edits;
  }

  Edits replaceByConstants(Module &module) {
    Edits edits;
    llvm::DenseSet<Id> used;
    for (Instruction *instruction : instructionsBackwards(module))
      used.insert_range(instruction->inputs());
    for (Instruction *instruction : instructionsBackwards(module)) {
      const std::vector<uint64_t> *known = valuesOf(instruction->result);
      size_t lanes = module.lanesOf(instruction->type);
      // The evaluator's addresses are not the device's.
      bool mayBeAddress = hasAddresses(module) && module.widthOf(instruction->type) == 64;
      if (!known || !used.contains(instruction->result) || mayBeAddress ||
          (!judge.takesAnyValue &&
           !std::equal(known->begin() + lanes, known->end(), known->begin())))
        continue;
      edits.emplace_back([&module, instruction,
                          bits = llvm::ArrayRef(*known).take_front(lanes).vec()] {
        module.replaceUses(instruction->result, module.constantOfLanes(instruction->type, bits));
      });
    }
    return edits;
  }

  /// By an operand that has the same values.
  Edits replaceByOperands(Module &module) {
    Edits edits;
    for (Instruction *instruction : instructionsBackwards(module)) {
      const std::vector<uint64_t> *known = valuesOf(instruction->result);
      for (auto [position, input] : llvm::enumerate(instruction->operands)) {
        if (!known || !input.isId || hasEffect(*instruction) ||
            module.typeOf(input.word) != instruction->type ||
            !(judge.takesAnyValue || (valuesOf(input.word) && *valuesOf(input.word) == *known)))
          continue;
        edits.emplace_back([&module, instruction, position] {
          module.replaceUses(instruction->result, (*instruction)[position]);
        });
      }
    }
    return edits;
  }

  Edits dropDeclarations(Module &module) {
    Edits edits;
    auto drop = [&](Instruction &instruction) {
      edits.emplace_back([&instruction] { instruction.op = OpNop; });
    };
    // A float control gives the module its meaning, unless its type has gone.
    for (Instruction &mode : module.modes)
      if (mode.operands.size() == 3 && llvm::none_of(module.globals, [&](const Instruction &type) {
            return type.op == OpTypeFloat && type[0] == mode[2];
          }))
        drop(mode);
    for (Instruction &capability : module.capabilities)
      if (capability[0] != CapabilityShader)
        drop(capability);
    llvm::for_each(module.extensions, drop);
    return edits;
  }

  Words best;
  const SpirvJudge &judge;
  std::optional<SpirvValues> values;
  std::set<Words> offered;
};

} // namespace

Words reduceSpirv(Words spirv, const SpirvJudge &judge) {
  return Reduction(std::move(spirv), judge).run();
}

} // namespace vksmith::reducer
