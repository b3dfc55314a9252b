// The ways to make a program smaller. Each step lists the edits that it could make to a draft.
#pragma once

#include "fuzz/reducer/Draft.h"

#include <functional>
#include <vector>

namespace vksmith::reducer {

using Edit = std::function<void()>;
using Edits = std::vector<Edit>;

// Dropping.cpp
/// The optional passes and the forms of SPIR-V that the module asks for.
Edits dropRequests(Draft &draft);
Edits dropDeadCode(Draft &draft);
Edits dropLaunches(Draft &draft);
Edits dropKernelEffects(Draft &draft);
/// While they stay, no buffer can be added.
Edits dropExplicitBindings(Draft &draft);
Edits dropParameters(Draft &draft);
/// Buffers that no launch sees go, with all that fills and prints them. Other prints stay.
Edits dropHostBuffers(Draft &draft);
Edits dropHostEffects(Draft &draft);
Edits dropFlags(Draft &draft);
Edits dropPrints(Draft &draft);
Edits dropAttributes(Draft &draft);
Edits dropTargetFeatures(Draft &draft);

// ControlFlow.cpp
Edits inlineCalls(Draft &draft);
Edits hoistRegions(Draft &draft);
Edits resolveBranches(Draft &draft);

// Probes.cpp
/// Stores an earlier value in place of the output, bisecting for the first that goes wrong.
Edits storeIntermediates(Draft &draft);

// Values.cpp
Edits replaceByOperands(Draft &draft);
Edits replaceByVariedInputs(Draft &draft);
Edits replaceAddressesByConstants(Draft &draft);
/// By the value that it really has: as a constant, or else as a load that no folder sees through.
Edits replaceByKnownValues(Draft &draft);
Edits replaceBySmallConstants(Draft &draft);

// Vectors.cpp
Edits narrowVectors(Draft &draft);

// Shrinking.cpp
/// Halves a launch along one axis. The threads that are left keep their old ids.
Edits shrinkLaunches(Draft &draft);
Edits shrinkBuffers(Draft &draft);
Edits zeroInputs(Draft &draft);

} // namespace vksmith::reducer
