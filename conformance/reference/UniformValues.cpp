#include "conformance/reference/UniformValues.h"

#include "conformance/reference/launch/EntryPoint.h"
#include "conformance/reference/ops/Observer.h"

namespace vksmith::reference {

UniformValues findUniformValues(Operation *module, const ObservationLimits &limits) {
  Options options;
  options.stepBudget = limits.steps;
  Observer observer;
  World world(options);
  world.mostCells = limits.cells;
  world.observer = &observer;
  runMain(world, module);
  return observer.uniformValues();
}

} // namespace vksmith::reference
