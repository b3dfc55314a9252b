// Each function appends the cases of one family.
#pragma once

#include "conformance/suite/Sketch.h"

namespace vksmith::suite {

void addElementwiseOps(Cases &cases);
void addVectorOps(Cases &cases);
void addControlFlow(Cases &cases);
void addMemory(Cases &cases);
void addAtomics(Cases &cases);
void addBarriers(Cases &cases);
void addCollectives(Cases &cases);
void addLaunches(Cases &cases);
void addCorpus(Cases &cases);
void addSpirvForms(Cases &cases);
void addMachineLearning(Cases &cases);

} // namespace vksmith::suite
