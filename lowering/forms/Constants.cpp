// Specialization constants, which keep their default values.
#include "lowering/forms/Rule.h"

namespace vksmith::forms {
namespace {

using namespace spv;

Id specialized(Module &module, Id constant) {
  // Clear of those that hold the workgroup size.
  constexpr uint32_t kFirstSpecId = 16;
  Instruction copy = module.definitionOf(constant);
  if (copy.op == OpConstantComposite)
    for (Operand &part : copy.operands)
      part = specialized(module, part.word);
  else if (copy.op < OpConstantTrue || copy.op > OpConstant)
    return constant;
  copy.op = static_cast<Op>(copy.op + (OpSpecConstantTrue - OpConstantTrue));
  copy.result = module.newId();
  if (copy.op != OpSpecConstantComposite)
    module.decorate(copy.result, DecorationSpecId, {literal(kFirstSpecId + copy.result)});
  return module.add(module.globals, copy).result;
}

Id computed(Module &module, Id constant, Dice dice) {
  const Instruction declared = module.definitionOf(constant);
  if (declared.op != OpConstant || module.definitionOf(declared.type).op != OpTypeInt ||
      module.widthOf(declared.type) != 32)
    return constant;
  auto leaf = [&](Id type, uint32_t bits) {
    return specialized(module, module.constant(type, bits));
  };
  auto apply = [&](Op op, const Operands &operands) {
    Instruction instruction{OpSpecConstantOp, declared.type, module.newId(), {literal(op)}};
    instruction.operands.append(operands);
    return module.add(module.globals, instruction).result;
  };
  uint32_t wanted = declared[0], salt = dice.word();
  auto word = [&](uint32_t bits) { return leaf(declared.type, bits); };
  switch (dice.below(6)) {
  case 0:
    return apply(OpIAdd, {word(wanted - salt), word(salt)});
  case 1:
    return apply(OpISub, {word(wanted + salt), word(salt)});
  case 2:
    return apply(OpBitwiseXor, {apply(OpNot, {word(~wanted ^ salt)}), word(salt)});
  case 3:
    return apply(OpBitwiseOr,
                 {apply(OpShiftLeftLogical, {word(wanted >> 4), word(4)}), word(wanted & 15)});
  case 4:
    return apply(OpIMul, {apply(OpSNegate, {word(wanted)}), word(~0U)});
  default:
    bool holds = dice.chance(50);
    return apply(OpSelect, {leaf(module.boolType(), holds), word(holds ? wanted : salt),
                            word(holds ? salt : wanted)});
  }
}

/// Only for arithmetic: scopes, members and the like must be plain constants.
Application withOperands(Id (*other)(Module &, Id constant, Dice)) {
  return editing([=](const Context &context) {
    Module &module = context.module;
    std::map<Id, Id> replacements;
    module.forEachInstruction([&](Instruction &user) {
      if (user.op < OpSNegate || user.op > OpNot || user.result >= context.firstNewId)
        return;
      for (Operand &operand : user.operands) {
        const Instruction &declared = module.definitionOf(operand.word);
        if (!operand.isId || !module.isComputable(declared.type))
          continue;
        auto [entry, isNew] = replacements.try_emplace(operand.word);
        if (isNew)
          entry->second = other(module, operand.word,
                                Dice(context.seed + (declared.op == OpConstant ? declared[0] : 0)));
        operand = entry->second;
      }
    });
  });
}

Value truths(Trial &t) {
  Value yes = t.value(specialized(t.module, t.truth(true).id));
  Value no = t.value(specialized(t.module, t.truth(false).id));
  Value pair = t.value(
      specialized(t.module, t.module.constant(t.module.vectorType(t.module.integerType(), 2), 6)));
  return no | yes.with(OpLogicalNot) | (pair[1] != 6);
}

} // namespace

Rules constantRules() {
  return {{"spec-constants.values", withOperands([](Module &module, Id constant, Dice) {
             return specialized(module, constant);
           })},
          {"spec-constants.operations", withOperands(computed)},
          {"spec-constants.booleans", trying(truths)}};
}

} // namespace vksmith::forms
