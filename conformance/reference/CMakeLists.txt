add_subdirectory(floats)

vksmith_library(vksmith_reference HEADERS vksmith_mlir_headers USES vksmith_reference_floats Threads::Threads SOURCES
  Reference.cpp UniformValues.cpp
  launch/Blocks.cpp launch/Dispatch.cpp launch/EntryPoint.cpp launch/Judge.cpp launch/LaneMappings.cpp
  launch/Launcher.cpp launch/Prints.cpp
  machine/Cell.cpp machine/Combine.cpp machine/Memory.cpp machine/Ordering.cpp
  machine/SimtMachine.cpp machine/World.cpp ops/AllocationOps.cpp
  ops/AffineOps.cpp ops/AtomicOps.cpp ops/BlockGraph.cpp ops/Boundaries.cpp ops/CollectiveOps.cpp
  ops/ControlFlowOps.cpp ops/FloatOps.cpp ops/HostOps.cpp ops/IntegerOps.cpp ops/KernelOps.cpp
  ops/Layout.cpp ops/MemoryOps.cpp ops/Observer.cpp ops/RunnerLibrary.cpp ops/Translator.cpp
  ops/ValueOps.cpp ops/VectorAccessOps.cpp ops/VectorOps.cpp ops/VectorReductionOps.cpp
  ops/ViewOps.cpp ops/ConversionOps.cpp ops/DmaOps.cpp ops/OwnershipOps.cpp ops/VectorMemRefOps.cpp
  ops/MatrixOps.cpp ops/Subgroups.cpp ops/WarpOps.cpp
  refinement/Compare.cpp refinement/Observe.cpp refinement/PermittedOutput.cpp
  refinement/Recorder.cpp refinement/Values.cpp)

vksmith_test(reference_test HEADERS vksmith_mlir_headers USES vksmith_reference SOURCES
  test/AgainstLlvmTest.cpp test/FaultsTest.cpp test/JudgingTest.cpp test/Programs.cpp
  test/LifetimesTest.cpp test/SubgroupsTest.cpp test/TransformedOpsTest.cpp test/UniformValuesTest.cpp
  test/RefinementTest.cpp test/RefinedFloatsTest.cpp)
