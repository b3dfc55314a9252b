// Finds by experiment the instructions that a driver or a tool gets wrong.
#include "fuzz/reducer/SpirvReducer.h"

#include "lowering/forms/Builder.h"
#include "lowering/forms/Inventory.h"

namespace vksmith::reducer {
namespace {

using namespace forms;
using namespace spv;

constexpr size_t kMostNames = 3;

/// How likely it is to be at fault when no value is: 0 for one that only computes.
int rankOf(Op op) {
  if ((op >= OpAtomicLoad && op <= OpAtomicXor) ||
      llvm::is_contained({OpAtomicFAddEXT, OpAtomicFMinEXT, OpAtomicFMaxEXT}, op))
    return 3;
  constexpr Op kStructural[] = {OpBranchConditional, OpLoopMerge,     OpUnreachable,
                                OpFunctionCall,      OpSwitch,        OpCopyMemory,
                                OpPtrAccessChain,    OpConvertUToPtr, OpControlBarrier};
  const Op *found = llvm::find(kStructural, op);
  return found == std::end(kStructural) ? 0 : found < kStructural + 2 ? 1 : 2;
}

/// It hands on a value that went wrong somewhere else.
bool onlyDelivers(Op op) { return op == OpLoad || op == OpPhi || op == OpFunctionCall; }

bool isScaffolding(Op op) {
  return llvm::is_contained({OpLoad, OpStore, OpAccessChain, OpVariable, OpBranch, OpReturn,
                             OpSelectionMerge, OpCompositeExtract, OpBitcast},
                            op);
}

/// Each invocation looks up its own.
Value lookUp(Builder &place, Id type, llvm::ArrayRef<uint64_t> values) {
  Module &module = place.module;
  size_t lanes = module.lanesOf(type), count = values.size() / lanes;
  if (std::equal(values.begin() + lanes, values.end(), values.begin()))
    return place.hidden(place.value(module.constantOfLanes(type, values.take_front(lanes))));
  Operands entries;
  for (; !values.empty(); values = values.drop_front(lanes))
    entries.push_back(module.constantOfLanes(type, values.take_front(lanes)));
  Id array = module.arrayType(type, count);
  Id table = module.addVariable(StorageClassPrivate, array,
                                module.declare(OpConstantComposite, array, entries));
  Value grid = place.builtIn(BuiltInNumWorkgroups, 3), group = place.builtIn(BuiltInWorkgroupId, 3);
  Value perGroup = place.word(count).with(OpUDiv, {grid[0] * grid[1] * grid[2]});
  Value index = ((group[2] * grid[1] + group[1]) * grid[0] + group[0]) * perGroup +
                place.builtIn(BuiltInLocalInvocationIndex);
  return place.load(place.chain(place.value(table), type, {index}));
}

/// The module, with what `standIn` makes of a result in the place of that result.
Words withStandIn(const Words &spirv, Id result,
                  llvm::function_ref<Value(Builder &, Value)> standIn) {
  Module module = llvm::cantFail(Module::parse(spirv));
  std::vector<Operand *> uses;
  module.forEachInstruction([&](Instruction &user) {
    for (Operand &operand : user.operands)
      if (operand == Operand(result))
        uses.push_back(&operand);
  });
  for (Function &function : module.functions)
    for (auto block = function.blocks.begin(); block != function.blocks.end(); ++block)
      if (auto at = std::ranges::find(block->code, result, &Instruction::result);
          at != block->code.end()) {
        Builder place(module, function, block,
                      std::find_if(std::next(at), block->code.end(),
                                   [](const Instruction &next) { return next.op != OpPhi; }));
        Value other = standIn(place, place.value(result));
        for (Operand *use : uses)
          *use = other;
      }
  return module.write();
}

/// The first value that must be right for the module to pass, and then each user that the driver
/// must see together with it.
std::vector<const Instruction *> findWrongValues(const Words &spirv,
                                                 llvm::ArrayRef<const Instruction *> all,
                                                 const SpirvJudge &judge) {
  constexpr size_t kMostExperiments = 120;
  SpirvValues values = judge.valuesIn(spirv);
  std::vector<const Instruction *> guilty;
  size_t experiments = 0;
  for (const Instruction *instruction : all) {
    auto known = values.find(instruction->result);
    if (known == values.end() ||
        (!guilty.empty() && !llvm::is_contained(instruction->inputs(), guilty.back()->result)))
      continue;
    if (++experiments > kMostExperiments || judge.shouldStop())
      break;
    if (!judge.passes(withStandIn(spirv, instruction->result, [&](Builder &place, Value value) {
          return lookUp(place, value.type(), known->second);
        })))
      continue;
    guilty.push_back(instruction);
    if (guilty.size() == kMostNames ||
        !judge.passes(withStandIn(spirv, instruction->result,
                                  [](Builder &place, Value value) { return place.hidden(value); })))
      break;
  }
  return guilty;
}

} // namespace

std::vector<std::string> findGuiltyInstructions(const Words &spirv, const SpirvJudge &judge) {
  Module module = llvm::cantFail(Module::parse(spirv));
  std::vector<const Instruction *> all, guilty;
  // A callee's instructions come before the call that delivers their result.
  for (Function &function : llvm::reverse(module.functions))
    for (Block &block : function.blocks)
      llvm::append_range(all, llvm::make_pointer_range(block.code));
  if (judge.takesAnyValue)
    llvm::copy_if(all, std::back_inserter(guilty),
                  [](const Instruction *each) { return !isScaffolding(each->op); });
  else
    guilty = findWrongValues(spirv, all, judge);
  // A pair of results is named by what made it.
  for (const Instruction *&each : guilty)
    while (each->op == OpCompositeExtract && module.definitionOf((*each)[0]).op != OpLoad &&
           module.widthOf(module.typeOf((*each)[0])) == 0 &&
           !module.hasElements(module.typeOf((*each)[0]), OpTypeBool))
      each = &module.definitionOf((*each)[0]);

  const Instruction *highest =
      *std::ranges::max_element(all, {}, [](const Instruction *each) { return rankOf(each->op); });
  if (rankOf(highest->op) != 0 && (guilty.empty() || onlyDelivers(guilty.front()->op)))
    guilty = {highest};
  else if (llvm::any_of(guilty, [](const Instruction *each) { return !onlyDelivers(each->op); }))
    std::erase_if(guilty, [&](const Instruction *each) { return each->op == OpLoad; });
  // A constant in place of a load also lets the driver fold whatever goes wrong after it.
  auto isLoad = [](const Instruction *each) { return each->op == OpLoad; };
  auto computes = [&](const Instruction *each) { return !isScaffolding(each->op); };
  if (llvm::all_of(guilty, isLoad) && llvm::any_of(all, computes)) {
    guilty.clear();
    llvm::copy_if(all, std::back_inserter(guilty), computes);
  }
  std::vector<std::string> names;
  for (const Instruction *each : guilty)
    if (std::string name = nameOf(*each);
        names.size() < kMostNames && !llvm::is_contained(names, name))
      names.push_back(name);
  return names;
}

} // namespace vksmith::reducer
