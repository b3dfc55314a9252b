// Other ways to reach buffers: variable pointers, uniform blocks, addresses, and the Vulkan memory
// model.
#include "lowering/forms/Rule.h"

#include "runtime/Abi.h"

namespace vksmith::forms {
namespace {

using namespace spv;

uint32_t storageOf(const Module &module, Id pointer) {
  const Instruction &type = module.definitionOf(module.typeOf(pointer));
  return type.op == OpTypePointer ? type[0] : StorageClassMax;
}

Value firstElement(StoreSite &store) {
  Id element = store.stored().type();
  store.module.decorate(store.pointer().type(), DecorationArrayStride,
                        {literal(store.module.widthOf(element) / 8)});
  return store.chain(store.value(store.address()[0]), element, {store.word(0), store.word(0)});
}

Value comparePointers(Trial &t) {
  Value own = t.value(t.site.pointer().id), first = t.value(firstElement(t.site).id);
  Value index = t.value(t.site.address()[2]), isFirst = index == 0;
  Id truth = isFirst.type();
  return (t.emit(OpPtrEqual, truth, {own, first}) != isFirst) |
         (t.emit(OpPtrNotEqual, truth, {own, first}) == isFirst) |
         (t.emit(OpPtrDiff, index.type(), {own, first}) != index);
}

void storeThroughOtherPointer(const Context &context) {
  std::optional<StoreSite> store = findStore(context.module);
  if (!store)
    return;
  Value first = firstElement(*store), pointer = store->pointer();
  store->instruction.operands[0] = Dice(context.seed).chance(50)
                                       ? first.with(OpPtrAccessChain, {store->address()[2]})
                                       : select(store->never(), first, pointer);
}

struct Buffer {
  Id variable, element;
  uint32_t set, binding;
  /// Every use of it is such an access chain, which only loads, stores and atomics use.
  std::vector<Instruction *> addresses = {};
  std::vector<Instruction *> accesses = {};
};

std::vector<Buffer> plainBuffersOf(Module &module) {
  std::vector<Buffer> buffers;
  for (const Instruction &variable : module.globals) {
    if (variable.op != OpVariable || variable[0] != StorageClassStorageBuffer)
      continue;
    const Instruction &block = module.definitionOf(module.definitionOf(variable.type)[1]);
    Buffer buffer{variable.result, module.definitionOf(block[0])[0],
                  module.decoration(variable.result, DecorationDescriptorSet).value_or(0),
                  module.decoration(variable.result, DecorationBinding).value_or(0)};
    std::set<Id> pointers = {variable.result};
    bool isPlain = true;
    module.forEachInstruction([&](Instruction &user) {
      if (user.op == OpNop ||
          llvm::none_of(user.inputs(), [&](Id id) { return pointers.contains(id); }))
        return;
      bool isAccess = user.op == OpLoad || user.op == OpStore ||
                      (user.op >= OpAtomicLoad && user.op <= OpAtomicXor);
      if (user.op == OpAccessChain && user[0] == variable.result && user.operands.size() == 3) {
        pointers.insert(user.result);
        buffer.addresses.push_back(&user);
      } else if (isAccess) {
        buffer.accesses.push_back(&user);
      } else {
        isPlain = false;
      }
    });
    if (isPlain && !buffer.accesses.empty())
      buffers.push_back(std::move(buffer));
  }
  return buffers;
}

Id blockOf(Module &module, Id array, Id element) {
  Id block = module.declare(OpTypeStruct, 0, {array});
  module.decorate(array, DecorationArrayStride, {literal(module.widthOf(element) / 8)});
  module.decorate(block, DecorationBlock);
  module.add(module.annotations,
             {OpMemberDecorate, 0, 0, {block, literal(0), literal(DecorationOffset), literal(0)}});
  return block;
}

Id bind(Module &module, StorageClass storage, Id block, uint32_t set, uint32_t binding) {
  Id variable = module.addVariable(storage, block);
  module.decorate(variable, DecorationDescriptorSet, {literal(set)});
  module.decorate(variable, DecorationBinding, {literal(binding)});
  return variable;
}

size_t variablesAt(const Module &module, const Buffer &buffer) {
  return llvm::count_if(module.globals, [&](const Instruction &variable) {
    return variable.op == OpVariable &&
           module.decoration(variable.result, DecorationBinding) == buffer.binding &&
           module.decoration(variable.result, DecorationDescriptorSet) == buffer.set;
  });
}

void readFromUniformBlocks(const Context &context) {
  // What every Vulkan device takes.
  constexpr uint64_t kMostBytes = 16384;
  unsigned blocksLeft = 12;
  Module &module = context.module;
  for (const Buffer &buffer : plainBuffersOf(module)) {
    auto bytes = context.request.separateBytes.find({buffer.set, buffer.binding});
    unsigned stride = module.widthOf(buffer.element) / 8;
    if (bytes == context.request.separateBytes.end() || bytes->second > kMostBytes || stride < 4 ||
        bytes->second == 0 || variablesAt(module, buffer) != 1 || blocksLeft == 0 ||
        llvm::any_of(buffer.accesses, [](Instruction *access) { return access->op != OpLoad; }))
      continue;
    --blocksLeft;
    Id array = module.arrayType(buffer.element, llvm::divideCeil(bytes->second, stride));
    Id uniform = bind(module, StorageClassUniform, blockOf(module, array, buffer.element),
                      buffer.set, buffer.binding);
    for (Instruction *address : buffer.addresses) {
      address->operands[0] = uniform;
      address->type = module.pointerType(StorageClassUniform, buffer.element);
    }
    llvm::erase(module.entryPoints.front().operands, Operand(buffer.variable));
    std::ranges::find(module.globals, buffer.variable, &Instruction::result)->op = OpNop;
  }
}

/// The variables stay, since they say what the runtime must bind.
void reachByAddresses(const Context &context) {
  Module &module = context.module;
  uint32_t tableBinding = 0;
  for (const Instruction &variable : module.globals)
    tableBinding = std::max(tableBinding,
                            module.decoration(variable.result, DecorationBinding).value_or(0) + 1);
  std::vector<Buffer> buffers = plainBuffersOf(module);
  // Not the print buffer, nor one that its variables' decorations keep coherent.
  std::erase_if(buffers, [&](const Buffer &buffer) {
    return buffer.set != 0 || !context.request.separateBytes.contains({0, buffer.binding}) ||
           variablesAt(module, buffer) != 1 ||
           module.decoration(buffer.variable, DecorationCoherent);
  });
  if (buffers.empty() || tableBinding > abi::kMaxAddressBinding)
    return;
  module.memoryModel.front().operands[0] = literal(AddressingModelPhysicalStorageBuffer64);
  module.addString(std::string(abi::kAddressBindingTag) + std::to_string(tableBinding));
  Id number = module.integerType(64);
  Id table = bind(module, StorageClassStorageBuffer,
                  blockOf(module, module.declare(OpTypeRuntimeArray, 0, {number}), number), 0,
                  tableBinding);
  Builder entry = Builder::atEntry(module, module.entryFunction());
  Dice dice(context.seed);
  bool convertsBack = dice.chance(50);
  for (const Buffer &buffer : buffers) {
    Id block =
        blockOf(module, module.declare(OpTypeRuntimeArray, 0, {buffer.element}), buffer.element);
    Id pointer = module.pointerType(StorageClassPhysicalStorageBuffer, block);
    Value base = entry
                     .load(entry.chain(entry.value(table), number,
                                       {entry.word(0), entry.word(buffer.binding)}))
                     .to(OpConvertUToPtr, pointer);
    if (convertsBack)
      base = base.to(OpConvertPtrToU, number).to(OpConvertUToPtr, pointer);
    for (Instruction *address : buffer.addresses) {
      address->operands[0] = base;
      address->type = module.pointerType(StorageClassPhysicalStorageBuffer, buffer.element);
    }
    for (Instruction *access : buffer.accesses)
      if (access->op == OpLoad || access->op == OpStore)
        access->operands.append(
            {literal(MemoryAccessAlignedMask), literal(module.widthOf(buffer.element) / 8)});
  }
}

/// What Coherent and a barrier imply under the older model, each access now says for itself.
void useVulkanMemoryModel(const Context &context) {
  Module &module = context.module;
  module.require(Feature::MemoryModel);
  module.memoryModel.front().operands[1] = literal(MemoryModelVulkan);
  for (Instruction &annotation : module.annotations)
    if (annotation.op == OpDecorate && annotation[1] == DecorationCoherent)
      annotation.op = OpNop;
  Id word = module.integerType();
  module.forEachInstruction([&](Instruction &access) {
    if (access.op != OpLoad && access.op != OpStore)
      return;
    uint32_t storage = storageOf(module, access[0]);
    if (storage != StorageClassWorkgroup && storage != StorageClassStorageBuffer &&
        storage != StorageClassPhysicalStorageBuffer)
      return;
    size_t maskAt = access.op == OpLoad ? 1 : 2;
    if (access.operands.size() == maskAt)
      access.operands.push_back(literal(0));
    access.operands[maskAt].word |= MemoryAccessNonPrivatePointerMask |
                                    (access.op == OpLoad ? MemoryAccessMakePointerVisibleMask
                                                         : MemoryAccessMakePointerAvailableMask);
    access.operands.push_back(module.constant(
        word, storage == StorageClassWorkgroup ? ScopeWorkgroup : ScopeQueueFamily));
  });
}

} // namespace

Rules memoryRules() {
  using enum Feature;
  return {{"pointers.comparisons", trying(comparePointers), {VariablePointers}, 4},
          {"pointers.stores", editing(storeThroughOtherPointer), {VariablePointers}},
          {"uniform-buffers.inputs", editing(readFromUniformBlocks), {UniformStandardLayout}},
          {"buffer-addresses.arguments", editing(reachByAddresses), {BufferAddresses, Int64}},
          {"memory-model.accesses", editing(useVulkanMemoryModel), {MemoryModel}, 3}};
}

} // namespace vksmith::forms
