vksmith_library(vksmith_input HEADERS vksmith_mlir_headers
  USES vksmith_lowering vksmith_reference vksmith_verdict
  SOURCES Input.cpp Limits.cpp Parsing.cpp SyntheticCall.cpp SyntheticData.cpp SyntheticMain.cpp)
