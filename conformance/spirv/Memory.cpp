// Variables, pointers, loads, stores and atomics.
#include "conformance/spirv/Interpreter.h"

#include "llvm/ADT/STLExtras.h"

namespace vksmith::spirv_eval {
namespace {

constexpr uint64_t kWordBytes = sizeof(uint32_t);

uint64_t offsetOf(const Scalar &pointer) { return pointer.bits & maskOf(kOffsetBits); }

uintptr_t wordOf(const std::byte *address) {
  return reinterpret_cast<uintptr_t>(address) / kWordBytes;
}

std::optional<Opcode> arithmeticOf(spv::Op atomic) {
  switch (atomic) {
  case spv::OpAtomicIAdd:
  case spv::OpAtomicIIncrement:
    return spv::OpIAdd;
  case spv::OpAtomicISub:
  case spv::OpAtomicIDecrement:
    return spv::OpISub;
  case spv::OpAtomicSMin:
    return glsl(GLSLstd450SMin);
  case spv::OpAtomicSMax:
    return glsl(GLSLstd450SMax);
  case spv::OpAtomicUMin:
    return glsl(GLSLstd450UMin);
  case spv::OpAtomicUMax:
    return glsl(GLSLstd450UMax);
  case spv::OpAtomicAnd:
    return spv::OpBitwiseAnd;
  case spv::OpAtomicOr:
    return spv::OpBitwiseOr;
  case spv::OpAtomicXor:
    return spv::OpBitwiseXor;
  case spv::OpAtomicFAddEXT:
    return spv::OpFAdd;
  case spv::OpAtomicFMinEXT:
    return glsl(GLSLstd450NMin);
  case spv::OpAtomicFMaxEXT:
    return glsl(GLSLstd450NMax);
  default:
    return std::nullopt;
  }
}

} // namespace

void Interpreter::initializeVariable(const Instruction &variable) {
  if (variable.operands.size() > 1)
    return store(scalar(variable.result), *module.type(variable.type).pointee,
                 value(variable.operands[1]).data());
  const Region &region = regions[variable.result];
  causes[current] = Reason::UninitializedRead;
  std::fill_n(cellsOf(region), region.bytes, Cell{0, 0xff, current});
}

/// A pointer that leaves its array becomes null, which is a fault only once it is used.
void Interpreter::chainAccess(const Instruction &instruction) {
  Scalar pointer = scalar(instruction.operands[0]);
  const Type &pointerType = module.typeOf(instruction.operands[0]);
  const Type *type = pointerType.pointee;
  __int128 offset = offsetOf(pointer);
  bool isInBounds = true;
  for (auto [position, id] : llvm::enumerate(instruction.operands.subspan(1))) {
    if (scalar(id).undefined != 0)
      pointer = {pointer.bits, maskOf(64), scalar(id).origin};
    const int64_t index = llvm::SignExtend64(scalar(id).bits, module.typeOf(id).width);
    if (position == 0 && instruction.op == spv::OpPtrAccessChain) {
      offset += static_cast<__int128>(index) * pointerType.stride;
      continue;
    }
    isInBounds &= index >= 0 && (type->length == 0 || static_cast<uint64_t>(index) < type->length);
    offset += type->element ? static_cast<__int128>(index) * type->stride
                            : type->members[index].byteOffset;
    type = type->memberAt(index).type;
  }
  isInBounds &= offset >= 0 && offset < maskOf(kOffsetBits - 1);
  pointer.bits = isInBounds ? pointer.bits - offsetOf(pointer) + static_cast<uint64_t>(offset) : 0;
  scalar(instruction.result) = pointer;
}

void Interpreter::comparePointers(const Instruction &instruction) {
  const uint64_t a = scalar(instruction.operands[0]).bits, b = scalar(instruction.operands[1]).bits;
  const auto stride = static_cast<int64_t>(module.typeOf(instruction.operands[0]).stride);
  scalar(instruction.result) = {instruction.op == spv::OpPtrDiff
                                    ? static_cast<int64_t>(a - b) / std::max<int64_t>(stride, 1) &
                                          maskOf(module.type(instruction.type).width)
                                    : (a == b) == (instruction.op == spv::OpPtrEqual)};
}

void Interpreter::measureArray(const Instruction &instruction) {
  const Scalar &pointer = scalar(instruction.operands[0]);
  const Type::Member array =
      module.typeOf(instruction.operands[0]).pointee->memberAt(instruction.operands[1]);
  if (const Region *region = regionOf(pointer, array.byteOffset)) {
    const uint64_t bytes =
        llvm::alignTo(region->bytes, kWordBytes) - offsetOf(pointer) - array.byteOffset;
    scalar(instruction.result) = {bytes / std::max<uint64_t>(array.type->stride, 1) & maskOf(32)};
  }
}

void Interpreter::load(Scalar pointer, const Type &type, Scalar *into) {
  forEachScalar(pointer, type, 0, [&](const Scalar &at, const Type &scalarType, uint64_t index) {
    into[index] = loadScalar(at, scalarType, Access::Plain);
    loosenMoved(scalarType, into[index]);
  });
}

void Interpreter::store(Scalar pointer, const Type &type, const Scalar *from) {
  forEachScalar(pointer, type, 0, [&](const Scalar &at, const Type &scalarType, uint64_t index) {
    Scalar moved = from[index];
    loosenMoved(scalarType, moved);
    storeScalar(at, scalarType, moved, Access::Plain);
  });
}

const Region *Interpreter::regionOf(const Scalar &pointer, uint64_t bytes) {
  if (!requireDefined(pointer, "an address"))
    return nullptr;
  const uint64_t variable = pointer.bits >> kOffsetBits;
  const Region &region = regions[variable < regions.size() ? variable : 0];
  // The runtime binds whole words, so that narrow elements can be reached through them.
  const uint64_t size = region.host ? llvm::alignTo(region.bytes, kWordBytes) : region.bytes;
  if (region.kind != Region::Kind::None && offsetOf(pointer) + bytes <= size)
    return &region;
  stopUndefined(Reason::AccessOutOfBounds);
  return nullptr;
}

Cell *Interpreter::cellsOf(const Region &region) {
  return (region.kind == Region::Kind::Workgroup ? workgroupMemory : active->memory).data() +
         region.firstCell;
}

Scalar Interpreter::loadScalar(const Scalar &pointer, const Type &type, Access access) {
  const Region *region = regionOf(pointer, type.bytes);
  Scalar loaded;
  if (!region)
    return loaded;
  const uint64_t offset = offsetOf(pointer);
  for (uint64_t byte = 0; byte < type.bytes && offset + byte < region->bytes; ++byte) {
    const Cell cell = region->host ? Cell{static_cast<uint8_t>(region->host[offset + byte])}
                                   : cellsOf(*region)[offset + byte];
    loaded.bits |= uint64_t{cell.bits} << byte * 8;
    loaded.undefined |= uint64_t{cell.undefined} << byte * 8;
    loaded.origin = cell.undefined != 0 ? cell.origin : loaded.origin;
  }
  if (region->kind == Region::Kind::Buffer)
    noteBufferRead(region->host + offset, access);
  return {loaded.bits & maskOf(type.width), loaded.undefined & maskOf(type.width), loaded.origin};
}

void Interpreter::storeScalar(const Scalar &pointer, const Type &type, const Scalar &value,
                              Access access) {
  const Region *region = regionOf(pointer, type.bytes);
  if (!region || isStopped() || (region->host && !requireDefined(value, "a buffer")))
    return;
  const uint64_t offset = offsetOf(pointer);
  for (uint64_t byte = 0; byte < type.bytes && offset + byte < region->bytes; ++byte) {
    const auto bits = static_cast<uint8_t>(value.bits >> byte * 8);
    if (region->host)
      region->host[offset + byte] = std::byte{bits};
    else
      cellsOf(*region)[offset + byte] = {bits, static_cast<uint8_t>(value.undefined >> byte * 8),
                                         value.origin};
  }
  if (region->host && tracksWrites)
    for (uint64_t byte = 0; byte < type.bytes; byte += kWordBytes)
      writes[wordOf(region->host + offset + byte)] = {active->localIndex, barriersPassed, access};
}

void Interpreter::noteBufferRead(const std::byte *address, Access access) {
  const auto found = writes.find(wordOf(address));
  if (found == writes.end() || outcome.unsynchronizedRead)
    return;
  const Write &write = found->second;
  const bool areAtomic = access == Access::Atomic && write.access == Access::Atomic;
  if (write.invocation != active->localIndex && write.barriersBefore != barriersPassed &&
      !areAtomic)
    outcome.unsynchronizedRead = textOf(current);
}

void Interpreter::executeAtomic(const Instruction &instruction) {
  const Words operands = instruction.operands;
  const Scalar pointer = scalar(operands[0]);
  const Type &type = *module.typeOf(operands[0]).pointee;
  const auto write = [&](const Scalar &value) {
    storeScalar(pointer, type, value, Access::Atomic);
  };
  // Without a value operand it is an increment, a decrement or a load.
  const Scalar operand = operands.size() > 3 ? scalar(operands.back()) : Scalar{1};
  if (instruction.op == spv::OpAtomicStore)
    return write(operand);
  const Scalar old = scalar(instruction.result) = loadScalar(pointer, type, Access::Atomic);
  if (const std::optional<Opcode> arithmetic = arithmeticOf(instruction.op))
    return write(combine(*arithmetic, type, old, operand));
  if (instruction.op == spv::OpAtomicExchange)
    return write(operand);
  if (instruction.op == spv::OpAtomicLoad)
    return;
  // Unwritten bits of the word hold some value, which the comparator may have been loaded from.
  const Scalar foreign{0, operand.undefined & ~old.undefined & maskOf(type.width), operand.origin};
  if (requireDefined(foreign, "an atomic's comparator") && old.bits == operand.bits)
    write(scalar(operands[operands.size() - 2]));
}

} // namespace vksmith::spirv_eval
