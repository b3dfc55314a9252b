// The gpu ops of host code. Program order keeps every order that async tokens can ask for.
#include "conformance/reference/launch/Launcher.h"
#include "conformance/reference/ops/Layout.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace vksmith::reference {

namespace {

void bindToken(Translator &t, Operation *op) {
  t.requireHost();
  for (Value result : op->getResults())
    if (isa<gpu::AsyncTokenType>(result.getType()))
      t.bind(result, t.constant(0));
}

void allocate(Translator &t, gpu::AllocOp op) {
  bindToken(t, op);
  t.bind(op.getMemref(), allocateMemory(t, op.getType(), op.getDynamicSizes(),
                                        op.getHostShared() ? Space::Host : Space::Device, true)
                             .flatten());
}

void deallocate(Translator &t, gpu::DeallocOp op) {
  bindToken(t, op);
  freeMemory(t, t.memref(op.getMemref()));
}

void copyMemory(Translator &t, gpu::MemcpyOp op) {
  bindToken(t, op);
  MemRef from = t.memref(op.getSrc()), to = t.memref(op.getDst());
  t.noteWrite(to);
  t.perform([=](SimtMachine &machine, Lane lane) {
    copy(View(machine, from, lane, Agent::Runtime), View(machine, to, lane, Agent::Runtime), lane);
  });
}

void setMemory(Translator &t, gpu::MemsetOp op) {
  bindToken(t, op);
  MemRef to = t.memref(op.getDst());
  t.noteWrite(to);
  t.perform([to, value = t.reg(op.getValue())](SimtMachine &machine, Lane lane) {
    fill(View(machine, to, lane, Agent::Runtime), machine.at(value, lane));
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
  site.op = op;
  site.dimensions = t.regs({op.getGridSizeX(), op.getGridSizeY(), op.getGridSizeZ(),
                            op.getBlockSizeX(), op.getBlockSizeY(), op.getBlockSizeZ()});
  Value sharedBytes = op.getDynamicSharedMemorySize();
  site.sharedBytes = sharedBytes ? t.reg(sharedBytes) : t.constant(0);
  for (Value argument : arguments)
    site.arguments.push_back(argumentOf(t, argument));
  return site;
}

void emitLaunch(Translator &t, LaunchSite site, Operation *kernel) {
  // A kernel is translated when it is first launched, so that the device is asked first.
  site.translated = [&world = t.world, kernel]() -> const TranslatedFunction & {
    std::shared_ptr<const TranslatedFunction> &translated = world.kernels[kernel];
    if (!translated)
      translated = translate(world, kernel);
    return *translated;
  };
  t.emit([site](SimtMachine &host, Lanes) { launchKernel(host, site); });
}

void launch(Translator &t, gpu::LaunchFuncOp op) {
  bindToken(t, op);
  auto kernel = t.symbols.lookupNearestSymbolFrom<gpu::GPUFuncOp>(op, op.getKernel());
  if (!kernel || kernel.isExternal())
    t.unsupported("launches something other than a gpu.func");
  LaunchSite site = siteOf(t, op, op.getKernelOperands());
  site.kernelName = kernel.getName();
  site.knownGrid = kernel.getKnownGridSize().value_or(ArrayRef<int32_t>());
  site.knownBlock = kernel.getKnownBlockSize().value_or(ArrayRef<int32_t>());
  emitLaunch(t, std::move(site), kernel);
}

/// A device can be given only a kernel that is outlined.
void launchInline(Translator &t, gpu::LaunchOp op) {
  if (!t.isHost || t.world.options.device)
    t.unsupported("is not an op that the reference can run");
  bindToken(t, op);
  emitLaunch(t, siteOf(t, op, valuesCapturedBy(op.getBody())), op);
}

} // namespace

void addHostOps(Handlers &handlers) {
  handlers.add({"gpu.wait", "gpu.host_register", "gpu.host_unregister"}, bindToken);
  handlers.add(allocate, deallocate, copyMemory, setMemory, launch, launchInline);
}

} // namespace vksmith::reference
