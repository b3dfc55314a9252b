#include "conformance/reference/Reference.h"

#include "conformance/reference/Outlining.h"
#include "conformance/reference/launch/EntryPoint.h"

#include "mlir/IR/Operation.h"

namespace vksmith::reference {

using namespace mlir;

static Outcome runWith(Operation *module, const Options &options, const Outlining *outlining) {
  World world(options);
  world.outlining = outlining;
  runMain(world, module);
  return std::move(world.outcome);
}

Outcome run(Operation *module, const Options &options) { return runWith(module, options, nullptr); }

Outcome run(Operation *module, const Options &options, const Outlining &outlining) {
  return runWith(module, options, &outlining);
}

} // namespace vksmith::reference
