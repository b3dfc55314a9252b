#include "lowering/forms/Rule.h"

namespace vksmith::forms {

using namespace spv;

namespace {

bool isElementwise(const Instruction &instruction) {
  Op op = instruction.op;
  if (op == OpExtInst)
    return llvm::is_contained({GLSLstd450SAbs, GLSLstd450SMin, GLSLstd450SMax, GLSLstd450UMin,
                               GLSLstd450UMax, GLSLstd450FAbs, GLSLstd450Floor, GLSLstd450Ceil,
                               GLSLstd450RoundEven, GLSLstd450Trunc, GLSLstd450Sqrt, GLSLstd450Fma},
                              instruction[1]);
  return (op >= OpConvertFToU && op <= OpFConvert) || (op >= OpSNegate && op <= OpFMod) ||
         op == OpIsNan || op == OpIsInf || (op >= OpLogicalEqual && op <= OpNot) ||
         op == OpBitCount;
}

bool isSite(const Module &module, const Instruction &instruction) {
  auto isPlain = [&](Id input) {
    // The evaluator knows the test of a compare-and-swap only as the lowering writes it.
    return module.isComputable(module.typeOf(input)) &&
           module.definitionOf(input).op != OpAtomicCompareExchange;
  };
  auto isBinding = [&](Decoration each) { return module.decoration(instruction.result, each); };
  return isElementwise(instruction) && module.isComputable(instruction.type) &&
         llvm::all_of(instruction.inputs(), isPlain) && !isBinding(DecorationNoSignedWrap) &&
         !isBinding(DecorationNoUnsignedWrap) && !isBinding(DecorationFPRoundingMode);
}

/// Code with branches cannot go into a loop's header.
bool takesCode(Block &block) { return !block.merge() || block.merge()->op != OpLoopMerge; }

std::set<Id> topLevelOf(Function &function) {
  std::set<Id> labels = {function.blocks.front().label};
  for (Block &block : function.blocks)
    if (labels.contains(block.label) && (block.merge() || block.code.back().op == OpBranch))
      labels.insert(block.merge() ? (*block.merge())[0] : block.code.back()[0]);
  return labels;
}

Application tryingIn(bool isAtEntry, const std::function<Value(Trial &)> &trial) {
  return editing([=](const Context &context) {
    Module &module = context.module;
    // First the place, since what is written at the entry may move the store to another block.
    std::optional<StoreSite> store = findStore(module);
    if (!store)
      return;
    Builder place = isAtEntry ? Builder::atEntry(module, module.entryFunction()) : *store;
    Value source =
        isAtEntry ? place.builtIn(BuiltInWorkgroupId, 3)[0] * 64 + place.builtIn(BuiltInSubgroupId)
                  : place.value(store->stored().id).resized(module.integerType());
    Trial tried(place, context, source.id, *store);
    Value isWrong = trial(tried);
    if (!isWrong)
      return;
    StoreSite spoiled = *findStore(module);
    Value stored = spoiled.stored();
    Value damage = spoiled.value(module.constant(stored.type(), 0x5555'5555'5555'5555));
    spoiled.instruction.operands[1] =
        stored ^ select(spoiled.value(isWrong.id), damage, stored.like(0));
  });
}

Value anyLane(Value lanes) {
  Module &module = lanes.builder->module;
  Value any = module.lanesOf(lanes.type()) == 1 ? lanes : lanes[0];
  for (unsigned lane = 1; lane < module.lanesOf(lanes.type()); ++lane)
    any = any | lanes[lane];
  return any;
}

} // namespace

Site::Site(const Builder &place, const Instruction &instruction, uint64_t seed)
    : Builder(place), old(instruction), dice(seed + instruction.op) {}

llvm::SmallVector<Value, 4> Site::operands() {
  return llvm::map_to_vector<4>(old.inputs(), [&](Id id) { return value(id); });
}

Value Site::again(Builder &where, Id type, llvm::ArrayRef<Value> inputs) const {
  Operands all(llvm::ArrayRef(old.operands).drop_back(inputs.size()));
  all.append(inputs.begin(), inputs.end());
  Value result = where.emit(old.op, type, all);
  if (module.decoration(old.result, DecorationNoContraction))
    module.decorate(result.id, DecorationNoContraction);
  return result;
}

Application replacing(const std::function<Value(Site &)> &replacement) {
  return editing([=](const Context &context) {
    // From the end, where a wrong value goes into a result and not into an address.
    unsigned sitesLeft = 8;
    Module &module = context.module;
    Function &function = module.entryFunction();
    std::vector<Id> results;
    for (Block &block : function.blocks)
      for (Instruction &instruction : block.code)
        if (instruction.result < context.firstNewId && takesCode(block))
          results.push_back(instruction.result);
    auto block = function.blocks.begin();
    for (Id result : llvm::reverse(results)) {
      if (sitesLeft == 0 || !isSite(module, module.definitionOf(result)))
        continue;
      auto isIt = [&](const Instruction &each) { return each.result == result; };
      if (llvm::none_of(block->code, isIt))
        block = llvm::find_if(function.blocks,
                              [&](Block &each) { return llvm::any_of(each.code, isIt); });
      auto instruction = llvm::find_if(block->code, isIt);
      Site site({module, function, block, instruction}, *instruction, context.seed);
      if (Value other = replacement(site)) {
        instruction->op = OpNop;
        module.replaceUses(result, other.id);
        --sitesLeft;
      }
    }
  });
}

std::optional<StoreSite> findStore(Module &module) {
  Function &function = module.entryFunction();
  std::set<Id> topLevel = topLevelOf(function);
  std::optional<StoreSite> best;
  std::tuple<bool, bool, bool> bestMerits;
  for (auto block = function.blocks.begin(); block != function.blocks.end(); ++block) {
    for (auto store = block->code.begin(); store != block->code.end(); ++store) {
      if (store->op != OpStore || !takesCode(*block))
        continue;
      const Instruction &address = module.definitionOf((*store)[0]);
      Id type = module.typeOf((*store)[1]);
      if (address.op != OpAccessChain || address.operands.size() != 3 ||
          module.definitionOf(address.type)[0] != StorageClassStorageBuffer ||
          module.definitionOf(type).op != OpTypeInt || !module.isComputable(type))
        continue;
      bool isAtTopLevel = topLevel.contains(block->label);
      std::tuple merits(isAtTopLevel, module.widthOf(type) == 32, true);
      if (merits >= bestMerits) {
        best.emplace(StoreSite{{module, function, block, store}, *store, isAtTopLevel});
        bestMerits = merits;
      }
    }
  }
  return best;
}

Value scrambled(Value word, uint32_t salt) {
  Value mixed = (word + salt) * (0x9e37'79b1 + 2 * (salt >> 8));
  return mixed ^ (mixed >> 15);
}

Value Trial::bits() {
  uint32_t salt = dice.word();
  return dice.chance(8) ? word(salt) : scrambled(value(source), salt);
}

llvm::SmallVector<Value, 4> Trial::numbers(unsigned count) {
  llvm::SmallVector<Value, 4> all;
  while (all.size() < count)
    all.push_back(number());
  return all;
}

Application trying(const std::function<Value(Trial &)> &trial) { return tryingIn(false, trial); }

Application tryingAtEntry(const std::function<Value(Trial &)> &trial) {
  return tryingIn(true, trial);
}

Application editing(const std::function<void(const Context &)> &edit) {
  return [=](const Context &context) {
    edit(context);
    return llvm::Error::success();
  };
}

Value differ(Value a, Value b) { return anyLane(a != b); }

Value apart(Value a, Value b, double tolerance) {
  return anyLane((a - b).with(GLSLstd450FAbs).test(OpFUnordGreaterThan, {a.like(tolerance)}));
}

} // namespace vksmith::forms
