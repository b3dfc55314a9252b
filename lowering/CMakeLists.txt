vksmith_library(vksmith_lowering HEADERS vksmith_mlir_headers USES vksmith_target SPIRV-Tools-opt
  SOURCES
  ElementTypes.cpp Emitter.cpp KernelInterface.cpp Pipeline.cpp Registration.cpp Rewriting.cpp
  SupportTable.cpp TargetEnv.cpp
  host/Allocations.cpp host/DeviceMemory.cpp host/Expansions.cpp host/HostEmitter.cpp host/HostPipeline.cpp
  host/Launches.cpp host/VulkanCalls.cpp device/Barriers.cpp device/Binaries.cpp
  device/Arguments.cpp device/Arithmetic.cpp device/CheckSupport.cpp device/Collectives.cpp
  device/ControlFlow.cpp device/ConvertToSpirv.cpp device/Corrections.cpp device/EmulateTypes.cpp
  device/FloatGuards.cpp device/FloatMoves.cpp
  device/FloatBits.cpp device/Floats.cpp device/Integers.cpp device/IsolateKernels.cpp
  device/KernelModule.cpp device/MathFunctions.cpp device/Memory.cpp device/Printing.cpp
  device/LongRuns.cpp device/Serialize.cpp device/Series.cpp device/Storage.cpp device/VectorAccesses.cpp
  device/VectorMoves.cpp device/Vectors.cpp device/Views.cpp device/Lives.cpp
  device/CooperativeMatrices.cpp device/EmulatedMatrices.cpp device/Subgroups.cpp
  types/MemRefsOfVectors.cpp types/OddIntegers.cpp types/Retyping.cpp types/SmallFloats.cpp)

vksmith_test(lowering_test HEADERS vksmith_mlir_headers USES vksmith_lowering
             SOURCES test/SupportTableTest.cpp test/TargetEnvTest.cpp)
