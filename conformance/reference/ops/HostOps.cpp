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
  t.perform([=](Machine &machine, Lane lane) {
    copy(View(machine, from, lane, Agent::Runtime), View(machine, to, lane, Agent::Runtime), lane);
  });
}

void setMemory(Translator &t, gpu::MemsetOp op) {
  bindToken(t, op);
  MemRef to = t.memref(op.getDst());
  t.noteWrite(to);
  t.perform([to, value = t.reg(op.getValue())](Machine &machine, Lane lane) {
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

void launch(Translator &t, gpu::LaunchFuncOp op) {
  bindToken(t, op);
  auto kernel = t.symbols.lookupNearestSymbolFrom<gpu::GPUFuncOp>(op, op.getKernel());
  if (!kernel || kernel.isExternal())
    t.unsupported("launches something other than a gpu.func");
  if (op.hasClusterSize())
    t.unsupported("has clusters, which Vulkan does not");
  LaunchSite site;
  site.op = op;
  site.kernelName = kernel.getName();
  site.dimensions = t.regs({op.getGridSizeX(), op.getGridSizeY(), op.getGridSizeZ(),
                            op.getBlockSizeX(), op.getBlockSizeY(), op.getBlockSizeZ()});
  site.knownGrid = kernel.getKnownGridSize().value_or(ArrayRef<int32_t>());
  site.knownBlock = kernel.getKnownBlockSize().value_or(ArrayRef<int32_t>());
  Value sharedBytes = op.getDynamicSharedMemorySize();
  site.sharedBytes = sharedBytes ? t.reg(sharedBytes) : t.constant(0);
  for (Value operand : op.getKernelOperands())
    site.arguments.push_back(argumentOf(t, operand));
  // A kernel is translated when it is first launched, so that the device is asked first.
  site.program = [&world = t.world, kernel]() -> const Program & {
    std::shared_ptr<const Program> &program = world.kernels[kernel];
    if (!program)
      program = translate(world, kernel);
    return *program;
  };
  t.emit([site](Machine &host, Lanes) { launchKernel(host, site); });
}

} // namespace

void addHostOps(Handlers &handlers) {
  handlers.add({"gpu.wait", "gpu.host_register", "gpu.host_unregister"}, bindToken);
  handlers.add(allocate, deallocate, copyMemory, setMemory, launch);
}

} // namespace vksmith::reference
