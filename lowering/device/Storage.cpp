#include "lowering/device/Storage.h"

#include "lowering/KernelInterface.h"
#include "lowering/device/FloatBits.h"
#include "lowering/device/FloatGuards.h"
#include "runtime/Abi.h"
#include "support/AnyOp.h"
#include "support/Debug.h"

namespace vksmith::lowering {
namespace {

using spirv::StorageClass;

/// An initializer must fit one SPIR-V instruction, and drivers keep these arrays on a stack.
constexpr int64_t kMaxPrivateSlots = 65'000;

MemRefType typeOf(Operation *origin) {
  auto global = dyn_cast<memref::GlobalOp>(origin);
  return global ? global.getType() : cast<MemRefType>(origin->getResult(0).getType());
}

bool isSpace(Attribute space, gpu::AddressSpace named, int64_t numbered,
             ArrayRef<StorageClass> classes) {
  if (auto gpuSpace = dyn_cast_if_present<gpu::AddressSpaceAttr>(space))
    return gpuSpace.getValue() == named;
  if (auto spirvSpace = dyn_cast_if_present<spirv::StorageClassAttr>(space))
    return llvm::is_contained(classes, spirvSpace.getValue());
  auto number = dyn_cast_if_present<IntegerAttr>(space);
  return number && number.getValue() == numbered;
}

std::optional<StorageClass> classOf(KernelModule &kernel, Operation *origin) {
  if (auto place = origin->getAttrOfType<DenseI32ArrayAttr>(attr::kResource))
    return place.empty() ? StorageClass::PushConstant : StorageClass::StorageBuffer;
  Attribute space = typeOf(origin).getMemorySpace();
  auto global = dyn_cast<memref::GlobalOp>(origin);
  if (global && global.getConstant() &&
      isa_and_present<DenseElementsAttr>(global.getInitialValueAttr()))
    return StorageClass::Function;
  if (origin->hasAttr(attr::kWorkgroup) || isWorkgroupMemory(typeOf(origin))) {
    if (!global || global.isExternal() || global.isUninitialized())
      return StorageClass::Workgroup;
    kernel.refuse(origin) << "workgroup memory cannot have an initial value";
    return std::nullopt;
  }
  if (!global || isSpace(space, gpu::AddressSpace::Private, 5,
                         {StorageClass::Private, StorageClass::Function}))
    return StorageClass::Function;
  kernel.refuse(origin) << "a kernel's global must be a dense constant, or in workgroup or private "
                           "memory; pass other data as an argument";
  return std::nullopt;
}

Type chooseSlot(StorageClass storageClass, const Usage &usage, const Target &target) {
  Builder builder(usage.elementTypes[0].getContext());
  Type element = usage.elementTypes[0];
  if (usage.atomic && storageClass != StorageClass::Function) {
    bool allWide = llvm::all_of(usage.elementTypes, [](Type type) { return widthOf(type) == 64; });
    return builder.getIntegerType(allWide ? 64 : 32);
  }
  if (element.isInteger(1))
    element = builder.getI8Type();
  // Without the mode, a load or a store of a float may lose Inf, NaN and the sign of zero.
  if (isa<FloatType>(element) && isNative(element, target) && !hasSpecialsMode(element, target))
    element = builder.getIntegerType(widthOf(element));
  if (usage.elementTypes.size() != 1 || !isNative(element, target) ||
      (storageClass == StorageClass::StorageBuffer &&
       lacksStorage(*elementTypeOf(element), target)))
    return builder.getI32Type();
  return element;
}

/// Empty unless the type says how many bytes its elements span.
std::optional<int64_t> spannedBytes(MemRefType type) {
  auto [strides, last] = type.getStridesAndOffset();
  if (!type.hasStaticShape() || last < 0 ||
      llvm::any_of(strides, [](int64_t stride) { return stride < 0; }))
    return std::nullopt;
  for (auto [size, stride] : llvm::zip(type.getShape(), strides))
    last += std::max<int64_t>(size - 1, 0) * stride;
  return (last + 1) * bytesOf(type.getElementType());
}

Attribute packInitializer(DenseElementsAttr values, Type slot, int64_t slotCount) {
  std::vector<char> raw(slotCount * bytesOf(slot));
  int64_t stride = bytesOf(values.getElementType());
  for (auto [i, value] : llvm::enumerate(values.getValues<Attribute>())) {
    auto real = dyn_cast<FloatAttr>(value);
    uint64_t bits = (real ? real.getValue().bitcastToAPInt() : cast<IntegerAttr>(value).getValue())
                        .getZExtValue();
    std::memcpy(&raw[i * stride], &bits, stride);
  }
  return DenseElementsAttr::getFromRawBuffer(RankedTensorType::get(slotCount, slot), raw);
}

StringRef atomicOpName(arith::AtomicRMWKind kind) {
  using Kind = arith::AtomicRMWKind;
  static constexpr std::pair<Kind, StringLiteral> kNames[] = {
      {Kind::addi, "spirv.AtomicIAdd"},      {Kind::andi, "spirv.AtomicAnd"},
      {Kind::ori, "spirv.AtomicOr"},         {Kind::xori, "spirv.AtomicXor"},
      {Kind::mins, "spirv.AtomicSMin"},      {Kind::minu, "spirv.AtomicUMin"},
      {Kind::maxs, "spirv.AtomicSMax"},      {Kind::maxu, "spirv.AtomicUMax"},
      {Kind::assign, "spirv.AtomicExchange"}};
  for (auto [known, name] : kNames)
    if (known == kind)
      return name;
  return {};
}

/// Between an element and a slot of its size in memory.
Expr reinterpret(Expr value, Type to) {
  return value.width() == widthOf(to) ? value.bitsAs(to) : value.resize(to);
}

Expr unpack(Expr word, Expr shift, Type element) { return fromWords(word.lshr(shift), element); }

} // namespace

bool isWorkgroupMemory(MemRefType type) {
  return isSpace(type.getMemorySpace(), gpu::AddressSpace::Workgroup, 3, StorageClass::Workgroup);
}

std::optional<Storage> Storage::declare(KernelModule &kernel, Operation *origin,
                                        const Usage &usage) {
  std::optional<StorageClass> storageClass = classOf(kernel, origin);
  if (!storageClass)
    return std::nullopt;
  Storage storage;
  storage.storageClass = *storageClass;
  storage.slot = chooseSlot(*storageClass, usage, kernel.target);
  storage.written = usage.written;
  VKSMITH_LOG("lowering", typeOf(origin)
                              << " is held in " << spirv::stringifyStorageClass(*storageClass)
                              << " slots of " << storage.slot);
  if (origin->hasAttr(attr::kResource))
    storage.declareBlock(kernel, cast<memref::GlobalOp>(origin));
  else if (!storage.declareArray(kernel, origin))
    return std::nullopt;
  return storage;
}

void Storage::declareBlock(KernelModule &kernel, memref::GlobalOp resource) {
  Builder builder(resource.getContext());
  auto place = resource->getAttrOfType<DenseI32ArrayAttr>(attr::kResource);
  auto stride = static_cast<unsigned>(bytesOf(slot));
  Type array = place.empty()
                   ? Type(spirv::ArrayType::get(slot, abi::kMaxPushConstantBytes / stride, stride))
                   : spirv::RuntimeArrayType::get(slot, stride);
  Type pointer = spirv::PointerType::get(spirv::StructType::get(array, {0}), storageClass);
  global = kernel.declare<spirv::GlobalVariableOp>(
      pointer, (resource.getSymName() + "_block").str(), FlatSymbolRefAttr());
  if (place.empty())
    return;
  global.setDescriptorSet(place[0]);
  global.setBinding(place[1]);
  // A caller may pass one buffer twice. So none is NonWritable either, which NVIDIA's driver would
  // take to hold for all that it may alias.
  global->setAttr("aliased", builder.getUnitAttr());
  // Without this, a barrier need not make one invocation's writes visible to another.
  if (containsOp<gpu::BarrierOp>(kernel.function))
    global->setAttr("coherent", builder.getUnitAttr());
}

bool Storage::declareArray(KernelModule &kernel, Operation *origin) {
  std::optional<int64_t> size = spannedBytes(typeOf(origin));
  if (auto dynamic = kernel.module->getAttrOfType<IntegerAttr>(attr::kDynamicSharedBytes);
      dynamic && isa<gpu::DynamicSharedMemoryOp>(origin))
    size = dynamic.getInt();
  if (!size) {
    kernel.refuse(origin) << "the size of " << typeOf(origin) << " is not a constant";
    return false;
  }
  int64_t slotCount = std::max<int64_t>(llvm::divideCeilSigned(*size, bytesOf(slot)), 1);
  bytes = slotCount * bytesOf(slot);
  if (!isShared() && slotCount > kMaxPrivateSlots) {
    kernel.refuse(origin) << "a private or constant array may have at most " << kMaxPrivateSlots
                          << " elements";
    return false;
  }
  auto array = spirv::ArrayType::get(slot, slotCount);
  Type pointer = spirv::PointerType::get(array, storageClass);
  if (isShared()) {
    global = kernel.declare<spirv::GlobalVariableOp>(pointer, "workgroup", FlatSymbolRefAttr());
    return true;
  }
  auto builder = OpBuilder::atBlockBegin(&kernel.function.front());
  Value initial;
  if (auto source = dyn_cast<memref::GlobalOp>(origin))
    if (auto values = dyn_cast_if_present<DenseElementsAttr>(source.getInitialValueAttr()))
      initial = spirv::ConstantOp::create(builder, origin->getLoc(), array,
                                          packInitializer(values, slot, slotCount));
  local = spirv::VariableOp::create(builder, origin->getLoc(), pointer, storageClass, initial);
  return true;
}

bool Storage::isPacked(Type element) const { return bytesOf(element) < bytesOf(slot); }

spirv::Scope Storage::scope() const {
  return storageClass == StorageClass::Workgroup ? spirv::Scope::Workgroup : spirv::Scope::Device;
}

Value Storage::pointerTo(Expr slotIndex) const {
  Emitter &emit = slotIndex.emitter();
  Values indices = {slotIndex};
  if (isShared() && storageClass != StorageClass::Workgroup)
    indices.insert(indices.begin(),
                   spirv::ConstantOp::getZero(slotIndex.type(), emit.location, emit.builder));
  return emit.create<spirv::AccessChainOp>(local ? local : emit.create<spirv::AddressOfOp>(global),
                                           indices);
}

Value Storage::slotOf(Type element, Expr index) const {
  return isPacked(element) ? locatePacked(element, index).pointer
                           : pointerTo(index * (bytesOf(element) / bytesOf(slot)));
}

Storage::Packed Storage::locatePacked(Type element, Expr index) const {
  VKSMITH_ASSERT(slot.isInteger(32), "elements are packed only in words");
  int64_t bits = 8 * bytesOf(element), perWord = 32 / bits;
  Expr shift = (index & (perWord - 1)) * bits;
  return {pointerTo(index.lshr(llvm::Log2_64(perWord))), shift,
          shift.like((1 << bits) - 1) << shift};
}

/// Relaxed, since MLIR's atomics order nothing but themselves.
Expr Storage::atomic(StringRef name, Value pointer, Expr operand) const {
  Emitter &emit = operand.emitter();
  OperationState state(emit.location, name, Values{pointer, operand}, slot);
  state.addAttribute("memory_scope", emit.builder.getAttr<spirv::ScopeAttr>(scope()));
  state.addAttribute(
      "semantics", emit.builder.getAttr<spirv::MemorySemanticsAttr>(spirv::MemorySemantics::None));
  return emit(emit.builder.create(state)->getResult(0));
}

Expr Storage::load(Type element, Expr index) const {
  Emitter &emit = index.emitter();
  auto read = [&](Value pointer) { return emit(emit.create<spirv::LoadOp>(pointer)); };
  if (isPacked(element)) {
    Packed packed = locatePacked(element, index);
    // A plain load would race with stores to the word's other elements.
    Expr word = isShared() && written ? atomic("spirv.AtomicOr", packed.pointer, emit.i32(0))
                                      : read(packed.pointer);
    return unpack(word, packed.shift, element);
  }
  if (bytesOf(element) == bytesOf(slot))
    return reinterpret(read(pointerTo(index)), element);
  Exprs words = {read(pointerTo(index * 2))};
  if (!element.isIndex())
    words.push_back(read(pointerTo(index * 2 + 1)));
  return fromWords(words, element);
}

void Storage::store(Expr value, Expr index) const {
  Emitter &emit = index.emitter();
  if (isPacked(value.type())) {
    Packed packed = locatePacked(value.type(), index);
    Expr bits = toWords(value)[0] << packed.shift;
    if (isShared()) {
      atomic("spirv.AtomicAnd", packed.pointer, ~packed.mask);
      atomic("spirv.AtomicOr", packed.pointer, bits);
    } else {
      Expr word = emit(emit.create<spirv::LoadOp>(packed.pointer));
      emit.create<spirv::StoreOp>(packed.pointer, (word & ~packed.mask) | bits);
    }
  } else if (bytesOf(value.type()) == bytesOf(slot)) {
    emit.create<spirv::StoreOp>(pointerTo(index), reinterpret(value, slot));
  } else {
    Exprs words = toWords(value);
    if (value.type().isIndex())
      words.push_back(words[0].ashr(31));
    for (auto [half, word] : llvm::enumerate(words))
      emit.create<spirv::StoreOp>(pointerTo(index * 2 + half), word);
  }
}

Expr Storage::modify(Type element, Expr index, function_ref<Expr(Expr)> update,
                     std::optional<arith::AtomicRMWKind> kind, Value operand) const {
  Emitter &emit = index.emitter();
  if (!isShared()) {
    Expr old = load(element, index);
    store(update(old), index);
    return old;
  }
  if (StringRef name = kind ? atomicOpName(*kind) : ""; !name.empty() && !isPacked(element))
    return reinterpret(atomic(name, pointerTo(index), reinterpret(emit(operand), slot)), element);

  std::optional<Packed> packed;
  if (isPacked(element))
    packed = locatePacked(element, index);
  Value pointer = packed ? packed->pointer : pointerTo(index);
  auto elementIn = [&](Expr word) {
    return packed ? unpack(word, packed->shift, element) : reinterpret(word, element);
  };
  Values start = {atomic("spirv.AtomicOr", pointer, emit.constant(slot, 0)), emit.boolean(true)};
  return elementIn(emit.loop(
      start, [](Exprs state) { return state[1]; },
      [&](Exprs state) {
        Expr expected = state[0], updated = update(elementIn(expected));
        Expr desired = packed ? (expected & ~packed->mask) | toWords(updated)[0] << packed->shift
                              : reinterpret(updated, slot);
        Expr seen = emit(emit.create<spirv::AtomicCompareExchangeOp>(
            slot, pointer, scope(), spirv::MemorySemantics::None, spirv::MemorySemantics::None,
            desired, expected));
        return Values{seen, seen.ne(expected)};
      })[0]);
}

} // namespace vksmith::lowering
