// The gpu ops of host code. They run in program order, and AsyncWork finds where another order that
// their tokens allow would differ.
#include "conformance/reference/Outlining.h"
#include "conformance/reference/launch/Launcher.h"
#include "conformance/reference/ops/Layout.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace vksmith::reference {

namespace {

SmallVector<AsyncWork::Token> tokensIn(SimtMachine &machine, ArrayRef<Reg> regs) {
  machine.spend(machine.world.asyncWork.chainCount() * (1 + regs.size()));
  return llvm::map_to_vector(regs, [&](Reg reg) -> AsyncWork::Token {
    return machine.usable(machine.at(reg, 0), 0, "as a token").bits;
  });
}

/// What `work` emits comes after the op's dependencies, and before its token.
void inOrder(Translator &t, gpu::AsyncOpInterface op, function_ref<void()> work) {
  t.requireHost();
  Value token = op.getAsyncToken();
  t.emit([after = t.regs(op.getAsyncDependencies()), token](SimtMachine &machine, Lanes) {
    machine.world.asyncWork.begin(tokensIn(machine, after), machine.site, token != nullptr);
  });
  work();
  if (token)
    t.bind(token, t.produce([](SimtMachine &machine, Lane) {
      return Cell{machine.world.asyncWork.end()};
    }));
}

void waitFor(Translator &t, gpu::WaitOp op) {
  if (!op.getAsyncToken())
    return inOrder(t, op, [] {});
  t.requireHost();
  t.bind(op->getResults(),
         t.produce([after = t.regs(op->getOperands())](SimtMachine &machine, Lane) {
           return Cell{machine.world.asyncWork.join(tokensIn(machine, after))};
         }));
}

void registerMemory(Translator &t, Operation *) { t.requireHost(); }

void allocate(Translator &t, gpu::AllocOp op) {
  inOrder(t, op, [&] {
    Space space = op.getHostShared() ? Space::Host : Space::Device;
    MemRef memref = freshLayout(t, op.getType(), sizesOf(t, op.getType(), op.getDynamicSizes()));
    memref.buffer =
        allocateMemory(t, withScalarElements(t, op.getType()), op.getDynamicSizes(), space, true)
            .buffer;
    t.bind(op.getMemref(), memref.flatten());
  });
}

void deallocate(Translator &t, gpu::DeallocOp op) {
  inOrder(t, op, [&] { freeMemory(t, t.memref(op.getMemref())); });
}

void copyMemory(Translator &t, gpu::MemcpyOp op) {
  MemRef from = scalarsOf(t, op.getSrc()), to = scalarsOf(t, op.getDst());
  t.noteWrite(to);
  inOrder(t, op, [&] {
    t.perform([=](SimtMachine &machine, Lane lane) {
      copy(View(machine, from, lane, Agent::Runtime), View(machine, to, lane, Agent::Runtime),
           lane);
    });
  });
}

void setMemory(Translator &t, gpu::MemsetOp op) {
  MemRef to = t.memref(op.getDst());
  t.noteWrite(to);
  inOrder(t, op, [&] {
    t.perform([to, value = t.reg(op.getValue())](SimtMachine &machine, Lane lane) {
      fill(View(machine, to, lane, Agent::Runtime), machine.at(value, lane));
    });
  });
}

LaunchSite::Argument argumentOf(Translator &t, Value value) {
  if (isa<UnrankedMemRefType>(value.getType()))
    t.unsupported("passes an unranked memref");
  LaunchSite::Argument argument{t.regs(value), t.scalarOf(value), {}};
  if (isa<MemRefType>(value.getType()))
    t.noteWrite(argument.memref.emplace(t.memref(value)));
  return argument;
}

template <typename LaunchOp>
LaunchSite siteOf(Translator &t, LaunchOp op, ValueRange arguments) {
  if (op.hasClusterSize())
    t.unsupported("has clusters, which Vulkan does not");
  LaunchSite site;
  site.dimensions = t.regs({op.getGridSizeX(), op.getGridSizeY(), op.getGridSizeZ(),
                            op.getBlockSizeX(), op.getBlockSizeY(), op.getBlockSizeZ()});
  Value sharedBytes = op.getDynamicSharedMemorySize();
  site.sharedBytes = sharedBytes ? t.reg(sharedBytes) : t.constant(0);
  for (Value argument : arguments)
    site.arguments.push_back(argumentOf(t, argument));
  site.sent = {op, site.dimensions, site.arguments};
  if (t.world.outlining) {
    auto outlined = t.world.outlining->find(op);
    if (outlined == t.world.outlining->end())
      t.unsupported("has not been outlined");
    site.sent = {outlined->second.op, t.regs(outlined->second.dimensions), {}};
    for (Value argument : outlined->second.arguments)
      site.sent.arguments.push_back(argumentOf(t, argument));
  }
  if (auto named = dyn_cast<gpu::LaunchFuncOp>(site.sent.op))
    site.kernelName = named.getKernelName().str();
  else if (t.world.options.device)
    t.unsupported("must be outlined for a device to run it");
  return site;
}

void emitLaunch(Translator &t, LaunchSite site, Operation *kernel) {
  // So that an open branch around it counts as one that prints.
  t.notePrint();
  // A kernel is translated when it is first launched, so that the device is asked first.
  site.translated = [&world = t.world, kernel]() -> const TranslatedFunction & {
    std::shared_ptr<const TranslatedFunction> &translated = world.kernels[kernel];
    if (!translated)
      translated = translate(world, kernel);
    return *translated;
  };
  inOrder(t, cast<gpu::AsyncOpInterface>(t.world.opAt(t.site())),
          [&] { t.emit([site](SimtMachine &host, Lanes) { launchKernel(host, site); }); });
}

void launch(Translator &t, gpu::LaunchFuncOp op) {
  t.requireHost();
  auto kernel = t.symbols.lookupNearestSymbolFrom<gpu::GPUFuncOp>(op, op.getKernel());
  if (!kernel || kernel.isExternal())
    t.unsupported("launches something other than a gpu.func");
  LaunchSite site = siteOf(t, op, op.getKernelOperands());
  site.knownGrid = kernel.getKnownGridSize().value_or(ArrayRef<int32_t>());
  site.knownBlock = kernel.getKnownBlockSize().value_or(ArrayRef<int32_t>());
  emitLaunch(t, std::move(site), kernel);
}

void launchInline(Translator &t, gpu::LaunchOp op) {
  t.requireHost();
  emitLaunch(t, siteOf(t, op, variablesCapturedBy(op.getBody())), op);
}

} // namespace

void addHostOps(Handlers &handlers) {
  handlers.add({"gpu.host_register", "gpu.host_unregister"}, registerMemory);
  handlers.add(waitFor, allocate, deallocate, copyMemory, setMemory, launch, launchInline);
}

} // namespace vksmith::reference
