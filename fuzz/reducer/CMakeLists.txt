vksmith_library(vksmith_reducer HEADERS vksmith_mlir_headers
  SOURCES ControlFlow.cpp Cost.cpp Draft.cpp Dropping.cpp Evaluator.cpp Kernel.cpp Probes.cpp
          Reducer.cpp Shrinking.cpp Slot.cpp Values.cpp Vectors.cpp)

vksmith_test(reducer_test SOURCES test/ReducerTest.cpp USES vksmith_reducer
                          HEADERS vksmith_mlir_headers)
