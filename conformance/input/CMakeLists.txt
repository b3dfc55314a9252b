vksmith_library(vksmith_input HEADERS vksmith_mlir_headers
  USES vksmith_lowering vksmith_reference vksmith_support vksmith_verdict
  SOURCES Arrays.cpp Async.cpp BoundaryValues.cpp Input.cpp Limits.cpp Parsing.cpp PlainCalls.cpp
          PlainFunctions.cpp Printing.cpp SyntheticBuffer.cpp SyntheticCall.cpp SyntheticData.cpp
          SyntheticMain.cpp Tensors.cpp)
