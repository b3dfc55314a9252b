// Where the life of an allocation begins and ends. Each run of an allocating op begins a new one.
#include "conformance/reference/ops/Layout.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace vksmith::reference {

/// Whether the memref, or one made from it, is handed to another block. If not, nothing can name
/// it once its op has run again or its scope has ended.
static bool leavesItsBlock(Value allocated) {
  SetVector<Value> names;
  names.insert(allocated);
  for (size_t next = 0; next < names.size(); ++next) {
    for (Operation *user : names[next].getUsers()) {
      if (user->hasTrait<OpTrait::IsTerminator>())
        return true;
      for (Value result : user->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          names.insert(result);
    }
  }
  return false;
}

/// On the host this counts as a write, which async work must not race with.
static void release(SimtMachine &machine, Buffer &buffer) {
  if (machine.isHost()) {
    machine.touchAll(buffer);
    machine.world.asyncWork.forget(buffer);
  }
  machine.world.release(buffer.id, machine.site);
}

/// In a kernel, each lane gives up a buffer for itself.
static void endLife(SimtMachine &machine, Buffer &buffer, Lane lane) {
  if (machine.isHost())
    return release(machine, buffer);
  buffer.endedBy.resize(machine.laneCount);
  if (buffer.endedBy[lane])
    return;
  buffer.endedBy[lane] = machine.site;
  if (buffer.holders && --buffer.holders == 0)
    release(machine, buffer);
}

static uint64_t extentIn(SimtMachine &machine, const MemRef &memref, Lane lane) {
  Position sizes, strides;
  for (auto [size, stride] : llvm::zip(memref.sizes, memref.strides)) {
    sizes.push_back(signedOf(machine.usable(machine.at(size, lane), lane, "as a size").bits,
                             machine.indexWidth()));
    strides.push_back(machine.at(stride, lane).bits);
    if (sizes.back() < 0)
      machine.undefined(lane, "has the negative size " + Twine(sizes.back()));
  }
  return extentOf(machine.at(memref.offset, lane).bits, sizes, strides);
}

MemRef allocateMemory(Translator &t, MemRefType type, ValueRange dynamicSizes, Space space,
                      bool canBeFreed) {
  return allocateMemory(t, freshLayout(t, type, sizesOf(t, type, dynamicSizes)), space, canBeFreed);
}

MemRef allocateMemory(Translator &t, MemRef layout, Space space, bool canBeFreed) {
  MemRef memref = std::move(layout);
  memref.buffer = t.produce([=](SimtMachine &machine, Lane lane) {
    Buffer &buffer = machine.world.allocate(space, extentIn(machine, memref, lane),
                                            memref.element.bytes(), machine.site);
    machine.spendOnClearing(buffer.extent);
    machine.touchAll(buffer);
    buffer.canBeFreed = canBeFreed;
    if (!canBeFreed)
      machine.stack.push_back(buffer.id);
    return Cell{buffer.id};
  });
  return memref;
}

static bool startsAsAllocated(const View &view, Operation *creator) {
  auto type = cast<MemRefType>(creator->getResult(0).getType());
  return view.baseByte == 0 &&
         (view.offset == 0 || view.offset == type.getStridesAndOffset().second);
}

void freeMemory(Translator &t, const MemRef &memref) {
  t.perform([=](SimtMachine &machine, Lane lane) {
    View view(machine, memref, lane, Agent::Runtime);
    Buffer &buffer = *view.buffer;
    Operation *creator = machine.world.opAt(buffer.createdBy);
    bool isGpuDealloc = isa<gpu::DeallocOp>(machine.world.opAt(machine.site));
    if (!buffer.canBeFreed || machine.isHost() != buffer.isTheHosts() ||
        (isGpuDealloc ? !isa<gpu::AllocOp>(creator) : buffer.space == Space::Device))
      machine.undefined(lane, "frees memory from " + describe(creator));
    if (!startsAsAllocated(view, creator))
      machine.undefined(lane, "frees a view into memory from " + describe(creator));
    endLife(machine, buffer, lane);
  });
}

static bool hasAllocasOfItsOwn(Operation *scope) {
  auto visit = [&](Operation *op) {
    if (op != scope && op->hasTrait<OpTrait::AutomaticAllocationScope>())
      return WalkResult::skip();
    return isa<memref::AllocaOp>(op) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return scope->walk<WalkOrder::PreOrder>(visit).wasInterrupted();
}

Regs withAllocaScope(Translator &t, Operation *scope, function_ref<Regs()> body) {
  if (!hasAllocasOfItsOwn(scope))
    return body();
  Reg height = t.produce([](SimtMachine &machine, Lane) { return Cell{machine.stack.size()}; });
  Regs results = body();
  t.emit([height](SimtMachine &machine, Lanes lanes) {
    for (; machine.stack.size() > machine.at(height, lanes.front()).bits; machine.stack.pop_back())
      release(machine, *machine.world.find(machine.stack.back()));
  });
  return results;
}

namespace {

/// Private memory whose lives cannot meet, so that one buffer serves them in turn.
void renewEachTime(Translator &t, const MemRef &memref) {
  t.emit([id = memref.buffer](SimtMachine &machine, Lanes lanes) {
    Buffer &buffer = *machine.world.find(machine.at(id, 0).bits);
    machine.parallelLoops.renew(buffer);
    for (Lane lane : lanes) {
      std::fill_n(buffer.cells.all.begin() + lane * buffer.extent, buffer.extent,
                  buffer.uninitialised());
      if (!buffer.endedBy.empty())
        buffer.endedBy[lane] = 0;
    }
  });
}

/// A new buffer for the lanes that run the op together.
struct FreshBuffer {
  /// `id` is the result.
  Allocation allocation;
  bool isHandedOn;

  void operator()(SimtMachine &machine, Lanes lanes) const {
    World &world = machine.world;
    // The last life can no longer be named, so it need not take up room.
    for (Lane lane : isHandedOn ? Lanes() : lanes)
      if (Buffer *last = world.find(machine.at(allocation.id, lane).bits))
        endLife(machine, *last, lane);
    bool isPrivate = allocation.space == Space::Private;
    Buffer &buffer = world.allocate(allocation.space, *allocation.extent, allocation.unit,
                                    allocation.site, isPrivate ? machine.laneCount : 1);
    machine.spendOnClearing(buffer.cells.all.size());
    buffer.canBeFreed = allocation.canBeFreed;
    buffer.holders = lanes.size();
    if (!isPrivate)
      buffer.shadows.resize(buffer.extent);
    if (!buffer.canBeFreed && isHandedOn)
      machine.stack.push_back(buffer.id);
    for (Lane lane : lanes)
      machine.at(allocation.id, lane) = {buffer.id};
  }
};

/// Each lane gets room for the largest request, and its own sizes keep it within its own.
MemRef allocatePrivateBySize(Translator &t, MemRefType type, ValueRange dynamicSizes,
                             bool canBeFreed) {
  MemRef memref = freshLayout(t, type, sizesOf(t, type, dynamicSizes));
  memref.buffer = t.newRegister();
  t.translated.freshBuffers.push_back(memref.buffer);
  t.emit([=](SimtMachine &machine, Lanes lanes) {
    Allocation allocation = {memref.buffer, machine.site, Space::Private, 0,
                             memref.element.bytes()};
    allocation.canBeFreed = canBeFreed;
    for (Lane lane : lanes)
      allocation.extent = std::max(*allocation.extent, extentIn(machine, memref, lane));
    FreshBuffer{allocation, /*isHandedOn=*/true}(machine, lanes);
  });
  return memref;
}

MemRef allocateInKernel(Translator &t, Operation *op, MemRefType type, ValueRange dynamicSizes,
                        bool canBeFreed) {
  Space space = spaceOf(type).value_or(Space::Private);
  if (space == Space::Private && !dynamicSizes.empty())
    return allocatePrivateBySize(t, type, dynamicSizes, canBeFreed);
  MemRef memref = declareMemory(t, type, space);
  t.translated.allocations.back().canBeFreed = canBeFreed;
  if (op->getBlock() == &t.callStack.front()->getRegion(0).front())
    return memref;
  bool isHandedOn = leavesItsBlock(op->getResult(0));
  if (space == Space::Private && !isHandedOn) {
    renewEachTime(t, memref);
    return memref;
  }
  Allocation allocation = t.translated.allocations.back();
  t.translated.allocations.pop_back();
  allocation.id = memref.buffer = t.newRegister();
  t.translated.freshBuffers.push_back(allocation.id);
  // The threads that share it must arrive together.
  if (space == Space::Workgroup)
    t.noteCompany(Company::Workgroup);
  t.emit(FreshBuffer{allocation, isHandedOn});
  return memref;
}

template <typename AllocOp>
void allocate(Translator &t, AllocOp op) {
  if (!op.getSymbolOperands().empty())
    t.unsupported("has a layout with symbols");
  bool canBeFreed = std::is_same_v<AllocOp, memref::AllocOp>;
  MemRefType type = op.getType(), stored = withScalarElements(t, type);
  MemRef memref = t.isHost
                      ? allocateMemory(t, stored, op.getDynamicSizes(), Space::Host, canBeFreed)
                      : allocateInKernel(t, op, stored, op.getDynamicSizes(), canBeFreed);
  if (stored != type) {
    Reg buffer = memref.buffer;
    memref = freshLayout(t, type, sizesOf(t, type, op.getDynamicSizes()));
    memref.buffer = buffer;
  }
  t.bind(op.getResult(), memref.flatten());
}

void deallocate(Translator &t, memref::DeallocOp op) {
  if (isa_and_present<memref::ViewOp, memref::SubViewOp>(op.getMemref().getDefiningOp()))
    t.perform([](SimtMachine &machine, Lane lane) { machine.undefined(lane, "frees a view"); });
  freeMemory(t, t.memref(op.getMemref()));
}

void reallocate(Translator &t, memref::ReallocOp op) {
  MemRef old = t.memref(op.getSource());
  ValueRange size = op->getOperands().drop_front();
  MemRef fresh = t.isHost ? allocateMemory(t, op.getType(), size, Space::Host, true)
                          : allocateInKernel(t, op, op.getType(), size, true);
  t.perform([=](SimtMachine &machine, Lane lane) {
    View from(machine, old, lane), to(machine, fresh, lane);
    from.sizes[0] = to.sizes[0] = std::min(from.sizes[0], to.sizes[0]);
    copy(from, to, lane);
  });
  freeMemory(t, old);
  t.bind(op.getResult(), fresh.flatten());
}

void allocaScope(Translator &t, memref::AllocaScopeOp op) {
  t.bind(op.getResults(),
         withAllocaScope(t, op, [&] { return t.inlineRegion(op.getBodyRegion()); }));
}

} // namespace

void addAllocationOps(Handlers &handlers) {
  handlers.add(allocate<memref::AllocOp>, allocate<memref::AllocaOp>, deallocate, reallocate,
               allocaScope);
}

} // namespace vksmith::reference
