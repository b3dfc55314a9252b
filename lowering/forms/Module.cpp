#include "lowering/forms/Module.h"

#include "llvm/Support/MathExtras.h"

namespace vksmith::forms {

using namespace spv;

llvm::SmallVector<Id, 4> Instruction::inputs() const {
  llvm::SmallVector<Id, 4> ids;
  for (Operand operand : llvm::drop_begin(operands, op == OpExtInst))
    if (operand.isId)
      ids.push_back(operand.word);
  return ids;
}

Instruction *Block::merge() {
  Instruction *beforeLast = code.size() < 2 ? nullptr : &*std::prev(code.end(), 2);
  return beforeLast && (beforeLast->op == OpSelectionMerge || beforeLast->op == OpLoopMerge)
             ? beforeLast
             : nullptr;
}

Instruction &Module::add(Code &code, Code::iterator before, Instruction instruction) {
  Instruction &added = *code.insert(before, std::move(instruction));
  if (added.result != 0)
    definitions[added.result] = &added;
  return added;
}

const Instruction &Module::definitionOf(Id id) const {
  static const Instruction kNone;
  const Instruction *found = definitions.lookup(id);
  return found ? *found : kNone;
}

void Module::forEachInstruction(llvm::function_ref<void(Instruction &)> visit) {
  for (Function &function : functions)
    for (Block &block : function.blocks)
      llvm::for_each(block.code, visit);
}

void Module::replaceUses(Id of, Id by) {
  forEachInstruction(
      [&](Instruction &user) { std::ranges::replace(user.operands, Operand(of), Operand(by)); });
}

Function &Module::entryFunction() {
  return *llvm::find_if(functions, [&](const Function &function) {
    return function.head.front().result == entryPoints.front()[1];
  });
}

Id Module::declare(Op op, Id type, const Operands &operands) {
  if (op != OpTypeStruct && op != OpTypeArray && op != OpTypeRuntimeArray)
    for (const Instruction &earlier : globals)
      if (earlier.op == op && earlier.type == type && earlier.operands == operands)
        return earlier.result;
  return add(globals, {op, type, newId(), operands}).result;
}

Id Module::integerType(unsigned width, bool isSigned) {
  if (width != 32)
    require(width == 8 ? CapabilityInt8 : width == 16 ? CapabilityInt16 : CapabilityInt64);
  return declare(OpTypeInt, 0, {literal(width), literal(isSigned)});
}

Id Module::floatType(unsigned width) {
  if (width != 32)
    require(width == 16 ? CapabilityFloat16 : CapabilityFloat64);
  return declare(OpTypeFloat, 0, {literal(width)});
}

Id Module::vectorType(Id element, unsigned lanes) {
  return lanes == 1 ? element : declare(OpTypeVector, 0, {element, literal(lanes)});
}

Id Module::arrayType(Id element, uint32_t length) {
  return declare(OpTypeArray, 0, {element, constant(integerType(), length)});
}

Id Module::pointerType(StorageClass storage, Id pointee) {
  return declare(OpTypePointer, 0, {literal(storage), pointee});
}

Id Module::constant(Id type, uint64_t bits) {
  if (unsigned lanes = lanesOf(type); lanes != 1)
    return declare(OpConstantComposite, type, Operands(lanes, constant(elementOf(type), bits)));
  const Instruction &declared = definitionOf(type);
  if (declared.op == OpTypeBool)
    return declare(bits != 0 ? OpConstantTrue : OpConstantFalse, type, {});
  unsigned width = widthOf(type);
  bits = declared.op == OpTypeInt && declared[1] != 0 ? llvm::SignExtend64(bits, width)
                                                      : bits & llvm::maxUIntN(width);
  Operands words = {literal(llvm::Lo_32(bits))};
  if (width > 32)
    words.push_back(literal(llvm::Hi_32(bits)));
  return declare(OpConstant, type, words);
}

Id Module::constantOfLanes(Id type, llvm::ArrayRef<uint64_t> lanes) {
  Operands parts;
  for (uint64_t bits : lanes)
    parts.push_back(constant(elementOf(type), bits));
  return lanes.size() == 1 ? parts.front().word : declare(OpConstantComposite, type, parts);
}

Id Module::addVariable(StorageClass storage, Id pointee, Id initializer) {
  Instruction variable{OpVariable, pointerType(storage, pointee), newId(), {literal(storage)}};
  if (initializer != 0)
    variable.operands.push_back(initializer);
  if (storage == StorageClassInput || spirvMinor() >= 4)
    entryPoints.front().operands.push_back(variable.result);
  return add(globals, variable).result;
}

Id Module::builtIn(BuiltIn which, Id type) {
  for (const Instruction &annotation : annotations)
    if (annotation.op == OpDecorate && annotation[1] == DecorationBuiltIn &&
        annotation[2] == which) {
      // An optimizer may have left it out of the interface.
      if (!llvm::is_contained(entryPoints.front().operands, annotation.operands[0]))
        entryPoints.front().operands.push_back(annotation[0]);
      return annotation[0];
    }
  Id variable = addVariable(StorageClassInput, type);
  decorate(variable, DecorationBuiltIn, {literal(which)});
  return variable;
}

Id Module::glslSet() {
  const Operands name = literal("GLSL.std.450");
  for (const Instruction &import : imports)
    if (import.operands == name)
      return import.result;
  return add(imports, {OpExtInstImport, 0, newId(), name}).result;
}

Id Module::elementOf(Id type) const {
  const Instruction &declared = definitionOf(type);
  return declared.op == OpTypeVector ? declared[0] : type;
}

unsigned Module::lanesOf(Id type) const {
  const Instruction &declared = definitionOf(type);
  return declared.op == OpTypeVector ? declared[1] : 1;
}

unsigned Module::widthOf(Id type) const {
  const Instruction &element = definitionOf(elementOf(type));
  return element.op == OpTypeInt || element.op == OpTypeFloat ? element[0] : 0;
}

bool Module::isComputable(Id type) const {
  if (widthOf(type) == 8)
    return has(CapabilityInt8);
  if (widthOf(type) == 16)
    return has(hasElements(type, OpTypeFloat) ? CapabilityFloat16 : CapabilityInt16);
  return widthOf(type) != 0 || hasElements(type, OpTypeBool);
}

bool Module::has(Capability capability) const {
  return llvm::any_of(capabilities, [&](const Instruction &each) { return each[0] == capability; });
}

void Module::require(Capability capability) {
  if (!has(capability))
    add(capabilities, {OpCapability, 0, 0, {literal(capability)}});
}

void Module::require(Feature feature) {
  const SpirvRequirement &requirement = spirvRequirementOf(feature);
  for (std::optional<SpirvCapability> each :
       {requirement.capability, requirement.impliedCapability})
    if (each)
      require(static_cast<Capability>(each->number));
  const Operands name = literal(requirement.extension);
  if (spirvMinor() < requirement.coreMinor &&
      llvm::none_of(extensions, [&](const Instruction &each) { return each.operands == name; }))
    add(extensions, {OpExtension, 0, 0, name});
}

void Module::decorate(Id id, Decoration decoration, const Operands &values) {
  if (!this->decoration(id, decoration))
    add(annotations, {OpDecorate, 0, 0, {id, literal(decoration)}}).operands.append(values);
}

std::optional<uint32_t> Module::decoration(Id id, Decoration wanted) const {
  for (const Instruction &annotation : annotations)
    if (annotation.op == OpDecorate && annotation[0] == id && annotation[1] == wanted)
      return annotation.operands.size() > 2 ? annotation[2] : 0;
  return std::nullopt;
}

void Module::addString(llvm::StringRef text) {
  add(strings, {OpString, 0, newId(), literal(text)});
}

} // namespace vksmith::forms
