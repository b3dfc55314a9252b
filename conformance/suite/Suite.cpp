#include "conformance/suite/Suite.h"

#include "conformance/suite/families/Families.h"

namespace vksmith::suite {

const std::vector<Case> &allCases() {
  static const Cases all = [] {
    Cases cases;
    for (auto addFamily :
         {addElementwiseOps, addVectorOps, addControlFlow, addMemory, addAtomics, addBarriers,
          addCollectives, addLaunches, addCorpus, addSpirvForms, addMachineLearning})
      addFamily(cases);
    return cases;
  }();
  return all;
}

} // namespace vksmith::suite
