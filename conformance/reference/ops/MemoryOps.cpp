// Declared memory, globals, loads, stores and copies.
#include "conformance/reference/ops/Vectors.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"

namespace vksmith::reference {

Reg Translator::load(const ElementAccess &access, Reg otherwise) {
  Reg result = newRegister();
  emit([=](SimtMachine &machine, Lanes lanes) {
    reference::load(machine, lanes, access, result, otherwise);
  });
  return result;
}

void Translator::store(const ElementAccess &access, Reg value) {
  noteWrite(access.memref);
  emit([=](SimtMachine &machine, Lanes lanes) { reference::store(machine, lanes, access, value); });
}

std::optional<Space> spaceOf(MemRefType type) {
  auto pick = [](bool isWorkgroup, bool isPrivate) -> std::optional<Space> {
    if (!isWorkgroup && !isPrivate)
      return std::nullopt;
    return isWorkgroup ? Space::Workgroup : Space::Private;
  };
  Attribute space = type.getMemorySpace();
  if (auto number = dyn_cast_or_null<IntegerAttr>(space))
    return pick(number.getValue() == 3, number.getValue() == 5);
  if (auto named = dyn_cast_or_null<gpu::AddressSpaceAttr>(space))
    return pick(named.getValue() == gpu::AddressSpace::Workgroup,
                named.getValue() == gpu::AddressSpace::Private);
  if (auto storage = dyn_cast_or_null<spirv::StorageClassAttr>(space))
    return pick(storage.getValue() == spirv::StorageClass::Workgroup,
                storage.getValue() == spirv::StorageClass::Private ||
                    storage.getValue() == spirv::StorageClass::Function);
  return std::nullopt;
}

MemRef declareMemory(Translator &t, Type declared, Space space) {
  auto type = dyn_cast<MemRefType>(declared);
  if (!type || !type.hasStaticShape())
    t.unsupported("needs a static shape here");
  MemRef memref = freshLayout(t, type, sizesOf(t, type, {}));
  auto [strides, offset] = type.getStridesAndOffset();
  if (ShapedType::isDynamic(offset) || ShapedType::isDynamicShape(strides))
    t.unsupported("needs a static layout here");
  memref.buffer = t.newFixedRegister();
  t.translated.allocations.push_back(
      {memref.buffer, t.site(), space,
       llvm::SaturatingMultiply<uint64_t>(extentOf(offset, type.getShape(), strides),
                                          scalarsInElement(type)),
       memref.element.bytes()});
  return memref;
}

namespace {

Reg declareGlobal(Translator &t, memref::GlobalOp global) {
  MemRefType type = global.getType();
  std::optional<Space> space = t.isHost               ? Space::Host
                               : global.getConstant() ? Space::Device
                                                      : spaceOf(type);
  if (global.isExternal() && (t.isHost || global.getConstant()))
    t.unsupported("names a global that has no definition");
  if (!space)
    t.unsupported("names a global that is not constant, workgroup or private memory");
  MemRef memref = declareMemory(t, type, *space);
  Allocation &allocation = t.translated.allocations.back();
  allocation.site = t.world.siteOf(global);
  allocation.isConstant = global.getConstant();
  if (!global.isExternal() && !global.isUninitialized()) {
    if (!type.getLayout().isIdentity() || *allocation.extent > t.world.mostCells)
      t.unsupported("names an initialised global that is too large or has a layout");
    Attribute initial = global.getInitialValueAttr();
    if (auto splat = dyn_cast<SplatElementsAttr>(initial))
      initial = splat.getSplatValue<Attribute>();
    allocation.initial = cellsOf(t, initial, 8 * allocation.unit);
  }
  return memref.buffer;
}

void getGlobal(Translator &t, memref::GetGlobalOp op) {
  auto global = t.symbols.lookupNearestSymbolFrom<memref::GlobalOp>(op, op.getNameAttr());
  t.count(global);
  if (!t.globals.contains(global))
    t.globals[global] = declareGlobal(t, global);
  MemRef memref = freshLayout(t, op.getType(), sizesOf(t, op.getType(), {}));
  memref.buffer = t.globals[global];
  t.bind(op.getResult(), memref.flatten());
}

void dynamicSharedMemory(Translator &t, gpu::DynamicSharedMemoryOp op) {
  t.requireKernel();
  auto [entry, isNew] = t.globals.try_emplace(nullptr);
  if (isNew) {
    entry->second = t.newFixedRegister();
    t.translated.allocations.push_back({entry->second, t.site(), Space::Workgroup, std::nullopt});
  }
  MemRef memref = freshLayout(t, op.getType(), t.translated.inputs.back());
  memref.buffer = entry->second;
  t.bind(op.getResult(), memref.flatten());
}

void loadElement(Translator &t, memref::LoadOp op) {
  if (isa<VectorType>(op.getType()))
    return t.bind(op.getResult(),
                  loadVector(t, op.getMemref(), t.regs(op.getIndices()), shapeOf(op.getResult())));
  t.bind(
      op.getResult(),
      t.load(
          {t.memref(op.getMemref()), t.regs(op.getIndices()), {}, op.getAlignment().value_or(1)}));
}

void storeElement(Translator &t, memref::StoreOp op) {
  if (isa<VectorType>(op.getValue().getType()))
    return storeVector(t, op.getMemref(), t.regs(op.getIndices()), op.getValue());
  t.store({t.memref(op.getMemref()), t.regs(op.getIndices()), {}, op.getAlignment().value_or(1)},
          t.reg(op.getValue()));
}

void copyElements(Translator &t, memref::CopyOp op) {
  MemRef from = scalarsOf(t, op.getSource()), to = scalarsOf(t, op.getTarget());
  t.noteWrite(to);
  t.perform([=](SimtMachine &machine, Lane lane) {
    View source(machine, from, lane), target(machine, to, lane);
    // A kernel can learn that two of its arguments are one buffer only by reading them.
    if (!machine.isHost() && source.buffer->isPassedTwice && from.buffer != to.buffer &&
        source.isSameAs(target))
      source.forEach(lane, [&](View::Place place) { source.read(place, lane); });
    copy(source, target, lane);
  });
}

} // namespace

void addMemoryOps(Handlers &handlers) {
  handlers.add(getGlobal, dynamicSharedMemory, loadElement, storeElement, copyElements);
  handlers.add({"memref.prefetch", "affine.prefetch"}, ignore);
}

} // namespace vksmith::reference
