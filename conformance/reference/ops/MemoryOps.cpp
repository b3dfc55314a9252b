// Allocations, globals, loads, stores and copies.
#include "conformance/reference/ops/Layout.h"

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

/// None for the default space.
static std::optional<Space> spaceOf(MemRefType type) {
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

/// The elements from the aligned pointer to the last one that a layout reaches.
static uint64_t extentOf(uint64_t offset, ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides) {
  if (llvm::is_contained(sizes, 0))
    return 0;
  uint64_t extent = llvm::SaturatingAdd<uint64_t>(offset, 1);
  for (auto [size, stride] : llvm::zip(sizes, strides))
    extent = llvm::SaturatingMultiplyAdd<uint64_t>(size - 1, stride, extent);
  return extent;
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
  t.translated.allocations.push_back({memref.buffer, t.site(), space,
                                      extentOf(offset, type.getShape(), strides),
                                      memref.element.bytes()});
  return memref;
}

MemRef allocateMemory(Translator &t, MemRefType type, ValueRange dynamicSizes, Space space,
                      bool canBeFreed) {
  MemRef memref = freshLayout(t, type, sizesOf(t, type, dynamicSizes));
  memref.buffer = t.produce([=](SimtMachine &machine, Lane lane) {
    Position sizes, strides;
    for (auto [size, stride] : llvm::zip(memref.sizes, memref.strides)) {
      sizes.push_back(machine.usable(machine.at(size, lane), lane, "as a size").bits);
      strides.push_back(machine.at(stride, lane).bits);
      if (sizes.back() < 0)
        machine.undefined(lane, "has the negative size " + Twine(sizes.back()));
    }
    Buffer &buffer = machine.world.allocate(
        space, extentOf(machine.at(memref.offset, lane).bits, sizes, strides),
        memref.element.bytes(), machine.site);
    machine.spendOnClearing(buffer.extent);
    buffer.canBeFreed = canBeFreed;
    if (!canBeFreed)
      machine.stack.push_back(buffer.id);
    return Cell{buffer.id};
  });
  return memref;
}

void freeMemory(Translator &t, const MemRef &memref) {
  t.perform([=](SimtMachine &machine, Lane lane) {
    View view(machine, memref, lane, Agent::Runtime);
    const Buffer &buffer = *view.buffer;
    Operation *creator = machine.world.opAt(buffer.createdBy);
    bool isGpuDealloc = isa<gpu::DeallocOp>(machine.world.opAt(machine.site));
    if (!buffer.canBeFreed ||
        (isGpuDealloc ? !isa<gpu::AllocOp>(creator) : buffer.space == Space::Device))
      machine.undefined(lane, "frees memory from " + describe(creator));
    if (isGpuDealloc && view.baseByte != 0)
      machine.undefined(lane, "frees a view into memory from " + describe(creator));
    machine.world.release(buffer.id, machine.site);
  });
}

Regs withAllocaScope(Translator &t, function_ref<Regs()> body) {
  if (!t.isHost)
    return body();
  Reg height = t.produce([](SimtMachine &machine, Lane) { return Cell{machine.stack.size()}; });
  Regs results = body();
  t.perform([height](SimtMachine &machine, Lane lane) {
    for (; machine.stack.size() > machine.at(height, lane).bits; machine.stack.pop_back())
      machine.world.release(machine.stack.back(), machine.site);
  });
  return results;
}

namespace {

template <typename AllocOp>
void allocate(Translator &t, AllocOp op) {
  if (!op.getSymbolOperands().empty())
    t.unsupported("has a layout with symbols");
  if (t.isHost)
    return t.bind(op.getResult(), allocateMemory(t, op.getType(), op.getDynamicSizes(), Space::Host,
                                                 std::is_same_v<AllocOp, memref::AllocOp>)
                                      .flatten());
  Space space = spaceOf(op.getType()).value_or(Space::Private);
  MemRef memref = declareMemory(t, op.getType(), space);
  if (space == Space::Private)
    t.perform([id = memref.buffer](SimtMachine &machine, Lane lane) {
      Buffer &buffer = *machine.world.find(machine.at(id, lane).bits);
      std::fill_n(buffer.cells.all.begin() + lane * buffer.extent, buffer.extent,
                  buffer.uninitialised());
    });
  t.bind(op.getResult(), memref.flatten());
}

void deallocate(Translator &t, memref::DeallocOp op) {
  if (t.isHost)
    freeMemory(t, t.memref(op.getMemref()));
}

void reallocate(Translator &t, memref::ReallocOp op) {
  t.requireHost();
  MemRef old = t.memref(op.getSource());
  MemRef fresh = allocateMemory(t, op.getType(), op->getOperands().drop_front(), Space::Host, true);
  t.perform([=](SimtMachine &machine, Lane lane) {
    View from(machine, old, lane), to(machine, fresh, lane);
    from.sizes[0] = to.sizes[0] = std::min(from.sizes[0], to.sizes[0]);
    copy(from, to, lane);
  });
  freeMemory(t, old);
  t.bind(op.getResult(), fresh.flatten());
}

void allocaScope(Translator &t, memref::AllocaScopeOp op) {
  t.bind(op.getResults(), withAllocaScope(t, [&] { return t.inlineRegion(op.getBodyRegion()); }));
}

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
  t.bind(op.getResult(), t.load({t.memref(op.getMemref()), t.regs(op.getIndices()), {}}));
}

void storeElement(Translator &t, memref::StoreOp op) {
  t.store({t.memref(op.getMemref()), t.regs(op.getIndices()), {}}, t.reg(op.getValue()));
}

void copyElements(Translator &t, memref::CopyOp op) {
  MemRef from = t.memref(op.getSource()), to = t.memref(op.getTarget());
  t.noteWrite(to);
  t.perform([=](SimtMachine &machine, Lane lane) {
    copy(View(machine, from, lane), View(machine, to, lane), lane);
  });
}

} // namespace

void addMemoryOps(Handlers &handlers) {
  handlers.add(allocate<memref::AllocOp>, allocate<memref::AllocaOp>, deallocate, reallocate,
               allocaScope, getGlobal, dynamicSharedMemory, loadElement, storeElement,
               copyElements);
  handlers.add({"memref.prefetch", "affine.prefetch"}, ignore);
}

} // namespace vksmith::reference
