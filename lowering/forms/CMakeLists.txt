vksmith_library(vksmith_forms USES vksmith_support vksmith_target SPIRV-Tools-opt SOURCES
  Atomics.cpp Binary.cpp Builder.cpp Composites.cpp Constants.cpp ControlFlow.cpp FloatControls.cpp Floats.cpp
  Forms.cpp Functions.cpp Idioms.cpp Integers.cpp Inventory.cpp Matrices.cpp Memory.cpp Module.cpp
  Optimizer.cpp Rule.cpp Subgroups.cpp)
