// Runs every workgroup of a launch, as often as it takes to learn what is open.
#pragma once

#include "conformance/reference/machine/SimtMachine.h"

namespace vksmith::reference {

struct Dispatch {
  explicit Dispatch(Ranges &ranges) : inputs(ranges) {}

  Triple grid = {}, block = {};
  Promises promises;
  /// For TranslatedFunction::inputs.
  Cells inputs;
  /// Those that the arguments reach, each once.
  std::vector<Buffer *> buffers;
};

/// What a launch may do, beside what it leaves in the buffers' cells.
struct Expectation {
  /// For each of Dispatch::buffers: nothing, or the op that last wrote each cell.
  std::vector<std::vector<Site>> storedBy;
  std::vector<ExpectedPrint> prints;
  /// Even which prints happen is open.
  bool printsAreOpen = false;
  /// They hold for the witness, and may fail in another legal execution.
  std::vector<Site> openAssertions = {};
};

Expectation runKernel(World &world, const TranslatedFunction &translated, const Dispatch &dispatch);

/// The linear mapping, then others that a device may use instead.
std::vector<LaneMapping> laneMappings(const Triple &block, const Promises &promises);

} // namespace vksmith::reference
