#include "conformance/check/Outline.h"

#include "conformance/input/Parsing.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/IRMapping.h"

namespace vksmith::check {

using namespace mlir;

/// Those of host code. Outlining keeps their order.
static SmallVector<Operation *> launchesIn(ModuleOp program) {
  SmallVector<Operation *> launches;
  program.walk<WalkOrder::PreOrder>([&](Operation *op) {
    bool isLaunch = isa<gpu::LaunchOp, gpu::LaunchFuncOp>(op);
    if (isLaunch)
      launches.push_back(op);
    return isLaunch || isa<gpu::GPUModuleOp>(op) ? WalkResult::skip() : WalkResult::advance();
  });
  return launches;
}

llvm::Expected<OutlinedProgram> outline(ModuleOp written,
                                        const std::function<void(Operation *)> &afterwards) {
  IRMapping copies;
  OutlinedProgram program{written, cast<ModuleOp>(written->clone(copies)), reference::Outlining()};
  DenseMap<Value, Value> originals;
  for (auto [original, copy] : copies.getValueMap())
    originals[copy] = original;
  if (llvm::Error error = input::outlineLaunches(*program.copy))
    return error;
  if (afterwards)
    afterwards(*program.copy);

  auto asWritten = [&](ValueRange values) {
    return llvm::map_to_vector(values, [&](Value value) { return originals.lookup(value); });
  };
  for (auto [launch, outlined] : llvm::zip(launchesIn(written), launchesIn(*program.copy)))
    if (auto op = dyn_cast<gpu::LaunchFuncOp>(outlined))
      program.launches[launch] = {
          outlined,
          asWritten({op.getGridSizeX(), op.getGridSizeY(), op.getGridSizeZ(), op.getBlockSizeX(),
                     op.getBlockSizeY(), op.getBlockSizeZ()}),
          asWritten(op.getKernelOperands())};
  return program;
}

} // namespace vksmith::check
