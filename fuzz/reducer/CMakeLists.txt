vksmith_library(vksmith_reducer HEADERS vksmith_mlir_headers USES vksmith_forms vksmith_reference
  SOURCES Bypass.cpp ControlFlow.cpp Cost.cpp Draft.cpp Dropping.cpp KernelLaunch.cpp KnownValues.cpp
          Probes.cpp Reducer.cpp Shrinking.cpp Slot.cpp SpirvCulprits.cpp SpirvReducer.cpp
          Values.cpp VectorLanes.cpp Vectors.cpp)

vksmith_test(reducer_test SOURCES test/ReducerTest.cpp USES vksmith_reducer
                          HEADERS vksmith_mlir_headers)
